"""Entry points: the launcher, main window and command line."""
