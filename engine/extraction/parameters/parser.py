"""Reading a clause phrase by phrase into parameters."""

import re
from bisect import bisect_left
from itertools import pairwise
from typing import cast

from engine.extraction.model import Op, Parameter
from engine.extraction.parameters.names import (
    LONG_NAME,
    Name,
    is_identifier,
    is_property,
    name_after,
    qualified,
    read_name,
)
from engine.extraction.parameters.phrases import (
    PUNCTUATION,
    Phrase,
    Span,
    blank_brackets,
    bracket_spans,
    phrases,
    plain,
    trimmed,
)
from engine.extraction.parameters.proof import split_proof
from engine.extraction.parameters.quantities import Quantity, find_quantities
from engine.extraction.parameters.vocabulary import listed, opening_word, pattern
from engine.units import COUNT, spelling_of

_COLON = re.compile(r"(?<![0-9]):|:(?![0-9])")
_CONDITION = re.compile(r"(?:[时下处后]|工况|条件|环境)[ :]*$")
_CONDITION_NOTE = re.compile(r" ?(?:\(([^()]*(?:[时下处]|工况|条件|环境|@)[^()]{0,2}|@[^()]+)\)|@ ?([^ ]+))")
_NOTES = re.compile(r"(?: ?\(_*\))*(?: ?@ ?[^ ]+)?")
_BETWEEN = re.compile(r"([0-9.]{1,9}) ?[≤<]([^≤<≥>,;]{1,20})[≤<] ?([0-9.]{1,9})")
_LONGEST_HEADING = 30
_LONGEST_REMARK = 4


def parse_parameters(text: str) -> list[Parameter]:
    """The parameters of one clause, in order. Prose that names no property is one whose name is the sentence."""
    return _Reader(split_proof(text)[0]).read()


