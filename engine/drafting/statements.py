"""Cutting a clause into statements, each about one thing, which is the size that merging works at."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain

from engine.drafting.model import Form
from engine.drafting.names import name_words, plain, qualified_name
from engine.drafting.topics import (
    TESTS,
    expression,
    is_material,
    is_vague,
    material_of_part,
    section_of,
    tested_topic,
    topic_of,
    topic_of_name,
)
from engine.extraction.model import Clause, Parameter
from engine.extraction.parameters import split_proof
from engine.resources import lexicon
from engine.units import spelling_of

STANDARD = re.compile(
    r"(?<![A-Za-z])(?:GB|ISO|IEC|[A-Z]{2,3}(?=/T| ?[\d.]+ ?[-—] ?(?:19|20)\d\d(?!\w)))"
    r"(?:/[TZ])? ?\d+(?:\.\d+)*(?: ?[-—:] ?\d{4})?",
    re.ASCII,
)
_EVIDENCE = re.compile("检[测验]|试验|测试|认证|证书")
_TESTED = re.compile("检[测验](?:依据|结果)")
_NOTE = re.compile(r"[（(【][^（(【]{0,8}提供.*", re.S)
_FURTHER_TEST = re.compile(r"(?<=[；;，,。])(?=同时(?:提供|具有))|(?<=[；;。：:\s])(?=[①-⑳])")
_ASIDE = r"[（(][^（()）]*[)）]"
_SENTENCE = re.compile(rf"(?:{_ASIDE}|[^；;。\n])+")
_PHRASE = re.compile(rf"(?:{_ASIDE}|(?<=\d),(?=\d)|[^，,])+[，,]*")
_STANDS_ALONE = re.compile(r"\s*(?:[采选使]用|支持|具[有备]|[设拥]有|内置|配|带).")
_NAMES_A_FEATURE = re.compile(r"\s*[\u4e00-\u9fff]{3,12}(?:装置|系统|功能|控制|技术|工艺)[，,]*$")
_ENTRY = re.compile("[^、]+、*")
_HAS = re.compile(r"\s*(?:配|带|[设具拥]有|具备|内置|全)")
_ALL_ASIDE = re.compile(r"^[（(]([^（()）]*)[)）]$")
_PROOF_ONLY = re.compile("扫描件|查询.{0,4}截图|原件备查|复印件$")
_THICKNESS = re.compile(r"[实板壁]?厚度?[\d.≥]*(?:mm)?")
_LINK = re.compile("^(?:同时|并且?|且|[①-⑳])+")
_UNIT_NAMES = ("数量", "长度", "时间", "比例", "角度")  # as the parser calls a bare number; they name no parameter
_PAUSE = re.compile("[，,；;。]")
ELECTRICAL = {"电压", "电流", "功率", "频率"}
_EDGES = " \t\n\u3000，,；;。.、：:"
_LONGEST_NAME = 20


@dataclass(frozen=True, slots=True)
class Statement:
    form: Form
    parameter: Parameter
    text: str  # what a template would print
    topic: str


def statements_of(clause: Clause) -> tuple[list[Statement], str]:
    """The statements, and the proof that the clause demands."""
    requirement, proof = split_proof(clause.text)
    opening = "".join(_SENTENCE.findall(requirement)[:1])
    if _TESTED.search(clause.text) or (STANDARD.search(opening) and _EVIDENCE.search(clause.text)):
        return _tests(clause.text), proof
    found: list[Statement] = []
    for parameter in clause.parameters:
        for statement in _statements(parameter, requirement):
            if found and is_material(found[-1].topic) and _THICKNESS.fullmatch(parameter.name):
                text = _span(requirement, parameter.name, parameter.value)
                statement = Statement("prose", Parameter(text), text, found[-1].topic)
            found.append(statement)
    distinct = {(statement.parameter.name, statement.text): statement for statement in found}.values()
    lists = [statement.text for statement in distinct if statement.form == "prose" and statement.text.count("、") > 2]
    asked = [s for s in distinct if not _is_aside(s, _PROOF_ONLY.search) and not _is_entry(s, lists)]
    return [statement for statement in asked if not _is_aside(statement, _benefit().match)] or asked, proof


def _is_entry(statement: Statement, lists: list[str]) -> bool:
    """One of a list of accessories that is also kept whole."""
    entry = statement.parameter
    return entry.op == "=" and any(entry.name in listed and entry.value in listed for listed in lists)


def _is_aside(statement: Statement, finds: Callable[[str], object]) -> bool:
    """A demand for papers, a purpose or a benefit that was cut off from its requirement."""
    return statement.form == "prose" and not statement.topic and bool(finds(statement.text))


def without_benefits(text: str) -> str:
    """A requirement without its sales talk: 带防护罩，避免误伤可放心使用 asks for a guard."""
    first, *rest = _PHRASE.findall(_LINK.sub("", text)) or [text]
    return "".join([first, *(phrase for phrase in rest if not _benefit().match(phrase))]).strip(_EDGES)


@cache
def _benefit() -> re.Pattern[str]:
    return re.compile(rf"(?!.*\d)\s*(?:{expression(lexicon('topics')['benefits']).pattern})")


def _tests(text: str) -> list[Statement]:
    """A test's standards, conditions and limits mean nothing apart from it, so it stays whole."""
    note = _NOTE.search(text)
    if note and STANDARD.search(text, 0, note.start()) and not _TESTED.search(note[0]):
        text = text[: note.start()]
    tests: list[tuple[str, str]] = []
    for part in _FURTHER_TEST.split(text):
        topic = tested_topic(plain(part))
        if tests and (topic == tests[-1][1] or not (STANDARD.search(part) or (topic and part.startswith("同时")))):
            tests[-1] = (tests[-1][0] + part, tests[-1][1])
        else:
            tests.append((part, topic))
    if len(tests) > 1 and not STANDARD.search(tests[0][0]) and not tests[0][1]:  # 须同时满足：
        del tests[0]
    return [Statement("test", Parameter(test.strip(_EDGES)), test.strip(_EDGES), topic) for test, topic in tests]


