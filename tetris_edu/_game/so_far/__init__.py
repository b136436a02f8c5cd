"""A game that can do only what has been built. Each exercise of lessons 1 to 7 gives it one ability."""
