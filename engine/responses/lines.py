"""Paragraphs as lines without their numbers and markers, and which lines are headings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from engine.extraction.lines import line_of
from engine.extraction.parameters.measures import measure_at
from engine.extraction.parameters.phrases import plain
from engine.extraction.tidying import tidy
from engine.extraction.titles import names_goods, read_title
from engine.reading.document import Paragraph

_DOCUMENT_KIND = re.compile(r"(?:技术|产品|投标|规格|参数)*(?:响应表?|偏离表|范本|规格书|说明书|彩页|数据表|参数表)$")
_STATES = re.compile(r"采用|支持|具[有备]|配[有备]|^[配带含有]|[0-9] ?(?:[a-zA-Z℃%]+|[个台套路])\W*$|[0-9]mm")
_TOPIC = re.compile("(?:参数|要求|指标|规格|配置|条件|特点|性能)$")
_PLAIN = re.compile(
    r"(?![第包采合标品一二三四五六七八九十])[\u4e00-\u9fff≥≤][^\s；;。★▲☆△※*#]*"
)  # no number or marker to find
_ASIDE = re.compile(r"[(（][^()（）]*[)）]")
_MODEL_NUMBER = re.compile(r"\s+[A-Z][A-Za-z]*-?[0-9][\w\-]*$|^[A-Z][A-Za-z]*-?[0-9][A-Za-z0-9\-]*\s*型\s*")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    paragraph: int
    page: int | None = None
    marker: str = ""
    style: str = ""  # of its number, if it has one
    opens_list: bool = False  # its number is 1
    stands_out: bool = False


def lines_of(paragraphs: Iterable[Paragraph]) -> list[Line]:
    filled = [paragraph for paragraph in paragraphs if paragraph.text.strip()]
    if len(filled) == 1 and (_is_value(text := filled[0].text.strip()) or _PLAIN.fullmatch(text)):
        return [Line(text, filled[0].index, filled[0].page, stands_out=line_of(filled[0]).stands_out)]
    lines: list[Line] = []
    for line in tidy([line_of(paragraph) for paragraph in filled]):
        paragraph, number = line.spans[0].paragraph, line.number
        style = f"{number.style.name}{len(number.values)}" if number else ""
        first = bool(number and number.values[-1] == 1)
        lines.append(
            Line(line.text.strip(), paragraph.index, paragraph.page, line.marker, style, first, line.stands_out)
        )
    return lines


def is_heading(line: Line, following: Line | None, above_table: bool) -> bool:
    """In doubt it is not, since a requirement taken for a heading would go unchecked."""
    title = read_title(line.text)
    if not title or line.marker:
        return False
    if title.declares or line.text.endswith(("：", ":")) or _DOCUMENT_KIND.search(_ASIDE.sub("", line.text)):
        return True
    if _STATES.search(_ASIDE.sub("", title.text)):
        return False
    if not following:
        return above_table and (not line.style.startswith(("ARABIC", "BRACKETED")) or names_goods(title.name))
    if following.style != line.style and (following.opens_list or line.stands_out):
        return True
    if line.stands_out and not following.stands_out:
        return True
    if line.style.startswith(("CHINESE", "CHAPTER", "LOT")):
        return following.style != line.style or bool(_TOPIC.search(title.text))
    return not line.style and bool(_TOPIC.search(title.text) or names_goods(title.name))


@lru_cache(maxsize=4096)
def subject_of(heading: str) -> str:
    """What a heading is about: 和面机 in 和面机（2台）技术参数表."""
    text = _DOCUMENT_KIND.sub("", _MODEL_NUMBER.sub("", _ASIDE.sub("", heading).strip()))
    title = read_title(text)
    return title.name if title else text


def _is_value(text: str) -> bool:
    """A cell of 2.2, 1.5 N·m or √ holds no list number or bullet."""
    folded = plain(text)
    measure = measure_at(folded, 0, after_limit=False) if folded[0].isdigit() else None
    rest = folded[measure.end :] if measure and (measure.spelling or not measure.unit) else folded
    return not any(map(str.isalpha, rest)) or (rest != folded and rest.lstrip().startswith(tuple("(,;/")))
