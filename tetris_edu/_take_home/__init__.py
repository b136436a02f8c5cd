"""What a student takes home: one HTML file with Python inside it, and their whole program as tetris.py."""
