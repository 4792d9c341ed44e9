"""Dice as a step of their own: sampled at a table, typed in from real ones, weighed by a solver."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from hacktable.core import words
from hacktable.core.prompts import Owner
from hacktable.core.refusal import Refusal
from hacktable.core.values import Value

FATE_DIE = (-1, 0, 1)
_FATE_SIGNS = {"-": -1, "\u2212": -1, "\u2013": -1, "0": 0, "o": 0, "+": 1}


def die(sides: int) -> tuple[int, ...]:
    return tuple(range(1, sides + 1))


class Total(Value, frozen=True):
    total: int
    weight: int
    faces: tuple[int, ...]
    """One throw that comes to this total. No rule looks further than the total of a throw."""


@cache
def totals(faces: tuple[int, ...], count: int) -> tuple[Total, ...]:
    """Every total of `count` dice, lowest first, weighted by the throws that give it."""
    if count == 0:
        return (Total(0, 1, ()),)
    found: dict[int, Total] = {}
    for before in totals(faces, count - 1):
        for face in faces:
            total = before.total + face
            weight = before.weight + (found[total].weight if total in found else 0)
            found[total] = Total(total, weight, (*before.faces, face))
    return tuple(found[total] for total in sorted(found))


class Dice(Value, frozen=True):
    """A throw that the game is waiting for."""

    actor: str
    owner: Owner
    faces: tuple[int, ...]
    count: int

    @property
    def name(self) -> str:
        return f"{self.count}d{'F' if self.faces == FATE_DIE else len(self.faces)}"

    @property
    def totals(self) -> tuple[Total, ...]:
        return totals(self.faces, self.count)

    def throw(self, choose: Callable[[Sequence[int]], int]) -> tuple[int, ...]:
        """Samples the dice with the caller's own source of chance, such as `Random().choice`."""
        return tuple([choose(self.faces) for _ in range(self.count)])

    def read(self, typed: str) -> tuple[int, ...]:
        """The faces of real dice, typed as numbers or, for Fate dice, as signs (`-0++`)."""
        signs = re.sub(r"[\s,;]", "", typed.lower())
        if self.faces == FATE_DIE and set(signs) <= set(_FATE_SIGNS):
            return self.check(tuple(_FATE_SIGNS[sign] for sign in signs))
        return self.check(read_numbers(typed))

    def check(self, faces: tuple[int, ...]) -> tuple[int, ...]:
        for face in faces:
            if face not in self.faces:
                span = f"{self.faces[0]} to {self.faces[-1]}"
                raise Refusal(f"These dice show {span}, so {face} cannot come up.")
        if len(faces) != self.count:
            wanted = words.count(self.count, "die", "dice")
            raise Refusal(f"This roll takes {wanted}, not {len(faces)}.")
        return faces


def read_die(typed: str) -> int | None:
    """The sides of a die written as `8`, `d8` or `1D8`."""
    return words.whole_number(re.sub(r"(?i)^\s*1?d", "", typed))


def read_numbers(typed: str) -> tuple[int, ...]:
    numbers = []
    for word in re.findall(r"[^\s,;]+", typed):
        if (number := words.whole_number(word)) is None:
            raise Refusal(f"“{words.line(word)[:20]}” is not the face of a die.")
        numbers.append(number)
    return tuple(numbers)
