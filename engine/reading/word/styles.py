"""What a paragraph takes from its style."""

from dataclasses import dataclass, replace

from engine.reading.word.markup import Element, W, integer, is_on, value_at

BODY_LEVEL = 9


@dataclass(slots=True, frozen=True)
class Style:
    list_id: str | None = None
    list_level: int = 0
    outline_level: int = BODY_LEVEL
    bold: bool = False
    centered: bool = False


PLAIN = Style()


def read_styles(root: Element | None) -> dict[str, Style]:
    elements = {} if root is None else {style.get(W + "styleId", ""): style for style in root.iterchildren(W + "style")}
    styles: dict[str, Style] = {}
    for first in elements:
        chain: dict[str, Element] = {}
        name = first
        while name in elements and name not in styles and name not in chain:
            chain[name] = elements[name]
            name = value_at(elements[name], "basedOn") or ""
        style = styles.get(name, PLAIN)
        for name, element in reversed(chain.items()):
            style = styles[name] = _derive(style, element)
    return styles


def _derive(base: Style, element: Element) -> Style:
    bold = element.find(f"{W}rPr/{W}b")
    alignment = value_at(element, "pPr", "jc")
    return replace(
        base,
        list_id=value_at(element, "pPr", "numPr", "numId") or base.list_id,
        list_level=integer(value_at(element, "pPr", "numPr", "ilvl"), base.list_level),
        outline_level=integer(value_at(element, "pPr", "outlineLvl"), base.outline_level),
        bold=base.bold if bold is None else is_on(bold),
        centered=base.centered if alignment is None else alignment == "center",
    )
