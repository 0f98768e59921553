"""A stated quantity against a required one: units, limits, tolerances, ranges and dimensions."""

import re
from dataclasses import dataclass
from math import inf, isclose

from engine.extraction.model import Parameter
from engine.extraction.parameters.measures import choices_in
from engine.extraction.parameters.phrases import plain
from engine.extraction.parameters.vocabulary import pattern as parser_words
from engine.responses.model import Judgement, Verdict, stated_value
from engine.responses.vocabulary import mentions, pattern
from engine.units import COUNT, Unit, comparable, spelling_of

_TOLERANCE = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?(.*)")
_CURRENT_TYPE = re.compile(r"(?<![A-UW-Z])(AC|DC)(?![A-Z])|(交流|直流)")
_TIMES = re.compile(r"(?<=[A-Za-z]) ?[×*] ?([0-9]{1,2})(?![0-9.])")  # 8GB×2
_PLAUSIBLE_RATIO = 5  # Past this, a number with no unit may be in another unit.


@dataclass(frozen=True, slots=True)
class _Comparison:
    """Both sides' numbers, in the requirement's unit."""

    required: Parameter
    wanted: list[float]
    offered: list[float]
    offered_op: str


def can_compare(required: Parameter, offered: Parameter) -> bool:
    """Whether two quantities measure the same kind of thing, as far as their units tell."""
    return _units(required, offered) is not None


def judge_numbers(required: Parameter, offered: Parameter) -> Judgement:
    """Both have numbers."""
    units = _units(required, offered)
    if not units:
        return Judgement("review", f"单位 {offered.unit} 与要求的 {required.unit} 不能换算")
    ours, theirs = units
    numbers = [ours.from_common(theirs.to_common(number)) for number in offered.numbers]
    if _lacks_unit(required, offered) and not _alike_in_size(required.numbers[-1], numbers[-1]):
        return Judgement("review", "一方没有写单位，两个数值相差悬殊")
    currents = [_current_type(side) for side in (required, offered)]
    if all(currents) and currents[0].isdisjoint(currents[1]):
        return Judgement("fails", "交流、直流与要求不符")
    if _TIMES.findall(plain(required.value)) != _TIMES.findall(plain(offered.value)) and len(numbers) == 1:
        return Judgement("review", f"{offered.value}与要求的件数写法不同，须按单件还是合计判断")
    verdict, why = _judge(_Comparison(required, required.numbers, numbers, offered.op or "="))
    converted = f"（即 {_joined(numbers, offered)}{required.unit}）" if not _same(numbers, offered.numbers) else ""
    return Judgement(verdict, f"{stated_value(offered)}{converted}{why}")


def judge_choices(required: Parameter, offered: Parameter) -> Judgement | None:
    """A quantity against listed values (50/60Hz); None if the offer lists none."""
    numbers, unit = choices_in(plain(offered.value))
    choices = [Parameter(offered.name, offered.value, "=", [number], unit or offered.unit) for number in numbers]
    verdicts = {judge_numbers(required, choice).verdict for choice in choices}
    if not verdicts:
        return None
    if verdicts <= {"meets", "exceeds"} or (required.op == "=" and "meets" in verdicts):
        return Judgement("exceeds" if verdicts == {"exceeds"} else "meets", f"{offered.value}符合要求")
    if verdicts == {"fails"}:
        return Judgement("fails", f"{offered.value}中没有符合要求的值")
    return Judgement("review", f"{offered.value}列出几个值，其中有的不符合要求")


def judge_listed(required: Parameter, offered: Parameter) -> Judgement | None:
    """Listed values against as many (400/230V): a failure if one is lower, and otherwise no verdict."""
    (wanted, unit), (stated, their_unit) = (choices_in(plain(side.value)) for side in (required, offered))
    if len(wanted) != len(stated) or unit.lower() != their_unit.lower():
        return None
    lower = any(theirs < ours for ours, theirs in zip(sorted(wanted), sorted(stated), strict=True))
    may_be_better = parser_words("lower_is_better").search(required.name)
    return Judgement("fails", f"{offered.value}与要求的数值不同") if lower and not may_be_better else None


