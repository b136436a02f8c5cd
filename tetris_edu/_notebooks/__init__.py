"""Handing lessons out, and reading answers from the notebooks that come back."""
