"""What the editor's form says about each key, beyond the key's own description."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from hacktable.core import words
from hacktable.core.messages import Message, Words, commas, say
from hacktable.core.mistakes import Mistake, placed
from hacktable.core.plan import Grid
from hacktable.fate import ladder
from hacktable.ferrymen.model import skills, stunts
from hacktable.ferrymen.model.terms import ALARM
from hacktable.library import drafts, reader
from hacktable.library.merge import Clash
from hacktable.library.references import FORMER, References
from hacktable.library.shapes import Shape
from hacktable.phreaks.scenario import STAKES
from hacktable.web.language import worded
from hacktable.web.render import labels

_RARELY_WANTED = frozenset(
    """links after tutorial house_rules crew defenders refresh fate_points cover facts wounds ship
    systems unplug_obstacle known mercies recovering tried begun mental conflict skill_names hull
    guns engines weapon armor injuries extreme fixed mindless aboard
    physical_stress mental_stress""".split()  # noqa: SIM905
)
_PLAIN = frozenset({"name", "title", "notes", "aspects", "consequences", "stunts", "skills"})
"""Their labels say it all."""

_SUGGESTED = {
    "skill": "skills",
    "ally_skill": "skills",
    "stakes": "stakes",
    "cost": "costs",
    "arrives": "arrivals",
}

Choices = list[tuple[str, Words]]


class KeyOrder(NamedTuple):
    """A record's keys, simple ones first."""

    usual: list[tuple[str, Shape]]
    rare: list[tuple[str, Shape]]
    locked: list[tuple[str, Shape]]
    unused: list[tuple[str, Shape]]


def layout(
    references: References,
    shape: Shape,
    draft: dict[str, Any],
    path: str,
    hidden: tuple[str, ...],
    locked: tuple[str, ...],
    seldom: tuple[str, ...],
) -> KeyOrder:
    parts, used = KeyOrder([], [], [], []), drafts.keys_of(shape, draft).keys() - hidden
    grid = references.editing.grid
    first = grid.text if grid and seldom else ""
    for name in sorted(shape.keys, key=lambda name: (name != first, _bulk(shape, name, grid))):
        key = shape.keys[name]
        # A picker with nothing to pick is put aside, unless a stunt's kind has asked for it.
        pickable = key.shape.form == "line" and shape.record is not stunts.Stunt
        idle = pickable and references.choices(f"{path}.{name}") == []
        if name not in used:
            parts.unused.append((name, key.shape))
        elif name in locked:
            parts.locked.append((name, key.shape))
        elif name in _RARELY_WANTED or name in seldom or idle:
            parts.rare.append((name, key.shape))
        else:
            parts.usual.append((name, key.shape))
    return parts


def _bulk(record: Shape, name: str, grid: Grid | None) -> int:
    """Numbers and menus, then what else bears on the chance, then prose, then the longer lists."""
    shape = record.keys[name].shape
    if shape.items:
        kind = shape.items[0].kind
        if kind == "word" or shape.kind == "skills" or (grid and name == grid.key):
            return 1
        return 5 if kind == "record" else 3
    return 4 if shape.kind == "record" else 2 * (shape.form == "text")


def hint(name: str, shape: Shape) -> Words:
    return "" if name in _PLAIN else shape.meaning


def named(keys: list[tuple[str, Shape]]) -> Words:
    return commas(labels.key(name) for name, _ in keys)


def heading(entry: dict[str, Any]) -> Words:
    return entry.get("name") or (_word(entry["kind"]) if entry.get("kind") else "")


def is_numeral(text: str) -> bool:
    """A browser blanks a number's field that is given anything else."""
    return bool(re.fullmatch(r"(-?[0-9]+(\.[0-9]+)?)?", text))


def shown(shape: Shape, held: str) -> Words:
    """What a field of text shows. A skill that the rules do not know keeps its own capitals."""
    return skills.label(held) if shape.form == "skill" and skills.is_known(held) else held


def suggested(name: str) -> str:
    """The list of words that a key's text is likely to be one of."""
    return _SUGGESTED.get(name, "")


def _trail(mistake: Mistake, draft: Any) -> Iterator[tuple[str | int, Words]]:
    """Each step to a mistake's field, and what the form calls it."""
    for step in mistake.place:
        label: Words = str(step + 1) if isinstance(step, int) else labels.key(step)
        if isinstance(draft, list):
            # The reader skips blank lines, and knows a skill by its name.
            rows = [index for index, entry in enumerate(draft) if entry != ""]
            if isinstance(step, str):
                label, wanted = skills.label(step), _skill_key(step)
                rows, step = [row for row in rows[::-1] if _skill_key(draft[row][0]) == wanted], 0
            step = rows[step] if step < len(rows) else len(draft)
        try:
            draft = draft[step]
        except (LookupError, TypeError):
            draft = None
        yield step, (isinstance(draft, dict) and draft.get("name")) or label


