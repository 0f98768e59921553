"""The 文档 page."""
