"""Nesting lines by their numbers, which say more than their fonts do.

The open lines stand on a stack. Each function here gives a depth: how many of them stay open above a new line.
"""

from engine.extraction.lines import Kind, Line
from engine.extraction.numbering import Number, Style
from engine.extraction.sentences import is_named_value
from engine.extraction.tidying import tidy
from engine.extraction.titles import Scope, heading_names_goods, names_goods, read_title

_MAX_DEPTH = 24
_INTERRUPTIONS = 30  # lines
_BRIEF = 15  # characters; one such line after another is a list of features
_SMALL_GAP = range(1, 4)


def outline(lines: list[Line]) -> list[Line]:
    """The outermost lines, each with its children."""
    lines = tidy(lines)
    root = Line("", [])
    stack: list[Line] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        line.children = outline(line.body) if line.body else []
        opens = True
        if line.number and (resumed := _resumed_depth(root, stack, line, line.number)) is not None:
            depth = resumed
        elif line.number and len(line.number.values) > 1:
            depth = _dotted_depth(stack, line, line.number)
        elif line.number:
            depth = _numbered_depth(stack, line, line.number, following)
        elif following and _is_plain_heading(stack, line, following):
            depth = _heading_depth(stack, line, following)
        else:
            depth, opens = _plain_depth(stack, line), False
        del stack[min(depth, _MAX_DEPTH) :]
        (stack[-1] if stack else root).children.append(line)
        if opens:
            stack.append(line)
    return root.children


def _resumed_depth(root: Line, stack: list[Line], line: Line, number: Number) -> int | None:
    """Section 4 stands beside section 3, even if some line between them was taken for a heading and closed it."""
    if number.values[-1] == 1 or _of_style(stack, number.style) or not stack or _is_empty_heading_for(stack, line):
        return None
    for depth in reversed(range(len(stack))):
        siblings = (stack[depth - 1] if depth else root).children[-_INTERRUPTIONS:]
        if not stack[depth].number and _is_heading(line) and any(o.number == number.shifted(-1) for o in siblings):
            return depth
    return None


def _numbered_depth(stack: list[Line], line: Line, number: Number, following: Line | None) -> int:
    value = number.values[0]
    kin = _of_style(stack, number.style)
    peers = {depth: other.values[0] for depth, other in kin.items() if len(other.values) == 1}
    before = [depth for depth, other in peers.items() if other == value - 1]
    same_kind = [depth for depth in before if stack[depth].kind is line.kind]
    if len(same_kind) > 1:  # Lists of one style, one inside the other, have both reached this number.
        heads_list = following is not None and following.number != number.shifted(1) and _is_heading(line)
        is_outer = heads_list and (heading_names_goods(line.text) or _opens_list(following))
        return same_kind[-2] if is_outer and not stack[same_kind[-1]].children else same_kind[-1]
    follows_top = value - peers.get(len(stack) - 1, value) in _SMALL_GAP
    if stack and _awaits_list(stack[-1]) and not _is_heading(line) and not follows_top:
        return len(stack)  # Its numbering may run on from some earlier list.
    if before:
        return (same_kind or before)[-1]
    if dotted := [depth for depth, other in kin.items() if depth not in peers and other.values[0] == value - 1]:
        return dotted[0]
    if value > 1 and peers:
        return min(reversed(peers), key=lambda depth: abs(value - 1 - peers[depth]))
    return _first_depth(stack, line, number)


def _dotted_depth(stack: list[Line], line: Line, number: Number) -> int:
    values = number.values
    kin = {depth: other.values for depth, other in _of_style(stack, number.style).items()}
    if siblings := [depth for depth, other in kin.items() if other[:-1] == values[:-1]]:
        return siblings[-1]
    if parents := [depth for depth, other in kin.items() if other == values[: len(other)]]:
        depth = parents[-1] + 1
        while depth < len(stack) and not stack[depth].number and not stack[depth].children:
            depth += 1
        return depth
    as_deep = [depth for depth, other in kin.items() if len(other) >= len(values)]
    return as_deep[0] if as_deep else _first_depth(stack, line, number)


def _first_depth(stack: list[Line], line: Line, number: Number) -> int:
    """A new list hangs from the heading just above it, or else replaces the lists of its rank and below."""
    is_chapter = number.style <= Style.SECTION
    if _is_empty_heading_for(stack, line) and (stack[-1].number or not is_chapter):
        return len(stack)
    if is_chapter:
        styles = [other.number.style if other.number else Style.LETTER for other in stack]
        return next(
            (depth for depth, style in enumerate(styles) if style > Style.SECTION or style is number.style), len(stack)
        )
    depth = len(stack)
    while depth and _closes(stack[:depth], line, number):
        depth -= 1
    return depth


def _closes(open_lines: list[Line], line: Line, number: Number) -> bool:
    """Whether the first line of a list closes the innermost open line."""
    above = open_lines[-1]
    rank = (Style.CHINESE_BRACKETED, 1) if number.style is Style.LOT else _rank(number)  # Lots stand inside 三、 too.
    if above.number is None:
        is_high = rank[0] <= Style.CHINESE_BRACKETED
        return is_high and any(other.number for other in open_lines) and not heading_names_goods(above.text)
    if _rank(above.number) < rank:
        return _is_full_row(above) and not line.is_name
    if above.number.style is number.style is Style.ARABIC and _is_heading(above) and _holds(above, line):
        return _rank(above.number) == rank and line.kind is Kind.TEXT and bool(above.children) and _is_heading(line)
    return True


