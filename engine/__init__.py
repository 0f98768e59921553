"""All of Fanben's logic. Nothing here imports Qt or torch."""

VERSION = "1.0.0"
