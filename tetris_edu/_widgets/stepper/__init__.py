"""step_through: a recorded run, told in sentences and pictures, and replayed in the page."""
