"""Game, its rules, its picture, and a session that needs no widget. Private."""
