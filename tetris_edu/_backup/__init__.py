"""A student's zip: making it, restoring it, and undoing that."""
