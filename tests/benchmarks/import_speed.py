"""Import, beside pdfplumber, PDFium and python-docx; its memory; and how it scales."""

import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import suppress

import psutil

from tests.benchmarks.harness import Timing, command, in_window, open_window, timed
from tests.support import drop


def read_with_pdfplumber(files):
    import pdfplumber

    for file in files:
        with pdfplumber.open(file) as pdf:
            for page in pdf.pages:
                page.extract_text()
                page.extract_tables()
                page.close()


def read_with_pdfium(files):
    import pypdfium2

    return [len([page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file)]) for file in files]


def read_with_python_docx(files):
    import docx

    for file in files:
        document = docx.Document(file)
        [paragraph.text for paragraph in document.paragraphs]
        [cell.text for table in document.tables for row in table.rows for cell in row.cells]


def worker_peak_mb(file, library):
    line = [sys.executable, "-m", "app", "import", "--no-ocr", str(file), "--library", str(library)]
    peak = 0
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as running:
        while running.poll() is None:
            with suppress(psutil.Error):
                peak = max([peak, *(child.memory_info().rss for child in psutil.Process(running.pid).children())])
            time.sleep(0.01)
    return peak / 1e6


def distinct_copies(files, folder, count):
    """Each copy has other bytes, and so is read and stored anew."""
    folder.mkdir()
    for number in range(count):
        for file in files:
            copy = shutil.copyfile(file, folder / f"{number}-{file.name}")
            if file.suffix == ".docx":
                with zipfile.ZipFile(copy, "a") as archive:
                    archive.comment = b"%d" % number
            else:
                with copy.open("ab") as appended:
                    appended.write(b"\n%% %d\n" % number)
    return folder


def run(data, scratch):
    folder = data / "tenders" / "documents"
    pdfs, words = sorted(folder.glob("*.pdf")), sorted(folder.glob("*.docx"))
    ours, _ = command(scratch / "pdf.db", "import", "--no-ocr", *pdfs)
    bare, pages = timed(lambda: read_with_pdfium(pdfs))
    size = f"{len(pdfs)} files, {sum(pages)} pages"
    yield Timing("Import PDFs", size, "command", ours, f"{sum(pages) / ours:.0f} pages/s")
    share = bare / psutil.cpu_count() / ours
    yield Timing("Import PDFs", size, "PDFium's bare text, one core", bare, f"we reach {share:.0%} of it on all cores")
    theirs, _ = timed(lambda: read_with_pdfplumber(pdfs))
    yield Timing("Import PDFs", size, "pdfplumber, reading only", theirs, f"{theirs / ours:.1f} times ours")
    longest = pdfs[pages.index(max(pages))]
    seconds, peak = timed(lambda: worker_peak_mb(longest, scratch / "one.db"))
    yield Timing("Import PDFs", f"1 file, {max(pages)} pages", "command", seconds, f"worker's peak {peak:.0f} MB")

    ours, _ = command(scratch / "word.db", "import", *words)
    theirs, _ = timed(lambda: read_with_python_docx(words))
    yield Timing("Import DOCX", f"{len(words)} files", "command", ours)
    yield Timing(
        "Import DOCX", f"{len(words)} files", "python-docx, reading only", theirs, f"{theirs / ours:.1f} times ours"
    )

    files = pdfs + words
    yield Timing("Import", "small: 1 file", "command", command(scratch / "small.db", "import", words[0])[0])
    first, _ = command(scratch / "usual.db", "import", "--no-ocr", *files)
    again, _ = command(scratch / "usual.db", "import", "--no-ocr", *files)
    yield Timing("Import", f"usual: {len(files)} files", "command", first)
    yield Timing(
        "Import, unchanged", f"usual: {len(files)} files", "command", again, f"1/{first / again:.0f} of the first"
    )
    tenfold, _ = command(scratch / "large.db", "import", "--no-ocr", distinct_copies(files, scratch / "copies", 10))
    yield Timing("Import", f"large: {10 * len(files)} files", "command", tenfold, f"{tenfold / first / 10:.0%} a file")
    for name, dropped in (("small: 1 file", words[:1]), (f"usual: {len(words)} DOCX files", words)):
        with open_window(scratch / f"window{len(dropped)}.db") as window:
            timing = in_window(window, lambda w=window, d=dropped: drop(w.pages["documents"], *d))
            yield Timing("Import", name, "window", *timing)