def _statements(parameter: Parameter, requirement: str) -> list[Statement]:
    if parameter.value and parameter.name.endswith("）"):
        parameter = replace(parameter, name=qualified_name(parameter.name))
    name, value = parameter.name, parameter.value
    if not value:
        return _prose(name)
    topic, core = topic_of_name(name), "".join(name_words(name))
    if parameter.numbers or re.match(r"[≥≤<>＜＞φΦ]?\s*\d[\d.]*\s*[a-zA-Z]*[*×xX/(（]", value):
        whole = _span(requirement, name, value)
        thin = parameter.unit.lower() == "mm" and max(parameter.numbers, default=0) < 100
        if thin and (is_material(material := topic_of(plain(whole))) or is_material(material := topic)):
            return [Statement("prose", Parameter(whole), whole, material)]
        if len(core) < 2 or len(name) > _LONGEST_NAME or (name in _UNIT_NAMES and name not in requirement):
            return _prose(whole)
        parameter = _checked_against_unit(parameter, core, requirement)
        return [Statement("quantity", parameter, _with_unit(parameter), "" if is_material(topic) else topic)]
    if is_vague(core) or len(name) > _LONGEST_NAME:
        found = _prose(value if len(name) < 8 else f"{name}：{value}")
        if found and len(name) < 8:
            found[0] = replace(found[0], parameter=Parameter(name, found[0].text))
        return found
    pieces = _cut(value)
    # 控制系统：触摸屏操作；配变频调速 goes on to another matter, which other tenders list by itself.
    others = [(text, other) for text, other in pieces[1:] if other and other not in (topic, pieces[0][1])]
    kept = "，".join(piece[0] for piece in pieces if piece not in others) if others else value.strip(_EDGES)
    topic = topic or (pieces[0][1] if pieces and len(name) > 3 else "")
    named = Statement("named", replace(parameter, value=kept), kept, topic)
    return [named, *(Statement("prose", Parameter(text), text, other) for text, other in others)]


