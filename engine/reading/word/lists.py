"""Word's automatic numbers, counted as Word prints them."""

import re
from dataclasses import dataclass

from engine.reading.word.markup import Element, W, integer, value_at
from engine.reading.word.symbols import symbol

_LEVELS = 9
_PLACEHOLDER = re.compile(r"%([1-9])")
_ROMAN = [(1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"),
          (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")]  # fmt: skip
_CYCLES = {
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
    "decimalEnclosedFullstop": "⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛",
    "ideographEnclosedCircle": "㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
}
_CYCLES["decimalEnclosedCircleChinese"] = _CYCLES["decimalEnclosedCircle"]


@dataclass(slots=True)
class _Level:
    start: int
    format: str
    text: str
    gap: str
    all_decimal: bool


class Lists:
    """The document's lists and how far each has counted."""

    def __init__(self, root: Element | None) -> None:
        self._levels: dict[str, dict[int, _Level]] = {}
        self._counts: dict[str, list[int | None]] = {}  # lists of one definition count together
        self._restarts: dict[str, dict[int, int]] = {}
        if root is None:
            return
        definitions = {item.get(W + "abstractNumId"): item for item in root.iterchildren(W + "abstractNum")}
        shared: dict[str | None, tuple[dict[int, _Level], list[int | None]]] = {
            key: (_read_levels(item), [None] * _LEVELS) for key, item in definitions.items()
        }
        for item in root.iterchildren(W + "num"):
            if (key := value_at(item, "abstractNumId")) not in shared:
                continue
            list_id = item.get(W + "numId", "")
            self._levels[list_id] = shared[key][0] | _read_levels(item)
            self._counts[list_id] = shared[key][1]
            self._restarts[list_id] = {
                integer(override.get(W + "ilvl"), 0): integer(start, 1)
                for override in item.iterchildren(W + "lvlOverride")
                if (start := value_at(override, "startOverride")) is not None
            }

    def next_label(self, list_id: str, depth: int) -> str:
        levels = self._levels.get(list_id, {})
        if depth not in levels:
            return ""
        level, counts = levels[depth], self._counts[list_id]
        count = counts[depth]
        counts[depth] = self._restarts[list_id].pop(depth, level.start if count is None else count + 1)
        counts[depth + 1 :] = [None] * (_LEVELS - depth - 1)
        for outer in range(depth):
            if counts[outer] is None and outer in levels:
                counts[outer] = levels[outer].start

        def number(placeholder: re.Match[str]) -> str:
            index = int(placeholder[1]) - 1
            if index not in levels:
                return ""
            return format_count(counts[index] or 0, "decimal" if level.all_decimal else levels[index].format)

        label = _PLACEHOLDER.sub(number, level.text)
        return label and label + level.gap


def _read_levels(parent: Element) -> dict[int, _Level]:
    levels = {}
    for element in parent.iter(W + "lvl"):
        text = value_at(element, "lvlText") or ""
        if len(text) == 1 and "\uf000" <= text <= "\uf0ff":
            fonts = element.find(f"{W}rPr/{W}rFonts")
            text = symbol(None if fonts is None else fonts.get(W + "ascii"), ord(text), "•")
        if 0 <= (depth := integer(element.get(W + "ilvl"), 0)) < _LEVELS:
            levels[depth] = _Level(
                start=integer(value_at(element, "start"), 0),
                format=value_at(element, "numFmt") or "decimal",
                text=text,
                gap="" if value_at(element, "suff") == "nothing" else " ",
                all_decimal=element.find(W + "isLgl") is not None,
            )
    return levels


def format_count(count: int, style: str) -> str:
    if style == "none":
        return ""
    if not 0 < count < 1000:
        return str(count)
    if style in _CYCLES and count <= len(_CYCLES[style]):
        return _CYCLES[style][count - 1]
    if "Legal" in style:
        return _chinese(count, "零壹贰叁肆伍陆柒捌玖", "拾", "佰")
    if "Counting" in style or style == "ideographDigital":
        return _chinese(count, "零一二三四五六七八九", "十", "百").replace("一十", "十", count < 20)
    if style.endswith(("Letter", "Roman")):
        text = chr(97 + (count - 1) % 26) * ((count + 25) // 26) if style.endswith("Letter") else _roman(count)
        return text.upper() if style.startswith("upper") else text
    return f"{count:02}" if style == "decimalZero" else str(count)


def _chinese(count: int, digits: str, ten: str, hundred: str) -> str:
    hundreds, tens, ones = count // 100, count // 10 % 10, count % 10
    text = digits[hundreds] + hundred if hundreds else ""
    text += digits[tens] + ten if tens else digits[0] if hundreds and ones else ""
    return text + (digits[ones] if ones else "")


def _roman(count: int) -> str:
    text = ""
    for worth, letters in _ROMAN:
        times, count = divmod(count, worth)
        text += letters * times
    return text
