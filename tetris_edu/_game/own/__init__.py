"""A game with a student's own title, colours, painting, points, speed and shapes."""
