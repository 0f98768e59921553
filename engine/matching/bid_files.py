"""From a folder of bids to their comparison."""

import os
from dataclasses import replace
from pathlib import Path

from engine.errors import FanbenError
from engine.importing.scan import Unreadable, shown, walk
from engine.matching.copying import BidComparison, compare_bids
from engine.matching.loading import read_files
from engine.matching.subject import Subject
from engine.progress import Progress, no_progress
from engine.reading import is_office_lock_file
from engine.resources import lexicon

MAX_BIDS = 100


def compare_bid_files(
    paths: list[Path], tender: Subject | None, progress: Progress = no_progress, *, ocr: bool = True
) -> BidComparison:
    """A file that cannot be read is named in the result, and the others are still compared."""
    found = list(dict.fromkeys(each for path in paths for each in walk(path.absolute())))
    skipped = [f"“{each.file}”：{each.message}" for each in found if isinstance(each, Unreadable)]
    files = [each for each in found if isinstance(each, Path) and not is_office_lock_file(each)]
    if len(files) > MAX_BIDS:
        raise FanbenError(f"一次最多比对 {MAX_BIDS} 份投标文件，这里有 {len(files)} 份。请按标段分开比对。")
    root = os.path.commonpath([file.parent for file in files]) if files else ""
    bids = []
    for file, subject in read_files(files, progress, ocr=ocr).items():
        if isinstance(subject, FanbenError):
            skipped.append(f"未比对{subject}")
        else:  # Bidders' folders often hold files of one name.
            bids.append(replace(subject, name=shown(file.relative_to(root))))
    tender = tender or _tender_among(bids)
    if tender:
        bids = [
            bid for bid in bids if [line.text for line in bid.paragraphs] != [line.text for line in tender.paragraphs]
        ]
    return compare_bids(bids, tender, skipped, progress)


def _tender_among(subjects: list[Subject]) -> Subject | None:
    words = lexicon("matching")

    def named(subject: Subject, kind: str) -> bool:
        return any(word in Path(subject.name).name for word in words[kind])

    tenders = [each for each in subjects if named(each, "tender_file_words") and not named(each, "bid_file_words")]
    return tenders[0] if len(tenders) == 1 else None
