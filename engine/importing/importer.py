"""Importing, rescanning and re-extracting. Each yields a file's result once the file is safely stored."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from engine.errors import FanbenError
from engine.extraction import EXTRACTOR_VERSION
from engine.files import cause_of
from engine.importing.pool import Pool
from engine.importing.scan import Found, Unreadable, scan
from engine.importing.worker import Failure, Heartbeat, ReadJob, read_file
from engine.library import aliases
from engine.library.database import Library, LibraryError
from engine.library.documents import StoredDocument, all_documents, document_by_hash, original
from engine.library.rows import DocumentRows
from engine.library.storing import store_document
from engine.progress import Progress, no_progress
from engine.resources import RESOURCES

SAMPLES = RESOURCES / "samples" / "tenders"
MOST_WORKERS = 8  # Past this the one writer is the limit, and each worker costs memory.
_STEPS_A_FILE = 100

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class FileResult:
    file: str
    status: Literal["imported", "partial", "unchanged", "failed"]
    date: str | None
    message: str


def import_paths(
    library: Library,
    paths: list[Path],
    *,
    jobs: int | None = None,
    ocr: bool = True,
    progress: Progress = no_progress,
    leave_out: Iterable[str] = (),
) -> Iterator[FileResult]:
    left_out = set(leave_out)
    with _scratch_folder() as scratch:
        found: list[Found] = []
        for entry in scan(library, paths, scratch):
            progress(0, 0, f"正在查找文件：{len(found)}")
            if isinstance(entry, Unreadable):
                yield _failed(library, entry.file, entry.message)
            elif entry.content_hash not in left_out:
                found.append(entry)
        for folder in filter(os.path.isdir, paths):
            if folder != SAMPLES:
                aliases.remember_folder(library, folder.resolve())
        yield from _Batch(library, ocr, progress).run(found, jobs)


def rescan(library: Library, progress: Progress = no_progress) -> Iterator[FileResult]:
    """Import what is new in the remembered folders, but not what the user removed."""
    removed = aliases.removed_hashes(library)
    return import_paths(library, aliases.folders(library), progress=progress, leave_out=removed)


def outdated_documents(library: Library) -> list[StoredDocument]:
    """Those that an older extractor read, or whose scanned pages still wait for OCR."""
    return [document for document in all_documents(library) if _is_outdated(document, ocr=True)]


def extract_again(
    library: Library, documents: list[StoredDocument], progress: Progress = no_progress
) -> Iterator[FileResult]:
    """From the library's own copies. Corrections are kept."""
    batch_size = 4 * MOST_WORKERS  # Only this many originals lie unpacked at once.
    for start in range(0, len(documents), batch_size):

        def overall(done: int, total: int, activity: str, start: int = start) -> None:
            progress(start * _STEPS_A_FILE + done, len(documents) * _STEPS_A_FILE, activity)

        with _scratch_folder() as scratch:
            found = []
            for document in documents[start : start + batch_size]:
                copy = scratch / f"{document.id}{Path(document.name).suffix[:8]}"
                copy.write_bytes(original(library, document.hash))
                found.append(Found(document.file, copy, document.hash))
            yield from _Batch(library, True, overall, forced=True).run(found, None)


