"""A tender's date: its deadline if it states one, or else the best of what it does state."""

import re
import unicodedata
from datetime import date

from engine.extraction.model import DateSource, Fact
from engine.extraction.numbering import count_value
from engine.extraction.vocabulary import squeeze
from engine.reading.document import Document, Paragraph

_PART = r"(\d{1,2}|[一二三四五六七八九十]{1,3})"
_YEAR = r"(?<!\d)((?:19|20)\d\d|二[〇○零OoΟ0][〇○零OoΟ0一二三四五六七八九]{2})"
_DAY = re.compile(rf"{_YEAR}[年\-./]{_PART}[月\-./]{_PART}")
_MONTH = re.compile(rf"(?:\D{{0,12}}[：:])?{_YEAR}[年\-./]{_PART}(?:[月\-./](?:{_PART}?日?)?)?")
_DEADLINE = re.compile(
    r"(?:投标|响应|应答|报价|递交|提交|送达|上传|磋商|谈判)[^，。；：:]{0,10}截止(?:时间|日期|期)?|截标时间|(?:开标|开启|磋商|谈判|询价)(?:时间|日期)"
    r"|^[\d.、（）()]*截止时间"
)
_BEFORE_SUBMISSION = re.compile(rf"并于{_DAY.pattern}[^，。]{{0,32}}前(?:递交|提交|上传|送达)")
_OTHER_DEADLINES = re.compile("保证金|澄清|答疑|质疑|异议|报名|获取|踏勘|下载|修改|提问|疑问|发售|资格预审")
_BETWEEN = re.compile("[。；]|前[^，：:]|之日|后|起")
_NUMBER_YEAR = re.compile(r"(?:^|\D)(20[0-3]\d)")
_COVER_PARAGRAPHS = 30


def find_date(document: Document, project_number: Fact | None) -> tuple[Fact | None, DateSource | None]:
    if fact := _deadline(document.paragraphs):
        return fact, "deadline"
    if fact := _cover_date(document.paragraphs):
        return fact, "cover"
    saved = document.metadata_date
    year = project_number and _NUMBER_YEAR.search(project_number.value)
    if project_number and year and not (saved and saved.year == int(year[1])):  # If they agree, the file knows the day.
        return Fact(f"{year[1]}-01-01", project_number.paragraph, project_number.page), "project_number"
    return (Fact(saved.isoformat()), "metadata") if saved else (None, None)


def is_date_line(text: str) -> bool:
    return _MONTH.fullmatch(squeeze(text[:60])) is not None


def _deadline(paragraphs: list[Paragraph]) -> Fact | None:
    for paragraph in paragraphs:
        text = paragraph.text
        if not ("截" in text or "时间" in text or "日期" in text or "并于" in text):
            continue
        own = squeeze(text)
        nearby = own + "".join(
            squeeze(other.text[:80]) for other in paragraphs[paragraph.index + 1 : paragraph.index + 3]
        )
        if (found := _BEFORE_SUBMISSION.search(nearby)) and (fact := _fact(found, paragraph)):
            return fact
        for cue in _DEADLINE.finditer(own):
            found = _DAY.search(nearby, cue.end(), cue.end() + 50)
            if not found or _BETWEEN.search(nearby, cue.end(), found.start()):
                continue
            is_other = _OTHER_DEADLINES.search(nearby, max(0, cue.start() - 8), found.start())
            if not is_other and (fact := _fact(found, paragraph)):
                return fact
    return None


def _cover_date(paragraphs: list[Paragraph]) -> Fact | None:
    for paragraph in paragraphs[:_COVER_PARAGRAPHS]:
        found = _MONTH.fullmatch(squeeze(paragraph.text[:60]))
        if found and (paragraph.page or 1) <= 2 and (fact := _fact(found, paragraph)):
            return fact
    return None


def _fact(found: re.Match[str], paragraph: Paragraph) -> Fact | None:
    year = int("".join(str(int(unicodedata.numeric(digit, 0))) for digit in found[1]))
    try:
        day = date(year, count_value(found[2]), count_value(found[3] or "1"))
    except ValueError:
        return None
    return Fact(day.isoformat(), paragraph.index, paragraph.page)
