"""Marking, in the browser's Python: on the site's page for teachers, and for the command in Deno."""
