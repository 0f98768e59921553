import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import psutil
import pytest

from engine.export.printable import Printable, Prose
from engine.importing import importer, pool
from engine.importing.importer import SAMPLES, import_paths
from engine.importing.worker import Failure
from engine.library import aliases
from engine.library.clauses import search_clauses
from engine.library.documents import all_documents
from engine.library.storing import remove_documents
from engine.progress import Cancelled
from tests.scans import pdf_of, scan_of
from widgets.common.printing import save_printable

SAMPLE = min(SAMPLES.iterdir())


def statuses(results):
    return {Path(result.file).name: result.status for result in results}


@pytest.fixture
def folder(tmp_path):
    made = tmp_path / "招标 文件"
    made.mkdir()
    shutil.copy(SAMPLE, made / "甲.txt")
    return made


def test_bad_files_fail_alone_with_their_cause(library, folder):
    (folder / "空.pdf").touch()
    (folder / "半截.pdf").write_bytes(b"%PDF-1.7\n1 0 obj\n<<")
    (folder / "图.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(200))
    (folder / "~$甲.docx").write_bytes(b"lock")
    (folder / "Thumbs.db").write_bytes(b"litter")
    results = list(import_paths(library, [folder, folder / "没有.pdf"], jobs=1))
    failed = dict.fromkeys(["空.pdf", "半截.pdf", "图.png", "没有.pdf"], "failed")
    assert statuses(results) == {"甲.txt": "imported", **failed}
    assert len({result.message for result in results}) == 5
    assert len(aliases.failures(library)) == 4
    assert all_documents(library)[0].date == "2022-04-12"


def test_copies_bundles_and_second_imports_add_nothing(library, folder):
    shutil.copy(SAMPLE, folder / "甲副本.txt")
    with zipfile.ZipFile(folder / "包.zip", "w") as bundle:
        bundle.write(SAMPLE, "内/丙.txt")
    assert sorted(statuses(import_paths(library, [folder])).values()) == ["imported", "unchanged", "unchanged"]
    assert list(statuses(import_paths(library, [folder])).values()) == ["unchanged"] * 3
    assert len(all_documents(library)) == 1


def test_rescan_takes_new_files_but_not_removed_ones(library, folder):
    list(import_paths(library, [folder]))
    remove_documents(library, [all_documents(library)[0].id])
    shutil.copy(max(SAMPLES.iterdir()), folder / "乙.txt")
    assert statuses(importer.rescan(library)) == {"乙.txt": "imported"}
    assert statuses(import_paths(library, [folder / "甲.txt"])) == {"甲.txt": "imported"}


def test_a_new_extractor_reads_the_librarys_own_copies(library, folder):
    list(import_paths(library, [folder]))
    before = [stored.clause for stored in search_clauses(library)]
    shutil.rmtree(folder)
    library.db.execute("UPDATE documents SET extractor_version = extractor_version - 1")
    assert statuses(importer.extract_again(library, importer.outdated_documents(library))) == {"甲.txt": "imported"}
    assert importer.outdated_documents(library) == []
    assert [stored.clause for stored in search_clauses(library)] == before != []


def test_samples_feed_drafts_only_until_real_tenders_arrive(library, folder):
    list(import_paths(library, [SAMPLES]))
    assert all(document.is_sample and document.is_source for document in all_documents(library))
    (folder / "甲.txt").write_text(SAMPLE.read_text(encoding="utf-8") + "完", encoding="gbk", errors="replace")
    list(import_paths(library, [folder]))
    assert [document.name for document in all_documents(library) if document.is_source] == ["甲.txt"]


def test_scans_are_read_after_the_text_files_and_marked(qapp, library, folder):
    lines = ["离心泵技术规格书", "1.额定流量：不小于100立方米每小时", "2.额定扬程：不小于32米", "3.额定电压：380V"]
    save_printable(Printable(lines[0], [Prose(line) for line in lines[1:]]), folder / "扫描.pdf")
    (folder / "扫描.pdf").write_bytes(pdf_of([scan_of((folder / "扫描.pdf").read_bytes(), 1, 0.8)]))
    results = statuses(import_paths(library, [folder], jobs=1))
    assert list(results.items()) == [("甲.txt", "imported"), ("扫描.pdf", "imported")]
    assert [stored.clause.from_ocr for stored in search_clauses(library, "扬程")] == [False, True]
    remove_documents(library, [document.id for document in all_documents(library)])
    for ocr, status in ((False, "partial"), (True, "imported"), (True, "unchanged")):
        assert statuses(import_paths(library, [folder / "扫描.pdf"], ocr=ocr)) == {"扫描.pdf": status}


def test_cancelling_stops_the_workers(library, folder):
    def cancel_once_reading(done, total, activity):
        if total:
            raise Cancelled

    with pytest.raises(Cancelled):
        list(import_paths(library, [folder], progress=cancel_once_reading))
    assert not [child for child in psutil.Process().children() if "spawn_main" in " ".join(child.cmdline())]


def misbehave(job, progress):
    if job == "hang":
        progress(0, 0, "")
        time.sleep(600)
    if job == "crash":
        os.abort()
    return job.upper()


def test_a_hang_or_a_crash_fails_alone(monkeypatch):
    outcomes = {}
    with pool.Pool(misbehave, 1) as workers:
        workers.waiting.extend(["crash", "hang", "fine"])
        for job, event in workers.events(lambda: None):
            # Only once the job is known to hang, so that a slow start is never taken for one.
            monkeypatch.setattr(pool, "SILENCE_SECONDS", 0.2 if job == "hang" and job not in outcomes else 60)
            outcomes[job] = event
    assert isinstance(outcomes["crash"], Failure) and "意外退出" in outcomes["crash"].message
    assert isinstance(outcomes["hang"], Failure) and "没有进展" in outcomes["hang"].message
    assert outcomes["fine"] == "FINE"


def test_a_killed_import_leaves_a_sound_library_and_the_next_goes_on(library, folder):
    text = SAMPLE.read_text(encoding="utf-8")
    for number in range(59):
        (folder / f"{number}.txt").write_text(text.replace("0101", f"{number:04}"), encoding="utf-8")
    line = [sys.executable, "-m", "app", "import", str(folder), "--json", "--library", str(library.path)]
    for delay in (0, 0.003, 0.011):
        with subprocess.Popen(line, stdout=subprocess.PIPE, encoding="utf-8") as running:
            next(row for row in running.stdout if '"imported"' in row)
            workers = psutil.Process(running.pid).children()
            time.sleep(delay)
            running.kill()
        for worker in psutil.wait_procs(workers, timeout=1)[1]:
            assert worker.status() == psutil.STATUS_ZOMBIE or worker.wait(30) is None
        assert library.is_sound()
        assert len({document.clause_count for document in all_documents(library)}) == 1
    stored = len(all_documents(library))
    assert list(statuses(import_paths(library, [folder])).values()).count("imported") == 60 - stored > 0
    assert len(search_clauses(library, "扬程")) == 60
