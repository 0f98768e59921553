"""The page that checks offers."""
