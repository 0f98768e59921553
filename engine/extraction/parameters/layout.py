"""One clause laid out for reading, and which of its quantities are values rather than parts of a name or of prose."""

import re
from bisect import bisect_left

from engine.extraction.parameters.measures import Quantity
from engine.extraction.parameters.names import LONG_NAME, Name, is_case, is_identifier, is_property, read_name
from engine.extraction.parameters.phrases import PUNCTUATION, Span, blank_brackets, bracket_spans, plain, trimmed
from engine.extraction.parameters.quantities import find_quantities
from engine.extraction.parameters.vocabulary import listed, pattern
from engine.units import COUNT

_NOTES = re.compile(r"(?: ?\(_*\))*(?: ?@ ?[^ ,;。]+)?")
_COLON = re.compile(r":(?!//)(?!(?<=[^A-Za-z0-9][0-9]:)[0-9]{1,2}(?:[长宽比显画屏]|$))")  # not 支持4:3画幅
_PHRASE = re.compile("[^,;。]{0,120}")
_CONDITION = re.compile(r"(?<![以小])[时下处后][ :]*$|(?:工况|条件|环境)$")
_MATERIAL_GRADE = re.compile(r"(?:[A-Za-z ]{0,4}[0-9]{3} ?#|SUS ?[0-9]{3}|(?:E[0-2]|ENF) ?级) ?$")
_ALL_BRACKETED = re.compile("[(（][^()（）]*[)）]")
_LISTED = re.compile("[+、和及] ?$")
_LINKED = re.compile("([\u4e00-\u9fff]{2,8}?)为")
_LIST_LETTER = re.compile("(?<![^:;,。、 ])[a-hA-H](?=([\u4e00-\u9fff]))")
_LONGEST_BARE_NAME = 20
_NAME_WINDOW = 60


