"""Whether a printed line carries on from the one before it."""

import re

from engine.reading.layout.page import Line

_COUNTER = "[一二三四五六七八九十百]{1,4}"
_MARKS = "★☆▲△◆◇■□●○◎※•·➢►▶√☑\uf000-\uf0ff"
_OPENING = re.compile(
    rf"[{_MARKS}]|[*#＊]?\s*(?:[①-⒛㈠-㈩]|[（(]\s*(?:\d{{1,2}}|{_COUNTER}|[a-z])\s*[）)]|{_COUNTER}\s*[、．.]"
    rf"|第{_COUNTER}[章节条部]|\d{{1,3}}(?:[.．]\d{{1,2}}){{0,5}}\s*(?:[、）)]|[.．](?!\d)|[★▲])|[a-zA-Z][）)、]|[a-zA-Z]\.(?![a-zA-Z\d]))"
)
_DECIMAL = re.compile(rf"[{_MARKS}*#＊]?\s*[（(]?(\d{{1,3}}(?:[.．]\d{{1,3}}){{0,6}})")
_LABEL = re.compile(r"[\u4e00-\u9fff][\u4e00-\u9fffA-Za-z/ ]{1,11}(?:[（(][^（）()]{1,8}[）)])?[：:]")
# What a typesetter may keep on one line: all up to a space or an ideograph, or one ideograph with its punctuation.
_UNBREAKABLE = re.compile(r"[（(“《【\[]*(?:(?:.[，、])?[^\s\u4e00-\u9fff：]+|.)[，。；：、！？）”》】％%,.;:)\]℃]*")
_WORD_ENDING = re.compile(r"[\u4e00-\u9fff][，。；/]|[（(][!-~℃°²³μ]{1,6}(?<!\d)[）)]$")  # 试/小时, or a unit
_CLOSES_BRACKET = re.compile(r"[^（(]*[）)]")
_SECTION = re.compile(rf"[（(]?{_COUNTER}[）)、][\u4e00-\u9fff]{{2,8}}")
_FIRST_ENTRY = re.compile(r"1[ .]")
_NOTE = re.compile(r"(?:备?注|说明)\d?[：:]")
_TWO_IDEOGRAPHS = re.compile("[\u4e00-\u9fff]{2}")
_SPACE_BY_IDEOGRAPH = re.compile(r"(?<![!-~]) | (?![!-~])")
_RECALLED = 12  # lines of a paragraph that are looked at, besides its first
_STOPS = "。；;！？!?"
_UNFINISHED = "，,、（(“《≥≤<>＜＞=~～±×/+-—"
_NEVER_FIRST = "，。；：、！？）”》】％%,;:)"


def opens_paragraph(text: str) -> bool:
    return _OPENING.match(text) is not None


def leading_number(text: str) -> str:
    """The 1.2.3 that the text opens with, or what looks like one."""
    found = _DECIMAL.match(text)
    return found[1].replace("．", ".") if found else ""


def list_number(text: str) -> str:
    """The number of a list's entry, without its brackets or marker; "" for a line that is not numbered so."""
    number = leading_number(text)
    return number if "." in number or (number and opens_paragraph(text)) else ""


def counts_on(previous: str, text: str) -> bool:
    """Whether the text opens with a number that can follow `previous`, as 5.220V follows 4 and 2.1 follows 1.9."""
    number = leading_number(text)
    if not previous or not number:
        return False
    steps = previous.split(".")
    following = [".".join([*steps[:depth], str(int(step) + 1)]) for depth, step in enumerate(steps)]
    nested = any(number == step or number.startswith(step + ".") for step in [*following[1:], previous + ".1"])
    plain = number == following[0] and (opens_paragraph(text) or text.startswith(number + " "))
    return nested or plain or number.startswith(following[0] + ".")


def is_full(line: Line, following: Line, slack: float = 0.25) -> bool:
    """Whether the first word of the following line would not have fitted on this one, with `slack` ems to spare."""
    word = _UNBREAKABLE.match(following.text)
    end = word.end() if word else 1
    needed = (following.lefts[end] if end < len(following.text) else following.right) - following.left
    centered = abs(line.indent - line.room) < 0.3 * line.size
    room = line.room + line.indent if centered else line.room
    return room < max(needed, line.size) + (slack + 0.45 * line.from_ocr) * line.size


def _is_listed_inline(text: str, following: str) -> bool:
    """Whether the line opens with ② only by chance: ① stands inside the paragraph, or ③ inside this line."""
    if not "①" <= following[0] <= "⑲":
        return False
    before, after = (chr(ord(following[0]) + step) for step in (-1, 1))
    return before in text[1:] or (after in following and before != text[0])


