import pytest

from engine.library import records
from engine.library.digest import Digest
from engine.library.records import Record
from engine.progress import Cancelled, no_progress
from engine.summarizing import sheets
from engine.summarizing.options import Options


def record(problem, *cells):
    return Record(0, 0, 0, list(cells), "原文", Digest(["标题"], "摘要", problem=problem))


def test_a_cancelled_run_keeps_its_rows_and_the_next_does_only_the_rest(library):
    sheet_id = records.add_sheet(library, "表", ["描述"], [[f"{n}号泵漏油"] for n in range(120)], 0, 2)
    options = Options(titles=False)

    def cancel(done, total, activity):
        raise Cancelled

    with pytest.raises(Cancelled):
        list(sheets.write_records(library, sheet_id, None, options, cancel))
    kept = sum(each.digest is not None for each in records.records_of(library, sheet_id))
    assert 0 < kept < 120
    assert sum(map(len, sheets.write_records(library, sheet_id, None, options, no_progress))) == 120 - kept


def test_the_pareto_chart_accounts_for_every_record_with_the_rest_last():
    found = [record("泄漏")] * 3 + [record("")] * 5 + [record(f"问题{n}") for n in range(20)]
    chart = sheets.pareto_chart(sheets.count_groups(found))
    assert (chart.labels[0], chart.labels[-1]) == ("泄漏", "其他")
    assert sum(chart.series["记录数"]) == len(found)


def test_the_copy_keeps_codes_as_text_and_never_repeats_a_header():
    cells = ["007", "12", "1.50", "2.5", "11010519491231002"]
    (grid,) = sheets.records_copy("表", ["a", "b", "c", "d", "标题"], [record("泄漏", *cells)]).blocks
    assert grid.rows[0][:7] == ["007", 12, "1.50", 2.5, cells[4], "标题", "摘要"]
    assert len(set(grid.headers)) == len(grid.headers)