class _Reader:
    def __init__(self, text: str, heading: Name | None = None) -> None:
        self.text = text
        self.folded = plain(text)
        self.brackets = bracket_spans(self.folded)
        self.outline = blank_brackets(self.folded, self.brackets)
        self.quantities = [found for found in find_quantities(self.folded) if self.outline[found.start] != "_"]
        self.starts = [quantity.start for quantity in self.quantities]
        self.nested = heading is not None
        self.parameters: list[Parameter] = []
        self.heading = heading or Name()  # the name before the last colon
        self.heading_used = False  # a value stood right after it, so that it heads no other names
        self.heading_start: int | None = None  # set until something has been filed under it
        self.condition = ""  # waits for the next quantity
        self.words: Span | None = None  # prose, or a value in words, that the next phrase may continue
        self.value_start: int | None = None  # of the last quantity, while its sentence lasts

    def read(self) -> list[Parameter]:
        found = phrases(self.outline)
        for phrase, following in pairwise([*found, None]):
            if phrase:
                self._read_phrase(phrase, following)
        self._close_words()
        self._close_heading()
        return self.parameters

    def _read_phrase(self, phrase: Phrase, following: Phrase | None) -> None:
        start, end = trimmed(self.outline, phrase.start, phrase.end)
        inside = self.quantities[bisect_left(self.starts, start) : bisect_left(self.starts, end)]
        colons = self._colons(start, phrase.end, inside)
        if not colons and following and self._leads_into(start, end, inside, phrase, following):
            return
        # Each colon opens a stretch of its own: 传送速度：≤15m/min 电源：220V.
        starts = [quantity.start for quantity in inside]
        for colon, next_colon in pairwise([None, *colons, None]):
            first = start if colon is None else colon + 1
            last = end if next_colon is None else next_colon
            stretch = inside[bisect_left(starts, first) : bisect_left(starts, last)]
            name_start = last if next_colon is None else self._name_start(first, last, stretch, colon is not None)
            stretch = [quantity for quantity in stretch if quantity.end <= name_start or next_colon is None]
            self._read_stretch(first, name_start, stretch, after_colon=colon is not None)
            if next_colon is not None:
                self._open_heading(name_start, next_colon, under_heading=name_start == first and colon is not None)
        if phrase.closes:
            self.value_start = None
            if self.heading_start is not None and self.words and following and self.outline[phrase.end] == "。":
                self._close_words()

    def _colons(self, start: int, end: int, inside: list[Quantity]) -> list[int]:
        taken = {position for quantity in inside for position in range(quantity.start, quantity.end)}
        colons = [found.start() for found in re.compile(":").finditer(self.outline, start, end)]
        return [colon for colon in colons if colon not in taken and not self.outline.startswith("//", colon + 1)]

    def _leads_into(self, start: int, end: int, inside: list[Quantity], phrase: Phrase, following: Phrase) -> bool:
        """Take a phrase that only prepares the next: a condition (25℃时，), or a name (CPU，不低于4核)."""
        value = self._opening_value(following)
        if inside and not phrase.closes and self._is_condition(start, end, following):
            self._add_condition(start, end)
        elif value and not inside and end - start <= 8 and not self.nested_words(start, end):
            self._open_heading(start, end, under_heading=False)
        else:
            return False
        return True

    def nested_words(self, start: int, end: int) -> bool:
        text = self.text[start:end]
        return read_name(text).text != text or bool(self.words and self.heading_start is not None)

    def _opening_value(self, phrase: Phrase) -> Quantity | None:
        """The quantity that a phrase begins with, unless the words after it name it."""
        start, end = trimmed(self.outline, phrase.start, phrase.end)
        index = bisect_left(self.starts, start)
        if index == len(self.starts) or self.starts[index] != start:
            return None
        quantity = self.quantities[index]
        run_on = index + 1 < len(self.starts) and self.starts[index + 1] == quantity.end
        return quantity if run_on or self._after_notes(quantity, end) >= end else None

    def _is_condition(self, start: int, end: int, following: Phrase) -> bool:
        index = bisect_left(self.starts, following.start)
        if index == len(self.starts) or self.starts[index] >= following.end:
            return False
        if _CONDITION.search(self.outline, max(start, end - 4), end) and not self.outline.endswith(
            ("以下", "小时"), start, end
        ):
            return True
        if self.outline.startswith(("在", "当"), start) and not self.outline.startswith("在线", start):
            return True
        value, own = self._opening_value(following), self.quantities[index - 1]
        return bool(
            value
            and (value.limit or value.plus_minus)
            and own.limit
            and own.start > start
            and self.heading.text
            and not self.heading_used
            and "浓度" in self.outline[start : own.start]
        )

    def _add_condition(self, start: int, end: int) -> None:
        self.condition = f"{self.condition}，{self.text[start:end]}".lstrip("，")

    def _name_start(self, start: int, end: int, stretch: list[Quantity], after_colon: bool) -> int:
        """Where the name before a colon begins, in a stretch that may begin with the previous value."""
        for quantity in reversed(stretch):
            before = self.text[max(start, quantity.start - 20) : quantity.start]
            opens = after_colon and quantity is stretch[0] and not before.strip()
            ends = self._after_notes(quantity, end)
            if ends < end and (quantity.limit or is_property(before) or (opens and self.outline[ends] in " /、")):
                return ends
        if after_colon and (gap := self.outline.rfind(" ", *trimmed(self.outline, start, end))) > 0:
            return gap if self.outline[gap + 1] > "~" and self.outline[gap - 1] != " " and not stretch else start
        return start

    def _open_heading(self, start: int, end: int, under_heading: bool) -> None:
        name = read_name(self.text[start:end])
        if self.outline.endswith(("下", "时"), start, end) and any(map(str.isdigit, self.outline[start:end])):
            self._add_condition(*trimmed(self.outline, start, end))
            return
        if len(name.text) > _LONGEST_HEADING:
            self._add_words(start, end)
            return
        if name.verb and name.verb not in listed("linking") and name.text and self.text[start:end].endswith(name.verb):
            name = name._replace(text=name.text + name.verb, verb="")  # 硬盘配置：
        if not name.text and not name.verb:
            return
        if not name.text and self.words:  # …，包括：
            return
        self._close_words()
        if under_heading:
            name = name._replace(text=qualified(name.text, self.heading.text), unit=name.unit or self.heading.unit)
            start = start if self.heading_start is None else self.heading_start
        else:
            self._close_heading()
        self.heading = Name() if name.text in listed("empty_headings") else name._replace(text=name.text or name.verb)
        self.heading_used, self.value_start = False, None
        self.heading_start = start if self.heading.text else None

    def _close_heading(self) -> None:
        """A heading with nothing under it is kept as it stands."""
        if self.heading_start is not None:
            self.parameters.append(Parameter(self.heading.text))
            self.heading_start = None

    def _read_stretch(self, start: int, end: int, inside: list[Quantity], after_colon: bool) -> None:
        start, end = trimmed(self.outline, start, end)
        if start >= end:
            return
        if between := _BETWEEN.fullmatch(self.outline, start, min(end, start + 50)):
            ends = [quantity.numbers[0] for quantity in find_quantities(f"{between[1]},{between[3]}")]
            if len(ends) == 2:
                self._add(Parameter(read_name(between[2]).text, self.text[start:end], "range", ends))
                return
        if after_colon and inside and self._ends_as_condition(start, end):
            self._add_condition(start, end)
            return
        values = self._values(start, end, inside, after_colon)
        position = start
        for quantity, following in pairwise([*values, None]):
            if quantity:
                position = self._read_value(position, quantity, following, end, after_colon and position == start)
        found_inside = self._read_brackets(start, end, values)
        if not values and not found_inside:
            self._add_words(start, end)

    def _ends_as_condition(self, start: int, end: int) -> bool:
        if self.outline[end : end + 1] != ",":
            return False
        following = re.compile("[^,;。]{0,80}").match(self.outline, end + 1)
        return bool(following and self._is_condition(start, end, Phrase(end + 1, following.end(), False)))

    def _after_notes(self, quantity: Quantity, end: int) -> int:
        notes = _NOTES.match(self.outline, quantity.end, max(end, quantity.end))
        return notes.end() if notes else quantity.end

    def _values(self, start: int, end: int, inside: list[Quantity], after_colon: bool) -> list[Quantity]:
        """The quantities that are values. The others are part of a name (24h漂移) or of prose."""
        values: list[Quantity] = []
        position = start
        for quantity, following in pairwise([*inside, None]):
            if quantity and self._is_value(quantity, following, position, end, after_colon, bool(values)):
                values.append(quantity)
                position = min(end, self._after_notes(quantity, end))
        return values

    def _is_value(
        self, quantity: Quantity, following: Quantity | None, start: int, end: int, after_colon: bool, run_on: bool
    ) -> bool:
        before = self.text[max(start, quantity.start - 60) : quantity.start]
        rest = self.outline[self._after_notes(quantity, end) : following.start if following else end]
        opens = not before.strip(PUNCTUATION)
        if quantity.limit:
            leads_on = following and following.limit and rest.lstrip().startswith(("后", "时", "的"))
            return not leads_on and not (opens and rest.startswith("的") and after_colon and following)
        name = self.heading if opens and after_colon and not run_on else read_name(before)
        if is_identifier(name.text) and not quantity.spelling:
            return False
        last = not rest.strip(PUNCTUATION) and not following
        if quantity.in_words:
            return last and bool(name.text) and (is_property(name.text) or (opens and after_colon))
        if quantity.kind == "时间" and rest.startswith("内") and not following:
            quantity.limit = "<="
            return True
        if not quantity.spelling:
            if quantity.shape == "code":
                return is_property(name.text) or (opens and after_colon and last)
            measured = is_property(name.text) and (last or rest[:1] in (" ", "、", "/"))
            bare_size = quantity.shape == "dimensions" and last and not quantity.unit
            return measured or bare_size or (opens and after_colon and last and not quantity.unit)
        if is_property(name.text) and name.verb not in listed("having") and not rest.startswith(("时", "下", "的")):
            return not (opens and following and following.limit)
        if following and following.spelling and not following.in_words:
            apart = rest[:1] in ("/", "、", "") or (rest[0] == " " and not opens and not following.limit)
            return apart and (bool(name.text) or opens) and name.verb not in listed("having", "making")
        if following and following.limit:
            return False
        if last:
            return True
        if name.verb in listed("making") or name.verb == "为":
            return bool(name.text or self.heading.text) and quantity.kind != COUNT and len(name.text) <= 8
        if quantity.kind == COUNT:
            return (opens or name.verb in listed("having")) and not run_on and 2 <= len(rest.strip()) <= LONG_NAME
        if opens and after_colon and not run_on:
            return len(rest.strip()) <= 8 and not self.heading.text.endswith(("方式", "类型", "功能"))
        return quantity.kind == "长度" and 2 <= len(name.text) <= 6 and self._is_part(name, before)

    def _is_part(self, name: Name, before: str) -> bool:
        """As in 炉面板1.5mm不锈钢板."""
        return not name.verb and name.text == before.strip() and not pattern("making", "having").search(name.text)

    def _read_value(self, start: int, quantity: Quantity, following: Quantity | None, end: int, opens: bool) -> int:
        """File one value, and return where the next name begins."""
        value_start, value_end = quantity.start, min(self._after_notes(quantity, end), max(end, quantity.end))
        before = self.text[start:value_start]
        material = re.compile(r"(?:采用|选用|为|用)(?=[A-Za-z ]{0,4}[0-9]{3} ?#? ?$)").search(
            self.folded, start, value_start
        )
        if material:  # 台面采用304#1.5mm…
            before, value_start = self.text[start : material.end()], material.end()
        name = read_name(before)
        if quantity.shape == "dimensions" and name.text.endswith("长"):  # 长1200*宽600
            name, value_start = name._replace(text=name.text[:-1]), self.text.rfind("长", start, value_start)
        rest_end = end if not following else self._rest_end(value_end, following)
        rest = self.text[value_end:rest_end]
        thing = name_after(rest)
        direct = not name.text and not name.verb and opens
        made_of = name.verb in listed("making") and quantity.kind != COUNT and (name.text or self.heading.text)
        takes_thing = not made_of and (name.verb in listed("having", "making") or not name.text)
        if direct and (is_property(self.heading.text) or not quantity.limit) and quantity.kind != COUNT:
            takes_thing = False
        if takes_thing and len(thing) >= 2:
            title, context = thing, name.text if len(name.text) > 1 else ""
            value_end = value_end if thing == rest.strip(PUNCTUATION + "的") else rest_end
        else:
            title, context = self._title(name, quantity, opens), name.context
            if plain(rest).lstrip().startswith("厚") and not is_property(title):
                title += "厚度"
            value_end = rest_end
        inherited = self.heading if not name.text or not self.heading_used else Name()
        parameter = self._parameter(title, quantity, name.unit or inherited.unit, name.tolerance or inherited.tolerance)
        parameter.value = self.text[slice(*trimmed(self.folded, value_start, value_end))]
        note = _CONDITION_NOTE.match(self.folded, quantity.end, max(quantity.end, value_end))
        noted = self.text[slice(*note.span(note.lastindex or 0))] if note else ""
        parameter.condition = "，".join(filter(None, [self.condition, context, noted]))
        self.heading_used = self.heading_used or (direct and not self.condition and title == self.heading.text)
        self._add(parameter)
        self.value_start = value_start if value_end == end else None
        return rest_end

    def _rest_end(self, start: int, following: Quantity) -> int:
        """Where the words that belong to one value give way to the next one's name."""
        between = self.outline[start : following.start]
        parted = re.search(r"[、+]|和|以?及|且", between[1:])
        if parted and not between.startswith(("、", " ", "/")):
            return start + 1 + parted.start()
        return start

    def _title(self, name: Name, quantity: Quantity, opens: bool) -> str:
        heading = self.heading.text
        if name.text and "/" not in name.text:
            return qualified(name.text, "" if self.heading_used else heading)
        implied = "尺寸" if quantity.shape == "dimensions" and quantity.kind in ("长度", "") else quantity.kind
        parts = (name.text or heading).split("/")
        if len(parts) > 1 and (fitting := [part for part in parts if implied and implied in part]):  # 电压/功率
            return fitting[0]
        if name.text:
            return name.text
        if heading and (opens or not self.heading_used):
            return heading
        previous = self.parameters[-1] if self.parameters and self.value_start is not None else None
        if previous and (spelling := spelling_of(previous.unit)) and spelling.kind == quantity.kind:
            return previous.name
        if implied == COUNT and quantity.unit:
            implied = self.text[slice(*quantity.unit)] + "数" if quantity.unit[1] - quantity.unit[0] > 1 else COUNT
        return qualified(implied, "" if is_property(heading) else heading) or heading or "规格"

    def _parameter(self, title: str, quantity: Quantity, named_unit: str, named_tolerance: str) -> Parameter:
        unit = self.text[slice(*quantity.unit)] if quantity.unit else ""
        parameter = Parameter(title, unit=unit or named_unit, numbers=quantity.numbers)
        parameter.tolerance = self.text[slice(*quantity.tolerance)] if quantity.tolerance else named_tolerance
        limit = quantity.limit
        if limit == "better":
            limit = "<=" if quantity.plus_minus or pattern("lower_is_better").search(title) else ">="
        if quantity.shape == "range":
            limit = "range"
        elif quantity.plus_minus and not limit:
            limit = "<="
            if title.endswith(("范围", "量程")) and not pattern("lower_is_better").search(title):
                limit, parameter.numbers = "range", [-quantity.numbers[0], quantity.numbers[0]]
        if (quantity.shape in ("choices", "code") and not limit) or not (parameter.numbers or quantity.shape == "code"):
            return Parameter(title)
        parameter.op = cast(Op, limit or "=")
        if quantity.shape == "code":
            parameter.unit = ""
        elif unit and not quantity.spelling:
            parameter.warning = f"无法识别单位“{unit}”"
        elif (named := spelling_of(named_unit)) and quantity.spelling and not _same_unit(named_unit, unit):
            parameter.warning = f"名称中的单位是 {named_unit}，数值的单位是 {unit}" if named.kind != COUNT else ""
        return parameter

    def _read_brackets(self, start: int, end: int, values: list[Quantity]) -> bool:
        """Read the values that stand in brackets, as in 主洗模块（50-60℃）; whether they leave no prose."""
        if self.nested or "(" not in self.outline[start:end]:
            return False
        consumed = False
        for opening, closing in self.brackets[
            bisect_left(self.brackets, (start, 0)) : bisect_left(self.brackets, (end, 0))
        ]:
            inside = self.folded[opening + 1 : closing - 1]
            if self.folded[opening] != "(" or not re.search("[0-9]", inside) or inside.lstrip().startswith("±"):
                continue
            stated = re.search("[≥≤<>:]|不[小大低高少]于", inside) and not _CONDITION.search(inside[-4:])
            whole = not values and closing == end and opening - start <= LONG_NAME
            if not (stated or whole) or (values and opening < values[-1].start and not whole):
                continue
            owner = (
                Name(self.parameters[-1].name) if values else read_name(self.text[max(start, opening - 30) : opening])
            )
            if not values and 0 < end - closing <= _LONGEST_REMARK:  # 支持多点（不少于10点）触控
                owner = owner._replace(text=owner.text + self.text[closing:end])
            found = _Reader(self.text[opening + 1 : closing - 1], owner).read()
            measured = [parameter for parameter in found if parameter.numbers]
            for parameter in measured:
                self._add(parameter)
            consumed = consumed or bool(measured and len(measured) == len(found) and end - closing <= _LONGEST_REMARK)
        return consumed

    def _add(self, parameter: Parameter) -> None:
        self._close_words()
        self.parameters.append(parameter)
        self.heading_start, self.condition = None, ""

    def _add_words(self, start: int, end: int) -> None:
        remark = end - start <= _LONGEST_REMARK or opening_word(self.text[start : start + 8], "purposes")
        if self.value_start is not None and remark and end - self.value_start < 120:
            self.parameters[-1].value = self.text[self.value_start : end]
        else:
            self.words, self.value_start = (self.words[0] if self.words else start, end), None

    def _close_words(self) -> None:
        if not self.words:
            return
        words = self.text[slice(*trimmed(self.folded, *self.words))]
        named = self.heading_start is not None
        self.parameters.append(Parameter(self.heading.text, words) if named else Parameter(words))
        self.words = self.heading_start = None


def _same_unit(first: str, second: str) -> bool:
    one, other = spelling_of(first), spelling_of(second)
    bare = str.maketrans("", "", "() *1")
    return bool(
        one and other and {m.translate(bare) for m in one.meanings} & {m.translate(bare) for m in other.meanings}
    )
