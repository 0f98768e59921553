"""Reading a clause phrase by phrase into parameters."""

import re
from itertools import pairwise

from engine.extraction.model import Parameter
from engine.extraction.parameters.layout import Layout
from engine.extraction.parameters.measures import Quantity
from engine.extraction.parameters.names import LONG_NAME, Name, is_case, is_property, name_after, qualified, read_name
from engine.extraction.parameters.phrases import PUNCTUATION, Phrase, Span, phrases, plain, trimmed
from engine.extraction.parameters.proof import split_proof
from engine.extraction.parameters.values import implied_name, parameter_of, told_apart
from engine.extraction.parameters.vocabulary import listed, opening_word
from engine.units import COUNT, spelling_of

_CONDITION_NOTE = re.compile(r" ?(?:\(([^()]*(?:(?<![以小])[时下处]|工况|条件|环境|@)[^()]{0,2}|@[^()]+)\)|@ ?([^ ]+))")
_STATED = re.compile("[≥≤<>:]|不[小大低高少]于")
_BETWEEN = re.compile(r"([0-9]{1,6}(?:\.[0-9]+)?) ?[≤<]([^≤<≥>,;]{1,20})[≤<] ?([0-9]{1,6}(?:\.[0-9]+)?)")
_AND = re.compile(r"[、+]|和(?!面)|以?及|且")
_MAY_STATE = re.compile("[0-9０-９:：∶︰一二两三四五六七八九十级]")
_CHINESE = re.compile("[\u4e00-\u9fff]")
_LONGEST_HEADING = 30
_LONGEST_REMARK = 4
_MOST_PASSING = 16
_LONGEST_VALUE = 120


def parse_parameters(text: str) -> list[Parameter]:
    """The parameters of one clause, in order. Prose that names no property is one whose name is the sentence."""
    requirement = split_proof(text)[0]
    if _MAY_STATE.search(requirement):
        return _Reader(requirement).read()
    sentence = requirement[slice(*trimmed(plain(requirement), 0, len(requirement)))]
    return [Parameter(sentence)] if sentence else []


def passing_values(text: str) -> list[Parameter]:
    """The quantities that a sentence mentions in passing (配备10英寸触摸屏), each read as if it were a value."""
    reader = _Reader(text)
    reader.read()
    found = []
    for quantity in reader.clause.quantities(0, len(text))[:_MOST_PASSING]:
        before, after = text[: quantity.start].rstrip()[-1:], text[quantity.end : quantity.end + 1]
        counted = (_CHINESE.match(before) or before in tuple(")）")) and after in "，,；;。"
        if (quantity.spelling or counted) and not quantity.limit and quantity.start not in reader.filed:
            forced = _Reader(text, stated_at=quantity.start)
            forced.read()
            found += [forced.filed[quantity.start]] if quantity.start in forced.filed else []
    return found