def reads_on(text: str, following: str, last_number: str = "") -> bool:
    """Whether the line `following` continues a paragraph that so far is `text`, and that fills its last line."""
    if following[0] in _NEVER_FIRST:
        return True
    unclosed = text.count("（") + text.count("(") > text.count("）") + text.count(")")
    if _is_listed_inline(text, following):
        return True
    if opens_paragraph(following):
        closes = _CLOSES_BRACKET.match(following) and unclosed and text[-1] not in _STOPS
        if _WORD_ENDING.fullmatch(following):
            return True
        return following[0].isalnum() and bool(text[-1] in _UNFINISHED[2:] or closes)
    if counts_on(last_number, following):
        return text[-1] in _UNFINISHED[2:]
    if _SECTION.fullmatch(text) and _FIRST_ENTRY.match(following):
        return False
    numbered = opens_paragraph(text) or "." in leading_number(text)
    if text[-1] in _STOPS:
        if leading_number(following).count(".") > 1 or (_NOTE.match(following) and not unclosed):
            return False
        # A paragraph that has run past such a stop before is likelier to do so again than to end at the margin.
        return numbered or unclosed or text.count(text[-1]) > 2
    if not numbered and text[-1].isascii() and text[-1].isalnum():
        return not (_LABEL.match(text) and _LABEL.match(following))
    return True


def continues(lines: list[Line], following: Line, below: Line | None, last_number: str) -> bool:
    """Whether `following` belongs to the paragraph made of `lines`. `below` is the line after it."""
    line = lines[-1]
    size = line.size
    if not (is_full(line, following) or _breaks_off(lines, following)):
        return False
    if following.text[0] in _NEVER_FIRST:
        return True
    if not line.from_ocr and abs(size - following.size) > 0.2 * size:
        return False
    set_right = (
        line.indent - following.indent > 8 * size and line.indent > line.right - line.left
    )  # a date, a signature
    if set_right or _is_set_apart(lines, following, below):
        return False
    if (len(line.runs) > 2 and not _is_spread(line)) or (
        line.bold and not following.bold and len(lines) == 1 and line.room > 0.5 * size
    ):
        return False
    if not reads_on(
        "".join(map(unspread, [lines[0], *lines[max(1, len(lines) - _RECALLED) :]])), unspread(following), last_number
    ):
        outdented = len(lines) == 1 and line.indent - following.indent > 1.5 * size
        return outdented and not opens_paragraph(following.text) and not counts_on(last_number, following.text)
    centered = abs(following.indent - following.room) < 0.6 * size
    indented = following.indent - line.indent > 1.4 * size and not centered
    return not (indented and (len(lines) > 1 or line.text[-1] in _STOPS + "：:") and not _hangs(lines, following))


def _breaks_off(lines: list[Line], following: Line) -> bool:
    """Whether a line that is not full stops in mid-sentence, as under a right indent that the page does not show."""
    line = lines[-1]
    if line.text.rfind("《") > line.text.rfind("》") and "》" in following.text.partition("《")[0]:
        return True
    if line.text[-1] in "（(《" or (
        len(line.text) > 1 and _WORD_ENDING.match(following.text) and line.text[-1].isalpha()
    ):
        return True
    if following.text[0] in "≥≤≧≦" and line.text[-1].isalpha() and len(line.text) > 14:
        return True
    nearly_full = is_full(line, following, 2.2) and len(line.text) > 14
    mid_sentence = "\u4e00" <= line.text[-1] <= "\u9fff" or line.text[-1] in _UNFINISHED
    numbered = len(lines) > 1 or opens_paragraph(lines[0].text) or bool(list_number(lines[0].text))
    return nearly_full and mid_sentence and numbered and not _LABEL.match(following.text)


def _is_set_apart(lines: list[Line], following: Line, below: Line | None) -> bool:
    """Whether the step down to the following line is clearly larger than the steps before and after it."""
    line = lines[-1]
    if following.page is not line.page:
        return False
    pairs = [(lines[-2] if len(lines) > 1 else None, line), (following, below)]
    steps = [lower.top - upper.top for upper, lower in pairs if upper and lower and upper.page is lower.page]
    step = following.top - line.top
    return step > 4 * line.size or step > max(1.45 * max(steps, default=step), 1.9 * line.size)


def _is_spread(line: Line) -> bool:
    """Whether justification has pulled every character of the line apart."""
    return (
        line.room < line.size
        and line.text.count(" ") > 1
        and not _TWO_IDEOGRAPHS.search(line.text)
        and not line.text.isascii()
    )


def unspread(line: Line) -> str:
    return _SPACE_BY_IDEOGRAPH.sub("", line.text) if _is_spread(line) else line.text


def _hangs(lines: list[Line], following: Line) -> bool:
    """Whether the line stands under the text after the paragraph's number."""
    number = _OPENING.match(lines[0].text) or _DECIMAL.match(lines[0].text)
    if len(lines) > 1 or not number:
        return False
    starts = lines[0].lefts[number.end() : number.end() + 2]
    return any(abs(start - following.left) < 0.3 * following.size for start in starts)


def glue(text: str, following: str) -> str:
    """The space that wrapping took from between two Latin words."""
    between_words = text[-1].isascii() and following[0].isascii() and following[0].isalpha()
    return " " if between_words and (text[-1].islower() or text[-1] in ",.") and " " in text[-20:] else ""
