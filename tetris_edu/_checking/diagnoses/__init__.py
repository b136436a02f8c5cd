"""Why an answer failed."""
