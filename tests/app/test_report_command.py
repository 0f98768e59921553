import docx

from tests.engine.reporting.report_tables import FOLDER

LINES = FOLDER / "01-产线质量.csv"


def test_each_sentence_comes_with_its_cells(fanben, tmp_path):
    status, rows, said = fanben("report", LINES, "-o", tmp_path / "报告.docx")
    assert status == 0 and "越低越好：不良数、不良率" in said
    assert next(row for row in rows if row["text"].startswith("涂装线的不良率为"))["cells"] == ["B7", "E7", "F7"]
    written = docx.Document(tmp_path / "报告.docx")
    assert all(row["text"] in "".join(paragraph.text for paragraph in written.paragraphs) for row in rows)
    assert len(written.inline_shapes) == 2


def test_a_direction_can_be_changed(fanben):
    _, rows, _ = fanben("report", LINES, "--higher", "不良率")
    assert "未达目标的产线有4条" in rows[1]["text"]
    status, _, said = fanben("report", LINES, "--lower", "良品率")
    assert status and "现有的列" in said


def test_failures_name_their_cause(fanben, tmp_path):
    for words, cause in [
        ((tmp_path / "无.csv",), "找不到"),
        ((LINES, "--model", tmp_path), "模型"),
        ((LINES, "-o", LINES), "覆盖"),
    ]:
        status, rows, said = fanben("report", *words)
        assert status and not rows and cause in said
