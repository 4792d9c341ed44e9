"""The moves that need no prompt: a player's few, and the GM's power to overrule anything."""

from hacktable.core import words
from hacktable.core.prompts import GM, Blank, Menu, number, pick
from hacktable.core.values import CREW_LIMIT, toggled
from hacktable.ferrymen import compels, edits, entrances, exits, perks, reveals
from hacktable.ferrymen.agenda import Item, Roll
from hacktable.ferrymen.edits import Play, placed, quoted
from hacktable.ferrymen.fate import harm
from hacktable.ferrymen.pieces import Aspect, Character
from hacktable.ferrymen.scenario import COUNTERMEASURE_LIMIT, POINT_LIMIT, Countermeasure, Hacker
from hacktable.ferrymen.skills import RATING_SPAN
from hacktable.ferrymen.state import Conflict
from hacktable.ferrymen.stunts import Fact

_SEEN = pick("seen", "The players", [("yes", "See it"), ("no", "Do not see it")])
_FACTS = {
    "at-hardware": "{who} is at the hardware",
    "supervised": "{by} supervises {who}’s Rig",
    "virus": "{who} has installed {by}’s virus on {system}",
    "gm-says": "{who}’s stunt applies: {text}",
}


def rulings(conflict: Conflict, actor: str) -> Menu:
    menu = Menu(
        actor,
        "gm" if actor == GM else "player",
        "ruling",
        "Overrule" if actor == GM else "Any time",
    )
    if conflict.outcome:
        return menu
    if actor == GM:
        for offer in (_facts, _aspects, _numbers, _people, _reveals, _endings):
            offer(menu, conflict)
    elif who := next((c for c in conflict.characters if c.name == actor and not c.out), None):
        compels.offer(menu, conflict, "")
        if conflict.brief.target and not conflict.dice_are_down:
            if who.role == "hacker":
                exits.offer_leaving(menu, conflict, who, "")
            elif who.side == "defenders":
                exits.offer_unplugging(menu, conflict, "")
    return menu


def _rating(name: str, label: str, default: int) -> Blank:
    return number(name, label, default, *RATING_SPAN)


def describe(who: Character, fact: Fact) -> str:
    return _FACTS[fact.kind].format(who=who.name, by=fact.by, system=fact.system, text=fact.text)


def _facts(menu: Menu, conflict: Conflict) -> None:
    for who in conflict.characters:
        for index, fact in enumerate(() if who.out else perks.settable_facts(conflict, who)):
            holds = fact in who.facts
            key, label = f"{'unset' if holds else 'set'} {who.name} {index}", describe(who, fact)
            detail = "True now. Tap to end it" if holds else "Not true now. Tap to make it so"
            menu.add(key, label, _toggle_fact, who, fact, detail=detail)


def _toggle_fact(scene: Play, who: Character, fact: Fact) -> None:
    edits.edit(scene, who.name, facts=toggled(who.facts, fact))
    edits.refit(scene)
    seen = who.rated and (not fact.system or scene.state.machine(fact.system).known)
    sentence = "No longer true: {}." if fact in who.facts else "The GM rules: {}."
    (scene.tell if seen else scene.whisper)("ruling", sentence, describe(who, fact))


def _aspects(menu: Menu, conflict: Conflict) -> None:
    group = "Aspects"
    places = [("scene", "The scene")]
    places += [(f"character {c.name}", c.name) for c in conflict.characters]
    places += [(f"machine {m.name}", m.name) for m in conflict.machines]
    blanks = (Blank("name", "Name", "A New Development"), pick("on", "On", places), _SEEN)
    menu.add("add aspect", "Add an aspect", _add_aspect, group=group, blanks=blanks)
    compels.offer(menu, conflict, group)
    if not conflict.aspects:
        return
    which = pick("id", "Aspect", [(str(aspect.id), aspect.name) for aspect in conflict.aspects])
    invokes = (
        number("hackers", "For the hackers", 1, 0, 9),
        number("defenders", "For the defenders", 0, 0, 9),
    )
    for key, label, effect, more in (
        ("rename", "Rename an aspect", _rename, (Blank("name", "New name"),)),
        ("invokes", "Set free invokes", _set_invokes, invokes),
        ("obstacle", "Make it an obstacle to Unplugging, or not", _toggle_obstacle, ()),
        ("remove aspect", "Remove an aspect or consequence", _remove_aspect, ()),
    ):
        menu.add(key, label, effect, group=group, blanks=(which, *more))


def _aspect(scene: Play, id: str) -> Aspect:
    return next(aspect for aspect in scene.state.aspects if aspect.id == int(id))


def _rule_on(scene: Play, aspect: Aspect, sentence: str, *parts: object) -> None:
    say = scene.tell if scene.state.is_seen(aspect) else scene.whisper
    say("ruling", sentence, quoted(scene.state, aspect), *parts)


def _add_aspect(scene: Play, name: str, on: str, seen: str) -> None:
    kind, _, bearer = on.partition(" ")
    aspect = edits.add_aspect(
        scene, name, "situation", hidden=seen == "no", **({kind: bearer} if bearer else {})
    )
    _rule_on(scene, aspect, "The GM adds the aspect {}.")


