"""The exact odds of one Phreaks action. Small enough to need no NumPy."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, reduce
from operator import add
from typing import Generic, TypeVar

from hacktable.core import dice
from hacktable.core.refusal import Refusal
from hacktable.core.values import Value
from hacktable.phreaks import rules
from hacktable.phreaks.rules import Grade, MercyRule

N = TypeVar("N", float, Fraction)
Spot = tuple[tuple[int, ...], int]
"""The dice that are down, and the mercies in hand."""
Endings = dict[tuple[Grade, int], float]

_EQUAL = 1e-12


class Odds(Value, frozen=True, omit_defaults=False):
    die: int | None
    success: float
    best: str
    moves: dict[str, float]
    """The chance of success after each legal move."""
    outcomes: dict[Grade, float]
    """How the action ends under best play."""
    all_in: dict[int, float]
    """The chance of success by the number of dice laid on the line."""

    @property
    def best_all_in(self) -> int:
        return max(self.all_in, key=self.all_in.__getitem__, default=0)


class Action(Generic[N]):
    """Best play of one action, given what each way of ending it is worth.

    Moves are named by the keys of the engine's own prompts.
    """

    def __init__(self, die: int, rule: MercyRule, worth: Callable[[Grade, int], N]) -> None:
        """`worth` takes a grade and the mercies still in hand, before any that it grants."""
        self.die, self.rule = die, rule
        self.worth: Callable[[Grade, int], N] = worth
        self.value: Callable[[tuple[int, ...], int], N] = cache(self._value)
        self.thrown: Callable[[tuple[int, ...], int], N] = cache(self._thrown)
        self.endings: Callable[[tuple[int, ...], int], Endings] = cache(self._endings)

    def moves(self, rolled: tuple[int, ...], mercies: int) -> dict[str, N]:
        """Each legal move with its worth, in the order preferred among equals."""
        total = sum(rolled)
        worths = {"stop": self.worth(rules.grade(total), mercies)} if rolled else {}
        for move, spot in self._throws(rolled, mercies):
            worths[move] = self.thrown(*spot)
        return worths

    def best(self, rolled: tuple[int, ...], mercies: int) -> str:
        worths = self.moves(rolled, mercies)
        top = max(worths.values())
        return next(move for move, worth in worths.items() if top - worth <= _EQUAL)

    def all_in(self, number: int, mercies: int) -> N:
        weights = all_in_weights(self.die, number)
        return self._mean([(weight, self.worth(g, mercies)) for g, weight in weights.items()])

    def _endings(self, rolled: tuple[int, ...], mercies: int) -> Endings:
        """The chance of each grade, with the mercies then in hand, under best play."""
        move = self.best(rolled, mercies)
        if move == "stop":
            return {(rules.grade(sum(rolled)), mercies): 1.0}
        found: Endings = defaultdict(float)
        for spot in self._landings(*dict(self._throws(rolled, mercies))[move]):
            for ending, chance in self.endings(*spot).items():
                found[ending] += chance / self.die
        return dict(found)

    def _throws(self, rolled: tuple[int, ...], mercies: int) -> Iterator[tuple[str, Spot]]:
        if rules.may_roll(sum(rolled)):
            yield "roll", (self._alike(rolled, mercies), mercies)
        for face in rules.rerollable(rolled, mercies, self.rule):
            yield (
                f"reroll {face}",
                (self._alike(rules.without(rolled, face), mercies - 1), mercies - 1),
            )

    def _alike(self, rolled: tuple[int, ...], mercies: int) -> tuple[int, ...]:
        """One stand-in for all the dice that play the same once another lands on them."""
        if mercies and self.rule == "any" and not rules.busts(sum(rolled)):
            return tuple(sorted(rolled))
        return (sum(rolled),) if rolled else ()

    def _landings(self, rolled: tuple[int, ...], mercies: int) -> Iterator[Spot]:
        for face in dice.die(self.die):
            landed = (*rolled, face)
            last_matters = self.rule == "last" and mercies and not rules.busts(sum(landed))
            yield (landed if last_matters else self._alike(landed, mercies)), mercies

    def _value(self, rolled: tuple[int, ...], mercies: int) -> N:
        return max(self.moves(rolled, mercies).values())

    def _thrown(self, rolled: tuple[int, ...], mercies: int) -> N:
        return self._mean([(1, self.value(*spot)) for spot in self._landings(rolled, mercies)])

    def _mean(self, weighted: list[tuple[int, N]]) -> N:
        return reduce(add, (worth * weight for weight, worth in weighted)) / sum(
            weight for weight, _ in weighted
        )


@cache
def all_in_weights(die: int, number: int) -> dict[Grade, int]:
    weights: dict[Grade, int] = defaultdict(int)
    for total in dice.totals(dice.die(die), number):
        weights[rules.all_in_grade(total.total)] += total.weight
    return dict(weights)


def aiming_for(aim: int) -> Callable[[Grade, int], float]:
    """Counts a total from `aim` up, or a profound success, as 1."""
    good = {"profound", *(rules.grade(total) for total in range(aim, rules.HIGH + 1))}
    return lambda grade, mercies: float(grade in good)


def odds(
    die: int | None,
    rolled: tuple[int, ...] = (),
    mercies: int = 0,
    rule: MercyRule = "any",
    aim: int = rules.LOW,
) -> Odds:
    """The odds of an action with this die. None is an automatic success."""
    if die is None:
        return Odds(None, 1.0, "stop", {}, {"automatic": 1.0}, {})
    if wrong := [face for face in rolled if face not in dice.die(die)]:
        raise Refusal(f"A d{die} cannot show {wrong[0]}.")
    action = Action(die, rule, aiming_for(aim))
    moves, best = action.moves(rolled, mercies), action.best(rolled, mercies)
    outcomes: dict[Grade, float] = defaultdict(float)
    for (grade, _), chance in action.endings(rolled, mercies).items():
        outcomes[grade] += chance
    all_in = {number: action.all_in(number, mercies) for number in rules.ALL_IN_COUNTS}
    ordered = {grade: outcomes[grade] for grade in rules.GRADE_WORDS if grade in outcomes}
    return Odds(die, min(moves[best], 1.0), best, moves, ordered, all_in)
