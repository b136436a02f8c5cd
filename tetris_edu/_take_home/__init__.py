"""One HTML file that plays a student's game, with Python inside it."""
