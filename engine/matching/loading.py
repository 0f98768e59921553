"""Gets the documents to compare, from the library where it has them, and else from their files."""

import hashlib
import os
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from engine.errors import FanbenError
from engine.extraction.model import Item
from engine.importing.pool import Pool
from engine.importing.scan import shown
from engine.importing.worker import Failure, Heartbeat
from engine.library import clauses, documents
from engine.library.database import Library
from engine.matching.subject import Line, Subject, read_subject
from engine.progress import Progress, no_progress
from engine.reading.limits import check_size

_WORTH_A_PROCESS = 200_000  # bytes in all
_MOST_READERS = 4


def load_subjects(
    library: Library | None, sources: Sequence[Path | int], progress: Progress = no_progress, *, ocr: bool = True
) -> list[Subject]:
    """A source is a file or a document's id. A file that was imported is not read, or put through OCR, again."""
    stored = {source: known for source in sources if library and (known := _stored(library, source))}
    files = [source for source in sources if isinstance(source, Path) and source not in stored]
    for file, subject in read_files(files, progress, ocr=ocr).items():
        if isinstance(subject, FanbenError):
            raise subject
        stored[file] = subject
    return [stored[source] for source in sources]


def read_files(files: list[Path], progress: Progress, *, ocr: bool = True) -> dict[Path, Subject | FanbenError]:
    """Several long files are read side by side in other processes, where one that hangs or crashes harms nothing."""
    jobs = [(file, ocr) for file in dict.fromkeys(files)]
    results: dict[Path, Subject | Failure] = {}
    if len(jobs) > 1 and sum(map(_size, files)) > _WORTH_A_PROCESS:
        activities = deque(["正在读取"], maxlen=1)
        with Pool(read_subject, min(os.cpu_count() or 1, _MOST_READERS)) as pool:
            pool.waiting.extend(jobs)
            for (file, _), event in pool.events(lambda: progress(len(results), len(jobs), activities[0])):
                if isinstance(event, Heartbeat):
                    activities.append(f"{_name(file)}：{event.activity}")
                else:
                    results[file] = event
    else:
        for job in jobs:
            try:
                results[job[0]] = read_subject(job, progress)
            except FanbenError as error:
                results[job[0]] = Failure(str(error))
    return {file: _named(results[file], _name(file)) for file, _ in jobs}


def from_library(library: Library, document_id: int) -> Subject:
    stored = documents.document_by_id(library, document_id)
    paragraphs = [Line(*passage, index) for index, passage in enumerate(documents.passages(library, document_id))]
    items = {
        item.id: Item(item.name, [], item.aliases, item.quantity, item.unit)
        for item in clauses.items(library, document_id=document_id)
    }
    for found in clauses.clauses_of_items(library, items):
        items[found.item_id].clauses.append(found.clause)
    return Subject(stored.name, paragraphs, list(items.values()), stored.unread_pages, document_id)


def _stored(library: Library, source: Path | int) -> Subject | None:
    if isinstance(source, int):
        return from_library(library, source)
    with suppress(OSError, FanbenError):  # Reading the file will tell the user what is wrong with it.
        if source.is_file():
            check_size(_size(source))
            known = documents.document_by_hash(library, hashlib.sha256(source.read_bytes()).hexdigest())
            return replace(from_library(library, known.id), name=_name(source)) if known else None
    return None


def _named(result: Subject | Failure, name: str) -> Subject | FanbenError:
    return FanbenError(f"“{name}”：{result.message}") if isinstance(result, Failure) else replace(result, name=name)


def _name(file: Path) -> str:
    return shown(Path(file.name))


def _size(file: Path) -> int:
    with suppress(OSError):
        return file.stat().st_size
    return 0
