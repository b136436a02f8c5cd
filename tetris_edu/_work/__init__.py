"""A student's work as files: reading answers from notebooks, and their zip. Private."""
