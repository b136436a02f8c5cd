"""What every other part stands on: the course's names, boards as text, markup and the platform. Private."""
