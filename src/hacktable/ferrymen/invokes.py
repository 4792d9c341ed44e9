"""After the dice: the sides take turns invoking until both pass."""

from hacktable.core import words
from hacktable.core.prompts import GM, Blank, Menu, pick
from hacktable.ferrymen import edits, perks, working
from hacktable.ferrymen.agenda import Effort, Roll
from hacktable.ferrymen.edits import Play, called, for_side, quoted
from hacktable.ferrymen.fate.points import INVOKE
from hacktable.ferrymen.pieces import Aspect, Character, other
from hacktable.ferrymen.scenario import Side
from hacktable.ferrymen.state import Conflict

_OTHER_WAYS = "Other ways to invoke"
_FITTING = "0"
_CHEAPEST = {"concealment": 0, "boost": 1}


def _going(conflict: Conflict, roll: Roll) -> tuple[Side, Effort]:
    side = conflict.character(roll.who).side
    return (other(side), roll.opposing) if roll.answering else (side, roll.active)


def ask(conflict: Conflict, roll: Roll) -> tuple[Menu, ...]:
    """The roller's prompt and any ally's, or nothing if the side has nothing to spend."""
    side, effort = _going(conflict, roll)
    actor, owner = conflict.speaker(side, effort.who)
    free = sorted(
        (aspect for aspect in conflict.aspects if aspect.free(side)),
        key=lambda aspect: _CHEAPEST.get(aspect.kind, 2),
    )
    allies = [
        c
        for c in conflict.team(side)
        if c.player and c.fate_points and c.name != actor and c.name not in roll.passed
    ]
    if not (free or allies or conflict.purse(actor)):
        return ()
    now = working.verdict(conflict, roll, roll.shifts)
    menu = Menu(actor, owner, "invoke", _standing(conflict, roll, side))
    menu.add("keep", "Let it stand", stand, roll, detail=now.capitalize(), planned=True)
    for aspect in free:
        name = for_side(conflict, side, quoted(conflict, aspect))
        source, group = f"Free invoke of {name}", "" if aspect is free[0] else _OTHER_WAYS
        _offer(menu, conflict, roll, str(aspect.id), source, group, aspect)
    if conflict.purse(actor):
        _offer_paid(menu, conflict, roll, _OTHER_WAYS if free else "")
    if owner == "autopilot" and free and not roll.answering and roll.action in ("attack", "scan"):
        label = f"Spend {words.count(conflict.free_invokes(side), 'free invoke')}, +{INVOKE} each"
        menu.add("spend all", label, _spend_all, actor)
        menu.default = "spend all"
    return (menu, *(_ask_ally(conflict, roll, ally) for ally in allies))


def _standing(conflict: Conflict, roll: Roll, side: Side, ours: str = "your") -> str:
    """`Warden attacks Kestrel: their 3 against your 1, a 2-shift hit.`"""
    what = working.spoken(conflict, roll, gm=side != conflict.brief.crew)
    first, second = ("their", ours) if roll.answering else (ours, "their")
    totals = f"{first} {roll.active.total} against {second} {roll.opposing.total}"
    return f"{what}: {totals}, {working.verdict(conflict, roll, roll.shifts)}."


def _ask_ally(conflict: Conflict, roll: Roll, ally: Character) -> Menu:
    question = f"{_standing(conflict, roll, ally.side, 'our')} Do you help?"
    menu = Menu(ally.name, "player", "assist", question, aside=True)
    menu.add("pass", "Stay out of it", edits.done, roll.but(passed=(*roll.passed, ally.name)))
    _offer_paid(menu, conflict, roll, "")
    return menu


def _offer_paid(menu: Menu, conflict: Conflict, roll: Roll, group: str) -> None:
    side, effort = _going(conflict, roll)
    unpaid = [
        a for a in conflict.aspects_for(side) if a.kind != "boost" and a.id not in effort.paid
    ]
    own = next((a for a in unpaid if a.kind == "trait" and a.character == menu.actor != GM), None)
    choices = [*((str(a.id), a.name) for a in unpaid), (_FITTING, "Another aspect that fits")]
    aspect = pick("id", "Aspect", choices, str(own.id) if own else _FITTING)
    source = f"A fate point, on {f'“{own.name}”' if own else 'an aspect that fits'}"
    _offer(menu, conflict, roll, "paid", source, group, None, (aspect,))


