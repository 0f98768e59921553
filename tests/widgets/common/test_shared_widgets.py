import threading

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from engine.errors import FanbenError
from engine.export.printable import Chart
from tests.support import settle
from widgets.common.charts import chart_png
from widgets.common.table import Column, RowsTable
from widgets.common.tasks import TaskBar, stop_all_tasks


@pytest.fixture
def tasks(qtbot):
    bar = TaskBar()
    qtbot.addWidget(bar)
    return bar


def test_a_new_task_drops_the_stale_ones_result(tasks):
    release, results = threading.Event(), []
    tasks.run("旧", lambda _: release.wait() and "旧", results.append)
    tasks.run("新", lambda _: "新", results.append)
    settle(tasks)
    release.set()
    assert stop_all_tasks(30)
    settle(tasks)
    assert results == ["新"]


def test_cancel_stops_the_work_at_its_next_progress(tasks):
    def forever(progress):
        while True:
            progress(1, 2, "")

    tasks.run("久", forever)
    tasks.cancel_button.click()
    assert not tasks.busy
    assert stop_all_tasks(30)


@pytest.mark.parametrize(("error", "shown"), [(FanbenError("<b>坏文件"), "<b>坏文件"), (KeyError("机密"), "KeyError")])
def test_a_failure_is_shown_and_its_text_stays_out_of_the_log(tasks, caplog, error, shown):
    def fail(_):
        raise error

    tasks.run("坏", fail)
    settle(tasks)
    assert shown in tasks.banner.text.text()
    assert "机密" not in caplog.text


def test_copied_rows_start_no_formula(qtbot):
    table = RowsTable([Column("甲", lambda row: row[0]), Column("乙", lambda row: row[1])])
    qtbot.addWidget(table)
    table.set_rows([("=1+1", -2.5), ("两\n行", None)])
    table.selectAll()
    table.copy()
    assert QApplication.clipboard().text() == '\'=1+1\t-2.5\n"两\n行"\t\n'


@pytest.mark.parametrize("kind", ["bar", "line", "points", "pareto"])
@pytest.mark.parametrize("values", [[], [0], [None, -3, 5e9], [7] * 500])
def test_any_values_can_be_charted(qapp, kind, values):
    png = chart_png(Chart(kind, "题", [f"项{n}" for n in range(len(values))], {"值": values}))
    assert QImage.fromData(png).width() == 1920
