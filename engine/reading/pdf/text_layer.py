"""A PDF page's own text, and whether it can be trusted."""

import ctypes
import re

import pypdfium2
import pypdfium2.raw as raw

from engine.text import mend_radicals

_UNPRINTABLE = re.compile("[\ud800-\udfff\ufffe\uffff\x02]")
_SYMBOL_CODE = re.compile("[\uf020-\uf0ff]")
_SYMBOL_FONT = re.compile(r"(Symbol|Wingdings) ?([23])?")
_JUNK = re.compile("[\x00-\x08\x0e-\x1f!\"#$&'@^`{|}\\\\]")
_SPACED = re.compile(" (?<=[\u3001-\u9fff\uff01-\uff1f] )[\u3001-\u9fff\uff01-\uff1f]")
_IDEOGRAPHS = re.compile("[\u4e00-\u9fff]+")


def characters(textpage: pypdfium2.PdfTextPage) -> str:
    """One character for each of PDFium's character indexes."""
    count = max(0, textpage.count_chars())
    buffer = (ctypes.c_ushort * (2 * count + 1))()
    written = raw.FPDFText_GetText(textpage, 0, count, buffer) - 1
    text = bytes(buffer)[: 2 * max(0, written)].decode("utf-16-le", "surrogatepass")
    if len(text) != count:  # PDFium's text leaves out characters that it has no code for.
        codes = (raw.FPDFText_GetUnicode(textpage, index) for index in range(count))
        text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
    text = _SYMBOL_CODE.sub(lambda found: _symbol(textpage, found), text)
    # PDFium marks a hyphen at the end of a line with a control code.
    return mend_radicals(_UNPRINTABLE.sub(lambda found: "-" if found[0] in "\x02\ufffe" else "\ufffd", text))


def _symbol(textpage: pypdfium2.PdfTextPage, found: re.Match[str]) -> str:
    """What a Symbol or Wingdings font shows for a private-use code, such as ≥ or ★."""
    from engine.reading.word.symbols import symbol

    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(textpage, found.start(), name, len(name), None)
    font = _SYMBOL_FONT.search(name.value.decode("latin-1"))
    return symbol(" ".join(filter(None, font.groups())), ord(found[0]), found[0]) if font else found[0]


def is_invisible(textpage: pypdfium2.PdfTextPage) -> bool:
    """As the text is that a scanner's own OCR lays over its picture."""
    count = textpage.count_chars()
    objects = (raw.FPDFText_GetTextObject(textpage, index) for index in (0, count // 2, count // 2 + 2))
    modes = {raw.FPDFTextObj_GetTextRenderMode(drawn) for drawn in objects if drawn}
    return modes == {raw.FPDF_TEXTRENDERMODE_INVISIBLE}


def bare_text(textpage: pypdfium2.PdfTextPage) -> str:
    return "\n".join(filter(None, map(str.strip, characters(textpage).splitlines())))


def may_be_shuffled(text: str) -> bool:
    """Some programs draw a line font by font. Its text then comes out of order, with spaces between ideographs."""
    return len(_SPACED.findall(text)) > max(3, 0.025 * len(text))


def is_garbled(text: str) -> bool:
    """Whether a font's codes were mapped to the wrong characters: private-use, foreign or rare ones."""
    printed = "".join(text.split())
    if len(printed) < 20:
        return False
    known = len(printed.encode("gbk", "ignore").decode("gbk")) - len(_JUNK.findall(printed))
    ideographs = "".join(_IDEOGRAPHS.findall(printed))
    everyday = len(ideographs.encode("gb2312", "ignore")) // 2
    return known < 0.75 * len(printed) or (len(ideographs) >= 20 and everyday < 0.5 * len(ideographs))
