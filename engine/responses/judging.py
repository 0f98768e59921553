"""A verdict on every requirement, from one offer's rows."""

import re
from collections import defaultdict

from engine.drafting.model import BLANK
from engine.extraction.model import Parameter
from engine.progress import Progress
from engine.responses.grades import judge_grades
from engine.responses.index import RequirementIndex
from engine.responses.matching import Match, best_of, match_statements
from engine.responses.model import Evidence, Finding, Judgement, Requirement, stated_value
from engine.responses.numbers import judge_choices, judge_listed, judge_numbers
from engine.responses.prose import OfferText, judge_line, sentence_of
from engine.responses.statements import Row
from engine.responses.vocabulary import mentions
from engine.responses.wording import coverage, judge_words, reservation

_MOST_EVIDENCE = 6
_PASSING = ("meets", "exceeds")


def judge_offer(index: RequirementIndex, rows: list[Row], progress: Progress) -> list[Finding]:
    index.bind(rows)
    matches = match_statements(index, rows)
    quoting: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        for place in row.quotes:
            quoting[place].append(row)
    prose = OfferText(index, rows)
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
        listed = judge_listed(required, offered)
        return listed or judge_words(sentence_of(required), f"{required.name}：{offered.value}")
    if not offered.numbers:
        return judge_choices(required, offered) or Judgement("review", f"“{offered.value}”中没有可以比较的数值")
    judgement = judge_numbers(required, offered)
    if judgement.verdict not in _PASSING:
        return judgement
    grades = judge_grades(sentence_of(required), offered.value)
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
    evidence = [match.statement.row.cite(match.statement.line) for match in matches[:_MOST_EVIDENCE]]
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
    line = max(row.lines, key=lambda line: coverage(sentence_of(required), line.text))
    judgement = judge_line(required, line.text)
    if len(row.lines) > 1 and judgement.verdict == "review":
        judgement = judge_words(required.value or required.name, said)
    return Finding(*judgement, evidence=[row.cite(line)])


def _heed_disagreement(row: Row, findings: list[Finding]) -> None:
    """A declared deviation that no stated value explains is for a person to look into."""
    quoted = [findings[place] for place in row.quotes]
    if row.claim == "disagrees" and all(finding.judged in _PASSING for finding in quoted):
        for finding in quoted:
            finding.judged, finding.reason = "review", f"{finding.reason}，但供应商声明有偏离"
            finding.evidence += [Evidence(line.text, line.paragraph, line.page) for line in row.entry.claims]
