"""Icons, style, lexicons, review rules and samples."""
