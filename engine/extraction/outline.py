"""Nesting lines by their numbers, which say more than their fonts do."""

from engine.extraction.lines import Kind, Line, tidy
from engine.extraction.numbering import Number, Style
from engine.extraction.titles import Scope, heading_names_goods, names_goods, read_title

_MAX_DEPTH = 24


def outline(lines: list[Line]) -> list[Line]:
    """The outermost lines, each with its children."""
    lines = tidy(lines)
    root = Line("", [])
    stack: list[Line] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        line.children = outline(line.body) if line.body else []
        if line.number:
            depth, opens = _numbered_depth(stack, line, line.number), True
        elif following and not line.body and _is_plain_heading(line, following, stack):
            depth, opens = _heading_depth(stack, line, following), True
        else:
            depth, opens = _plain_depth(stack, line), False
        del stack[min(depth, _MAX_DEPTH) :]
        (stack[-1] if stack else root).children.append(line)
        if opens:
            stack.append(line)
    return root.children


def _is_heading(line: Line) -> bool:
    return line.text.endswith(("：", ":")) or read_title(line.text) is not None


def _plain_depth(stack: list[Line], line: Line) -> int:
    """Tables and table rows belong to the last heading, not to the last clause."""
    depth = len(stack)
    while depth and not _holds(stack[depth - 1], line):
        depth -= 1
    return depth


def _holds(parent: Line, line: Line) -> bool:
    if line.kind is Kind.TEXT:
        return not _is_full_row(parent)
    return _is_heading(parent) and not _is_full_row(parent) and not (line.is_name and parent.quantity)


def _is_full_row(line: Line) -> bool:
    """A row whose cells gave it its children."""
    return line.kind is not Kind.TEXT and bool(line.body)


def _numbered_depth(stack: list[Line], line: Line, number: Number) -> int:
    """How many of the open lines stay open above this one."""
    kin = [(depth, other.number) for depth, other in enumerate(stack) if other.number]
    kin = [(depth, other) for depth, other in kin if other.style is number.style]
    if len(number.values) > 1:
        return _dotted_depth(stack, kin, line, number)
    peers = [(depth, other.values[0]) for depth, other in kin if len(other.values) == 1]
    value = number.values[0]
    before = [depth for depth, other in peers if other == value - 1]
    if alike := [depth for depth in before if _is_alike(stack[depth], line)]:
        return alike[-1]
    if (
        stack
        and _awaits_list(stack[-1])
        and not _is_heading(line)
        and not any(depth == len(stack) - 1 and 0 < value - other < 4 for depth, other in peers)
    ):
        return len(stack)  # Its numbering runs on from some earlier list.
    if before:
        return before[-1]
    if dotted := [depth for depth, other in kin if len(other.values) > 1 and other.values[0] == value - 1]:
        return dotted[0]
    if value > 1 and peers:
        return min(reversed(peers), key=lambda peer: abs(value - 1 - peer[1]))[0]
    return _first_depth(stack, line, number)


def _awaits_list(line: Line) -> bool:
    title = read_title(line.text)
    return (
        line.kind is Kind.TEXT
        and not line.children
        and title is not None
        and (title.is_topic or names_goods(title.name))
    )


def _is_alike(first: Line, second: Line) -> bool:
    return first.kind is second.kind and _is_heading(first) == _is_heading(second)


def _dotted_depth(stack: list[Line], kin: list[tuple[int, Number]], line: Line, number: Number) -> int:
    values = number.values
    for depth, other in reversed(kin):
        if len(other.values) == len(values) and other.values[:-1] == values[:-1]:
            return depth
    prefixes = [depth for depth, other in kin if other.values == values[: len(other.values)] and other != number]
    if prefixes:
        depth = prefixes[-1] + 1
        while depth < len(stack) and not stack[depth].number and not stack[depth].children:
            depth += 1
        return depth
    as_deep = [depth for depth, other in kin if len(other.values) >= len(values)]
    return as_deep[0] if as_deep else _first_depth(stack, line, number)


