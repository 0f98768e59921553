# PyInstaller's recipe, for Linux and Windows alike. installer/build.py runs it.
import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_all, collect_data_files, collect_dynamic_libs, copy_metadata

ROOT = Path(SPECPATH).parent
CUDA = os.environ["FANBEN_BUILD"] == "fanben-cuda"
ICON = str(ROOT / "build" / "fanben.ico") if sys.platform == "win32" else None


def is_shipped(path):
    return path.is_file() and not {"training", "__pycache__"} & set(path.relative_to(ROOT).parts)


datas = [
    (str(path), str(path.parent.relative_to(ROOT)))
    for folder in ("resources", "onnx_models")
    for path in (ROOT / folder).rglob("*")
    if is_shipped(path) and path.suffix not in (".py", ".pt")  # .pt is for fine-tuning
]
# Pages and commands are imported by name, which the analysis cannot see.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("app", "widgets", "engine")
    for path in (ROOT / package).rglob("*.py")
    if path.stem != "__main__"
]
tablers_datas, binaries, tablers_modules = collect_all("tablers")
datas += tablers_datas + copy_metadata("pint")
datas += collect_data_files("rapidocr", includes=["models/*_det_*.onnx", "models/*_rec_*.onnx"])
datas += collect_data_files("jieba", includes=["analyse/idf.txt"])
datas += collect_data_files("docx", include_py_files=True)  # It opens templates by way of parts/../templates.
if CUDA:
    binaries += collect_dynamic_libs("nvidia", search_patterns=["*.dll", "*.so", "*.so.*"])

analysis = Analysis(
    [str(ROOT / "app" / "__main__.py")],
    pathex=[str(ROOT)],
    binaries=binaries,
    datas=datas,
    hiddenimports=modules + tablers_modules,
    excludes=[
        *("torch", "onnx", "sympy", "huggingface_hub", "safetensors", "onnx_models"),
        *("pytest", "hypothesis", "mypy", "pdfplumber", "pdfminer", "cryptography", "tkinter", "pandas", "matplotlib"),
        *("pip", "setuptools", "pkg_resources", "rich", "pygments", "jinja2", "fsspec", "PySide6.QtNetwork"),
        *("PIL.AvifImagePlugin", "PIL._avif", "lxml.objectify", "rapidocr", "requests", "yaml"),
    ],
)

UNUSED = ["providers_tensorrt", "test_data", "Qt6Quick", "Qt6Qml", "irtualKeyboard", "virtualkeyboard"]
UNUSED += ["libqvnc", "eglfs", "EglF", "libqgtk3", "libqpdf", "opencv_videoio_ffmpeg"]
if not CUDA:
    UNUSED += ["providers_cuda", "libcublas", "libcudnn", "libcufft", "libcurand", "libcudart", "libnvrtc"]


def is_used(name):
    if name.endswith(".qm"):
        return "zh_CN" in name
    # The driver's own library must come from the machine.
    return not any(part in name for part in UNUSED) and Path(name).name not in ("libcuda.so.1", "nvcuda.dll")


code = PYZ(analysis.pure)
# Only Windows tells a windowed program from a command. Elsewhere build.py links one to the other.
has_console = {"fanben": True, "fanben-window": False} if sys.platform == "win32" else {"fanben": True}
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON, upx=False)
    for name, console in has_console.items()
]
COLLECT(
    *programs,
    [entry for entry in analysis.binaries + analysis.datas if is_used(entry[0])],
    name=os.environ["FANBEN_BUILD"],
    upx=False,
)
