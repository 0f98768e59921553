import pytest

from engine.errors import FanbenError
from engine.matching.bid_files import MAX_BIDS, compare_bid_files
from engine.matching.copying import compare_bids
from engine.matching.loading import load_subjects
from tests.engine.matching.specimens import BOILERPLATE, DISHWASHER, OTHER_DISHWASHER, SWITCH, subject, write_bids


def by_names(result):
    return {frozenset(result.bids[i].name[0] for i in (pair.first, pair.second)): pair for pair in result.pairs}


def test_quotations_from_the_tender_are_discounted(tmp_path):
    tender = write_bids(tmp_path / "投标")
    assert all(pair.share > 0 for pair in compare_bid_files([tmp_path / "投标"], None).pairs)
    pairs = by_names(compare_bid_files([tmp_path / "投标"], *load_subjects(None, [tender])))
    assert pairs[frozenset("甲丙")].share == pairs[frozenset("乙丙")].share == 0
    (passage,) = pairs[frozenset("甲乙")].passages
    assert "巡捡" in passage.first.text and "巡捡" in passage.second.text and "培训" not in passage.first.text
    assert (passage.holders, passage.first.place) == (2, "第 3 段")


def test_the_tender_in_the_folder_is_recognised_and_bad_files_are_named(tmp_path):
    folder = tmp_path / "投标"
    write_bids(folder).rename(folder / "食堂招标文件.txt")
    (folder / "丁公司.docx").write_bytes(b"PK\x03\x04broken")
    result = compare_bid_files([folder], None)
    assert (result.tender.name, len(result.bids)) == ("食堂招标文件.txt", 3)
    assert len(result.skipped) == 1 and "丁公司.docx" in result.skipped[0]


def test_worker_processes_read_what_this_one_would(tmp_path, monkeypatch):
    write_bids(tmp_path / "投标")
    (tmp_path / "投标" / "丁公司.txt").touch()
    here = compare_bid_files([tmp_path / "投标"], None)
    monkeypatch.setattr("engine.matching.loading._WORTH_A_PROCESS", 0)
    assert compare_bid_files([tmp_path / "投标"], None) == here


def test_line_breaks_and_punctuation_hide_no_copy():
    text = "，".join(DISHWASHER)
    wrapped = [text[start : start + 9].replace("，", " ") for start in range(0, len(text), 9)]
    (pair,) = compare_bids([subject("甲", paragraphs=[text]), subject("乙", paragraphs=wrapped)], None, []).pairs
    assert pair.share > 0.95


def test_boilerplate_and_row_numbers_are_no_lead():
    common = [*BOILERPLATE, *map(str, range(1, 60))]
    bids = [subject(name, paragraphs=[*own, *common]) for name, own in (("甲", OTHER_DISHWASHER), ("乙", SWITCH))]
    (pair,) = compare_bids(bids, None, []).pairs
    assert (pair.share, pair.passages) == (0, [])


def test_too_few_and_too_many_bids_are_refused(tmp_path):
    (tmp_path / "0.txt").write_text("投标文件", encoding="utf-8")
    with pytest.raises(FanbenError, match="至少需要两份"):
        compare_bid_files([tmp_path], None)
    for number in range(MAX_BIDS + 1):
        (tmp_path / f"{number}.txt").touch()
    with pytest.raises(FanbenError, match="最多比对"):
        compare_bid_files([tmp_path], None)