class Layout:
    def __init__(self, text: str, stated_at: int | None = None) -> None:
        """The quantity that begins at `stated_at` is a value, whatever stands around it."""
        self.text = text
        self.folded = _without_list_letters(plain(text))
        self.brackets = bracket_spans(self.folded)
        self.outline = blank_brackets(self.folded, self.brackets)
        self._quantities = [found for found in find_quantities(self.folded) if self._may_be_value(found)]
        self._starts = [quantity.start for quantity in self._quantities]
        for quantity in [] if stated_at is None else self.quantities(stated_at, stated_at + 1):
            quantity.limit = "="

    def _may_be_value(self, quantity: Quantity) -> bool:
        """Not one in brackets, nor a number that labels the word after it (304不锈钢)."""
        is_label = not (quantity.limit or quantity.unit) and self.folded[quantity.end : quantity.end + 1] > "\u4dff"
        return self.outline[quantity.start] != "_" and not (is_label and self.folded[quantity.end].isalpha())

    def written(self, start: int, end: int) -> str:
        return self.text[slice(*trimmed(self.folded, start, end))]

    def quantities(self, start: int, end: int) -> list[Quantity]:
        return self._quantities[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def brackets_within(self, start: int, end: int) -> list[Span]:
        return self.brackets[bisect_left(self.brackets, (start, 0)) : bisect_left(self.brackets, (end, 0))]

    def colons(self, start: int, end: int) -> list[int]:
        """Those that follow a name, unlike the ones in 16:9 and 不低于:16个."""
        positions = [found.start() for found in _COLON.finditer(self.outline, start, end)]
        linked = None if positions else _LINKED.match(self.outline, start, end)
        if linked and is_property(linked[1]) and (inside := self.quantities(start, end)):
            named = self.name_before(linked.end(), inside[0])[0].text  # 效率为市电模式≥94%, 环境参数为温度0～40℃
            positions = [linked.end(1)] if is_case(named) or named in listed("bare_properties") else []
        return [at for at in positions if not any(at < found.end for found in self.quantities(at - 40, at)[-1:])]

    def after_notes(self, quantity: Quantity, end: int) -> int:
        """Where the bracketed notes on a value end."""
        notes = _NOTES.match(self.outline, quantity.end, max(end, quantity.end))
        return notes.end() if notes else quantity.end

    def name_before(self, start: int, quantity: Quantity) -> tuple[Name, int]:
        """The name in the words from `start` to a quantity, and where the value begins."""
        end = quantity.start
        if self.outline.endswith("、", start, end):  # In 8G内存、1TB硬盘, 内存 does not name 1TB.
            return Name(), end
        if grade := _MATERIAL_GRADE.search(self.folded, max(start, end - 12), end):  # 台面采用304#1.5mm…
            end = grade.start()
        if quantity.shape == "dimensions" and self.text.endswith("长", start, end):  # 长1200*宽600
            end -= 1
        if self.text.endswith("约", start, end):
            end -= 1
        return read_name(self.text[start:end]), end

    def next_phrase(self, end: int) -> Span:
        found = _PHRASE.match(self.outline, min(end + 1, len(self.outline)))
        return trimmed(self.outline, *found.span()) if found else (end, end)

    def bare_value(self, start: int, end: int) -> Quantity | None:
        """The quantity that a phrase consists of, with no words to name it."""
        inside = self.quantities(start, end)
        if not inside or inside[0].start != start:
            return None
        first, *others = inside
        runs_on = others and self.outline[first.end : others[0].start] in ("", "/")
        return first if self.after_notes(first, end) >= end or runs_on else None

    def is_condition(self, start: int, end: int, heading: str) -> bool:
        """Whether a phrase only says when the value in the next one holds."""
        following = self.next_phrase(end)
        if not self.outline.startswith(",", self._next_mark(end)) or not self.quantities(*following):
            return False
        own = self.quantities(start, end)
        circumstance = self.outline.startswith(("在", "当"), start) and not self.outline.startswith("在线", start)
        if _CONDITION.search(self.outline, max(start, end - 4), end):
            return bool(own) or circumstance
        value = self.bare_value(*following)  # 示值误差：流量<5 m³/h，≤2%
        is_error = heading.endswith("试验") or pattern("lower_is_better").search(heading)
        selects = is_error and value and (value.limit or value.plus_minus) and own and own[0].start > start
        return bool(own and circumstance) or bool(selects and len(own) == 1)

    def _next_mark(self, position: int) -> int:
        return position + 1 if self.outline.startswith(" ", position) else position

    def values(self, start: int, end: int, heading: Name, after_colon: bool) -> list[Quantity]:
        """The quantities of a stretch that are values. The others belong to a name (24h漂移) or to prose."""
        values: list[Quantity] = []
        inside = self.quantities(start, end)
        for index, quantity in enumerate(inside):
            if values and quantity.start < start and self.outline[quantity.start - 1] > "\u4dff":  # 50dB @距离1米
                continue
            following = inside[index + 1] if index + 1 < len(inside) else None
            opens = not self.outline[max(start, quantity.start - _NAME_WINDOW) : quantity.start].strip(
                PUNCTUATION + "长约"
            )
            headed = opens and after_colon and not values
            name = heading if headed else self.name_before(max(start, quantity.start - _NAME_WINDOW), quantity)[0]
            rest = self.outline[self.after_notes(quantity, end) : following.start if following else end]
            if quantity.kind == "时间" and rest.startswith("内") and not rest.startswith("内存") and not quantity.limit:
                quantity.limit = "<="
            if quantity.limit:
                is_value = not (following and following.limit and rest.lstrip().startswith(("后", "时", "的")))
            elif not values and not opens and self.outline.endswith("、", start, quantity.start):
                is_value = False
            elif heading.unit and not quantity.unit and quantity.numbers and rest[:1] in ("", "、"):
                is_value = True  # 变化率(%)：经向±1.5
            elif (
                values
                and self.outline.endswith(("/", "+", "、", "和", "及"), start, quantity.start)
                and quantity.spelling
            ):
                is_value = opens or quantity.kind == COUNT  # 220V/50Hz/3N, 48个电口+4个光口
            else:
                is_value = _is_bare_value(
                    quantity, following, name, rest, opens=opens, headed=headed, runs_on=bool(values)
                )
            if is_value:
                values.append(quantity)
                start = min(end, self.after_notes(quantity, end))
        return values


def _without_list_letters(text: str) -> str:
    """Stops in place of the letters of a工作温度…b压力…c流量. Those of A相…B相…C相 belong to their names."""
    found = list(_LIST_LETTER.finditer(text))
    letters = "".join(letter[0] for letter in found).lower()
    if len(found) < 3 or not "abcdefgh".startswith(letters) or 2 * len({letter[1] for letter in found}) <= len(found):
        return text
    return _LIST_LETTER.sub(";", text)


def _is_bare_value(
    quantity: Quantity, following: Quantity | None, name: Name, rest: str, *, opens: bool, headed: bool, runs_on: bool
) -> bool:
    """Whether a quantity with no ≥ or ≤ is a value, given the name before it and the words up to the next quantity."""
    last = not following and not rest.strip(PUNCTUATION)
    if not headed and name.text.endswith(("的", "~", "～")):  # 电机功率的90%, 常温～80℃
        return False
    if (is_identifier(name.text) and not quantity.spelling) or _ALL_BRACKETED.fullmatch(name.text):
        return False
    if quantity.in_words or quantity.shape == "code":
        graded = quantity.shape == "code" and not headed and is_property(name.text) and not rest.startswith("的")
        return graded or (last and (is_property(name.text) or headed))
    if not quantity.spelling:
        measured = bool(is_property(name.text) or name.unit) and (last or rest[:1] in (" ", "、", "/"))
        is_said = bool(name.text) and name.verb in listed("linking") and name.verb not in ("在", "于", "分")
        in_a_row = runs_on and bool(quantity.unit) and rest[:1] == " "
        return (
            measured
            or in_a_row
            or (last and not quantity.unit and (headed or is_said or quantity.shape == "dimensions"))
        )
    has, made_of = name.verb in listed("having"), name.verb in listed("making")
    if is_property(name.text) and not has and not rest.startswith(("时", "下", "的")):
        return not (opens and following and following.limit and len(rest.strip()) > 1)
    if headed and quantity.kind == COUNT:
        return is_property(name.text) or not (following and following.limit)
    if following and following.limit:
        return False
    if opens and not headed and not following and 2 < len(rest) < 8 and quantity.kind and rest.endswith(quantity.kind):
        return True  # 220V工作电压
    if following and following.unit and not following.in_words and rest[:1] in ("/", "、", "", " "):
        alike = quantity.kind in (following.kind, COUNT) or not following.spelling  # unlike 直流 1mA 参考电压73kV
        return (rest[:1] != " " or not rest.strip() or (alike and not opens)) and not has and not made_of
    if last:
        return headed or len(name.text) <= _LONGEST_BARE_NAME
    if made_of or name.verb == "为":
        return quantity.kind != COUNT and 0 < len(name.text) <= 8
    if quantity.kind == COUNT:
        thing = _LISTED.split(rest)[0].strip()
        return (opens or has) and (not following or thing != rest.strip()) and 2 <= len(thing) <= LONG_NAME
    if has and quantity.shape == "range":
        return not following and 2 <= len(rest.strip()) <= LONG_NAME
    if headed:
        return len(rest.strip()) <= (
            2 if following and rest[:1] != " " else _LONGEST_BARE_NAME
        ) and not name.text.endswith(("方式", "类型", "功能"))
    is_part = 2 <= len(name.text) <= 6 and not name.verb and not pattern("making", "having").search(name.text)
    return quantity.kind == "长度" and is_part and not following  # 炉面板1.5mm不锈钢板
