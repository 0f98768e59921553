"""Whether two documents specify the same goods, and where they agree and differ."""
