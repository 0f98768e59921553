"""Everything to tell the user about the lines of one equipment."""

from collections import defaultdict
from dataclasses import replace

from engine.drafting.model import BLANK
from engine.drafting.review import Finding, review_wording
from engine.drafting.review.values import outside_range, sole_item
from engine.drafting.scoring import is_selected
from engine.drafting.template.model import Equipment, Line, Template
from engine.progress import Progress, no_progress

Findings = dict[str, list[Finding]]
"""By line id. Each rewording is a requirement that can take the place of the line's."""


def review_template(template: Template, progress: Progress = no_progress) -> Findings:
    return {key: found for each in template.equipment for key, found in review_equipment(each, progress).items()}


def review_equipment(equipment: Equipment, progress: Progress = no_progress) -> Findings:
    """Of the lines that go out."""
    lines = [line for _, line in equipment.numbered()]
    findings: Findings = defaultdict(list)
    for done, line in enumerate(lines):
        progress(done, len(lines), "正在审查")
        if found := [*wording_findings(line), *filter(None, [outside_range(line)])]:
            findings[line.id] = found
    for line_id, finding in sole_item(lines).items():
        findings[line_id].append(finding)
    return dict(findings)


def wording_findings(line: Line) -> list[Finding]:
    """The name is read with the requirement, since 品牌 and 型号 say what follows them."""
    opening = line.text.removesuffix(line.requirement)
    found = [
        replace(each, rewording=each.rewording.removeprefix(opening) or BLANK) for each in review_wording(line.text)
    ]
    return found + [replace(each, rewording=line.requirement) for each in review_wording(line.proof)]


def is_lacking(equipment: Equipment, line: Line) -> bool:
    """Several past tenders ask for it, enough for it to be drafted, and the template does without."""
    row = line.evidence
    return bool(
        row and row.projects > 1 and not line.included and not line.dropped and is_selected(row, equipment.scoring)
    )


def remarks(line: Line, findings: list[Finding]) -> list[str]:
    """The findings' reasons, and the draft's warnings that add to them."""
    warnings = line.evidence.warnings if line.evidence else []
    # Once the user has reworded a line, what was wrong with the draft's wording no longer matters.
    current = [warning for warning in warnings if warning.kind != "supplier" or not line.is_edited("requirement")]
    return list(dict.fromkeys([*(finding.reason for finding in findings), *(warning.message for warning in current)]))
