"""The library: one SQLite file holding originals, projects, derived rows and the user's work."""