class _Reader:
    def __init__(self, text: str, owner: Name | None = None, stated_at: int | None = None) -> None:
        self.clause = Layout(text, stated_at)
        self.filed: dict[int, Parameter] = {}  # by where the quantity begins
        self.in_brackets = owner is not None
        self.parameters: list[Parameter] = []
        self.heading = owner or Name()  # the name before the last colon
        self.heading_used = False  # a value stood right after it, so it heads no other names
        self.heading_empty = False  # nothing has been filed under it yet
        self.condition = ""  # waits for the next value
        self.words: Span | None = None  # prose, or a value in words, that the next phrase may continue
        self.value_start: int | None = None  # of the last value, while a remark may still extend it

    def read(self) -> list[Parameter]:
        for phrase in phrases(self.clause.outline):
            self._read_phrase(phrase)
        self._close_words()
        self._close_heading()
        return told_apart(self.parameters)

    def _read_phrase(self, phrase: Phrase) -> None:
        start, end = trimmed(self.clause.outline, phrase.start, phrase.end)
        colons = self.clause.colons(start, phrase.end)
        if not colons and self._names_next_value(start, end, phrase.end):
            self._open_heading(start, end, under_heading=False)
            return
        # Each colon opens a stretch of its own: 传送速度：≤15m/min 电源：220V.
        for colon, next_colon in pairwise([None, *colons, None]):
            first = start if colon is None else colon + 1
            last = end if next_colon is None else self._name_start(first, next_colon, colon is not None)
            self._read_stretch(first, last, after_colon=colon is not None)
            if next_colon is not None:
                self._open_heading(last, next_colon, under_heading=last == first and colon is not None)
        if phrase.closes:
            self.value_start = None
            self.heading_used = self.heading_used or bool(self.words)

    def _names_next_value(self, start: int, end: int, mark: int) -> bool:
        """As in CPU，不低于4核."""
        if end - start > 8 or (self.words and self.heading_empty) or self.clause.quantities(start, end):
            return False
        text = self.clause.text[start:end]
        return bool(self.clause.bare_value(*self.clause.next_phrase(mark))) and read_name(text).text == text

    def _name_start(self, start: int, end: int, after_colon: bool) -> int:
        """Where the name before a colon begins, in a stretch that may begin with the previous value."""
        outline = self.clause.outline
        for quantity in reversed(self.clause.quantities(start, end)):
            before = self.clause.text[max(start, quantity.start - 20) : quantity.start]
            ends = self.clause.after_notes(quantity, end)
            if ends < end and not outline.startswith(("后", "时", "的"), ends):
                listed_on = after_colon and not _CHINESE.search(before) and outline[ends] in " /、"
                if quantity.limit or listed_on or (is_property(before) and not quantity.plus_minus):
                    gap = outline.rfind(" ", *trimmed(outline, ends, end))
                    return gap if gap > 0 and _CHINESE.match(outline, gap + 1) else ends
        gap = outline.rfind(" ", *trimmed(outline, start, end)) if after_colon else -1
        return gap if gap > start + 1 and _CHINESE.match(outline, gap + 1) and end - gap > 2 else start

    def _open_heading(self, start: int, end: int, under_heading: bool) -> None:
        written = self.clause.written(start, end)
        name = read_name(written)
        if re.search("(?<![以如小])[下时]$|后(?:测试|检测)?$", written) and self.clause.quantities(start, end):
            self._add_condition(start, end)
            return
        heads_nothing = not name.text or not self.clause.outline[end:].strip(PUNCTUATION)
        too_long = len(name.text + name.context) > _LONGEST_HEADING
        if (too_long and not self.clause.bare_value(*self.clause.next_phrase(end))) or (heads_nothing and self.words):
            self._add_words(start, end)
            return
        if name.verb and name.verb not in listed("linking"):  # 硬盘配置：
            name = name._replace(text=name.text + name.verb, verb="")
        self._close_words()
        if under_heading or (is_case(name.text) and self.heading.text.endswith("模式）")):
            name = name._replace(text=qualified(name.text, self.heading.text), unit=name.unit or self.heading.unit)
        else:
            self._close_heading()
        gives_result = name.text.endswith("结果") and self.clause.bare_value(*self.clause.next_phrase(end))
        self.heading = Name() if name.text in listed("empty_headings") and not gives_result else name
        self.heading_used, self.heading_empty, self.value_start = False, bool(self.heading.text), None

    def _close_heading(self) -> None:
        """A heading with nothing under it is kept as it stands."""
        if self.heading_empty:
            self.parameters.append(Parameter(self.heading.text))
            self.heading_empty = False

    def _add_condition(self, start: int, end: int) -> None:
        self.condition = f"{self.condition[-_LONGEST_VALUE:]}，{self.clause.written(start, end)}".lstrip("，")

    def _read_stretch(self, start: int, end: int, after_colon: bool) -> None:
        start, end = trimmed(self.clause.outline, start, end)
        if start >= end:
            return
        if between := _BETWEEN.fullmatch(self.clause.outline, start, end):
            name, ends = read_name(self.clause.text[slice(*between.span(2))]), [float(between[1]), float(between[3])]
            self._add(Parameter(name.text or "范围", self.clause.text[start:end], "range", ends))
            return
        if self.clause.is_condition(start, end, "" if self.heading_used else self.heading.text):
            self._add_condition(start, end)
            return
        values = self.clause.values(start, end, self.heading, after_colon)
        position = start
        for quantity, following in pairwise([*values, None]):
            if quantity:
                position = self._read_value(position, quantity, following, end, after_colon and position == start)
        all_in_brackets = self._read_brackets(start, end, values)
        if not values and not all_in_brackets:
            self._add_words(start, end)

    def _read_value(self, start: int, quantity: Quantity, following: Quantity | None, end: int, opens: bool) -> int:
        """File one value, and return where the next name begins."""
        clause = self.clause
        name, value_start = clause.name_before(start, quantity)
        value_end = clause.after_notes(quantity, end)
        rest_end = self._rest_end(value_end, following) if following else max(end, value_end)
        rest = clause.text[value_end:rest_end]
        headed = opens and not name.text and not name.verb
        title, context = self._thing_after(name, quantity, rest, headed), name.context
        if title:
            context = name.text if len(name.text) > 1 else ""
        else:
            title = self._title(name, quantity, opens)
            title += "厚度" if rest.lstrip().startswith("厚") and not is_property(title) else ""
        if title != rest.strip(PUNCTUATION + "的"):
            value_end = rest_end
        inherited = self.heading if headed or not (self.heading_used or quantity.unit) else Name()
        tolerance = name.tolerance or ("" if self.heading_used and not headed else self.heading.tolerance)
        parameter = parameter_of(clause.text, quantity, Name(title, name.unit or inherited.unit, tolerance))
        parameter.value = clause.written(value_start, value_end)
        note = _CONDITION_NOTE.match(clause.folded, quantity.end, value_end)
        noted = clause.written(*note.span(note.lastindex or 0)) if note else ""
        context = context or (self.heading.context if title == self.heading.text else "")
        parameter.condition = "，".join(filter(None, [self.condition, context, noted]))
        self.heading_used = self.heading_used or (headed and not self.condition and title == self.heading.text)
        self._add(parameter)
        self.filed[quantity.start] = parameter
        self.value_start = value_start if value_end == end else None
        return rest_end

    def _rest_end(self, start: int, following: Quantity) -> int:
        """Where the words that belong to one value give way to the next one's name."""
        parted = _AND.search(self.clause.outline, start + 1, following.start)
        return parted.start() if parted and not self.clause.outline.startswith(("、", "/"), start) else start

    def _thing_after(self, name: Name, quantity: Quantity, rest: str, headed: bool) -> str:
        """The name that follows its value, as in 内置≥2个扬声器."""
        counted = quantity.kind == COUNT
        has = name.verb in listed("having") or (counted and name.text.endswith("等"))
        if name.text and not (has or (counted and name.verb in listed("making"))):
            return ""
        if name.verb in listed("making") and not counted and self.heading.text and not self.heading_used:
            return ""
        after_slash = self.clause.outline.endswith("/", 0, quantity.start)  # 1.1kW/220V 电机
        thing = "" if rest.startswith("/") or after_slash else name_after(rest)
        if (
            headed
            and self.heading.text
            and not (counted and _CHINESE.search(thing) and not is_property(self.heading.text))
        ):
            return ""
        within = quantity.kind == "时间" and thing.startswith("内")  # 3秒内稳定
        return thing if len(thing) >= 2 and not within else ""

    def _title(self, name: Name, quantity: Quantity, opens: bool) -> str:
        heading = self.heading.text
        implied = implied_name(self.clause.text, quantity)
        parts = (name.text or heading).split("/")
        fitting = [part for part in parts if implied and implied in part]
        if len(parts) > 1 and fitting and (len(parts[-1]) < 3 or not parts[-1].startswith(("入", "出"))):
            return fitting[0]  # 电压/功率, but not 输出/入电压
        if heading and re.fullmatch("[每单].", name.text):  # 处理器：≥2颗，每颗≥24核
            return f"{heading}（{name.text}）"
        if name.text:
            return qualified(name.text, "" if self.heading_used and not is_case(name.text) else heading)
        slashed = implied and not self.heading_empty and self.clause.outline.endswith("/", 0, quantity.start)
        if heading and (opens or not (self.heading_used or slashed)) and not (implied and heading.endswith("参数")):
            return heading
        previous = self.parameters[-1] if self.parameters and not self.words else None
        if previous and implied == "时间" and previous.name.endswith(("电流", "电压")):  # 25kA/4s
            return f"{previous.name}持续时间"
        if previous and not previous.unit and not quantity.unit:  # ≥11≤18
            return previous.name
        if previous and (spelling := spelling_of(previous.unit)) and spelling.kind == quantity.kind != COUNT:
            return previous.name
        return qualified(implied, "" if is_property(heading) else heading) or heading or "规格"

    def _read_brackets(self, start: int, end: int, values: list[Quantity]) -> bool:
        """Read the values that stand in brackets, as in 主洗模块（50-60℃）; whether that leaves no prose."""
        clause, consumed = self.clause, False
        for opening, closing in [] if self.in_brackets else clause.brackets_within(start, end):
            inside = clause.folded[opening + 1 : closing - 1]
            if clause.folded[opening] != "(" or "±" in inside[:6] or (values and opening < values[-1].start):
                continue
            stated = _STATED.search(inside) and not _CONDITION_NOTE.fullmatch(clause.folded, opening, closing)
            whole = not values and closing == end and opening - start <= LONG_NAME and inside[:1].isdigit()
            if not (stated or whole):
                continue
            short_rest = end - closing <= _LONGEST_REMARK  # 支持多点（不少于10点）触控
            around = clause.text[max(start, opening - 30) : opening] + (clause.text[closing:end] if short_rest else "")
            owner = Name(self.parameters[-1].name) if values else read_name(around)
            found = _Reader(clause.text[opening + 1 : closing - 1], owner).read()
            measured = [parameter for parameter in found if parameter.numbers]
            is_all = short_rest and bool(measured) and (len(measured) == len(found) or (stated and not values))
            is_all = is_all and (opening - start <= LONG_NAME or len(measured) == len(found))
            for parameter in found if is_all else measured if stated or len(measured) == len(found) else []:
                self._add(parameter)
                self.value_start = None
            consumed = consumed or bool(is_all)
        return consumed

    def _add(self, parameter: Parameter) -> None:
        self._close_words()
        self.parameters.append(parameter)
        self.heading_empty, self.condition = False, ""

    def _add_words(self, start: int, end: int) -> None:
        opening = self.clause.text[start : min(end, start + 8)]
        remark = opening in listed("remarks") or opening_word(opening, "purposes")
        if self.value_start is not None and remark and end - self.value_start < _LONGEST_VALUE:
            self.parameters[-1].value = self.clause.text[self.value_start : end]
        else:
            self.words, self.value_start = (self.words[0] if self.words else start, end), None

    def _close_words(self) -> None:
        if self.words:
            words = self.clause.written(*self.words)
            self.parameters.append(Parameter(self.heading.text, words) if self.heading_empty else Parameter(words))
            self.words, self.heading_empty = None, False
