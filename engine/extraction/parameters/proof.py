"""Parting a requirement from the documents that must prove it."""

import re
from functools import cache

from engine.extraction.parameters.phrases import Span, blank_brackets, bracket_spans, phrases, plain, trimmed
from engine.resources import lexicon
from engine.text import any_of

_LIMIT = re.compile(r"[≥≤<>]|不[得应]?[小大低高少多]于|不超过|结果要求")
_FEATURE = re.compile(r"(?:功能|服务|接口|管理|工具)\W*$")  # 提供截图功能 is a feature.
_LEAD_IN = re.compile(r"(?:并且?|且|同时|投标时|投标人|投标文件中|[需须应]|必须|要求| ){0,5}$")
_REPORT_OF = re.compile(r"的(?:第三方)?(?:检测|检验|测试|试验)报告\W*$")


def split_proof(text: str) -> tuple[str, str]:
    """(requirement, proof), each as written. A clause that asks only for a document is its own requirement."""
    if not _words("methods", "verbs", "remarks", "documents").search(text):
        return text, ""
    folded = plain(text)
    brackets = bracket_spans(folded)
    bracketed = [span for span in brackets if folded[span[0]] == "(" and _is_proof_note(folded[span[0] : span[1]])]
    spans = _joined(sorted(bracketed + _proof_phrases(folded, blank_brackets(folded, brackets))), folded)
    for chosen in (spans, bracketed):
        if requirement := _without(text, folded, chosen):
            return (requirement, "；".join(_unwrapped(text, folded, span) for span in chosen)) if chosen else (text, "")
    return text, ""


@cache
def _words(*keys: str) -> re.Pattern[str]:
    return re.compile(any_of(plain(word) for key in keys for word in lexicon("parameters")["proof"][key]))


def _is_proof_note(note: str) -> bool:
    asks = _words("verbs").search(note) or re.search("备查|为准|[需须]", note)
    shows = _words("verbs").match(note, 1) and re.search("图片|照片|视频|说明书|材料|资料|报告", note)
    return bool(shows or (asks and _words("documents").search(note)))


def _proof_phrases(folded: str, outline: str) -> list[Span]:
    spans: list[Span] = []
    follows_proof = False
    for start, end, _ in phrases(outline):
        phrase = outline[start:end]
        verb = _words("verbs").search(phrase)
        asks = verb and _words("documents").search(folded, start + verb.end(), end) and not _FEATURE.search(phrase)
        if verb and asks and not _LIMIT.search(phrase, verb.end()):
            spans.append((start + _demand_start(phrase[: verb.start()]), end))
        elif _LIMIT.search(phrase):
            if tail := _REPORT_OF.search(phrase):
                spans.append((start + tail.start(), end))
            follows_proof = False
            continue
        elif _words("methods").match(phrase.strip()) or (follows_proof and _words("remarks").search(phrase)):
            spans.append((start, end))
        else:
            follows_proof = False
            continue
        follows_proof = True
    return spans


def _demand_start(before_verb: str) -> int:
    """Where the demand begins: at its verb if a requirement runs straight into it, else with the phrase."""
    if not (_LIMIT.search(before_verb) or "(" in before_verb or re.search("支持|具[有备]|采用|符合", before_verb)):
        return 0
    lead_in = _LEAD_IN.search(before_verb, max(0, len(before_verb) - 30))
    start = lead_in.start() if lead_in else len(before_verb)
    return start - 1 if before_verb[:start].endswith("(") else start


def _joined(spans: list[Span], folded: str) -> list[Span]:
    joined: list[Span] = []
    for start, end in spans:
        if joined and not folded[joined[-1][1] : start].strip(" ,"):
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def _without(text: str, folded: str, spans: list[Span]) -> str:
    kept, position = [], 0
    for start, end in [*spans, (len(text), len(text))]:
        first, last = trimmed(folded, position, start)
        if first < last:
            stop = re.search("[;。]", folded[last:start] + folded[end : end + 1])
            kept += [text[first:last], "；" if stop else "，"]
        position = end
    return "".join(kept[:-1])


def _unwrapped(text: str, folded: str, span: Span) -> str:
    start, end = trimmed(folded, *span)
    if folded[start : start + 1] == "(" and bracket_spans(folded[start:end]) == [(0, end - start)]:
        start, end = trimmed(folded, start + 1, end - 1)
    return text[start:end]
