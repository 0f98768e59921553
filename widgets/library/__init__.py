"""The 参数库 page."""
