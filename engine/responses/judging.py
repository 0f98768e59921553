"""A verdict on every requirement, from one offer's rows."""

import re
from collections import Counter, defaultdict

from engine.drafting.model import BLANK
from engine.extraction.model import Parameter
from engine.progress import Progress
from engine.responses.grades import judge_grades
from engine.responses.index import RequirementIndex
from engine.responses.lines import Line
from engine.responses.matching import Match, best_of, match_statements
from engine.responses.model import Evidence, Finding, Judgement, Requirement, stated_value
from engine.responses.numbers import judge_choices, judge_numbers
from engine.responses.statements import Row, read_values
from engine.responses.vocabulary import mentions
from engine.responses.wording import coverage, judge_words, reservation, terms
from engine.text import fold

_RELATED = 0.6  # Below this share of a requirement's words, a line is about something else.
_MOST_LINES = 8
_MOST_EVIDENCE = 6
_PASSING = ("meets", "exceeds")


def judge_offer(index: RequirementIndex, rows: list[Row], progress: Progress) -> list[Finding]:
    index.bind(rows)
    matches = match_statements(index, rows)
    quoting: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        for place in row.quotes:
            quoting[place].append(row)
    prose = _Prose(index, rows)
    findings = []
    for place, requirement in enumerate(index.requirements):
        progress(place, len(index.requirements), "")
        answers = [row for row in quoting[place] if row.lines or row.claim]
        found = matches.get(place, [])
        if BLANK in requirement.name + requirement.parameter.value:
            findings.append(Finding("review", "范本中这一项的数值还没有填写"))
        elif found and (requirement.parameter.numbers or not all(match.doubt for match in found)):
            findings.append(_from_matches(requirement, best_of(found)))
        elif answers:
            findings.append(_from_quoting_rows(requirement, answers))
        else:
            findings.append(prose.find(requirement))
    for row in rows:
        _heed_disagreement(row, findings)
    return findings


def judge_value(required: Parameter, offered: Parameter) -> Judgement:
    """A stated value against a required one, whatever their names."""
    if not required.numbers:
        return judge_words(f"{required.name}：{required.value}", f"{required.name}：{offered.value}")
    if not offered.numbers:
        return judge_choices(required, offered) or Judgement("review", f"“{offered.value}”中没有可以比较的数值")
    judgement = judge_numbers(required, offered)
    if judgement.verdict not in _PASSING:
        return judgement
    grades = judge_grades(_sentence(required), offered.value)
    if grades and grades.verdict not in _PASSING:
        return grades
    conditions = [re.findall(r"[0-9]+(?:\.[0-9]+)?", side.condition) for side in (required, offered)]
    if all(conditions) and list(map(float, conditions[0])) != list(map(float, conditions[1])):
        return Judgement("review", f"条件不同：要求“{required.condition}”，供应商写“{offered.condition}”")
    doubt = reservation(f"{required.name}{required.value}仅", f"{offered.name}{offered.value}")
    return Judgement("review", doubt) if doubt else judgement


def _from_matches(requirement: Requirement, matches: list[Match]) -> Finding:
    judged = [_judge_match(requirement, match) for match in matches]
    verdicts = {judgement.verdict for judgement in judged}
    values = "；".join(dict.fromkeys(stated_value(match.statement.parameter) for match in matches[:_MOST_EVIDENCE]))
    if len(verdicts) == 1 or verdicts <= set(_PASSING):
        judgement = min(judged, key=lambda each: each.verdict == "exceeds")
    else:
        judgement = Judgement("review", f"文件中有几处说法，结论不一致：{values}")
    evidence = [_evidence(match.statement.row, match.statement.line) for match in matches[:_MOST_EVIDENCE]]
    overridden = judgement.verdict == "fails" and matches[0].statement.row.claim == "agrees"
    return Finding(
        judgement.verdict, judgement.reason + "（供应商自称满足，以所写内容为准）" * overridden, values, evidence
    )


def _judge_match(requirement: Requirement, match: Match) -> Judgement:
    judgement = judge_value(requirement.parameter, match.statement.parameter)
    if match.doubt:
        return Judgement("review", f"{match.doubt}；若是，{judgement.reason}")
    offered = match.statement.parameter
    if judgement.verdict in _PASSING and offered.numbers:  # 不支持4个网口
        phrases = re.split("[，,；;。]", match.statement.line.text)
        phrase = next((phrase for phrase in phrases if offered.value in phrase), "")
        if added := _hedges(phrase) - _hedges(requirement.clause):
            return Judgement("review", f"供应商的表述带有“{min(added)}”")
    return judgement