def _offer(
    menu: Menu,
    conflict: Conflict,
    roll: Roll,
    key: str,
    source: str,
    group: str,
    aspect: Aspect | None,
    blanks: tuple[Blank, ...] = (),
) -> None:
    effort = _going(conflict, roll)[1]
    combos = perks.combos(conflict, roll, aspect) if aspect and not roll.answering else []
    gain = INVOKE + sum(stunt.bonus for stunt in combos)
    now = working.verdict(conflict, roll, roll.shifts)
    then = working.verdict(conflict, roll, roll.shifts + (-gain if roll.answering else gain))
    uses = [("plus", f"+{gain}: {f'still {now}' if now == then else f'{now} becomes {then}'}")]
    own_roll = effort.who == menu.actor
    if effort.who and not menu.aside:
        uses.append(("reroll", f"Reroll the dice ({sum(effort.faces):+})"))
    for use, label in uses:
        effect, bound = (_invoke_free, (aspect.id,)) if aspect else (_invoke_paid, ())
        menu.add(
            f"{use} {key}",
            label,
            effect,
            menu.actor,
            use,
            *bound,
            detail=source,
            group=group,
            planned=own_roll,
            blanks=blanks,
        )


def stand(scene: Play, roll: Roll) -> None:
    edits.done(scene, roll.but(answering=not roll.answering, goes=roll.goes - 1))


def _spend_all(scene: Play, actor: str) -> None:
    side = scene.state.character(actor).side
    for aspect in scene.state.aspects:
        for _ in range(aspect.free(side)):
            _invoke_free(scene, actor, "plus", aspect.id)
    assert scene.state.roll
    stand(scene, scene.state.roll)


def _invoke_free(scene: Play, actor: str, use: str, id: int) -> None:
    conflict, aspect = scene.state, scene.state.aspect(id)
    assert conflict.roll
    assert aspect
    side = _going(conflict, conflict.roll)[0]
    _apply(scene, actor, use, aspect, paid=False)
    edits.edit_aspect(scene, id, **{side: aspect.free(side) - 1})


def _invoke_paid(scene: Play, actor: str, use: str, id: str) -> None:
    conflict, aspect = scene.state, scene.state.aspect(int(id))
    assert conflict.roll
    edits.pay(scene, actor, -1)
    _apply(scene, actor, use, aspect, paid=True)
    if aspect and (bearer := _bearer(conflict, conflict.roll, aspect, actor)):
        edits.owe(scene, bearer, 1)
        scene.tell("gain", "{} is owed that point after the scene.", bearer.name)


def _bearer(conflict: Conflict, roll: Roll, aspect: Aspect, actor: str) -> Character | None:
    """The other player character whom an aspect is on. Gear counts as whoever is using it."""
    bearers = conflict.users(aspect.machine) if aspect.machine else []
    bearers += [conflict.character(aspect.character)] if aspect.character else []
    if any(bearer.name == actor for bearer in bearers):
        return None
    bearers.sort(key=lambda bearer: bearer.name not in (roll.who, roll.opposing.who))
    return next((bearer for bearer in bearers if bearer.player), None)


def _apply(scene: Play, actor: str, use: str, aspect: Aspect | None, *, paid: bool) -> None:
    conflict, roll = scene.state, scene.state.roll
    assert roll
    effort = _going(conflict, roll)[1]
    if not roll.announced:
        sentence, parts = working.headline(conflict, roll)
        totals = roll.active.total, roll.opposing.total
        scene.tell("move", sentence + ": {} against {} so far.", *parts, *totals)
    name = quoted(conflict, aspect) if aspect else "an aspect"
    price, gain = "a fate point" if paid else "free", f"+{INVOKE}" if use == "plus" else "a reroll"
    scene.tell("move", "{} invokes {} for {}: {}.", called(conflict, actor), name, price, gain)
    effort = effort.plus("invoke", INVOKE) if use == "plus" else effort.but(faces=())
    if aspect and paid:
        effort = effort.but(paid=(*effort.paid, aspect.id))
    if aspect and not roll.answering and actor == roll.who:
        for stunt in perks.combos(conflict, roll, aspect):
            edits.use_stunt(scene, conflict.character(aspect.maker), stunt)
            effort = effort.plus(stunt.title, stunt.bonus)
    roll = roll.but(goes=2, announced=True)
    edits.done(scene, roll.but(**{"opposing" if roll.answering else "active": effort}))
