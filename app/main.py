"""The `fanben` entry point. Worker processes import this module too, so it imports nothing at the top."""

import sys


def main() -> int:
    from app.cli import run

    return run(sys.argv[1:])