def _first_depth(stack: list[Line], line: Line, number: Number) -> int:
    """A new list hangs from the heading just above it, or else replaces the lists of its rank and below."""
    depth = len(stack)
    if (
        depth
        and _is_heading(top := stack[-1])
        and not top.children
        and _holds(top, line)
        and (top.number or number.style > Style.SECTION)
    ):
        return depth
    if number.style <= Style.SECTION:
        outer = [
            other.number is not None and other.number.style <= Style.SECTION and other.number.style is not number.style
            for other in stack
        ]
        return [*outer, False].index(False)
    rank = (Style.CHINESE_BRACKETED, 1) if number.style is Style.LOT else _rank(number)
    while depth:
        above = stack[depth - 1]
        if above.number is None:
            closes = rank[0] <= Style.CHINESE_BRACKETED and any(other.number for other in stack[:depth])
            if not closes or heading_names_goods(above.text):
                break
        elif _rank(above.number) < rank:
            if line.is_name or not _is_full_row(above):
                break
        elif above.number.style is number.style is Style.ARABIC and _is_heading(above) and _holds(above, line):
            if _rank(above.number) > rank or not (line.kind is Kind.TEXT and above.children and _is_heading(line)):
                break
        depth -= 1
    return depth


def _rank(number: Number) -> tuple[Style, int]:
    return number.style, len(number.values)


def _is_plain_heading(line: Line, following: Line, stack: list[Line]) -> bool:
    if line.kind in (Kind.TABLE, Kind.VALUE) or not (title := read_title(line.text)):
        return False
    if line.kind is not Kind.TEXT:
        return (
            following.kind is Kind.TEXT
            or not line.quantity
            and (line.is_name or names_goods(title.name) or title.is_topic)
        )
    if title.declares:
        return True
    if following.number and any(other.number == following.number.shifted(-1) and _is_heading(other) for other in stack):
        return False  # The next line closes this section, so nothing stands under this one.
    if line.text.endswith(("：", ":")) or title.is_topic or following.kind is not Kind.TEXT:
        return True
    if following.number:
        return line.stands_out or names_goods(title.name) or (not stack and following.number.values[-1] == 1)
    announces = (next_title := read_title(following.text)) is None or next_title.is_topic
    if title.scope in (Scope.ASIDE, Scope.PROCEDURAL) and len(title.text) <= 6:
        return True
    return announces and (line.stands_out or (title.scope is Scope.NEUTRAL and names_goods(title.name)))


def _heading_depth(stack: list[Line], line: Line, following: Line) -> int:
    """A heading with no number closes the last such heading, and any list that starts again after it."""
    if stack and _is_heading(stack[-1]) and not stack[-1].children and _holds(stack[-1], line):
        return len(stack)
    if line.text.startswith("附件") and (title := read_title(line.text)) and title.scope is Scope.TECHNICAL:
        return 0
    depth = len(stack)
    if following.number:
        again = [i for i, other in enumerate(stack) if other.number and _rank(other.number) == _rank(following.number)]
        if again and (not stack[again[-1]].children or heading_names_goods(line.text) or again[-1] < depth - 1):
            depth = again[-1]
    while depth and (_is_full_row(stack[depth - 1]) or not _is_heading(stack[depth - 1])):
        depth -= 1
    plain = [i for i, other in enumerate(stack[:depth]) if not other.number]
    if heading_names_goods(line.text):
        goods = [i for i in plain if heading_names_goods(stack[i].text)]
        if goods and _is_peer(stack[goods[-1] : depth], line, following):
            return goods[-1]
    elif plain and heading_names_goods(stack[plain[-1]].text) and not _is_outside(line):
        return depth
    return plain[-1] if plain and plain[-1] == depth - 1 else depth


def _is_peer(open_lines: list[Line], line: Line, following: Line) -> bool:
    """Whether a heading names the next goods, or only a part in the numbered sections of the last."""
    numbers = [other.number for other in open_lines if other.number]
    if not numbers or ((title := read_title(line.text)) and title.declares):
        return True
    return following.number is not None and _rank(following.number) <= _rank(numbers[0])


def _is_outside(line: Line) -> bool:
    title = read_title(line.text)
    return title is not None and title.scope in (Scope.ASIDE, Scope.PROCEDURAL)
