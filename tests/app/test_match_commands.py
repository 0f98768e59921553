import csv

import docx

from tests.engine.matching.specimens import DISHWASHER, OTHER_DISHWASHER, SWITCH, write_bids, write_specification
from tests.support import add_tender


def test_match_lists_changes_and_exports_them(fanben, tmp_path):
    first = write_specification(tmp_path / "旧.txt", "洗碗机", DISHWASHER)
    second = write_specification(tmp_path / "新.txt", "洗碗机", ["洗涤量：≥240筐/小时", *DISHWASHER[1:]])
    status, (verdict,), _ = fanben("match", first, second)
    assert (status, verdict["same"]) == (0, True)
    _, (_, change), _ = fanben("match", "--changes", first, second, "-o", tmp_path / "对照.docx")
    assert (change["name"], change["a"], change["b"]) == ("洗涤量", "≥200筐/小时", "≥240筐/小时")
    cells = [cell.text for cell in docx.Document(tmp_path / "对照.docx").tables[0].rows[1].cells]
    assert "≥200筐/小时" in cells and "≥240筐/小时" in cells


def test_an_empty_document_gets_a_message_and_no_score(fanben, tmp_path):
    (tmp_path / "空.txt").write_text(" \n", encoding="utf-8")
    status, rows, error = fanben(
        "match", tmp_path / "空.txt", write_specification(tmp_path / "甲.txt", "交换机", SWITCH)
    )
    assert (status, rows) == (1, []) and "空.txt" in error


def test_a_bad_row_does_not_stop_the_other_pairs(fanben, tmp_path):
    washer, other, switch = ("\n".join(lines) for lines in (DISHWASHER, OTHER_DISHWASHER, SWITCH))
    with (tmp_path / "对.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("a", "b"), (washer, other), (washer, ""), (washer, switch)])
    status, rows, _ = fanben("match", "--pairs", tmp_path / "对.csv")
    assert (status, [row["same"] for row in rows]) == (1, [True, None, False])
    assert rows[1]["score"] is None and "第 3 行 b 列没有文字" in rows[1]["message"]


def test_bids_are_listed_most_alike_first(fanben, tmp_path):
    tender = write_bids(tmp_path / "投标")
    status, rows, _ = fanben("match", "--bids", tmp_path / "投标", "--tender", tender)
    assert (status, {rows[0]["a"], rows[0]["b"]}) == (0, {"甲公司.txt", "乙公司.txt"})
    assert [len(row["passages"]) for row in rows] == [1, 0, 0]


def test_similar_ranks_the_library_without_importing(fanben, library, tmp_path):
    add_tender(library, "交换机.docx", {"交换机": SWITCH})
    add_tender(library, "洗碗机.docx", {"洗碗机": OTHER_DISHWASHER})
    status, rows, _ = fanben("similar", write_specification(tmp_path / "新.txt", "洗碗机", DISHWASHER))
    assert (status, [row["file"] for row in rows]) == (0, ["洗碗机.docx", "交换机.docx"])
    assert rows[0]["score"] > 0.5 > rows[1]["score"]
    assert len(library.read("SELECT id FROM documents")) == 2


def test_an_imported_file_finds_itself_first(fanben, library, tmp_path):
    add_tender(library, "修订.docx", {"洗碗机": DISHWASHER[1:]})
    file = write_specification(tmp_path / "洗碗机.txt", "洗碗机", DISHWASHER)
    fanben("import", file)
    _, rows, _ = fanben("similar", file)
    assert (rows[0]["name"], rows[0]["score"], rows[1]["name"]) == ("洗碗机.txt", 1, "修订.docx")
