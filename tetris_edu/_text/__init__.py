"""Markup and cards, boards as text, and when two names are the same."""
