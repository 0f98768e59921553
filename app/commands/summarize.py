"""`fanben summarize`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from app.commands import Row
from app.commands.digests import add_shared_arguments, run_digests
from engine.library.digest import Digest
from engine.progress import Progress
from engine.summarizing.options import SUMMARY_CHARS, Options

COLUMNS = {"row": "行", "summary": "摘要"}


def add_arguments(parser: ArgumentParser) -> None:
    add_shared_arguments(parser, SUMMARY_CHARS)


def run(arguments: Namespace, progress: Progress) -> Iterator[Row]:
    return run_digests(arguments, progress, Options(titles=False, summary_chars=arguments.max_chars), "摘要", _fields)


def _fields(digest: Digest) -> Row:
    return {
        "summary": digest.summary,
        "core_words": digest.core_words,
        "spans": digest.spans,
        "problem": digest.problem,
    }
