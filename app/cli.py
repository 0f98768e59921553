"""The command line: choosing a command, and printing what it yields."""

import atexit
import gc
import io
import json
import os
import sys
import time
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from types import ModuleType

from app.commands import COMMANDS, FailedRow, Row
from app.logs import start_logging
from engine import VERSION
from engine.errors import FanbenError, explain

_CELL_WIDTH = 60


def run(argv: list[str]) -> int:
    start_logging()
    name = next((word for word in _common_options().parse_known_args(argv)[1] if not word.startswith("-")), None)
    _set_up_streams(as_json="--json" in argv)
    if name not in COMMANDS:
        return _open_window(argv)
    place = next(place for place, word in enumerate(argv) if word == name and argv[place - 1 : place] != ["--library"])
    arguments = command_parser(name).parse_intermixed_args(argv[:place] + argv[place + 1 :])
    gc.set_threshold(200_000, 5, 5)  # A command's objects mostly live to its end.
    atexit.register(gc.freeze)  # Spares a last collection that frees nothing of use.
    try:
        return _run_command(_module(name), arguments)
    except KeyboardInterrupt:
        print("\n已取消。已完成的部分都已保存。", file=sys.stderr)
        return 130
    except BrokenPipeError:  # `fanben clauses | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        print(f"错误：{explain(error)}", file=sys.stderr)
        return 1


def command_parser(name: str) -> ArgumentParser:
    parser = ArgumentParser(f"fanben {name}", description=COMMANDS[name][1], parents=[_common_options()])
    _module(name).add_arguments(parser)
    return parser


def _module(name: str) -> ModuleType:
    return import_module(f"app.commands.{COMMANDS[name][0]}")


def _common_options() -> ArgumentParser:
    parser = ArgumentParser("fanben", add_help=False, allow_abbrev=False)
    parser.add_argument(
        "--library", type=Path, metavar="FILE", help="资料库文件（默认：$FANBEN_LIBRARY 或用户数据文件夹）"
    )
    parser.add_argument("--json", action="store_true", help="每行输出一个 JSON 对象")
    return parser


def _open_window(argv: list[str]) -> int:
    parser = ArgumentParser(
        "fanben",
        description="范本：不带命令时打开窗口。",
        epilog="命令（详见 fanben 命令 --help）：\n" + "\n".join(f"  {n:<11}{c[1]}" for n, c in COMMANDS.items()),
        formatter_class=RawDescriptionHelpFormatter,
        parents=[_common_options()],
    )
    parser.add_argument("--version", action="version", version=VERSION)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="打开窗口后导入的文件或文件夹")
    arguments = parser.parse_intermixed_args(argv)
    for path in arguments.paths:
        if not path.exists():
            near = "".join(f"，是不是 {name}？" for name in get_close_matches(str(path), COMMANDS, 1))
            parser.error(f"没有这个命令或文件：{path}{near}")
    from app.launcher import launch

    return launch(arguments.library, arguments.paths)


def _set_up_streams(*, as_json: bool) -> None:
    """A windowed program has no streams; a GBK pipe cannot take every character; JSON is UTF-8 everywhere."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if as_json else None, errors="replace")


def _run_command(module: ModuleType, arguments: Namespace) -> int:
    progress = _ProgressLine()
    table: list[Row] = []
    failed = False
    try:
        for row in module.run(arguments, progress):
            progress.clear()
            failed |= isinstance(row, FailedRow | FanbenError)
            if isinstance(row, FanbenError):
                print(f"错误：{row}", file=sys.stderr)
            elif arguments.json:
                print(json.dumps(row, ensure_ascii=False), flush=True)
            else:
                table.append(row)
    finally:
        progress.clear()
        if table:
            _print_table(table, module.COLUMNS)
    return int(failed)


def _print_table(rows: Iterable[Row], columns: dict[str, str]) -> None:
    """Columns are aligned by display width. A long cell overflows instead of being cut."""
    from wcwidth import wcswidth

    lines = [list(columns.values()), *([_cell(row.get(field)) for field in columns] for row in rows)]
    widths = [min(_CELL_WIDTH, max(map(wcswidth, cells))) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print(
            "  ".join(cell + " " * (width - wcswidth(cell)) for cell, width in zip(line, widths, strict=True)).rstrip()
        )


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "是" if value else "否"
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, list):
        return "；".join(map(_cell, value))
    text = "" if value is None else str(value)
    return "".join(char if char.isprintable() or char == "\N{ZERO WIDTH JOINER}" else " " for char in text)


class _ProgressLine:
    """On standard error: one line rewritten on a terminal, else a line every few seconds."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._last = time.monotonic()
        self._shown = False

    def __call__(self, done: int, total: int, activity: str) -> None:
        if time.monotonic() - self._last >= (0.2 if self._terminal else 2):
            self._last = time.monotonic()
            self.clear()
            share = f"{done / total:4.0%} " if total else ""
            print(share + _cell(activity)[:36], end="" if self._terminal else "\n", file=sys.stderr, flush=True)
            self._shown = self._terminal

    def clear(self) -> None:
        if self._shown:
            print("\r" + " " * 78 + "\r", end="", file=sys.stderr, flush=True)
            self._shown = False
