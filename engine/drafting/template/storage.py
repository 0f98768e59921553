"""Templates in the library, and the merges and splits that outlive them."""

from engine.drafting.model import Rule
from engine.drafting.template import shape
from engine.drafting.template.model import Template
from engine.library.database import Library
from engine.library.saved import delete_work, list_work, load_work, save_work
from engine.text import fold

KIND = "template"
_DECISIONS = "template_decisions"  # named by the template's id, so that saving one never undoes another's


def list_templates(library: Library) -> list[tuple[str, str]]:
    """(name, time saved), latest first."""
    return list_work(library, KIND)


def load_template(library: Library, name: str) -> Template | None:
    stored = load_work(library, KIND, name)
    return None if stored is None else shape.decode(name, stored)


def save_template(library: Library, template: Template, formerly: str = "") -> None:
    """`formerly` is the name that it had before a renaming."""
    content = shape.encode(template)
    decisions = [
        {"type_name": equipment.type_name, **shape.encode_decision(decision)}
        for equipment in template.equipment
        for decision in equipment.decisions
    ]
    with library.write(KIND):
        if formerly:
            delete_work(library, KIND, formerly)
        save_work(library, KIND, template.name, content)
        if decisions:
            save_work(library, _DECISIONS, template.id, {"format": shape.FORMAT, "decisions": decisions})
        else:
            delete_work(library, _DECISIONS, template.id)


def delete_template(library: Library, name: str) -> None:
    delete_work(library, KIND, name)


def saved_rules(library: Library, type_name: str) -> list[Rule]:
    """The user's merges and splits for this type in any template, oldest first."""
    decisions = [
        shape.decode_decision(stored)
        for name, _ in list_work(library, _DECISIONS)
        for stored in (load_work(library, _DECISIONS, name) or {}).get("decisions", [])
        if fold(stored["type_name"]) == fold(type_name)
    ]
    return [decision.rule for decision in sorted(decisions, key=lambda decision: decision.made_at)]
