"""The end of a take-home file, which is the same for every student: Python, the course and the player."""
