"""Names and values in WordprocessingML."""

from lxml.etree import _Element as Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
VAL = W + "val"


def is_on(switch: Element) -> bool:
    return switch.get(VAL) not in ("0", "false", "off")


def value_at(element: Element, *path: str) -> str | None:
    found = element.find("/".join(W + step for step in path))
    return None if found is None else found.get(VAL)


def integer(value: str | None, default: int) -> int:
    try:
        return int(value or "")
    except ValueError:
        return default