def _is_plain_heading(stack: list[Line], line: Line, following: Line) -> bool:
    if line.body or line.kind is Kind.VALUE or not (title := read_title(line.text)):
        return False
    if line.kind is not Kind.TEXT:
        heads_rows = not line.quantity and (line.is_name or names_goods(title.name) or title.is_topic)
        return heads_rows or following.kind is Kind.TEXT
    if title.declares:
        return True
    if following.number and any(other.number == following.number.shifted(-1) and _is_heading(other) for other in stack):
        return False  # The next line closes this section, so nothing stands under this one.
    if line.text.endswith(("：", ":")) or title.is_topic or following.kind is not Kind.TEXT:
        return True
    if following.number:
        is_first = following.number.values == (1,) and not (stack and stack[-1].number)
        return line.stands_out or names_goods(title.name) or is_first or _restarts(stack, following)
    if title.leads_away and len(title.text) <= 6 and title.text.isalpha():
        return True
    if line.stands_out and (not following.stands_out or _is_below(following, line)):
        return True
    announces = (next_title := read_title(following.text)) is None or next_title.is_topic
    if stack and stack[-1].stands_out and not stack[-1].number and not line.stands_out:
        announces = announces and (len(following.text) > _BRIEF or is_named_value(following.text))
    return announces and (line.stands_out or (title.scope is Scope.NEUTRAL and names_goods(title.name)))


def _heading_depth(stack: list[Line], line: Line, following: Line) -> int:
    """A heading with no number closes the last such heading, and any list that starts again after it."""
    title = read_title(line.text)
    assert title  # It is a heading.
    styled = [depth for depth, other in enumerate(stack) if other.level is not None and not other.number]
    if styled and line.level is not None and stack[styled[-1]].children:
        return next((depth for depth in styled if not _is_below(line, stack[depth])), styled[-1] + 1)
    is_name = title.may_be_goods or names_goods(title.name)
    ends_list = is_name and not title.is_topic and _restarts(stack, following) and not line.text.endswith(("：", ":"))
    if _is_empty_heading_for(stack, line) and not ends_list:
        return len(stack)
    if line.text.startswith("附件") and title.scope is Scope.TECHNICAL:
        return 0
    depth = len(stack)
    is_goods = heading_names_goods(line.text) or ends_list
    if following.number:
        again = [i for i, other in enumerate(stack) if other.number and _rank(other.number) == _rank(following.number)]
        if again and (is_goods or not stack[again[-1]].children or again[-1] < depth - 1):
            depth = again[-1]
    outranks = line.stands_out and is_name  # It closes the headings in plain type.
    while depth and (
        _is_full_row(above := stack[depth - 1]) or not _is_heading(above) or (outranks and _is_faint(above))
    ):
        depth -= 1
    plain = [i for i, other in enumerate(stack[:depth]) if not other.number]
    goods = [i for i in plain if heading_names_goods(stack[i].text)]
    if is_goods and goods and (title.declares or _leaves_sections(stack[goods[-1] : depth], following)):
        return goods[-1]
    if outranks and (peers := [i for i in plain if _is_marked_name(stack[i])]):
        return peers[-1]
    if not is_goods and goods[-1:] == plain[-1:] and not title.leads_away:
        return depth
    return depth - 1 if plain[-1:] == [depth - 1] else depth


def _is_faint(line: Line) -> bool:
    return line.kind is Kind.TEXT and not line.stands_out and (line.number is None or line.number.style > Style.ARABIC)


def _is_marked_name(line: Line) -> bool:
    """A bold heading that is neither a topic nor known goods, such as 录播教室."""
    title = read_title(line.text)
    return line.stands_out and title is not None and title.may_be_goods and not names_goods(title.name)


def _is_below(line: Line, heading: Line) -> bool:
    """By Word's heading styles."""
    return line.level is not None and heading.level is not None and line.level > heading.level


def _restarts(stack: list[Line], line: Line) -> bool:
    """Whether the line is number 1 again, in the style of the last list."""
    last = stack[-1].number if stack else None
    return last is not None and line.number == Number(last.style, (1,))


def _leaves_sections(open_lines: list[Line], following: Line) -> bool:
    """Whether a name of goods is the next one, and not a part in the numbered sections of the last."""
    number = next((other.number for other in open_lines if other.number), None)
    return number is None or (following.number is not None and _rank(following.number) <= _rank(number))


def _plain_depth(stack: list[Line], line: Line) -> int:
    depth = len(stack)
    while depth and not _holds(stack[depth - 1], line):
        depth -= 1
    return depth


def _holds(parent: Line, line: Line) -> bool:
    """Text belongs to the line above it; tables and their rows belong to the last heading."""
    if _is_full_row(parent):
        return False
    return line.kind is Kind.TEXT or (_is_heading(parent) and not (line.is_name and parent.quantity))


def _is_full_row(line: Line) -> bool:
    """A row whose cells gave it its children."""
    return line.kind is not Kind.TEXT and bool(line.body)


def _is_heading(line: Line) -> bool:
    return line.text.endswith(("：", ":")) or read_title(line.text) is not None


def _is_empty_heading_for(stack: list[Line], line: Line) -> bool:
    return bool(stack) and not stack[-1].children and _is_heading(stack[-1]) and _holds(stack[-1], line)


def _awaits_list(line: Line) -> bool:
    title = read_title(line.text) if line.kind is Kind.TEXT and not line.children else None
    return title is not None and (title.is_topic or names_goods(title.name))


def _opens_list(line: Line | None) -> bool:
    return line is not None and (line.kind is Kind.TABLE or (line.number is not None and line.number.values[-1] == 1))


def _of_style(stack: list[Line], style: Style) -> dict[int, Number]:
    return {depth: line.number for depth, line in enumerate(stack) if line.number and line.number.style is style}


def _rank(number: Number) -> tuple[Style, int]:
    return number.style, len(number.values)
