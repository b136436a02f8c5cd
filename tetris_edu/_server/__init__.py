"""The class's server, and the teacher's live page. Students' code never runs here. Private."""
