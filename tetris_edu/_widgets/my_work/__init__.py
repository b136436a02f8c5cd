"""The work panel: this lesson's marks, and the buttons that download and restore a zip. Private."""
