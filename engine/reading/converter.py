"""DOC, WPS and RTF files, through an installed Word, WPS or LibreOffice that saves them as DOCX."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.errors import FanbenError
from engine.processes import kill_children
from engine.progress import Progress
from engine.reading.document import Document
from engine.reading.libreoffice_profile import new_profile

TIME_LIMIT = 180  # seconds

# Paths come by the environment, so that no file name is ever read as code. The password keeps a prompt from opening.
# WPS may hand over the instance that the user has open, so settings are put back and other documents left alone.
_AUTOMATION_SCRIPT = """
$ErrorActionPreference = 'Stop'
$app = New-Object -ComObject $env:FANBEN_PROGRAM
$before = $app.AutomationSecurity, $app.DisplayAlerts, $app.Options.UpdateLinksAtOpen
try {
  $app.AutomationSecurity = 3; $app.DisplayAlerts = 0; $app.Options.UpdateLinksAtOpen = $false
  $document = $app.Documents.Open($env:FANBEN_SOURCE, $false, $true, $false, 'none')
  try { $document.SaveAs([string]$env:FANBEN_TARGET, 12) } finally { $document.Close(0) }
} finally {
  $app.AutomationSecurity, $app.DisplayAlerts, $app.Options.UpdateLinksAtOpen = $before
  if ($app.Documents.Count -eq 0) { $app.Quit() }
}
"""


class Converter(NamedTuple):
    name: str  # "LibreOffice", "Word" or "WPS"
    program: str  # LibreOffice's path, or the others' automation name


def find_converter() -> Converter | None:
    return next(iter(_installed()), None)


def _installed() -> list[Converter]:
    """LibreOffice comes first: it runs apart from any window that the user has open."""
    places = [
        Path(folder, "LibreOffice", "program")
        for key in ("ProgramFiles", "ProgramFiles(x86)")
        if (folder := os.environ.get(key))
    ]
    places += [Path("/Applications/LibreOffice.app/Contents/MacOS"), *Path("/opt").glob("libreoffice*/program")]
    search = os.pathsep.join([os.environ.get("PATH", ""), *map(str, places)])
    office = shutil.which("soffice", path=search) or shutil.which("libreoffice", path=search)
    found = [Converter("LibreOffice", office)] if office else []
    if sys.platform == "win32":
        import winreg

        for converter in (Converter("Word", "Word.Application"), Converter("WPS", "KWPS.Application")):
            with suppress(OSError), winreg.OpenKey(winreg.HKEY_CLASSES_ROOT, converter.program + r"\CLSID"):
                found.append(converter)
    return found


def read_converted(path: Path, format: str, progress: Progress) -> Document:
    from engine.reading.word import read_docx

    converters = _installed()
    if not converters:
        raise FanbenError("读取 DOC、WPS 和 RTF 需要安装 Word、WPS 或 LibreOffice。请将文件另存为 DOCX 后再导入。")
    with tempfile.TemporaryDirectory(prefix="fanben-", ignore_cleanup_errors=True) as scratch:
        source, target = Path(scratch, f"source.{format}"), Path(scratch, "source.docx")
        try:
            shutil.copyfile(path, source)
            for converter in converters:
                _convert(converter, source, target, progress)
                if target.exists():
                    document = read_docx(target)
                    document.format = format
                    return document
        except OSError as error:
            raise FanbenError(f"无法转换该文件（{error.strerror}）。请将文件另存为 DOCX 后再导入。") from error
    raise FanbenError(f"{converters[-1].name} 打不开该文件，它可能已损坏或加密。请将文件另存为 DOCX 后再导入。")


def _convert(converter: Converter, source: Path, target: Path, progress: Progress) -> None:
    environment = _outside_environment()
    if converter.name == "LibreOffice":
        # A profile each: two conversions that share one drop each other's work.
        command = [converter.program, new_profile(source.with_name("profile")), "--headless", "--norestore"]
        command += ["--convert-to", "docx:MS Word 2007 XML", "--outdir", str(target.parent), str(source)]
    else:
        environment |= {"FANBEN_PROGRAM": converter.program, "FANBEN_SOURCE": str(source), "FANBEN_TARGET": str(target)}
        command = ["powershell", "-NoProfile", "-NonInteractive", "-Command", _AUTOMATION_SCRIPT]
    _run(command, environment, converter.name, progress)


def _outside_environment() -> dict[str, str]:
    """Without a frozen program's own libraries, which other programs must not load."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.get("LD_LIBRARY_PATH_ORIG"):
            environment["LD_LIBRARY_PATH"] = original
    return environment


def _run(command: list[str], environment: dict[str, str], name: str, progress: Progress) -> None:
    quiet, no_window = subprocess.DEVNULL, getattr(subprocess, "CREATE_NO_WINDOW", 0)
    process = subprocess.Popen(
        command, env=environment, stdin=quiet, stdout=quiet, stderr=quiet, creationflags=no_window
    )
    start = time.monotonic()
    try:
        while process.poll() is None:
            if time.monotonic() - start > TIME_LIMIT:
                raise FanbenError(f"{name} 转换该文件超过 {TIME_LIMIT} 秒仍未完成。请将文件另存为 DOCX 后再导入。")
            progress(0, 0, f"正在用 {name} 转换")
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
    finally:
        if process.poll() is None:
            kill_children(process.pid)
            process.kill()
            process.wait()
