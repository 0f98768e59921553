"""Summaries and titles that say nothing their source does not."""