def _units(required: Parameter, offered: Parameter) -> tuple[Unit, Unit] | None:
    if required.unit == offered.unit:
        return Unit(""), Unit("")
    ours, theirs = spelling_of(required.unit), spelling_of(offered.unit)
    if ours and theirs and ours.kind == theirs.kind == COUNT:
        general = any(pattern("plain_counters").fullmatch(side.unit) for side in (required, offered))
        if not general and required.unit.lstrip("万亿")[:1] != offered.unit.lstrip("万亿")[:1]:
            return None
    if ours and theirs and COUNT in (ours.kind, theirs.kind) and {required.unit, offered.unit} & {"K", "M", "位"}:
        return None
    if found := comparable(required.unit, offered.unit):
        return found
    if {required.unit[:1], offered.unit[:1]} & {"万"} and "万" in (required.unit, offered.unit):  # 200万, 500万像素
        return Unit("", 1e4 if required.unit[:1] == "万" else 1), Unit("", 1e4 if offered.unit[:1] == "万" else 1)
    return (Unit(""), Unit("")) if not required.unit or not offered.unit else None


def _lacks_unit(required: Parameter, offered: Parameter) -> bool:
    return bool(required.unit) != bool(offered.unit) and not comparable(required.unit, offered.unit)


def _alike_in_size(first: float, second: float) -> bool:
    smaller, larger = sorted((abs(first), abs(second)))
    return larger <= _PLAUSIBLE_RATIO * smaller or larger == smaller


def _current_type(parameter: Parameter) -> set[str]:
    found = _CURRENT_TYPE.findall(plain(parameter.name + " " + parameter.value).upper())
    return {latin or {"交流": "AC", "直流": "DC"}[chinese] for latin, chinese in found}


def _judge(case: _Comparison) -> tuple[Verdict, str]:
    if case.required.op == "range":
        return _against_range(case)
    if case.offered_op == "range":
        return _range_against_value(case)
    if len(case.wanted) != len(case.offered):
        return "review", "与要求的数值个数不同"
    verdict, why = _against_values(case, case.wanted, case.offered)
    if verdict == "fails" and len(case.wanted) > 1:
        reordered, _ = _against_values(case, sorted(case.wanted), sorted(case.offered))
        if reordered in ("meets", "exceeds"):
            return "review", "调换长宽高的顺序后才符合要求"
    return verdict, why


def _against_values(case: _Comparison, wanted: list[float], offered: list[float]) -> tuple[Verdict, str]:
    verdicts = [_against_value(case, *pair) for pair in zip(wanted, offered, strict=True)]
    return min(verdicts, key=lambda found: ("fails", "review", "exceeds", "meets").index(found[0]))


def _against_value(case: _Comparison, wanted: float, offered: float) -> tuple[Verdict, str]:
    op, allowance = _direction(case.required), _allowance(case.required, wanted)
    equal = isclose(wanted, offered, rel_tol=1e-9, abs_tol=1e-12)
    within = equal or abs(offered - wanted) <= allowance * (1 + 1e-9)
    if op == "=":
        return _against_nominal(case, within, offered > wanted)
    if op == "?":
        return ("meets", "与要求相同") if equal else ("review", "：这一指标越小越好，要求却写作下限")
    better = not equal and (offered > wanted) == (op[0] == ">")
    promise = case.offered_op if not _is_ranked(case.required) else "="
    if promise != "=" and promise[0] != op[0]:  # 不超过5, where at least 3 is asked
        return ("review", "的方向与要求相反") if better or within else ("fails", "达不到要求")
    if better:
        return "exceeds", "优于要求"
    if equal and len(op) == 1 and promise != op:
        return "fails", "等于界限，而要求不含界限"
    return ("meets", "达到要求" if equal else "在允许偏差内") if within else ("fails", "达不到要求")


def _against_nominal(case: _Comparison, within: bool, larger: bool) -> tuple[Verdict, str]:
    name = case.required.name
    if within:
        if case.offered_op in ("<", ">"):
            return "review", "不含要求的数值"
        return "meets", "在允许偏差内" if case.required.tolerance else "与要求相同"
    if case.required.tolerance:
        return "fails", f"超出允许偏差 {case.required.tolerance}"
    if re.search("^约|左右", case.required.value):
        return "review", "与要求的约数不同"
    if mentions(name, "more_is_better") if larger else parser_words("lower_is_better").search(name):
        return "review", "与要求的定值不同，可能更优"
    return "fails", "与要求的定值不同"


