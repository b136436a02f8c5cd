"""Running a student's function: its source, its names, its limits, its values and its recording."""
