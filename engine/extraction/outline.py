"""Nesting lines by their numbers, which say more than their fonts do."""

from engine.extraction.lines import Kind, Line, tidy
from engine.extraction.numbering import Number, Style
from engine.extraction.titles import Scope, names_goods, read_title

_MAX_DEPTH = 24


def outline(lines: list[Line]) -> list[Line]:
    """The outermost lines, each with its children."""
    lines = tidy(lines)
    root = Line("", [])
    stack: list[Line] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        line.children, line.body = outline(line.body) if line.body else [], []
        if line.number:
            depth, opens = _numbered_depth(stack, line, line.number), True
        elif following and _is_plain_heading(line, following, stack):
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
    if line.kind is not Kind.TEXT:
        while depth and not _holds(stack[depth - 1], line):
            depth -= 1
    return depth


def _holds(parent: Line, line: Line) -> bool:
    if line.kind is Kind.TABLE:
        return _is_heading(parent)
    return parent.kind is Kind.TEXT and _is_heading(parent)


def _numbered_depth(stack: list[Line], line: Line, number: Number) -> int:
    """How many of the open lines stay open above this one."""
    kin = [(depth, other.number) for depth, other in enumerate(stack) if other.number]
    kin = [(depth, other) for depth, other in kin if other.style is number.style]
    if len(number.values) > 1:
        return _dotted_depth(stack, kin, number)
    peers = [(depth, other.values[0]) for depth, other in kin if len(other.values) == 1]
    value = number.values[0]
    if before := [depth for depth, other in peers if other == value - 1]:
        alike = [depth for depth in before if _is_alike(stack[depth], line)]
        return (alike or before)[-1]
    if dotted := [depth for depth, other in kin if len(other.values) > 1 and other.values[0] == value - 1]:
        return dotted[0]
    if value > 1 and peers:
        return min(reversed(peers), key=lambda peer: abs(value - 1 - peer[1]))[0]
    return _first_depth(stack, number)


def _is_alike(first: Line, second: Line) -> bool:
    return first.kind is second.kind and _is_heading(first) == _is_heading(second)


def _dotted_depth(stack: list[Line], kin: list[tuple[int, Number]], number: Number) -> int:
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
    return as_deep[0] if as_deep else _first_depth(stack, number)


def _first_depth(stack: list[Line], number: Number) -> int:
    """A new list hangs from the heading just above it, or else replaces the lists of its rank and below."""
    depth = len(stack)
    if depth and _is_heading(stack[-1]) and not stack[-1].children and number.style > Style.LOT:
        return depth
    while depth and (other := stack[depth - 1].number) and _rank(other) >= _rank(number):
        if other.style is Style.ARABIC and number.style is Style.ARABIC and _is_heading(stack[depth - 1]):
            break
        depth -= 1
    if number.style <= Style.CHINESE_BRACKETED:
        peers = [i for i, line in enumerate(stack[:depth]) if line.number and line.number.style >= number.style]
        return peers[0] if peers and number.style <= Style.LOT else depth
    return depth


def _rank(number: Number) -> tuple[Style, int]:
    return number.style, len(number.values)


def _is_plain_heading(line: Line, following: Line, stack: list[Line]) -> bool:
    if line.kind is not Kind.TEXT or not (title := read_title(line.text)):
        return False
    if title.declares:
        return True
    if following.number and following.number.values[-1] > 1 and following.kind is Kind.TEXT:
        return False
    if line.text.endswith(("：", ":")) or title.is_topic or following.kind is not Kind.TEXT:
        return True
    if following.number:
        return line.stands_out or names_goods(title.name) or not stack
    announces = (next_title := read_title(following.text)) is None or next_title.is_topic
    return announces and (line.stands_out or (title.scope is Scope.NEUTRAL and names_goods(title.name)))


def _heading_depth(stack: list[Line], line: Line, following: Line) -> int:
    """A heading with no number closes the last such heading, and any list that starts again after it."""
    if stack and _is_heading(stack[-1]) and not stack[-1].children and stack[-1].kind is Kind.TEXT:
        return len(stack)
    depth = len(stack)
    if following.number:
        again = [i for i, other in enumerate(stack) if other.number and _rank(other.number) == _rank(following.number)]
        if again and (not stack[again[-1]].children or _names_goods(line) or again[-1] < depth - 1):
            depth = again[-1]
    while depth and stack[depth - 1].number and not _is_heading(stack[depth - 1]):
        depth -= 1
    plain = [i for i, other in enumerate(stack[:depth]) if not other.number]
    if _names_goods(line):
        goods = [i for i in plain if _names_goods(stack[i])]
        if goods and (goods[-1] == plain[-1] or _is_like_heading(stack[goods[-1]], line)):
            return goods[-1]
    elif plain and _names_goods(stack[plain[-1]]) and not _is_outside(line):
        return depth
    return plain[-1] if plain and plain[-1] == depth - 1 else depth


def _is_like_heading(first: Line, second: Line) -> bool:
    return first.stands_out == second.stands_out


def _names_goods(line: Line) -> bool:
    title = read_title(line.text)
    return title is not None and (title.declares or names_goods(title.name))


def _is_outside(line: Line) -> bool:
    title = read_title(line.text)
    return title is not None and title.scope in (Scope.ASIDE, Scope.PROCEDURAL)
