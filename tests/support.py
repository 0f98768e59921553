"""Helpers that tests and benchmarks share."""

import hashlib
import time
from dataclasses import replace

from engine.extraction.model import Clause, Extraction, Fact, Item
from engine.reading.document import Document, Paragraph


def add_tender(library, name, items, *, date="2025-01-01", number=None, project=None, is_offer=False, aliases=None):
    """Store a tender without reading a file. `items` is {item name: [a Clause, or text with its ★ or ▲ first]}."""
    from engine.extraction import EXTRACTOR_VERSION
    from engine.extraction.parameters import parse_parameters
    from engine.library.documents import document_by_hash
    from engine.library.rows import encode_document
    from engine.library.storing import store_document

    lines, extracted = [name], []
    for item, texts in items.items():
        lines.append(item)
        extracted.append(Item(item, aliases=(aliases or {}).get(item, [])))
        for clause in texts:
            if isinstance(clause, str):
                clause = Clause(clause.lstrip("★▲"), clause.removesuffix(clause.lstrip("★▲")))
            parameters = clause.parameters or parse_parameters(clause.text)
            extracted[-1].clauses.append(replace(clause, parameters=parameters, paragraph=len(lines)))
            lines.append(clause.marker + clause.text)
    extraction = Extraction(extracted, date and Fact(date), date and "deadline", is_offer=is_offer)
    extraction.project_number, extraction.project_name = number and Fact(number), project and Fact(project)
    document = Document("txt", [Paragraph(line) for line in lines])
    path = library.path.with_name("tender.txt")
    path.write_bytes(document.text.encode())
    content_hash = hashlib.sha256(path.read_bytes()).hexdigest()
    rows = encode_document(document, extraction, extractor_version=EXTRACTOR_VERSION, ocr=False)
    store_document(library, content_hash, path, name, rows)
    path.unlink()
    return document_by_hash(library, content_hash)


def drop(widget, *paths):
    """Drag files onto a widget, as a file manager would."""
    from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
    from PySide6.QtGui import QDragEnterEvent, QDropEvent
    from PySide6.QtWidgets import QApplication

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(20, 20), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier)
        QApplication.sendEvent(widget, event)
        assert event.isAccepted()


def settle(widget, seconds=120):
    """Run the event loop until no task under the widget is running and no refresh is due."""
    from PySide6.QtCore import QEventLoop, QTimer

    from widgets.common.tasks import Runner

    deadline, quiet = time.monotonic() + seconds, 0
    while quiet < 2:
        loop = QEventLoop()
        QTimer.singleShot(5, loop.quit)
        loop.exec()
        due = any(timer.isActive() and timer.isSingleShot() for timer in widget.findChildren(QTimer))
        quiet = 0 if due or any(runner.busy for runner in widget.findChildren(Runner)) else quiet + 1
        assert time.monotonic() < deadline, "the window did not settle"


def pdf_pages(path):
    """The text of each page, without spaces."""
    import pypdfium2

    with pypdfium2.PdfDocument(path) as pdf:
        return ["".join(page.get_textpage().get_text_range().split()) for page in pdf]