def _hedges(text: str) -> set[str]:
    return (mentions(text, "denials") | mentions(text, "reservations")) - {"仅"}


def _from_quoting_rows(requirement: Requirement, rows: list[Row]) -> Finding:
    """The supplier answers this requirement, but with no value that bears its name."""
    row, required = rows[0], requirement.parameter
    evidence = [Evidence(line.text, line.paragraph, line.page) for line in row.evidence[:_MOST_EVIDENCE]]
    said = "；".join(line.text for line in row.lines)
    if row.claim == "disagrees" and not row.lines and len(row.quotes) == 1:
        return Finding("fails", "供应商声明不满足", evidence=evidence)
    if required.numbers:
        return Finding("review", "供应商作了响应，但没有给出可以比较的数值", evidence=evidence)
    if not row.lines:
        if row.claim == "agrees" and not required.op:
            return Finding("meets", "供应商声明满足，没有另作描述", evidence=evidence)
        return Finding("review", "供应商只作了声明，没有写出具体内容", evidence=evidence)
    line = max(row.lines, key=lambda line: coverage(_sentence(required), line.text))
    judgement = _judge_line(required, line.text)
    if len(row.lines) > 1 and judgement.verdict == "review":
        judgement = judge_words(required.value or required.name, said)
    return Finding(*judgement, evidence=[_evidence(row, line)])


def _judge_line(required: Parameter, text: str) -> Judgement:
    """Against the part of the line that is the same sentence, if there is one; else against all of it."""
    wanted = required.value or required.name
    same = [each.name for each, _ in read_values(text) if not each.value and fold(each.name) == fold(wanted)]
    return judge_words(wanted, same[0] if same else text)


def _heed_disagreement(row: Row, findings: list[Finding]) -> None:
    """A declared deviation that no stated value explains is for a person to look into."""
    quoted = [findings[place] for place in row.quotes]
    if row.claim == "disagrees" and all(finding.judged in _PASSING for finding in quoted):
        for finding in quoted:
            finding.judged, finding.reason = "review", f"{finding.reason}，但供应商声明有偏离"
            finding.evidence += [Evidence(line.text, line.paragraph, line.page) for line in row.entry.claims]


def _sentence(parameter: Parameter) -> str:
    return f"{parameter.name}：{parameter.value}" if parameter.value else parameter.name


def _evidence(row: Row, line: Line) -> Evidence:
    written = next(
        (each for each in row.entry.stated if each.paragraph == line.paragraph and line.text in each.text), line
    )
    return Evidence(row.text_of(written), line.paragraph, line.page)


class _Prose:
    """The offer's lines by their words, for requirements that no name or quotation leads to."""

    def __init__(self, index: RequirementIndex, rows: list[Row]) -> None:
        self._clauses = index.clauses
        self._lines = [(row, line, row.text_of(line)) for row in rows for line in row.lines]
        self._by_term: dict[tuple[str | None, str], list[int]] = defaultdict(list)
        self._many_items = index.item_count > 1
        for place, (row, _, text) in enumerate(self._lines):
            for term in terms(text) | {fold(text)}:
                self._by_term[row.scope.item, term].append(place)

    def find(self, requirement: Requirement) -> Finding:
        required = requirement.parameter
        wanted = required.name if required.numbers else _sentence(required)
        keys = [(item, term) for item in (requirement.item, None) for term in terms(wanted) | {fold(wanted)}]
        hits = Counter(place for key in keys for place in self._by_term.get(key, ()))
        nearest = sorted(hits, key=lambda place: (-hits[place], len(self._lines[place][2])))[:_MOST_LINES]
        for row, line, text in sorted(
            (self._lines[place] for place in nearest), key=lambda each: -coverage(wanted, each[2])
        ):
            share = coverage(wanted, text) if terms(wanted) else 1.0
            answers_another = row.quotes or (fold(text) in self._clauses and fold(text) != fold(requirement.clause))
            if required.numbers:  # Its name is there, with no value that could be read.
                if share == 1 and not answers_another and not any(each.numbers for each, _ in read_values(text)):
                    return Finding("review", "提到了这一项，但没有给出可以比较的数值", evidence=[_evidence(row, line)])
            elif share == 1 or (share >= _RELATED and not answers_another):
                verdict, reason = _judge_line(required, text)
                return Finding(verdict, reason, evidence=[_evidence(row, line)])
        return Finding("missing", "文件中没有找到对这一项的响应")
