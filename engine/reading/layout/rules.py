"""Ruling lines as they are drawn, piece by piece, into whole borders."""

from itertools import pairwise

from engine.reading.layout.page import Rule

TOLERANCE = 2.5  # points within which two lines are one, or touch
_DASH_GAP = 3.0


def whole_rules(pieces: list[Rule]) -> list[Rule]:
    """Join the pieces that lie end to end or side by side."""
    groups: list[list[Rule]] = []
    for piece in sorted(pieces):
        if groups and piece.at - groups[-1][-1].at < TOLERANCE and piece.at - groups[-1][0].at < 2 * TOLERANCE:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    rules = []
    for group in groups:
        at = (group[0].at + group[-1].at) / 2
        (start, end), *others = sorted(piece[1:] for piece in group)
        for next_start, next_end in others:
            if next_start > end + _DASH_GAP:
                rules.append(Rule(at, start, end))
                start = next_start
            end = max(end, next_end)
        rules.append(Rule(at, start, end))
    return rules


def closing_rules(across: list[Rule], down: list[Rule]) -> list[Rule]:
    """The top and bottom borders that a cell lacks where a page break cuts it, or where its row is a merged one."""
    closing = []
    pending = sorted(down, key=lambda rule: rule.start - rule.end)
    while pending:
        _, top, bottom = pending[0]
        beside = [rule for rule in pending if rule.start > top - TOLERANCE and rule.end < bottom + TOLERANCE]
        pending = [rule for rule in pending if rule.start <= top - TOLERANCE or rule.end >= bottom + TOLERANCE]
        if not any(top - TOLERANCE < rule.at < bottom + TOLERANCE for rule in across):
            continue
        for edge, side in ((top, 1), (bottom, 2)):
            reaching = sorted(rule.at for rule in beside if abs(rule[side] - edge) < TOLERANCE)
            closing += [Rule(edge, left, right) for left, right in pairwise(reaching)]
    return closing
