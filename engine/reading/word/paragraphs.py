"""The text of every paragraph, from one pass over the body."""

from engine.reading.document import Paragraph
from engine.reading.word.lists import Lists
from engine.reading.word.markup import VAL, Element, W, integer, is_on
from engine.reading.word.styles import BODY_LEVEL, PLAIN, Style
from engine.reading.word.symbols import shifted, symbol

_P, _R, _T, _B, _JC = (W + name for name in ("p", "r", "t", "b", "jc"))
_MATH_TEXT = "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"
_CHARACTERS = {W + "tab": " ", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_HIDING = {W + "vanish", W + "strike", W + "dstrike"}  # A struck-out requirement has been withdrawn.
_RARE = [W + name for name in ("pStyle", "numId", "ilvl", "outlineLvl", "vertAlign", "sym")]
_TAGS = (_P, _R, _T, _B, _JC, _MATH_TEXT, *_CHARACTERS, *_HIDING, *_RARE)


class _Draft:
    """A paragraph while its elements go by."""

    __slots__ = ("bold", "centered", "list_id", "list_level", "outline_level", "parts", "style")

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.bold = True
        self.use(PLAIN)

    def use(self, style: Style) -> None:
        self.style = style
        self.centered = style.centered
        self.list_id = style.list_id
        self.list_level = style.list_level
        self.outline_level = style.outline_level

    def lines(self, lists: Lists) -> list[Paragraph]:
        label = lists.next_label(self.list_id, self.list_level) if self.list_id else ""
        text = "".join(self.parts).strip()
        if not text and not label:
            return []
        level = self.outline_level if self.outline_level < BODY_LEVEL else None
        lines = (line.strip() for line in (label + text).split("\n"))
        return [Paragraph(line, [], level, self.bold and bool(text), self.centered) for line in lines if line]


def read_paragraphs(body: Element, styles: dict[str, Style], lists: Lists) -> dict[Element, list[Paragraph]]:
    """The lines of each `w:p`. One filtered walk is several times faster than a search in every paragraph."""
    drafts: dict[Element, _Draft] = {}
    draft = _Draft()
    in_run = bold = hidden = False
    shift = None
    for element in body.iter(_TAGS):
        tag = element.tag
        if tag == _R:
            in_run, bold, hidden, shift = True, draft.style.bold, False, None
        elif tag in (_T, _MATH_TEXT):
            if (text := element.text) and not hidden:
                draft.parts.append(shifted(text, shift) if shift else text)
                if not bold and not text.isspace():
                    draft.bold = False
        elif tag == _P:
            draft = drafts[element] = _Draft()
            in_run = hidden = False
        elif tag == _B:
            bold = is_on(element)
        elif tag == _JC:
            if not in_run and element.getparent().tag == W + "pPr":
                draft.centered = element.get(VAL) == "center"
        elif not in_run:
            _set_property(draft, element, styles)
        elif tag in _CHARACTERS:
            draft.parts.append(_CHARACTERS[tag])
        elif tag in _HIDING:
            hidden = hidden or is_on(element)
        elif tag == W + "vertAlign":
            shift = element.get(VAL)
        elif tag == W + "sym":
            draft.parts.append(symbol(element.get(W + "font"), int(element.get(W + "char", "0"), 16)))
    return {element: draft.lines(lists) for element, draft in drafts.items()}


def _set_property(draft: _Draft, element: Element, styles: dict[str, Style]) -> None:
    name, value = element.tag.removeprefix(W), element.get(VAL)
    if name == "pStyle":
        draft.use(styles.get(value or "", PLAIN))
    elif name == "numId":
        draft.list_id = value
    elif name == "ilvl":
        draft.list_level = integer(value, 0)
    elif name == "outlineLvl":
        draft.outline_level = integer(value, BODY_LEVEL)
