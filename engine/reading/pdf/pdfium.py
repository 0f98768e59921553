"""Opening PDF files, and calling PDFium many times over without ctypes' usual cost."""

import ctypes
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from engine.errors import FanbenError

LOCK = threading.RLock()
"""PDFium is not thread-safe: hold this around every use of it."""


@contextmanager
def open_pdf(source: Path | bytes) -> Iterator[pypdfium2.PdfDocument]:
    with LOCK:
        try:
            pdf = pypdfium2.PdfDocument(source)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise FanbenError("PDF 已加密，需要密码才能打开。请去掉密码后再导入。") from error
            raise FanbenError("PDF 文件已损坏或不完整（可能没有下载完）。请重新获取该文件。") from error
    try:
        yield pdf
    finally:
        with LOCK:
            pdf.close()


@contextmanager
def open_page(pdf: pypdfium2.PdfDocument, number: int) -> Iterator[pypdfium2.PdfPage]:
    """Page `number`, counted from 1, with the lock held."""
    with LOCK:
        try:
            page = pdf[number - 1]
        except pypdfium2.PdfiumError as error:
            raise FanbenError(f"PDF 第 {number} 页无法读取，文件已损坏或不完整。请重新获取该文件。") from error
        try:
            yield page
        finally:
            page.close()


def unchecked(function: Any, result: Any = ctypes.c_int) -> Callable[..., Any]:
    """The function without argument conversion or release of the GIL, which cost more than a getter itself.

    Its pointer arguments must be ctypes objects, never plain integers.
    """
    address = ctypes.cast(function, ctypes.c_void_p).value
    bare = ctypes.PYFUNCTYPE(result)(address or 0)
    bare.argtypes = None  # type: ignore[assignment]
    return bare


class Handle(ctypes.c_void_p):
    """A returned pointer that ctypes leaves as an object, ready to be passed to an unchecked function."""
