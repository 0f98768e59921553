"""The DOCX reader."""

from engine.reading.word.reader import read_docx

__all__ = ["read_docx"]
