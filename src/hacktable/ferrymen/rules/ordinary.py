"""Ordinary play: what a sensible person does, as pure functions of what the players know.

The highlighted buttons and the ordinary forecast both call these. docs/forecasts.md has them in
words.
"""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from hacktable.core.maps import depths
from hacktable.fate.points import INVOKE

TurnAction = Literal["attack", "move", "advantage", "scan"]
Use = Literal["keep", "plus", "reroll"]

_WORTH_PAYING = 2
"""The invokes that it is always worth spending to turn a roll."""
_BAD_DICE = -3
_HOPELESS = -3
_LAST_EXCHANGES = 2
PLENTY = 99
"""The exchanges left to a hack with no deadline."""


class Intent(NamedTuple):
    """What a character would do with their turn if nothing needed setting up."""

    action: TurnAction
    target: str = ""
    turns: int = 1
    """The fewest turns, this one included, before they can have attacked."""


class Stakes(NamedTuple):
    """What invokes can buy in one roll. A margin is the shifts as the crew sees them."""

    wanted: tuple[int, ...] = ()
    """The margins worth paying for, the highest first."""
    attack: bool = False
    """Whether it is an attack that further shifts would make better."""
    rolled: bool = True
    """Whether the crew has dice in it."""


def course(
    here: str,
    links: Mapping[str, Collection[str]],
    goals: Collection[str],
    entered: Collection[str],
) -> Intent:
    """A hacker's. `links` is the map as far as it is known, and `goals` are those on it."""
    distance = depths([here], links)
    unexplored = [name for name in distance if name not in entered]
    aims = [name for name in distance if name in goals] or unexplored
    if not aims or aims[0] == here:
        return Intent("attack", here)
    back = depths(aims[:1], links)
    return Intent("move", min(links[here], key=back.__getitem__), back[here] + 1)


def sets_up(course: Intent, *, stuck: bool, free: int, time_left: int) -> bool:
    """Whether to create an advantage first. `time_left` counts the exchanges after this one."""
    return course.action != "scan" and stuck and not free and time_left > course.turns


def is_hopeless(action: str, shifts: int, dice: int) -> bool | None:
    """Whether a roll failed, and bad dice were not to blame. None if it was no attack or move."""
    return max(shifts, shifts - dice) <= _HOPELESS if action in ("attack", "move") else None


def invoke(stakes: Stakes, margin: int, dice: int, free: int, points: int, time_left: int) -> Use:
    """What to do with the next invoke. Free ones go before fate points."""
    if not (held := free + points):
        return "keep"
    spare = held if time_left < _LAST_EXCHANGES else free + max(points - 1, 0)
    reach = INVOKE * max(min(held, _WORTH_PAYING), spare)
    short = next((want - margin for want in stakes.wanted if want - margin <= reach), None)
    bad_dice = stakes.rolled and dice <= _BAD_DICE
    if short is None:
        return "reroll" if bad_dice and stakes.wanted else "keep"
    if short > 0:
        return "reroll" if bad_dice and (stakes.attack or short > INVOKE) else "plus"
    if stakes.attack and spare:
        return "reroll" if bad_dice else "plus"
    return "keep"


def dearness(*, bonus: int, cover: bool, combo: bool) -> tuple[int, bool, bool]:
    """Sorts free invokes into the order of spending. Those on a cover go with it, if it goes."""
    return -bonus, not cover, combo


def strikes(*, at_goal: bool) -> bool:
    """Whether to make a hit of an entry with style."""
    return at_goal


def draws_fire(*, detected: bool) -> bool:
    """Whether to take, by a stunt, an attack that is meant for an ally."""
    return detected
