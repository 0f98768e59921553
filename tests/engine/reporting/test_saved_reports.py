from engine.library.saved import list_work
from engine.reporting.report import write_report
from engine.reporting.saved import delete_report, load_report, save_report
from tests.engine.reporting.report_tables import stored


def test_reports_share_a_table_until_the_last_is_deleted(library):
    report = write_report(stored(1))
    for name in ("初稿", "定稿"):
        save_report(library, name, report)
    delete_report(library, "初稿")
    assert [point.text for point in load_report(library, "定稿").points] == [point.text for point in report.points]
    delete_report(library, "定稿")
    assert list_work(library, "report_table") == []
