"""The lessons as nbgrader takes them."""
