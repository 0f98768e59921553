"""The 摘要与标题 page."""
