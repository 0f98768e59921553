"""Scores a table of text pairs."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from engine.errors import FanbenError
from engine.matching.graph import ConceptGraph
from engine.matching.model import Matcher, Verdict
from engine.matching.profile import Profile
from engine.progress import Progress, no_progress
from engine.reading.sheet_table import read_table


class ScoredRow(NamedTuple):
    number: int  # as the spreadsheet shows it
    texts: tuple[str, str]
    verdict: Verdict | None
    message: str  # why there is no verdict


def score_table(matcher: Matcher, path: Path, progress: Progress = no_progress) -> list[ScoredRow]:
    """One answer for each row that is not empty. A row that cannot be scored does not stop the others."""
    table = read_table(path, progress=progress)
    columns = {name: table.column(name) for name in "ab"}
    rows = table.numbered_rows()
    if not rows:
        raise FanbenError(f"{path.name} 中没有要比对的行。")
    failures: dict[int, str] = {}

    @lru_cache(maxsize=256)  # Such tables often set one text against many.
    def profile(text: str, column: str) -> Profile:
        return matcher.profile(text.splitlines(), f"{column} 列")

    def graphs() -> Iterator[ConceptGraph]:
        for done, (number, row) in enumerate(rows):
            progress(done, len(rows), "正在比对")
            try:
                yield matcher.graph(*(profile(row[column], name) for name, column in columns.items()))
            except FanbenError as error:
                failures[number] = f"第 {number} 行 {error}"

    verdicts = iter(list(matcher.judge(graphs())))
    return [
        ScoredRow(
            n, (row[columns["a"]], row[columns["b"]]), None if n in failures else next(verdicts), failures.get(n, "")
        )
        for n, row in rows
    ]
