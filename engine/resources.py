"""Where shipped files and the user's own files live."""

import os
import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from engine.errors import FanbenError

_ROOT = Path(__file__).resolve().parent.parent
RESOURCES = _ROOT / "resources"
MODELS = _ROOT / "onnx_models"


def user_folder() -> Path:
    """Holds the default library, settings, logs and the user's lexicons."""
    from platformdirs import user_data_path

    return Path(os.environ.get("FANBEN_HOME") or user_data_path("fanben", appauthor=False))


def package_file(package: str, pattern: str) -> Path:
    """A data file of a library that is not imported. A frozen build holds the file without the library's code."""
    found = find_spec(package)
    for folder in (found and found.submodule_search_locations) or []:
        for path in sorted(Path(folder).glob(pattern)):
            return path
    raise FanbenError(f"缺少文件 {package}/{pattern}，请重新安装本程序")


@cache
def lexicon(name: str) -> dict[str, Any]:
    """`resources/lexicons/NAME.toml`, extended by the file of that name in the user's `lexicons` folder."""
    shipped = _read_toml(RESOURCES / "lexicons" / f"{name}.toml")
    own = user_folder() / "lexicons" / f"{name}.toml"
    return _extend(shipped, _read_toml(own), own) if own.exists() else shipped


def lexicon_pattern(name: str, alternatives: Sequence[str]) -> re.Pattern[str]:
    """For the entries of a lexicon that are regular expressions, which a user can mistype."""
    try:
        return re.compile("|".join(alternatives) or "(?!)")
    except re.error as error:
        raise FanbenError(f"词表 {name}.toml 中“{'、'.join(alternatives)}”的写法有误：{error}") from error


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise FanbenError(f"词表 {path} 不是有效的 UTF-8 TOML 文件：{error}") from error


def _extend(shipped: dict[str, Any], own: dict[str, Any], source: Path) -> dict[str, Any]:
    for key, value in own.items():
        present = shipped.get(key)
        if isinstance(present, list | dict) and type(value) is not type(present):
            raise FanbenError(f"词表 {source} 中“{key}”的写法与内置词表不同")
        if isinstance(present, list):
            present.extend(value)
        elif isinstance(present, dict):
            _extend(present, value, source)
        else:
            shipped[key] = value
    return shipped
