import os
import tempfile

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["FANBEN_HOME"] = tempfile.mkdtemp(prefix="fanben-tests-")
os.environ.pop("FANBEN_LIBRARY", None)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("FANBEN_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def library(tmp_path):
    from engine.library.database import Library

    with Library(tmp_path / "资料库.db") as opened:
        yield opened


@pytest.fixture
def window(qtbot, library):
    """The real main window. `window.show_page(key)` gives a page."""
    from app.window import MainWindow
    from widgets.common.tasks import stop_all_tasks
    from widgets.common.workspace import Workspace

    made = MainWindow(Workspace(library))
    qtbot.addWidget(made)
    made.show()
    yield made
    assert stop_all_tasks(60)


@pytest.fixture
def fanben(qapp, library, capsys):
    """Runs the real command line with --json on the test's library. Gives (status, rows, standard error)."""
    import json

    from app.cli import run

    def call(*words):
        capsys.readouterr()
        status = run([*map(str, words), "--json", "--library", str(library.path)])
        printed = capsys.readouterr()
        return status, [json.loads(line) for line in printed.out.split("\n") if line], printed.err

    return call
