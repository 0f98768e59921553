"""The wording of a requirement that is not one quantity: a past tender's own, with blanks where tenders differ."""

import re
from collections import defaultdict

from engine.drafting.advice import commonest
from engine.drafting.model import BLANK, Advice, Source
from engine.drafting.review import review_wording
from engine.drafting.statements import STANDARD, without_benefits
from engine.text import bigrams, fold, jaccard

_MOST_COMPARED = 12
_LONGEST_CHOICE = 10
_LONGEST_TEST = 40
_MEASURE = re.compile(
    r"(?<![A-Za-z\d.±/#-])(\d+(?:\.\d+)?|[单双二三四五六](?=[层门头]))\s*(mm|cm|kg|kw|w|l|℃|%|英?寸|[gt]b?|[个台层路门头口])(?![a-z])",
    re.I,
)
_GRADE = re.compile(r"(?<![A-Za-z])I[PK] ?[X\d]\d(?!\d)")
_CERTIFICATE = re.compile("《([^《》]*(?:证书|许可证))》")


def objections_to(text: str) -> list[str]:
    """Why a text points to a supplier."""
    return list(dict.fromkeys(finding.reason for finding in review_wording(text) if finding.points_to_supplier))


def advise_words(sources: list[Source]) -> tuple[str, Advice]:
    """The requirement and its advice."""
    tests = [source for source in sources if source.form == "test"]
    if 2 * len(tests) >= len(sources) and min(len(test.statement) for test in tests) > _LONGEST_TEST:
        return _test(sources)
    choices = [source for source in sources if source.form == "quantity" or _is_choice(source)]
    if 2 * len(choices) > len(sources) and all(source.form != "prose" for source in sources):
        return _choice(choices)
    return _with_blanks(_representative(sources), sources)


def _test(sources: list[Source]) -> tuple[str, Advice]:
    """The standards cited most, each in its newest edition. One supplier's test conditions are not for a template."""
    cited = [
        (re.sub(r"(?<=[A-Z])(?=\d)", " ", code.replace(" ", "").replace("—", "-")), source.project)
        for source in sources
        for code in STANDARD.findall(source.statement)
    ]
    counts = commonest((code.split("-")[0], project) for code, project in cited)
    most = [number for number, count in counts if count == counts[0][1]][:3]
    standards = [max(code for code, _ in cited if code.split("-")[0] == number) for number in most]
    certificates = commonest((name, s.project) for s in sources for name in _CERTIFICATE.findall(s.statement))
    if not standards and not certificates:
        return _with_blanks(_representative(sources), sources)
    requirement = f"符合 {'、'.join(standards)} 的要求" if standards else f"具有《{certificates[0][0]}》"
    grades = commonest((code.replace(" ", ""), s.project) for s in sources for code in _GRADE.findall(s.statement))
    if 2 * sum(count for _, count in grades) > len({source.project for source in sources}):
        agreed = 2 * grades[0][1] > sum(count for _, count in grades)
        requirement += f"，等级不低于 {grades[0][0] if agreed else grades[0][0][:2] + BLANK}"
    reason = "来源中引用最多的标准；各自的试验条件见原文"
    return requirement, Advice("" if BLANK in requirement else requirement, reason, "", "、".join(dict(grades)))


def _is_choice(source: Source) -> bool:
    return source.form == "named" and (len(source.statement) <= _LONGEST_CHOICE or source.statement[0].isdigit())


def _choice(sources: list[Source]) -> tuple[str, Advice]:
    """One of a few short values, such as 风冷 or 直冷."""
    spelling = {fold(source.statement): source.statement for source in reversed(sources)}
    votes = commonest((fold(source.statement), source.project) for source in sources)
    value, support = votes[0]
    rivals = {source.project for source in sources if value not in fold(source.statement)}
    projects = len({source.project for source in sources})
    past = "、".join(spelling[choice] for choice, _ in votes[:6]) if len(votes) > 1 else ""
    if support > len(rivals):
        reason = f"{projects} 个项目中有 {support} 个取此值" if projects > 1 else "唯一来源的取值，请核对"
        return spelling[value], Advice(spelling[value], reason, past_range=past)
    return BLANK, Advice(reason="各来源的取值不一致，请按需要填写", past_range=past)


def _representative(sources: list[Source]) -> str:
    """What one item says that is most like what the others say, and points to no supplier if any does not."""
    said: dict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
    worded = [source for source in sources if source.form in ("prose", "named")] or sources
    for source in [source for source in worded if source.topic] or worded:
        text = f"{source.name}：{source.statement}" if source.form == "quantity" else source.statement
        said[source.project, source.document_hash, source.item][without_benefits(text)] = None
    votes = commonest(("；".join(list(texts)[:3]), project) for (project, _, _), texts in said.items())
    votes = votes[:_MOST_COMPARED]
    if len(votes) == 1:
        return votes[0][0]
    grams = {text: bigrams(text) for text, _ in votes}
    texts = sorted(
        grams, key=lambda text: (-sum(n * jaccard(grams[text], grams[other]) for other, n in votes), len(text))
    )
    return min(texts, key=lambda text: (bool(objections_to(text)), bool(review_wording(text))))


def _with_blanks(chosen: str, sources: list[Source]) -> tuple[str, Advice]:
    stated: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for source in sources:
        for number, unit in _MEASURE.findall(source.name + source.value if source.value else source.statement):
            stated[unit.lower()].append((number.removesuffix(".0"), source.project))
    disputed = []

    def checked(found: re.Match[str]) -> str:
        votes = commonest(stated[found[2].lower()])
        support = dict(votes).get(found[1].removesuffix(".0"), 0)
        stating = len({project for _, project in stated[found[2].lower()]})
        one_size = found[2] in "口路" and support < min(2, len({source.project for source in sources}))
        if (len(votes) < 2 or 2 * support > stating) and not one_size:
            return found[0]
        disputed.append("、".join(number for number, _ in votes[:6]) + f" {found[2]}")
        return BLANK + found[2]

    requirement = _MEASURE.sub(checked, chosen)
    if disputed:
        return requirement, Advice(
            reason="各项目的数值不一致，请按需要填写", past_range="；".join(dict.fromkeys(disputed))
        )
    projects = len({source.project for source in sources})
    reason = f"{projects} 个项目中最有代表性的写法" if projects > 1 else "唯一来源的写法，请核对"
    return requirement, Advice(requirement, reason)