class _Batch:
    """Reads every file's text first and the scans after, so that most of a folder is usable early."""

    def __init__(self, library: Library, ocr: bool, progress: Progress, *, forced: bool = False) -> None:
        self._library = library
        self._ocr = ocr
        self._progress = progress
        self._forced = forced
        self._copies: dict[str, list[Found]] = defaultdict(list)
        self._finished = 0
        self._running: dict[str, Heartbeat] = {}

    def run(self, found: list[Found], jobs: int | None) -> Iterator[FileResult]:
        known = {document.hash: document for document in all_documents(self._library)}
        for entry in found:
            document = known.get(entry.content_hash)
            if document and not self._forced and not _is_outdated(document, self._ocr):
                yield self._succeeded(entry, document, repeated=True)
            else:
                self._copies[entry.content_hash].append(entry)
        with Pool(read_file, jobs or min(os.cpu_count() or 1, MOST_WORKERS)) as pool:
            pool.waiting.extend(self._jobs(known))
            for job, event in pool.events(self._report):
                if isinstance(event, Heartbeat):
                    self._running[job.content_hash] = event._replace(activity=f"{event.activity}：{job.name}")
                    continue
                self._running.pop(job.content_hash, None)
                outcome = event if isinstance(event, Failure) else self._store(job, event)
                if isinstance(outcome, StoredDocument) and _is_outdated(outcome, self._ocr):
                    pool.waiting.append(replace(job, ocr=True))
                else:
                    yield from self._finish(job, outcome)

    def _jobs(self, known: dict[str, StoredDocument]) -> list[ReadJob]:
        """Largest first, so that no worker is left alone with a long file at the end."""
        jobs = [
            ReadJob(first.path, Path(first.file).name, key, ocr=key in known and self._needs_ocr(known[key]))
            for key, (first, *_) in self._copies.items()
        ]
        return sorted(jobs, key=lambda job: (job.ocr, -job.path.stat().st_size if job.path.exists() else 0))

    def _needs_ocr(self, document: StoredDocument) -> bool:
        """What OCR once read is never replaced by a reading without it."""
        return document.ocr_done or (self._ocr and bool(document.unread_pages))

    def _store(self, job: ReadJob, rows: DocumentRows) -> StoredDocument | Failure:
        first = self._copies[job.content_hash][0]
        try:
            with self._library.write("documents"):
                is_sample = job.path.parent == SAMPLES
                store_document(self._library, job.content_hash, job.path, first.file, rows, is_sample=is_sample)
                aliases.note_success(self._library, first.file, first.alias)
        except LibraryError:
            raise
        except FanbenError as error:
            return Failure(str(error))
        except OSError as error:
            return Failure(f"无法读取：{cause_of(error)}")
        return document_by_hash(self._library, job.content_hash) or Failure("文档在导入过程中被移除")

    def _finish(self, job: ReadJob, outcome: StoredDocument | Failure) -> Iterator[FileResult]:
        self._finished += 1
        if isinstance(outcome, Failure) and outcome.trace:
            log.error("A reader failed:\n%s", outcome.trace)
        for place, entry in enumerate(self._copies[job.content_hash]):
            if isinstance(outcome, Failure):
                yield _failed(self._library, entry.file, outcome.message)
            else:
                yield self._succeeded(entry if place else replace(entry, alias=None), outcome, repeated=place > 0)

    def _succeeded(self, entry: Found, document: StoredDocument, *, repeated: bool) -> FileResult:
        aliases.note_success(self._library, entry.file, entry.alias)
        if repeated:
            same_as = "" if document.file == entry.file else f"与“{document.name}”内容相同；"
            return FileResult(entry.file, "unchanged", document.date, same_as + document.message)
        status: Literal["partial", "imported"] = "partial" if document.unread_pages else "imported"
        return FileResult(entry.file, status, document.date, document.message)

    def _report(self) -> None:
        beats = list(self._running.values())
        done = self._finished + sum(beat.done / beat.total for beat in beats if beat.total)
        activity = f"已读完 {self._finished} / {len(self._copies)} 个文件" + (f"，{beats[0].activity}" if beats else "")
        self._progress(int(done * _STEPS_A_FILE), len(self._copies) * _STEPS_A_FILE, activity)


def _is_outdated(document: StoredDocument, ocr: bool) -> bool:
    awaits_ocr = ocr and bool(document.unread_pages) and not document.ocr_done
    return awaits_ocr or document.extractor_version < EXTRACTOR_VERSION


def _failed(library: Library, file: str, message: str) -> FileResult:
    aliases.note_failure(library, file, message)
    return FileResult(file, "failed", None, message)


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    try:
        with TemporaryDirectory(prefix="fanben-", ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    except OSError as error:
        raise FanbenError(f"导入中断：{cause_of(error)}。已导入的文档完好") from error
