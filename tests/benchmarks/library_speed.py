"""Search at up to a million clauses, and the window's start-up, memory and pages."""

import os
import random
import subprocess
import sys
import time
from functools import partial

import psutil

from app.window import PAGES
from engine.library import derived
from engine.library.clauses import each_clause, item_names, search_clauses
from engine.library.database import Library
from engine.library.rows import ItemRow, encode_clause
from tests.benchmarks.harness import Timing, command, in_window, open_window, timed
from tests.support import add_tender

QUERIES = ["功率", "的", "不锈钢", "检测报告 CMA", "≥2.2kW", "螺杆压缩机", "支持 鼎"]
LAUNCH = """
import sys
from PySide6.QtCore import QTimer
from app import launcher, main
start = launcher.start_application
def start_and_tell():
    application = start()
    QTimer.singleShot(0, lambda: QTimer.singleShot(0, lambda: print("usable", flush=True)))
    return application
launcher.start_application = start_and_tell
main.main()
"""


def grow(library, total):
    """Real clauses, dealt at random into new items."""
    rows = [encode_clause(stored.clause) for stored in each_clause(library)]
    names = [name for name, _ in item_names(library)]
    chance = random.Random(0)
    blank = {"aliases": "[]", "component_names": "[]", "quantity": "", "unit": "", "clause_count": 20}
    for number in range((total - len(rows)) // 2000):
        document = add_tender(library, f"第{number}份", {})
        items = [ItemRow({**blank, "name": chance.choice(names)}, chance.choices(rows, k=20)) for _ in range(100)]
        with library.write("documents") as db:
            derived.insert_items(db, document.id, items)
            derived.recount(db, document.id)


def launch(path):
    start = time.perf_counter()
    line = [sys.executable, "-c", LAUNCH, "--library", str(path)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}) as window:
        window.stdout.readline()
        seconds = time.perf_counter() - start
        time.sleep(6)
        memory = psutil.Process(window.pid).memory_info().rss / 1e6
        window.kill()
    return seconds, f"idles at {memory:.0f} MB"


def run(data, scratch):
    path = scratch / "library.db"
    command(path, "import", "--no-ocr", data / "tenders" / "documents")
    for total in (0, 1_002_000):
        with Library(path) as library:
            if total:
                grow(library, total)
            size = f"{library.read('SELECT count(*) FROM clauses')[0][0]:,} clauses"
            commonest = [item_names(library)[0][0]]
            searches = [
                partial(search_clauses, library, q, names=n, limit=200) for q in QUERIES for n in (None, commonest)
            ]
            slowest = max(timed(search)[0] for search in searches)
        yield Timing("Search", size, "engine", slowest, f"slowest of {len(searches)} queries")
        yield Timing("Search", size, "command", command(path, "clauses", "--search", "和面机")[0])
        yield Timing("Launch", size, "window", *launch(path))
        with open_window(path) as window:
            for key in list(PAGES)[1:]:
                yield Timing(f"Open {PAGES[key]}", size, "window", *in_window(window, partial(window.show_page, key)))
            page = window.show_page("library")
            yield Timing("Search", size, "window", *in_window(window, partial(page.search.setText, "功率")))
