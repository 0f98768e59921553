"""A template as JSON. This shape is users' data for years: docs/templates.md describes it, and it only ever grows.

Each stored key is listed here, so a change to a dataclass cannot change the shape unnoticed.
"""

from typing import Any

from engine.drafting.model import Advice, MatchedItem, PastValue, Row, RowWarning, Rule, Scoring, Source
from engine.drafting.template.model import Decision, Equipment, Line, Template
from engine.errors import FanbenError

FORMAT = 1
Json = dict[str, Any]

_TEMPLATE = ("id", "project", "legend", "edited")
_EQUIPMENT = ("name", "type_name", "quantity", "unit", "item_ticks", "stamp")
_SCORING = ("frequency_weight", "recency_weight", "threshold")
_ITEM = ("key", "name", "parent", "file", "document_hash", "project", "date", "clause_count", "used", "reason")
_LINE = ("id", "name", "requirement", "category", "marker", "proof", "included", "pinned", "dropped", "own")
_EVIDENCE = (
    *("key", "wordings", "name", "category", "component", "requirement", "proof"),
    *("projects", "frequency", "recency", "markers", "held_back"),
)
_ADVICE = ("value", "reason", "unit", "past_range")
_PAST_VALUE = ("source", "date", "op", "numbers", "suspect")
_WARNING = ("kind", "message")
_RULE = ("kind", "wordings", "apart_from")
_SOURCE = (
    *("wording", "name", "value", "text", "item", "file", "document_hash", "project", "date", "page", "marker"),
    *("proof", "op", "numbers", "unit", "suspect", "form", "statement", "topic", "heading", "component", "facet"),
)


def encode(template: Template) -> Json:
    return {
        "format": FORMAT,
        **_put(template, _TEMPLATE),
        "equipment": list(map(_encode_equipment, template.equipment)),
    }


def decode(name: str, stored: Json) -> Template:
    try:
        if stored["format"] > FORMAT:
            raise FanbenError(f"范本“{name}”是更新版本的程序保存的，请升级后再打开（内容未改动）")
        return Template(name, tuple(map(_decode_equipment, stored["equipment"])), **_take(stored, _TEMPLATE))
    except (KeyError, TypeError) as error:
        raise FanbenError(f"范本“{name}”的内容不完整，无法打开。请从备份恢复") from error


def encode_decision(decision: Decision) -> Json:
    return {"made_at": decision.made_at, **_put(decision.rule, _RULE)}


def decode_decision(stored: Json) -> Decision:
    return Decision(stored["made_at"], Rule(**_take(stored, _RULE)))


def _encode_equipment(equipment: Equipment) -> Json:
    return _put(equipment, _EQUIPMENT) | {
        "scoring": _put(equipment.scoring, _SCORING),
        "items": [_put(item, _ITEM) for item in equipment.items],
        "decisions": list(map(encode_decision, equipment.decisions)),
        "notices": list(equipment.notices),
        "lines": [
            _put(line, _LINE) | {"evidence": line.evidence and _encode_evidence(line.evidence)}
            for line in equipment.lines
        ],
    }


def _decode_equipment(stored: Json) -> Equipment:
    return Equipment(
        **_take(stored, _EQUIPMENT),
        scoring=Scoring(**_take(stored["scoring"], _SCORING)),
        items=tuple(MatchedItem(**_take(item, _ITEM)) for item in stored["items"]),
        decisions=tuple(map(decode_decision, stored["decisions"])),
        notices=tuple(stored["notices"]),
        lines=tuple(
            Line(**_take(line, _LINE), evidence=line["evidence"] and _decode_evidence(line["evidence"]))
            for line in stored["lines"]
        ),
    )


def _encode_evidence(row: Row) -> Json:
    return _put(row, _EVIDENCE) | {
        "advice": _put(row.advice, _ADVICE) | {"history": [_put(value, _PAST_VALUE) for value in row.advice.history]},
        "warnings": [_put(warning, _WARNING) for warning in row.warnings],
        "sources": [_put(source, _SOURCE) for source in row.sources],
    }


def _decode_evidence(stored: Json) -> Row:
    history = [PastValue(**_take(value, _PAST_VALUE)) for value in stored["advice"]["history"]]
    return Row(
        **_take(stored, _EVIDENCE),
        advice=Advice(**_take(stored["advice"], _ADVICE), history=history),
        warnings=[RowWarning(**_take(warning, _WARNING)) for warning in stored["warnings"]],
        # A clause's id does not outlive an extraction, so a source is found again by its document and its text.
        sources=[Source(**_take(source, _SOURCE), clause_id=0) for source in stored["sources"]],
    )


def _put(value: object, keys: tuple[str, ...]) -> Json:
    return {key: getattr(value, key) for key in keys}


def _take(stored: Json, keys: tuple[str, ...]) -> Json:
    """A key that an older release did not write takes its default."""
    return {key: stored[key] for key in keys if key in stored}
