"""Cutting a clause into statements, each about one thing, which is the size that merging works at."""

import re
from dataclasses import dataclass
from functools import lru_cache

from engine.drafting.model import Form
from engine.drafting.names import name_words, plain
from engine.drafting.topics import is_material, is_vague, tested_topic, topic_of
from engine.extraction.model import Clause, Parameter
from engine.extraction.parameters import split_proof

_DEMANDS_TEST = re.compile(
    r"检[测验]报告|认证|证书|型式[检试]验|检[测验](?:依据|结果)|(?:依据|符合|通过|满足).{0,80}(?:试验|检测|测试)"
)
_FURTHER_TEST = re.compile(r"(?<=[；;，,。])(?=同时(?:提供|具有))")
_ASIDE = r"[（(][^（()）]*[)）]"
_SENTENCE = re.compile(rf"(?:{_ASIDE}|[^；;。\n])+")
_PHRASE = re.compile(rf"(?:{_ASIDE}|(?<=\d),(?=\d)|[^，,])+[，,]*")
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
    if _DEMANDS_TEST.search(requirement) or _DEMANDS_TEST.match(clause.text) or "检测依据" in proof:
        if tests := _tests(requirement, proof):
            return tests, proof
    found = [statement for parameter in clause.parameters for statement in _statements(parameter, requirement)]
    return found, proof


def _tests(requirement: str, proof: str) -> list[Statement]:
    """A test's conditions and limits mean nothing apart from it, so it stays whole."""
    tests: list[tuple[str, str]] = []
    for part in _FURTHER_TEST.split(requirement):
        topic = tested_topic(plain(part))
        if tests and topic in ("", tests[-1][1]):
            tests[-1] = (tests[-1][0] + part, tests[-1][1])
        else:
            tests.append((part, topic or tested_topic(plain(proof))))
    if not tests[0][1] and not re.search(r"(?:GB|ISO|IEC|[A-Z]{2}/T) ?", requirement + proof):
        return []
    return [Statement("test", Parameter(text.strip(_EDGES)), text.strip(_EDGES), topic) for text, topic in tests]


def _statements(parameter: Parameter, requirement: str) -> list[Statement]:
    name, value = parameter.name, parameter.value
    if not value:
        return [Statement("prose", Parameter(text), text, topic) for text, topic in _cut(name)]
    topic = topic_of(plain(name))
    if parameter.numbers or re.match(r"[≥≤<>＜＞φΦ]?\s*\d[\d.]*\s*[a-zA-Z]*[*×xX/(（]", value):
        whole = _span(requirement, name, value)
        if is_material(material := topic_of(plain(whole))) and (not parameter.numbers or parameter.numbers[0] < 100):
            return [Statement("prose", parameter, whole, material)]
        return [Statement("quantity", parameter, _with_unit(parameter), "" if is_material(topic) else topic)]
    if is_vague("".join(name_words(name))) or len(name) > _LONGEST_NAME:
        return [Statement("prose", Parameter(name, text), text, topic) for text, topic in _cut(value)]
    return [Statement("named", parameter, value.strip(_EDGES), topic)]


@lru_cache(maxsize=65536)
def _cut(prose: str) -> tuple[tuple[str, str], ...]:
    """(text, topic) for each sentence, cut again at a comma where the topic changes."""
    pieces: list[tuple[str, str]] = []
    for sentence in _SENTENCE.findall(prose):
        text = current = ""
        for phrase in _PHRASE.findall(sentence):
            topic = topic_of(plain(phrase))
            if topic and current and topic != current:
                pieces.append((text, current))
                text = ""
            text, current = text + phrase, topic or current
        pieces.append((text, current))
    return tuple((text.strip(_EDGES), topic) for text, topic in pieces if re.search(r"[^\W\d]", text))


def _span(text: str, name: str, value: str) -> str:
    """The phrases of the text that hold a parameter's name and value."""
    found = re.search(rf"[^，,；;。]*{re.escape(name)}[^；;。]{{0,12}}?{re.escape(value)}[^，,；;。]*", text)
    found = found or re.search(rf"[^，,；;。]*{re.escape(value)}[^，,；;。]*", text)
    return found[0].strip(_EDGES) if found else f"{name}{value}"


def _with_unit(parameter: Parameter) -> str:
    """The value, with whatever the clause put beside the name instead."""
    value = parameter.value.strip(_EDGES)
    unit = "" if plain(parameter.unit) in plain(value) else parameter.unit
    asides = [aside for aside in (parameter.tolerance, parameter.condition) if aside not in value]
    head, bracket, tail = value.partition("（" if "（" in value else "(")
    return f"{head}{unit}{bracket}{tail}" + (f"（{'，'.join(asides)}）" if asides else "")
