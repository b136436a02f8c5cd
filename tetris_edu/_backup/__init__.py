"""A student's zip: making it, merging it into their folder, and undoing that."""
