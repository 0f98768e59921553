"""What a document says of its project: name, number, buyer, budget, and whether it is a supplier's offer."""

import re
from collections.abc import Iterator
from itertools import chain

from engine.extraction.model import Fact
from engine.extraction.titles import bare, closed_up
from engine.extraction.vocabulary import mentions, pattern, squeeze
from engine.reading.document import Document, Paragraph, Table, walk_paragraphs

_LEAD = r"[\d.、（）()一二三四五六七八九十 ]{0,8}"
_NAME = re.compile(_LEAD + r"(?:采购|招标)?(?:项目|工程)名称(?:[：:]|$)")
_NUMBER = re.compile(_LEAD + r"[（(]?(?:采购|招标|磋商|谈判|询价)?(?:项目|招标|采购|文件|磋商|谈判)编号(?:[：:]|$)")
_BUYER = re.compile(
    _LEAD
    + r"(?:采购人|招标人|采购单位|招标单位|建设单位|编制单位|需方|买方)(?:名称|信息)?(?:[（(].{1,4}[)）])?(?:[：:]|$)"
)
_BUDGET = re.compile(
    _LEAD + r"(?:本?项目|采购|财政)?(?:总?预算(?:总?金额|限额)?|最高(?:投标)?限价|招标控制价)"
    r"(?:[（(](?:人民币|单位[：:])?(万?元)[)）])?(?:[：:为]|$)"
)
_SIGNED = re.compile(r"(?:投标人|投标单位|供应商|报价单位|响应人)(?:名称)?[：:]\w{2,30}(?:公司|厂)")
_CODE = re.compile(r"[\w\-—－/.〔〕\[\]【】（）()#]*\d[\w\-—－/.〔〕\[\]【】#]*")
_ORGANISATION = re.compile(
    r"[\w（）()]{2,40}(?:局|院|校|学|司|心|厅|委|处|所|站|馆|队|厂|团|会|府|室|园|部|行|矿)[)）]?"
)
_MONEY = re.compile(r"(\d[\d,，]*(?:\.\d+)?)\s?(万?元|万)?")
_FRONT = 900  # paragraphs; later mentions are in blank forms
_COVER = 15


def project_name(document: Document) -> Fact | None:
    for value, paragraph, _ in _values(document, _NAME):
        if 4 <= len(value) <= 90 and not re.search("[：:_]|^详?见|编号|^[（(]|金额|预算", value):
            return _fact(value.rstrip("。；;"), paragraph)
    cover = [paragraph for paragraph in document.paragraphs[:_COVER] if 6 <= len(paragraph.text) <= 70]
    title = next((one for one in cover if bare(one.text).endswith(("项目", "工程", "采购"))), None)
    return _fact(closed_up(title.text), title) if title else None


def project_number(document: Document) -> Fact | None:
    for value, paragraph, _ in _values(document, _NUMBER):
        if (code := _CODE.match(value)) and len(code[0]) >= 5:
            return _fact(code[0], paragraph)
    return None


def buyer(document: Document) -> Fact | None:
    for value, paragraph, _ in _values(document, _BUYER):
        name = _ORGANISATION.match(re.sub(r"^名称[：:]", "", value).split("地址")[0])
        if name and not re.search("见|指|应|本项目|代理", name[0]):
            return _fact(name[0], paragraph)
    return None


def budget(document: Document) -> Fact | None:
    for value, paragraph, label in chain(_values(document, _BUDGET), _values_below(document, _BUDGET)):
        if not (money := _MONEY.search(value[:50])):
            continue
        unit = money[2].removesuffix("元") + "元" if money[2] else ("元" if re.search("[¥￥]", value) else label[1])
        if unit and (money[2] or len(money[1]) > 3):  # A bare 1 after a header is the next row's number.
            return _fact(money[1] + unit, paragraph)
    return None


def is_offer(document: Document) -> bool:
    """Its cover calls it a bid, before anything calls it a tender."""
    for paragraph in document.paragraphs[:_COVER]:
        title = bare(paragraph.text[:80])
        if mentions("offers.tender_titles", title) and not re.search("[：:]", title):
            return False
        if len(title) < 50 and pattern("offers.titles", "{}(?:[正副]本|.{2}部分|书|表)?$").search(title):
            return True
        if _SIGNED.match(title):
            return True
    return False


def _values(document: Document, label: re.Pattern[str]) -> Iterator[tuple[str, Paragraph, re.Match[str]]]:
    """What follows the label, on its own line or in the next paragraph or cell."""
    paragraphs = document.paragraphs[: _FRONT + 1]
    for paragraph, following in zip(paragraphs, paragraphs[1:] + paragraphs[-1:], strict=True):
        if found := label.match(text := squeeze(paragraph.text[:160])):
            value = text[found.end() :]
            yield (value, paragraph, found) if value else (squeeze(following.text[:160]), following, found)


def _values_below(document: Document, label: re.Pattern[str]) -> Iterator[tuple[str, Paragraph, re.Match[str]]]:
    """What stands under the label in a table of one row, such as a project's basic facts."""
    for table in document.blocks:
        if isinstance(table, Table) and len(table.rows) == 2:
            for header, cell in zip(*table.rows, strict=False):
                if (found := label.match(squeeze(header.text[:40]))) and (
                    first := next(walk_paragraphs(cell.blocks), None)
                ):
                    yield squeeze(cell.text[:160]), first, found


def _fact(value: str, paragraph: Paragraph) -> Fact:
    return Fact(value, paragraph.index, paragraph.page)
