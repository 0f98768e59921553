"""Turning a body into what its reader sees: changes accepted, text boxes in the flow."""

from engine.reading.word.markup import Element, W

_REMOVED = (W + "del", W + "moveFrom")
_FORMER = [W + name + "Change" for name in ("pPr", "rPr", "tcPr", "trPr", "tblPr", "tblPrEx", "sectPr")]
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a second copy of a drawing
_TEXT_BOX = W + "txbxContent"


def flatten(body: Element) -> None:
    boxes, run_on = [], []
    for element in list(body.iter(*_REMOVED, *_FORMER, _FALLBACK, _TEXT_BOX, W + "rt")):
        if element.tag == _TEXT_BOX:
            boxes.append(element)
            continue
        parent = element.getparent()
        owner = parent.getparent()
        if element.tag in _REMOVED and owner is not None:
            if parent.tag == W + "trPr":
                _remove(owner)
            elif parent.tag == W + "rPr" and owner.tag == W + "pPr":
                run_on.append(owner.getparent())
        parent.remove(element)
    for paragraph in reversed(run_on):
        _join_with_next(paragraph)
    for box in reversed(boxes):
        if (anchor := next(box.iterancestors(W + "p"), None)) is not None:
            anchor.addnext(box)


def _remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _join_with_next(paragraph: Element | None) -> None:
    """A paragraph whose mark was deleted runs into the next one, and takes no number of its own."""
    if paragraph is None or (following := next(paragraph.itersiblings(W + "p", W + "tbl"), None)) is None:
        return
    if following.tag == W + "p":
        start = int(len(following) > 0 and following[0].tag == W + "pPr")
        following[start:start] = [child for child in paragraph if child.tag != W + "pPr"]
        _remove(paragraph)