def _is_ranked(required: Parameter) -> bool:
    return required.unit == "级" and bool(mentions(required.name, "first_is_best"))


def _direction(required: Parameter) -> str:
    """The requirement's op, but 能效不低于2级 is met by 1级; "?" where 精度≥0.5% can be read both ways."""
    if _is_ranked(required):
        return "<="
    op = required.op or "="
    accuracy = re.search("精度|精确度|误差|准确度", required.name) and not required.name.endswith("范围")
    return "?" if op[0] == ">" and accuracy and (required.unit != "%" or required.numbers[0] < 50) else op


def _allowance(required: Parameter, wanted: float) -> float:
    found = _TOLERANCE.search(plain(required.tolerance))
    if not found:
        return 0.0
    amount, unit = float(found[1]), found[2].strip()
    if unit == "%" and not required.unit.startswith(("%", "％")):
        return abs(wanted) * amount / 100
    units = comparable(required.unit, unit) if unit and unit != required.unit else None
    return amount * units[1].factor / units[0].factor if units else amount


def _against_range(case: _Comparison) -> tuple[Verdict, str]:
    low, high = (
        end + side * (_allowance(case.required, end) + 1e-9 * max(1, abs(end)))
        for end, side in zip(case.wanted, (-1, 1), strict=True)
    )
    name = case.required.name
    stays_inside = bool(mentions(name, "inside")) and "范围" not in name
    if case.offered_op != "range":
        return _value_against_range(case, low, high, stays_inside)
    start, stop = case.offered
    is_inside = low <= start and stop <= high
    covers = start <= 2 * case.wanted[0] - low and stop >= 2 * case.wanted[1] - high
    if is_inside and covers:
        return "meets", "与要求的范围相同"
    if stays_inside:
        return ("meets", "在要求的范围内") if is_inside else ("fails", "超出要求的范围")
    if is_inside and (not mentions(name, "covering") or (mentions(name, "processes") and "范围" not in name)):
        return "review", "比要求的范围窄"
    return ("meets", "覆盖要求的范围") if covers else ("fails", "不能覆盖要求的范围")


def _value_against_range(case: _Comparison, low: float, high: float, stays_inside: bool) -> tuple[Verdict, str]:
    if len(case.offered) > 1:
        return "review", "不是一个范围"
    is_inside = low <= case.offered[0] <= high
    needs_range = re.search("范围|量程|调|工作|环境|存储|输入|响应", case.required.name) and not stays_inside
    if needs_range or case.offered_op != "=":
        return "review", "只给出一个数值，要求的是范围"
    return ("meets", "在要求的范围内") if is_inside else ("fails", "不在要求的范围内")


def _range_against_value(case: _Comparison) -> tuple[Verdict, str]:
    if len(case.wanted) > 1:
        return "review", "是一个范围，要求的是尺寸"
    if case.required.op == "=":
        start, stop = case.offered
        allowance = _allowance(case.required, case.wanted[0]) or -inf
        if max(abs(end - case.wanted[0]) for end in case.offered) <= allowance:
            return "meets", "在允许偏差内"
        if not start <= case.wanted[0] <= stop:
            return "fails", "不含要求的数值"
        supply = (spelling := spelling_of(case.required.unit)) and spelling.kind in ("电压", "频率")
        return ("meets" if supply else "review"), "包含要求的数值"
    single = _Comparison(case.required, case.wanted, case.offered, "=")
    verdicts = {_against_value(single, case.wanted[0], end)[0] for end in case.offered}
    if verdicts == {"fails"}:
        return "fails", "达不到要求"
    if verdicts <= {"meets", "exceeds"}:
        return ("meets" if "meets" in verdicts else "exceeds"), "整个范围都符合要求"
    return "review", "只有一部分符合要求"


def _same(first: list[float], second: list[float]) -> bool:
    return all(isclose(one, other, rel_tol=1e-9) for one, other in zip(first, second, strict=True))


def _joined(numbers: list[float], offered: Parameter) -> str:
    return ("～" if offered.op == "range" else "×").join(f"{number:.6g}" for number in numbers)
