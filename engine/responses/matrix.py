"""A check as a table of requirements by supplier: plain rows for a report, and a printable."""

from engine.export.printable import Block, Grid, Heading, Printable, Prose, Span, Text, Tone
from engine.responses.model import VERDICT_WORDS, Check, Finding, Requirement, Verdict

TONES: dict[Verdict, Tone] = {"meets": "good", "exceeds": "good", "fails": "bad", "missing": "bad", "review": "warn"}
_SUPPLIERS_A_TABLE = 6  # More would not fit across a page.


def title_of(check: Check) -> str:
    return f"{check.specification.name} 响应核对表"


def full_name(requirement: Requirement, with_item: bool) -> str:
    return " · ".join(filter(None, [requirement.item if with_item else "", requirement.component, requirement.name]))


def has_many_items(check: Check) -> bool:
    return len({requirement.item for requirement in check.specification.requirements}) > 1


def matrix_rows(check: Check) -> tuple[str, list[list[str]]]:
    """The title, and the rows with their header first. Each supplier's column holds verdict words."""
    with_item = has_many_items(check)
    rows = [
        [str(place + 1), full_name(requirement, with_item), requirement.demand, _star(requirement)]
        + [VERDICT_WORDS[offer.findings[place].verdict] for offer in check.offers]
        for place, requirement in enumerate(check.specification.requirements)
    ]
    return title_of(check), [["序号", "参数", "要求", "★", *(offer.supplier for offer in check.offers)], *rows]


def check_printable(check: Check) -> Printable:
    blocks: list[Block] = [Heading("汇总"), _summary(check)]
    blocks += [Prose(f"{offer.supplier}：{offer.notice}", note=True) for offer in check.offers if offer.notice]
    blocks += [Heading("逐项核对"), *_matrices(check)]
    blocks.append(Prose("★ 为实质性要求，其中不满足或未响应的排在最前。标“（改判）”的结论由人工作出。", note=True))
    if details := _details(check):
        headers = ["供应商", "序号", "参数与要求", "结论", "理由", "供应商原文"]
        blocks += [Heading("问题与改判明细"), Grid(headers, details, (3, 1.2, 5, 2, 6, 7), centered=(1, 3))]
    subtitle = f"{len(check.specification.requirements)} 项要求，{len(check.offers)} 份响应"
    return Printable(title_of(check), blocks, subtitle, landscape=True)


def verdict_word(finding: Finding) -> str:
    return VERDICT_WORDS[finding.verdict] + ("（改判）" if finding.overruled else "")


def _star(requirement: Requirement) -> str:
    return "★" if requirement.mandatory else requirement.marker


def _summary(check: Check) -> Grid:
    rows: list[list[Text]] = []
    for offer in check.offers:
        tally, failures = offer.tally(), check.mandatory_failures(offer)
        starred: Text = Span(str(failures), "bad", bold=True) if failures else 0
        rows.append([offer.supplier, *(tally[verdict] for verdict in VERDICT_WORDS), starred])
    return Grid(["供应商", *VERDICT_WORDS.values(), "★ 不满足或未响应"], rows, (4, 1, 1, 1, 1, 1, 2), range(1, 7))


def _matrices(check: Check) -> list[Grid]:
    requirements, with_item, order = check.specification.requirements, has_many_items(check), check.by_urgency()
    grids = []
    for first in range(0, len(check.offers), _SUPPLIERS_A_TABLE):
        offers = check.offers[first : first + _SUPPLIERS_A_TABLE]
        rows: list[list[Text]] = [
            [
                place + 1,
                _star(requirements[place]),
                full_name(requirements[place], with_item),
                requirements[place].demand,
            ]
            for place in order
        ]
        for row, place in zip(rows, order, strict=True):
            row += [_cell(offer.findings[place]) for offer in offers]
        headers = ["序号", "标记", "参数", "要求", *(offer.supplier for offer in offers)]
        grids.append(Grid(headers, rows, (1.2, 1.2, 5, 4, *[3.5] * len(offers)), centered=(0, 1)))
    return grids


def _cell(finding: Finding) -> Text:
    verdict = Span(verdict_word(finding), TONES[finding.verdict], bold=finding.verdict == "fails")
    return [verdict, Span(f" {finding.value}")] if finding.value else verdict


def _details(check: Check) -> list[list[Text]]:
    requirements, with_item, order = check.specification.requirements, has_many_items(check), check.by_urgency()
    rows: list[list[Text]] = []
    for offer in check.offers:
        for place in order:
            finding, requirement = offer.findings[place], requirements[place]
            if finding.overruled or TONES[finding.verdict] != "good":
                asked = f"{_star(requirement)}{full_name(requirement, with_item)} {requirement.demand}".strip()
                reason = finding.reason
                if finding.overruled:
                    reason = f"{finding.note or '人工改判'}（原为{VERDICT_WORDS[finding.judged]}：{reason}）"
                page = next((f"（第 {each.page} 页）" for each in finding.evidence if each.page), "")
                verdict = Span(verdict_word(finding), TONES[finding.verdict])
                rows.append([offer.supplier, place + 1, asked, verdict, reason, finding.quote + page])
    return rows
