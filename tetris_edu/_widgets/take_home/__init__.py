"""A student's own game in a notebook, and the button that makes one file of it."""
