"""Titles and summaries for any number of texts of any length."""

import os
import re
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TypeVar

from engine.errors import FanbenError
from engine.inference.session import batch_size
from engine.library.digest import Digest
from engine.progress import Progress, no_progress
from engine.summarizing.denials import as_stated
from engine.summarizing.features import IN_SUMMARY, PICKED
from engine.summarizing.keywords import core_words
from engine.summarizing.model import SHIPPED_MODEL, Reading, SummaryModel
from engine.summarizing.options import Options
from engine.summarizing.passage import read_passage
from engine.summarizing.problems import main_problem
from engine.summarizing.summaries import write_summary
from engine.summarizing.titles import write_titles
from engine.summarizing.words import split_words

MOST_CHARS = 1_000_000
WINDOW_CHARS = 520
_BATCH_CHARS = 400
_KEPT_WINDOWS = 24  # of a long text, the best; the rest are let go as soon as they are scored
_MOST_THREADS = 4
_BREAKS = (
    re.compile(r"[\s\S]*[。！？!?\n]"),
    re.compile(r"[\s\S]*(?:[；;，、]|[,.]?\s)"),
    re.compile(r"[\s\S]*[^ -~]"),
)

Given = TypeVar("Given")
Made = TypeVar("Made")


@dataclass
class _Job:
    """A text, and the windows of it that have been read so far."""

    text: str
    windows: list[tuple[int, int]]
    readings: dict[int, Reading] = field(default_factory=dict)  # by where each starts in the text
    lock: threading.Lock = field(default_factory=threading.Lock)


def load_summarizer(folder: Path | None = None) -> "Summarizer":
    """Loaded once, and again if a new fine-tuning has overwritten the folder."""
    folder = folder or SHIPPED_MODEL
    return _loaded(folder, tuple(path.stat().st_mtime_ns for path in folder.glob("*.onnx")))


@lru_cache(maxsize=1)
def _loaded(folder: Path, written_at: tuple[int, ...]) -> "Summarizer":
    return Summarizer(SummaryModel(folder))


class Summarizer:
    def __init__(self, model: SummaryModel) -> None:
        self.model = model

    def digest(self, text: str, options: Options, progress: Progress = no_progress) -> Digest:
        (digest,) = self.digest_all([text], options, progress)
        return digest

    def digest_all(self, texts: Sequence[str], options: Options, progress: Progress = no_progress) -> Iterator[Digest]:
        """One for each text, in order, as they come. Only a few batches are in memory at once."""
        if (longest := max(map(len, texts), default=0)) > MOST_CHARS:
            raise FanbenError(f"文本有 {longest} 字，超过了 {MOST_CHARS} 字的上限，请拆分后再试")
        total, done, written = sum(map(len, texts)), 0, 0
        for chars, digests in _side_by_side(lambda batch: self._read(batch, options), _batches(texts, options)):
            done += chars
            for digest in digests:
                written += 1
                yield digest if isinstance(digest, Digest) else self._write(digest, options)
            progress(done, total, f"已完成 {written} / {len(texts)} 条" if len(texts) > 1 else "正在阅读")

    def _read(self, batch: list[tuple[_Job, int]], options: Options) -> tuple[int, list[Digest | _Job]]:
        """Read some windows. A text of one window is finished here; a longer one waits for its other windows."""
        spans = [job.windows[number] for job, number in batch]
        passages = [read_passage(job.text[slice(*span)]) for (job, _), span in zip(batch, spans, strict=True)]
        readings = iter(self.model.read([passage for passage in passages if passage.clauses]))
        finished: list[Digest | _Job] = []
        for (job, number), (start, _), passage in zip(batch, spans, passages, strict=True):
            if passage.clauses:
                _keep(job, start, next(readings))
            if number == len(job.windows) - 1:
                finished.append(job if number else self._write(job, options))
        return sum(end - start for start, end in spans), finished

    def _write(self, job: _Job, options: Options) -> Digest:
        text, digest = job.text.strip(), Digest()
        starts, readings = sorted(job.readings), [reading for _, reading in sorted(job.readings.items())]
        core = readings[0].passage.core if len(job.windows) == 1 and readings else core_words(split_words(text))
        digest.core_words = as_stated(core, (reading.passage for reading in readings))
        if options.summary and len(text) <= options.summary_chars:
            digest.summary, digest.spans = text, [(0, len(job.text))] if text else []
        elif options.summary:
            summary = write_summary(self.model, readings, core, options)
            digest.summary = summary.text
            digest.spans = [(starts[at] + start, starts[at] + end) for at, start, end in summary.quoted]
        if options.titles:
            digest.titles = write_titles(self.model, readings[0], options) if readings else []
            if not digest.titles and text:
                digest.titles = [text] if len(text) <= options.title_chars else self._quoted_title(readings, options)
        if options.summary and readings:
            digest.problem, digest.part = main_problem(readings, self.model.records)
        return digest

    def _quoted_title(self, readings: list[Reading], options: Options) -> list[str]:
        """For a text that gives no well-formed title: its shortest summary."""
        shortest = replace(options, summary_chars=options.title_chars, rewriting=False)
        text = write_summary(self.model, readings, {}, shortest).text.rstrip("。")
        return [text] if text else []


def _keep(job: _Job, start: int, reading: Reading) -> None:
    with job.lock:
        job.readings[start] = reading
        if len(job.readings) > _KEPT_WINDOWS:
            later = sorted(job.readings)[1:]  # The opening stays: the title comes from it.
            del job.readings[min(later, key=lambda each: _promise(job.readings[each]))]


def _promise(reading: Reading) -> float:
    return float((reading.chances[:, PICKED] * reading.chances[:, IN_SUMMARY]).max())


def _batches(texts: Iterable[str], options: Options) -> Iterator[list[tuple[_Job, int]]]:
    batch: list[tuple[_Job, int]] = []
    size, most = 0, batch_size(_BATCH_CHARS)
    for text in texts:
        job = _Job(text, list(islice(windows(text), None if options.summary else 1)))
        for number, (start, end) in enumerate(job.windows):
            batch.append((job, number))
            size += max(end - start, 30)
            if size >= most:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def windows(text: str) -> Iterator[tuple[int, int]]:
    """At least one. Each ends at the end of a sentence where it can, and never inside a number or code."""
    start = len(text) - len(text.lstrip())
    while len(text) - start > WINDOW_CHARS:
        found = (each.match(text, start + WINDOW_CHARS // 4, start + WINDOW_CHARS) for each in _BREAKS)
        end = next((match.end() for match in found if match), start + WINDOW_CHARS)
        yield start, end
        start = end
    yield start, len(text)


def _side_by_side(work: Callable[[Given], Made], jobs: Iterable[Given]) -> Iterator[Made]:
    """Like `map`, on a thread for each core. onnxruntime lets go of Python's lock while it runs."""
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    pool = ThreadPoolExecutor(threads)
    running: deque[Future[Made]] = deque()
    try:
        for job in jobs:
            running.append(pool.submit(work, job))
            if len(running) > threads + 1:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
