"""Sets Fanben up in .venv and runs it. Needs only Python 3.11 or newer.

python installer/bootstrap.py                     open the window
python installer/bootstrap.py ARGUMENTS           run `fanben ARGUMENTS`
python installer/bootstrap.py test [...]          run the tests; further arguments go to pytest
python installer/bootstrap.py lint                run ruff, mypy and the check of import layers
python installer/bootstrap.py build [--cuda]      freeze the program into dist/
python installer/bootstrap.py package [--cuda]    freeze it, then make the installers
"""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
PINS = ROOT / "installer" / "constraints.txt"

QT_PACKAGES = """libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libcups2 libxkbcommon0 libxkbcommon-x11-0
    libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-render-util0 libxcb-shape0 libxcb-xkb1""".split()  # noqa: SIM905
DEBIAN_PACKAGES = [*QT_PACKAGES, "fonts-noto-cjk", "libreoffice-writer"]


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Fanben needs Python 3.11 or newer.")
    task = arguments[0] if arguments else ""
    if task in ("test", "lint"):
        set_up({"test", "train"})
        if task == "test":
            return _python("-m", "pytest", *arguments[1:])
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        return max(subprocess.call([str(PROGRAMS / name), *rest], cwd=ROOT) for name, *rest in checks)
    if task in ("build", "package"):
        set_up({"build", "cuda"} if "--cuda" in arguments else {"build"}, "binutils")
        return _python("-m", "installer.build", *arguments)
    set_up({"cuda"} if shutil.which("nvidia-smi") else set())
    command = [str(PROGRAMS / "fanben"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


def set_up(extras: set[str], *more_packages: str) -> None:
    """Returns at once when there is nothing to do. Prints only to standard error, to keep --json output clean."""
    install_debian_packages([*DEBIAN_PACKAGES, *more_packages])
    stamp = VENV / "fanben-installed.txt"
    recipe = hashlib.sha256(PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    wanted = {recipe, *extras}
    present = set(stamp.read_text(encoding="ascii").split()) if stamp.exists() and PYTHON.exists() else set()
    if wanted <= present:
        return
    print("正在安装依赖，仅第一次需要，请稍候… Installing dependencies…", file=sys.stderr, flush=True)
    target = f"{ROOT}[{','.join(sorted(extras))}]" if extras else str(ROOT)
    steps = [[str(PYTHON), "-m", "pip", "install", "--quiet", "--constraint", PINS.as_uri(), "--editable", target]]
    # Compiled now, since a locked-down machine may not let the program cache its own bytecode.
    steps.append([str(PYTHON), "-m", "compileall", "-q", *(str(ROOT / name) for name in ("app", "widgets", "engine"))])
    if not PYTHON.exists() or not shutil.which("pip", path=PROGRAMS):
        steps.insert(0, [sys.executable, "-m", "venv", str(VENV)])
    for step in steps:
        if subprocess.call(step, stdout=sys.stderr):
            sys.exit("安装失败，原因见上。Set-up failed: see the messages above.")
    stamp.write_text("\n".join(wanted | present if recipe in present else wanted), encoding="ascii")


def install_debian_packages(packages: list[str]) -> None:
    if not shutil.which("apt-get"):
        return
    if importlib.util.find_spec("ensurepip") is None:
        packages = [*packages, "python3-venv"]
    listing = subprocess.run(
        ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n"], capture_output=True, text=True
    )
    # Debian 13 renamed some libraries with a t64 suffix.
    installed = {
        line.split()[1].removesuffix("t64") for line in listing.stdout.split("\n") if line[:10] == "installed "
    }
    missing = [package for package in packages if package not in installed]
    if not missing:
        return
    install = ["apt-get", "install", "--yes", "--no-install-recommends", *missing]
    prefix = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if not prefix or (shutil.which("sudo") and not subprocess.call([*prefix, "true"], stderr=subprocess.DEVNULL)):
        prefix += ["env", "DEBIAN_FRONTEND=noninteractive"]
        subprocess.call([*prefix, "apt-get", "update", "-qq"], stdout=sys.stderr)
        if not subprocess.call([*prefix, *install, "-qq"], stdout=sys.stderr):
            return
    print(f"缺少系统软件包，请运行 / Please run:\n\n    sudo {' '.join(install)}\n", file=sys.stderr)


def _python(*arguments: str) -> int:
    return subprocess.call([str(PYTHON), *arguments], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
