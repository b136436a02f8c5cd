"""The text of tetris.py: a student's answers as one program, which opens a window on the desktop."""
