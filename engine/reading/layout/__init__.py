"""Positioned text and ruling lines, from a PDF or a scan, into paragraphs and tables."""
