"""All of Fanben's logic. Nothing here imports Qt or torch."""
