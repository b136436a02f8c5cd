"""The closing task, which a teacher marks by its rubric. The package holds no answer to it."""