def _checked_against_unit(parameter: Parameter, core: str, requirement: str) -> Parameter:
    """In 功率/电压：220V/3kW the names are in the other order. 额定频率：5kW is a mistake."""
    spelling = spelling_of(parameter.unit)
    if not spelling or core == spelling.kind or not {core, spelling.kind} <= ELECTRICAL:
        return parameter
    if spelling.kind in requirement or "/" in requirement:
        return replace(parameter, name=spelling.kind)
    return replace(parameter, warning=f"“{parameter.unit}”是{spelling.kind}的单位")


def _prose(prose: str) -> list[Statement]:
    return [
        Statement("test" if section_of(topic) == TESTS and "证" in text else "prose", Parameter(text), text, topic)
        for text, topic in _cut(prose)
    ]


@lru_cache(maxsize=65536)
def _cut(prose: str) -> tuple[tuple[str, str], ...]:
    """(text, topic) for each sentence, cut again at a comma where the topic changes."""
    pieces: list[tuple[str, str]] = []
    for sentence in _SENTENCE.findall(prose):
        text = current = ""
        for phrase in chain(*map(_entries, _PHRASE.findall(sentence))):
            topic = "" if text and _benefit().match(phrase) else topic_of(plain(phrase))
            if is_material(topic) and _STANDS_ALONE.match(phrase):  # Its subject was named before.
                topic = material_of_part(phrase) or material_of_part(sentence.partition(phrase)[0]) or topic
            own_matter = current and (_STANDS_ALONE.match(phrase) or _NAMES_A_FEATURE.match(phrase))
            changes = topic != current and ((topic and len(text) > 4) or own_matter)
            if changes:
                pieces.append((text, current))
                text = current = ""
            text, current = text + phrase, topic or current
        pieces.append((text, current))
    return tuple((_ALL_ASIDE.sub(r"\1", text.strip(_EDGES)), topic) for text, topic in pieces if name_words(text))


def _entries(phrase: str) -> list[str]:
    """配水龙头、电子打火、熄火保护装置 lists three matters, and the row of one would hide the others."""
    entries = _ENTRY.findall(phrase) if "、" in phrase and not {*"（("} & {*phrase} else []
    topics = {topic_of(plain(entry)) for entry in entries} - {""}
    is_specification = len(topics) > 2 and phrase.lstrip("不低于少≥ ")[:1].isdigit()  # 4核CPU、16G内存、1TB硬盘
    return entries if is_specification or (len(topics) > 1 and _HAS.match(phrase)) else [phrase]


def _span(text: str, name: str, value: str) -> str:
    """The phrases of the text that hold a parameter's name and value."""
    at = text.find(value, max(0, text.find(name)))
    if at < 0:
        return f"{name}{value}"
    start = text.rfind(name, max(0, at - len(name) - 12), at)
    before = _PAUSE.split(text[: at if start < 0 else start])[-1] + (text[start:at] if start >= 0 else "")
    return (before + value + _PAUSE.split(text[at + len(value) :], 1)[0]).strip(_EDGES)


def _with_unit(parameter: Parameter) -> str:
    """The value, with whatever the clause put beside the name instead."""
    value = parameter.value.strip(_EDGES)
    unit = "" if plain(parameter.unit) in plain(value) else parameter.unit
    asides = [aside for aside in (parameter.tolerance, parameter.condition) if aside not in value]
    head, bracket, tail = value.partition("（" if "（" in value else "(")
    return f"{head}{unit}{bracket}{tail}" + (f"（{'，'.join(asides)}）" if asides else "")