def _rename(scene: Play, id: str, name: str) -> None:
    aspect = _aspect(scene, id)
    _rule_on(scene, aspect, "The GM renames {} to “{}”.", name or aspect.name)
    edits.edit_aspect(scene, aspect.id, name=name or aspect.name)


def _set_invokes(scene: Play, id: str, hackers: int, defenders: int) -> None:
    aspect = _aspect(scene, id)
    sentence = "The GM sets the free invokes on {}: {} for the hackers, {} for the defenders."
    _rule_on(scene, aspect, sentence, hackers, defenders)
    edits.edit_aspect(scene, aspect.id, hackers=hackers, defenders=defenders)


def _toggle_obstacle(scene: Play, id: str) -> None:
    aspect = _aspect(scene, id)
    _rule_on(
        scene,
        aspect,
        "The GM rules that {} {} an Unplug.",
        "does not stop" if aspect.obstacle else "stops",
    )
    edits.edit_aspect(scene, aspect.id, obstacle=not aspect.obstacle)


def _remove_aspect(scene: Play, id: str) -> None:
    aspect = _aspect(scene, id)
    _rule_on(scene, aspect, "The GM removes {}.")
    if aspect.kind == "concealment":
        _detect(scene, aspect.character)
    edits.remove_aspects(scene, aspect)


def _numbers(menu: Menu, conflict: Conflict) -> None:
    group = "Numbers"
    if (roll := conflict.roll) and roll.stage == "dice":
        side = pick(
            "side",
            "Whose total",
            [("active", roll.who), ("opposing", roll.opposing.who or "The difficulty")],
        )
        blanks = (side, number("amount", "By", 2, -12, 12))
        menu.add("adjust", "Adjust this roll", _adjust, group=group, blanks=blanks)
    purses = [*((c.name, c.name) for c in conflict.characters if c.player), (" ", "The GM")]
    blanks = (pick("who", "Whose", purses), number("points", "Fate points", 3, 0, POINT_LIMIT))
    menu.add("fate points", "Set fate points", _set_points, group=group, blanks=blanks)
    tracks = [m for m in conflict.machines if m.kind != "rig" or conflict.users(m.name)]
    if boxes := [
        (f"{box} {m.name}", f"{m.name}: {'clear' if box in m.marked else 'mark'} box {box}")
        for m in tracks
        for box in range(1, m.boxes + 1)
    ]:
        menu.add(
            "stress",
            "Mark or clear stress",
            _toggle_box,
            group=group,
            blanks=(pick("box", "Box", boxes),),
        )
    if slots := [
        (f"{shifts} {m.name}", f"{m.name}: {harm.SEVERITY[shifts]}")
        for m in tracks
        for shifts in sorted(set(conflict.room(m.name).slots))
    ]:
        blanks = (pick("slot", "Slot", slots), Blank("name", "Name", "Damaged"))
        menu.add("consequence", "Add a consequence", _add_consequence, group=group, blanks=blanks)
    if conflict.systems:
        system = pick("system", "System", [system.name for system in conflict.systems])
        which = pick("which", "Which", [("difficulty", "Its difficulty"), ("entry", "Its entry")])
        blanks3 = (system, which, _rating("rating", "Rating", 2))
        menu.add("difficulty", "Change a difficulty", _set_difficulty, group=group, blanks=blanks3)


def _adjust(scene: Play, side: str, amount: int) -> None:
    roll = scene.state.roll
    assert roll
    edits.done(scene, roll.but(goes=2, **{side: getattr(roll, side).plus("GM", amount)}))
    scene.tell("ruling", "The GM adjusts the {} total by {:+}.", side, amount)


def _set_points(scene: Play, who: str, points: int) -> None:
    who = who.strip()
    edits.pay(scene, who, points - scene.state.purse(who))
    scene.tell(
        "ruling", "The GM rules that {} has {}.", who or "the GM", words.count(points, "fate point")
    )


def _toggle_box(scene: Play, box: str) -> None:
    worth, _, name = box.partition(" ")
    machine = scene.state.machine(name)
    edits.edit_machine(scene, name, marked=tuple(sorted(toggled(machine.marked, int(worth)))))
    verb = "clears" if int(worth) in machine.marked else "marks"
    (scene.tell if machine.rated else scene.whisper)(
        "ruling", "The GM {} box {} of {}.", verb, worth, name
    )


def _add_consequence(scene: Play, slot: str, name: str) -> None:
    shifts, _, machine = slot.partition(" ")
    aspect = edits.add_aspect(scene, name, "consequence", machine=machine, shifts=int(shifts))
    _rule_on(
        scene,
        aspect,
        "The GM adds {} as a {} consequence of {}.",
        harm.SEVERITY[int(shifts)],
        machine,
    )


