"""tetris-edu grade: hand-ins, marks and the report. Private."""
