"""Freezes the program with PyInstaller, and packages it. Run through `bootstrap.py build` or `package`."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from installer.bootstrap import ROOT
from installer.notices import notices
from installer.packages import make_packages

BUILD, DIST = ROOT / "build", ROOT / "dist"
CPU_BUILD_LIMIT_MB = 700


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("build", "package"))
    parser.add_argument("--cuda", action="store_true", help="include the CUDA libraries, into dist/fanben-cuda")
    options = parser.parse_args()
    folder = freeze(cuda=options.cuda)
    size = sum(path.lstat().st_size for path in folder.rglob("*")) / 1e6
    print(f"{folder}: {size:.0f} MB")
    if not options.cuda and size > CPU_BUILD_LIMIT_MB:
        sys.exit(f"The CPU build is over its limit of {CPU_BUILD_LIMIT_MB} MB.")
    if options.task == "package":
        for package in make_packages(folder):
            print(f"{package}: {package.stat().st_size / 1e6:.0f} MB")


def freeze(*, cuda: bool) -> Path:
    folder = DIST / ("fanben-cuda" if cuda else "fanben")
    _draw_icons()
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={BUILD / folder.name}"]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", *options, str(ROOT / "installer" / "fanben.spec")],
        env={**os.environ, "FANBEN_BUILD": folder.name},
        check=True,
    )
    (folder / "THIRD-PARTY-NOTICES.txt").write_text(notices(folder, cuda=cuda), encoding="utf-8")
    shutil.copy(BUILD / "fanben.png", folder)
    if sys.platform == "linux":
        (folder / "fanben-window").symlink_to("fanben")
        # Only Python's own: stripping breaks the libraries that wheels have patched.
        own = [*folder.glob("_internal/libpython*"), *folder.glob("_internal/*/lib-dynload/*.so")]
        subprocess.run(["strip", "--strip-unneeded", *own], check=True)
        for name in ("fanben.desktop", "add-to-menu.sh"):
            shutil.copy(ROOT / "installer" / "linux" / name, folder)
    return folder


def _draw_icons() -> None:
    from PIL import Image
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    from app.commands import start_drawing

    start_drawing()
    BUILD.mkdir(exist_ok=True)
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources" / "icons" / "fanben.svg")).render(painter)
    image.save(str(BUILD / "fanben.png"))
    Image.open(BUILD / "fanben.png").save(BUILD / "fanben.ico")


if __name__ == "__main__":
    main()