def _set_difficulty(scene: Play, system: str, which: str, rating: int) -> None:
    edits.edit_machine(scene, system, **{which: rating})
    say = scene.tell if scene.state.machine(system).rated else scene.whisper
    say("ruling", "The GM sets the {} of {} to {:+}.", which, system, rating)


def _people(menu: Menu, conflict: Conflict) -> None:
    group, systems = "Characters", [system.name for system in conflict.systems if not system.out]
    skills = (
        _rating("investigate", "Investigate", 2),
        _rating("intrusion", "Intrusion", 2),
        _rating("sysops", "SysOps", 2),
    )
    room = len(conflict.characters) < CREW_LIMIT + COUNTERMEASURE_LIMIT
    if systems and room:
        kind = pick(
            "kind",
            "Kind",
            [("firewall", "Firewall"), ("staff", "Staff"), ("diligent", "Diligent staff")],
        )
        name = Blank("name", "Name", f"Backup {len(conflict.characters)}")
        blanks = (name, kind, pick("system", "Runs on", systems), _SEEN, *skills)
        menu.add(
            "add countermeasure",
            "Add a countermeasure",
            _add_countermeasure,
            group=group,
            blanks=blanks,
        )
        if conflict.brief.crew == "defenders":
            name = Blank("name", "Name", f"Intruder {len(conflict.characters)}")
            more = (name, *skills, _rating("stealth", "Stealth", 2))
            menu.add("add intruder", "Add an intruder", _add_intruder, group=group, blanks=more)
    if hidden := [hacker.name for hacker in conflict.hackers if hacker.concealed]:
        menu.add(
            "detect", "Detect a hacker", _detect, group=group, blanks=(pick("name", "Who", hidden),)
        )
    if present := [c.name for c in conflict.characters if not c.out]:
        who = pick("name", "Who", present)
        menu.add("remove", "Take someone out of the conflict", _remove, group=group, blanks=(who,))


def _add_countermeasure(
    scene: Play, name: str, kind: str, system: str, seen: str, **skills: int
) -> None:
    spec = Countermeasure(name, "firewall" if kind == "firewall" else "staff", system=system)
    spec = spec.but(diligent=kind == "diligent", known=seen == "yes", skills=tuple(skills.items()))
    entrances.add_countermeasure(scene, spec)
    edits.refit(scene)
    say = scene.tell if scene.state.character(name).known else scene.whisper
    say("ruling", "{} joins the defence of {}.", name, placed(scene.state, system))


def _add_intruder(scene: Play, name: str, **skills: int) -> None:
    entrances.add_hacker(scene, Hacker(name, skills=tuple(skills.items())))
    edits.refit(scene)
    scene.whisper("ruling", "{} joins the intruders.", name)


def _detect(scene: Play, name: str) -> None:
    scene.set(
        alarm=True,
        agenda=tuple(item for item in scene.state.agenda if not _about_cover(item, name)),
    )
    exits.detect(scene, name)


def _about_cover(item: Item, name: str) -> bool:
    if not isinstance(item, Roll):
        return False
    return (item.action, name) in (("conceal", item.who), ("scan", item.opposing.who))


def _remove(scene: Play, name: str) -> None:
    say = scene.tell if scene.state.character(name).known else scene.whisper
    say("ruling", "The GM takes {} out of the conflict.", name)
    exits.remove(scene, name, "stopped")


def _reveals(menu: Menu, conflict: Conflict) -> None:
    secrets = [
        (
            f"character {c.name}",
            f"{c.name}: {'ratings and stunts' if c.known else 'that they exist'}",
        )
        for c in conflict.characters
        if not c.rated
    ]
    secrets += [
        (
            f"machine {m.name}",
            f"{m.name}: {'its numbers and track' if m.known else 'that it exists'}",
        )
        for m in conflict.machines
        if not m.rated
    ]
    secrets += [(f"aspect {a.id}", f"The aspect “{a.name}”") for a in conflict.aspects if a.hidden]
    if secrets:
        menu.add(
            "reveal",
            "Reveal a secret",
            _reveal,
            group="Secrets",
            blanks=(pick("secret", "Secret", secrets),),
        )


def _reveal(scene: Play, secret: str) -> None:
    conflict = scene.state
    kind, _, name = secret.partition(" ")
    if kind == "aspect":
        reveals.aspect(scene, _aspect(scene, name))
        return
    piece = conflict.character(name) if kind == "character" else conflict.machine(name)
    if not piece.known:
        (reveals.character if kind == "character" else reveals.machine)(scene, name)
        return
    (edits.edit if kind == "character" else edits.edit_machine)(scene, name, rated=True)
    scene.tell("ruling", "The GM shows the numbers of {}.", name)


def _endings(menu: Menu, conflict: Conflict) -> None:
    group = "End"
    if conflict.brief.target:
        exits.add_unplug(menu, conflict, group)
        menu.add("win", "End the hack: the goal is met", _end, True, group=group)
        menu.add("end", "End the hack as it stands", _end, conflict.goal_met, group=group)


def _end(scene: Play, goal_met: bool) -> None:
    scene.set(goal_met=goal_met)
    exits.end(scene, "called")
