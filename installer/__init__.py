"""Set-up and packaging. Not part of the wheel."""
