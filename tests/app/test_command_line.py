import re
from pathlib import Path

import pytest

from app.cli import command_parser, run
from app.commands import COMMANDS
from engine.extraction.model import Clause
from engine.importing.importer import SAMPLES
from tests.support import add_tender

REFERENCE = Path(__file__).parents[2] / "docs" / "commands.md"


def test_import_then_clauses(fanben, tmp_path):
    status, rows, _ = fanben("import", "--jobs", 1, min(SAMPLES.iterdir()), "--no-ocr", tmp_path / "没有.pdf")
    assert (status, [(row["status"], row["date"]) for row in rows]) == (
        1,
        [("failed", None), ("imported", "2022-04-12")],
    )
    status, (row,), _ = fanben("clauses", "--item", "泵", "--search", "扬程")
    assert (status, row["item"], row["marker"], row["text"], row["page"]) == (0, "离心泵", "★", "扬程：≥32m", None)
    assert {"name": "扬程", "op": ">=", "numbers": [32], "unit": "m"}.items() <= row["parameters"][0].items()


def test_item_finds_a_component_without_its_parent(fanben, library):
    add_tender(library, "甲", {"开关柜": ["高度：2m", Clause("额定电流：630A", components=["真空断路器"])]})
    assert [row["text"] for row in fanben("clauses", "--item", "断路器")[1]] == ["额定电流：630A"]


def test_options_may_come_first_and_the_default_is_a_table(library, capsys):
    add_tender(library, "甲.txt", {"水泵": ["★扬程：32m"]})
    assert run(["--library", str(library.path), "clauses"]) == 0
    assert capsys.readouterr().out.splitlines()[2].split() == ["甲.txt", "水泵", "★", "扬程：32m"]


def test_a_mistyped_command_is_named(capsys):
    with pytest.raises(SystemExit, match="2"):
        run(["improt"])
    assert "是不是 import" in capsys.readouterr().err


def test_doctor_passes_without_a_gpu_and_fails_on_a_damaged_library(fanben, library, monkeypatch):
    monkeypatch.setenv("FANBEN_DEVICE", "cpu")
    status, rows, _ = fanben("doctor")
    assert (status, rows[-1]["name"], rows[-1]["ok"]) == (0, "GPU", False)
    library.close()
    library.path.write_bytes(b"noise" * 2000)
    status, rows, _ = fanben("doctor")
    assert status == 1 and "已损坏" in rows[0]["detail"]


@pytest.mark.parametrize("name", COMMANDS)
def test_the_reference_gives_each_commands_real_options(name):
    (section,) = re.findall(rf"^## {name}\n(.*?)(?=^## |\Z)", REFERENCE.read_text(encoding="utf-8"), re.M | re.S)
    real = set(re.findall(r"--[a-z-]+", command_parser(name).format_help()))
    assert set(re.findall(r"--[a-z][a-z-]*", section)) | {"--help", "--json", "--library"} == real
