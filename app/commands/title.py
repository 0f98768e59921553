"""`fanben title`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from app.commands import Row
from app.commands.digests import add_shared_arguments, run_digests
from engine.progress import Progress
from engine.summarizing.options import TITLE_CHARS, Options

COLUMNS = {"row": "行", "title": "标题"}


def add_arguments(parser: ArgumentParser) -> None:
    add_shared_arguments(parser, TITLE_CHARS)


def run(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    options = Options(summary=False, title_chars=arguments.max_chars)
    return run_digests(
        arguments, progress, options, "标题", lambda each: {"title": each.title, "candidates": each.titles}
    )
