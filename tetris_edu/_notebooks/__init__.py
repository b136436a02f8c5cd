"""Only for the import in teachers' nbgrader notebooks, which must keep working."""
