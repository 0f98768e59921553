"""Builds, trains and fine-tunes the summary and title model."""
