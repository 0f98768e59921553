"""The 比对 page."""
