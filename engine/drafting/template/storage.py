"""Templates in the library, and the merges and splits that outlive them."""

from contextlib import suppress
from dataclasses import replace

from engine.drafting.model import Rule
from engine.drafting.template import shape
from engine.drafting.template.model import Template, new_id
from engine.errors import FanbenError
from engine.library.database import Library
from engine.library.saved import delete_work, list_work, load_work, save_work, unused_name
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


def save_copy(library: Library, template: Template) -> str:
    """Gives the copy's name."""
    name = unused_name(library, KIND, f"{template.name} 副本")
    save_template(library, replace(template, name=name, id=new_id(), edited=True))
    return name


def name_for(library: Library, template: Template) -> str:
    """Its own name, numbered if that would replace anything but an unedited template that prints the same."""
    similar = (name for name, _ in list_templates(library) if name.partition(" (")[0] == template.name)
    latest = next(similar, "")
    with suppress(FanbenError):
        saved = load_template(library, latest)
        if saved and not saved.edited and _printed(saved) == _printed(template):
            return latest
    return unused_name(library, KIND, template.name)


def _printed(template: Template) -> list[tuple[str, list[str]]]:
    return [(each.name, [line.text for _, line in each.numbered()]) for each in template.equipment]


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
