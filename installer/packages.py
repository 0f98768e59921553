"""Installers made from a frozen folder: a .deb and an archive on Linux, a set-up program and a ZIP on Windows."""

import os
import platform
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from engine import VERSION
from installer.bootstrap import ROOT

_CONTROL = """Package: {name}
Version: {version}
Architecture: {architecture}
Maintainer: Fanben maintainers
Installed-Size: {kilobytes}
Depends: libc6 (>= {libc}), libegl1, libgl1, libxcb1
Recommends: fonts-noto-cjk, libreoffice-writer
Conflicts: {other}
Replaces: {other}
Section: misc
Priority: optional
Description: offline workbench for tender templates
 Drafts technical templates from past tenders, checks offers, summarises
 records, writes reports from tables and compares documents.
"""


def make_packages(folder: Path) -> list[Path]:
    stem = folder.with_name(f"{folder.name}-{VERSION}-{platform.system()}-{platform.machine()}".lower())
    if os.name == "nt":
        archive = Path(shutil.make_archive(str(stem), "zip", folder.parent, folder.name))
        # NSIS cannot hold over 2 GB, which the CUDA libraries pass.
        return [archive] if "cuda" in folder.name else [archive, windows_installer(folder, Path(f"{stem}-setup.exe"))]
    archive = Path(f"{stem}.tar.gz")
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(folder, folder.name)
    return [archive, debian_package(folder, Path(f"{stem}.deb"))] if shutil.which("dpkg-deb") else [archive]


def windows_installer(folder: Path, target: Path) -> Path:
    values = {"VERSION": VERSION, "SOURCE": folder, "TARGET": target, "ICON": ROOT / "build" / "fanben.ico"}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    script = ROOT / "installer" / "windows" / "fanben.nsi"
    subprocess.run(["makensis", "-V2", "-INPUTCHARSET", "UTF8", *defines, str(script)], check=True)
    return target


def debian_package(folder: Path, target: Path) -> Path:
    with TemporaryDirectory(dir=folder.parent) as scratch:
        root = Path(scratch, "root")
        shutil.copytree(folder, root / "opt/fanben", symlinks=True, copy_function=os.link)
        for link, pointed_at in {
            "usr/bin/fanben": "fanben",
            "usr/bin/fanben-window": "fanben-window",
            "usr/share/applications/fanben.desktop": "fanben.desktop",
            "usr/share/icons/hicolor/256x256/apps/fanben.png": "fanben.png",
            f"usr/share/doc/{folder.name}/copyright": "THIRD-PARTY-NOTICES.txt",
        }.items():
            (root / link).parent.mkdir(parents=True, exist_ok=True)
            (root / link).symlink_to(f"/opt/fanben/{pointed_at}")
        control = _CONTROL.format(
            name=folder.name,
            other="fanben" if "cuda" in folder.name else "fanben-cuda",
            version=VERSION,
            architecture=subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip(),
            kilobytes=sum(path.lstat().st_size for path in root.rglob("*")) // 1024,
            libc=platform.libc_ver()[1],
        )
        (root / "DEBIAN").mkdir(0o755)
        (root / "DEBIAN" / "control").write_text(control, encoding="utf-8")
        subprocess.run(["dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", root, target], check=True)
    return target
