from app.cli import run
from engine.importing.importer import SAMPLES
from engine.reading.sheets import read_sheets
from tests.quality_records import PRESS, PUMP, records_csv, write_csv


def test_each_row_gets_a_line_and_an_empty_cell_stays_empty(fanben, tmp_path):
    status, rows, _ = fanben("title", "--column", "故障描述", records_csv(tmp_path))
    assert status == 0
    assert [(row["row"], bool(row["title"])) for row in rows] == [(2, True), (3, False), (4, True), (5, True)]


def test_a_gbk_sheet_with_a_title_gives_the_same_summaries(fanben, tmp_path):
    rows = [["编号", "描述"], ["1", PUMP]]
    clean = fanben("summarize", "--max-chars", 40, write_csv(tmp_path / "a.csv", rows))[1]
    saved = fanben("summarize", "--max-chars", 40, write_csv(tmp_path / "b.csv", [["三月质量记录"], *rows], "gbk"))[1]
    assert saved[0]["summary"] == clean[0]["summary"]
    assert 0 < len(clean[0]["summary"]) <= 40


def test_an_unclear_or_unknown_column_is_asked_for(fanben, tmp_path):
    path = write_csv(tmp_path / "a.csv", [["现象", "处理"], [PUMP, PRESS]])
    for words in ([], ["--column", "描述"]):
        status, rows, error = fanben("title", path, *words)
        assert (status, rows) == (1, [])
        assert "现象、处理" in error


def test_the_output_is_a_copy_with_a_new_column(fanben, tmp_path):
    _, rows, _ = fanben("summarize", records_csv(tmp_path), "-o", tmp_path / "结果.xlsx")
    header, *saved = read_sheets(tmp_path / "结果.xlsx")[0].rows[1:6]
    assert header == ["编号", "故障描述", "摘要"]
    assert [row[::2] for row in saved] == [[f"00{n}", row["summary"]] for n, row in enumerate(rows, 1)]


def test_the_input_is_never_overwritten(fanben, tmp_path):
    path = records_csv(tmp_path)
    before = path.read_bytes()
    assert fanben("summarize", path, "-o", path)[0] == 1
    assert path.read_bytes() == before


def test_a_document_gets_one_line_and_a_tender_its_card(fanben, tmp_path):
    (tmp_path / "记录.txt").write_text(PRESS, "utf-8")
    (row,) = fanben("summarize", tmp_path / "记录.txt")[1]
    assert "漏油" in row["summary"]
    assert row["card"] == []
    (row,) = fanben("summarize", min(SAMPLES.iterdir()))[1]
    assert "货物" in [entry["label"] for entry in row["card"]]


def test_a_missing_model_is_named(fanben, tmp_path):
    status, _, error = fanben("title", records_csv(tmp_path), "--model", tmp_path / "没有")
    assert status == 1
    assert "model.json" in error


def test_a_joined_emoji_stays_whole_in_the_table(library, tmp_path, capsys):
    path = write_csv(tmp_path / "a.csv", [["描述"], ["油泵漏油👩‍🔧"]])
    assert run(["summarize", str(path), "--library", str(library.path)]) == 0
    assert "油泵漏油👩‍🔧" in capsys.readouterr().out
