"""The licence notices of everything in a frozen build."""

import platform
import shutil
import subprocess
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

from engine.resources import MODELS

_OPENING = """Fanben includes the following third-party software and models, each under its own terms.

Qt and PySide6 are used under the GNU LGPL version 3 (https://www.gnu.org/licenses/lgpl-3.0.html). They are separate
shared libraries in _internal/PySide6, which you may replace. Their source is at https://download.qt.io/.
"""
_LICENCE_WORDS = ("licen", "copying", "notice")


def notices(folder: Path, *, cuda: bool) -> str:
    sections = [*_python(), *_packages({"cuda"} if cuda else set()), *_system_libraries(folder)]
    sections += [(f"Model: {card.parent.name}", _read(card)) for card in sorted(MODELS.glob("*/README.md"))]
    return _OPENING + "".join(f"\n{'=' * 100}\n{title}\n{'=' * 100}\n{text}\n" for title, text in sections)


def _python() -> Iterator[tuple[str, str]]:
    places = (Path(sysconfig.get_path("stdlib")), Path(sysconfig.get_config_var("installed_base")))
    texts = [_read(place / "LICENSE.txt") for place in places if (place / "LICENSE.txt").exists()]
    yield f"Python {platform.python_version()}", texts[0] if texts else "PSF License"


def _packages(extras: set[str]) -> Iterator[tuple[str, str]]:
    found: dict[str, Distribution] = {}
    _follow(distribution("fanben"), extras, found)
    for name, package in sorted(found.items()):
        fields = package.metadata
        stated = [*fields.get_all("License-Expression", []), *fields.get_all("License", [])]
        stated += [line for line in fields.get_all("Classifier", []) if line.startswith("License")]
        files = [
            Path(str(file.locate()))
            for file in package.files or []
            if any(word in str(file).lower() for word in _LICENCE_WORDS) and file.suffix not in (".py", ".pyc")
        ]
        yield f"{name} {package.version}", "\n\n".join([*stated, *map(_read, files)])


def _follow(package: Distribution, extras: set[str], found: dict[str, Distribution]) -> None:
    for requirement in map(Requirement, package.requires or []):
        applies = not requirement.marker or any(requirement.marker.evaluate({"extra": e}) for e in {"", *extras})
        needed = distribution(requirement.name) if applies else None
        if needed and (needed.name not in found or requirement.extras):
            found[needed.name] = needed
            _follow(needed, requirement.extras, found)


def _system_libraries(folder: Path) -> Iterator[tuple[str, str]]:
    """On Debian, the system's libraries that PyInstaller copied, and the GNU licences that they and Qt refer to."""
    if not shutil.which("dpkg-query"):
        return
    names = [f"*-linux-gnu/{path.name}" for path in (folder / "_internal").glob("lib*.so*") if not path.is_symlink()]
    listing = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
    packages = sorted({line.split(":")[0] for line in listing.splitlines()})
    files = {package: Path("/usr/share/doc", package, "copyright") for package in packages}
    files |= {name: Path("/usr/share/common-licenses", name) for name in ("LGPL-2.1", "LGPL-3", "GPL-3", "Apache-2.0")}
    yield from ((name, _read(file)) for name, file in files.items() if file.exists())


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