def _skill_key(name: str) -> str:
    return words.fold(skills.translated(name) or skills.canonical(name))


def path_of(mistake: Mistake, draft: Any) -> str:
    return "".join(f".{step}" for step, _ in _trail(mistake, draft))


def in_words(mistake: Mistake, draft: Any) -> Words:
    """With entries called by their names, since a form has no line to count down to."""
    return placed(" › ".join(worded(label) for _, label in _trail(mistake, draft)), mistake.words)


def clash_note(clash: Clash) -> Mistake:
    if clash.theirs in (None, ""):
        return Mistake(clash.place, say("somebody else has taken this out."))
    theirs = _described(clash.shape, clash.theirs)
    return Mistake(clash.place, say("somebody else has made this “{value}”.", value=theirs))


def _described(shape: Shape, value: Any) -> Words:
    if shape.kind == "record":
        held = ((key, getattr(value, name)) for name, key in shape.keys.items())
        return commas(_described(key.shape, each) for key, each in held if each != key.default)
    if shape.kind == "list":
        return commas(_described(shape.items[0], entry) for entry in value)
    return (
        _label(shape, "", value) if shape.kind == "word" or shape.form == "rating" else str(value)
    )


def named_choices(references: References, path: str, name: str, held: str) -> Choices:
    """For a key that names another thing. Empty for any other."""
    if (names := references.choices(path)) is None:
        return []
    blank = references.editing.blanks.get(name, say("Choose…"))
    return list(({"": blank} | {each: each for each in (*names, held) if each}).items())


def choices(shape: Shape, name: str, held: str) -> Choices:
    """For a key that is picked from a menu: each value with its plain-language label."""
    values = range(shape.high, shape.low - 1, -1) if shape.form == "rating" else shape.choices
    menu: dict[str, Words] = {"": say("Left out")} if shape.optional else {}
    menu |= {str(value): _label(shape, name, value) for value in values}
    menu.setdefault(held, held)  # A file's mistake stays in view until it is put right.
    return list(menu.items())


def _label(shape: Shape, name: str, value: Any) -> Words:
    if shape.form == "die":
        return f"d{value}"
    if shape.form == "rating":
        rung = ladder.LADDER.get(value)
        return say("{rating} {rung}", rating=f"{value:+}", rung=rung) if rung else f"{value:+}"
    if name == "when":
        return stunts.CONDITIONS[value]
    return _word(value)


def _word(word: str) -> Words:
    return stunts.KINDS[word].title if word in stunts.KINDS else labels.choice(word)


def sentence(shape: Shape, draft: dict[str, Any]) -> Words:
    """A stunt's rule, written out from its menus."""
    if shape.record is not stunts.Stunt:
        return ""
    stunt: stunts.Stunt = reader.read(shape, drafts.data_of(shape, draft), (), [])
    return stunt.sentence


def _by_path(remarks: tuple[Mistake, ...], draft: Any) -> dict[str, list[Words]]:
    found: dict[str, list[Words]] = {}
    for each in remarks:
        text = each.words.capitalised() if isinstance(each.words, Message) else each.words
        found.setdefault(path_of(each, draft), []).append(text)
    return found


def context(
    shape: Shape,
    draft: Any,
    mistakes: tuple[Mistake, ...],
    notes: tuple[Mistake, ...],
    references: References,
    former: Mapping[str, str],
) -> dict[str, Any]:
    """For `fields.html`. Notes are shown in place as mistakes are, but need no putting right."""
    helpers = (choices, heading, hint, in_words, is_numeral, named, path_of, sentence, shown)
    walking = (suggested, drafts.fields_of, drafts.find)
    return {helper.__name__: helper for helper in (*helpers, *walking)} | {
        "labels": labels,
        "shape": shape,
        "draft": draft,
        "mistakes": mistakes,
        "notes": notes,
        "wrong": _by_path(mistakes, draft),
        "noted": _by_path(notes, draft),
        "layout": partial(layout, references),
        "named_choices": partial(named_choices, references),
        "FORMER": FORMER,
        "former": former,
        "suggestions": {
            "skills": [(name, "") for _, name in skills.EDITION.skill_names],
            "stakes": list(STAKES.items()),
            "costs": list(stunts.COSTS.items()),
            "arrivals": [(ALARM, say("when the alarm goes")), ("2", ""), ("3", ""), ("4", "")],
        },
        "at": "",
        "apart": {},
        "hidden": (),
        "locked": (),
        "seldom": (),
        "base": "",
        "unplaced": (),
    }
