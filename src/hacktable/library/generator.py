"""A playable scenario from a size, a theme and a seed, tuned to a chance for one crew.

The words come from `themes/`, a file to a theme. Dropping a file there adds a theme.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from hacktable.core import words
from hacktable.core.mistakes import suggest
from hacktable.core.refusal import Refusal
from hacktable.core.values import Value
from hacktable.ferrymen import scenario as ferrymen
from hacktable.ferrymen import skills
from hacktable.ferrymen.fate.harm import Severity
from hacktable.ferrymen.rules import PRIZE_KINDS, Level, PrizeKind
from hacktable.ferrymen.stunts import Stunt
from hacktable.games import TITLES, Scenario
from hacktable.library import presets
from hacktable.phreaks import scenario as phreaks
from hacktable.phreaks.rules import Stat

if TYPE_CHECKING:
    from hacktable.analysis.tune import Tuning

T = TypeVar("T")

_THEME_FOLDER = Path(__file__).with_name("themes")
THEMES = tuple(sorted(path.stem for path in _THEME_FOLDER.glob("*.toml")))
SIZES = ("small", "medium", "large")

_CLOCKS = (
    "You have until the shift changes.",
    "The keys that you bought expire in minutes.",
    "Your link goes below the horizon soon.",
    "Someone is already on the stairs.",
    "At midnight, everything is moved somewhere you will never find it.",
)
_TWISTS = (
    "The tip that brought them here came from inside.",
    "Another crew is on the same job tonight, and is worse at it.",
    "Someone on the other side knows one of the hackers, and says so at the worst moment.",
    "An innocent will be blamed for this, unless the crew leaves a signature.",
    "The defences were built to keep something in.",
    "It is an audition. The owner is watching, and hiring.",
)


class Piece(Value, frozen=True):
    name: str
    text: str
    stat: Stat | None = None


class Theme(Value, frozen=True, forbid_unknown_fields=True):
    owners: tuple[str, ...]
    motives: tuple[str, ...]
    targets: tuple[Piece, ...]
    side_targets: tuple[Piece, ...]
    """Those that can be unplugged."""
    partitions: tuple[Piece, ...]
    firewalls: tuple[Piece, ...]
    staff: tuple[Piece, ...]
    aspects: tuple[str, ...]
    hidden_aspects: tuple[str, ...]
    worlds: tuple[str, ...]
    challenges: tuple[Piece, ...]
    finales: tuple[Piece, ...]
    lesser: dict[PrizeKind, tuple[str, ...]]
    full: dict[PrizeKind, tuple[str, ...]]


def generate(
    rules: str,
    size: str,
    theme: str,
    chance: float,
    seed: int,
    crew: tuple[Any, ...] = (),
    platforms: tuple[ferrymen.Platform, ...] = (),
) -> Scenario:
    """The same arguments give the same scenario. `crew` is hackers of that rule set."""
    return tuned(rules, size, theme, chance, seed, crew, platforms).scenario


def tuned(
    rules: str,
    size: str,
    theme: str,
    chance: float,
    seed: int,
    crew: tuple[Any, ...] = (),
    platforms: tuple[ferrymen.Platform, ...] = (),
) -> "Tuning":
    """What `generate` gives, with the chance that it came to."""
    from hacktable.analysis.tune import tune  # Listing the themes should not load the solver.

    return tune(sketch(rules, size, theme, seed, crew, platforms), chance)


def sketch(
    rules: str,
    size: str,
    theme: str,
    seed: int,
    crew: tuple[Any, ...] = (),
    platforms: tuple[ferrymen.Platform, ...] = (),
) -> Scenario:
    """The scenario before it is tuned."""
    rules = choice("rule set", rules, TITLES)
    scale = SIZES.index(choice("size", size, SIZES))
    theme = choice("theme", theme, THEMES)
    if not all(isinstance(h, phreaks.Hacker) == (rules == "phreaks") for h in crew):
        raise Refusal(f"That crew was not made for {TITLES[rules]}.")
    cards = msgspec.toml.decode((_THEME_FOLDER / f"{theme}.toml").read_bytes(), type=Theme)
    deck = _Deck(cards, Random(f"{rules} {theme} {seed}"))
    if rules == "phreaks":
        return _job(deck, scale, crew or presets.READY_PHREAKS)
    crew = crew or tuple(deck.rng.sample(presets.READY_HACKERS, 2))
    return _conflict(deck, scale, crew, platforms)


def choice(noun: str, typed: str, known: Iterable[str]) -> str:
    known = list(known)
    if word := words.match(typed, known):
        return word
    raise Refusal(f"“{words.line(typed)[:60]}” is not a {noun}. {suggest(typed, known)}")


class _Deck:
    """Deals from a theme, and repeats nothing until a pile runs out."""

    def __init__(self, theme: Theme, rng: Random) -> None:
        self.theme, self.rng = theme, rng
        self.owner = rng.choice(theme.owners)
        self.taken: list[str] = []
        self._piles: dict[tuple[Any, ...], list[Any]] = {}

    def deal(self, cards: tuple[T, ...]) -> T:
        if not self._piles.get(cards):
            self._piles[cards] = self.rng.sample(cards, len(cards))
        card: T = self._piles[cards].pop()
        return card

    def sentence(self, cards: tuple[str, ...]) -> str:
        text = self.deal(cards).format(owner=self.owner)
        return text[0].upper() + text[1:]

    def piece(self, cards: tuple[Piece, ...]) -> Piece:
        """With a name that the crew does not already use."""
        piece = self.deal(cards)
        while words.match(piece.name, self.taken):
            piece = piece.but(name=f"{piece.name} II")
        return piece

    def story(self) -> dict[str, Any]:
        title = self.deal(("A Quiet Word With", "Trouble for", "One Night With", "The Keys to"))
        return {
            "title": f"{title} {self.owner}",
            "hook": f"{self.sentence(self.theme.motives)} {self.deal(_CLOCKS)}",
            "notes": f"A twist, if you want one: {self.deal(_TWISTS)}",
        }


def _job(deck: _Deck, scale: int, crew: tuple[phreaks.Hacker, ...]) -> phreaks.Scenario:
    theme, story = deck.theme, deck.story()
    story["hook"] += f" Inside, the system is {deck.deal(theme.worlds)}."
    # A stage is one challenge, or a fork of two of which either will do.
    stages = [[1, 1], [1, 1, 2], [1, 1, 2, 2]][scale]
    deck.rng.shuffle(stages)
    challenges: list[phreaks.Challenge] = []
    before: tuple[str, ...] = ()
    for width in stages:
        pieces = [deck.deal(theme.challenges) for _ in range(width)]
        challenges += [
            phreaks.Challenge(
                piece.name,
                deck.rng.choice(("challenging", "very-challenging", "very-challenging")),
                stats=(piece.stat,) if piece.stat else (),
                after=before,
                description=piece.text,
                prize=deck.sentence(theme.lesser[deck.deal(PRIZE_KINDS)]),
            )
            for piece in pieces
        ]
        before = tuple(piece.name for piece in pieces)
    finale = deck.deal(theme.finales)
    prize = deck.sentence(theme.full[deck.deal(PRIZE_KINDS)])
    challenges.append(
        phreaks.Challenge(finale.name, "nearly-impossible", (), before, finale.text, prize)
    )
    return phreaks.Scenario(
        **story,
        stakes=deck.deal(tuple(phreaks.STAKES)),
        trace=3 + scale,
        hackers=crew,
        challenges=tuple(challenges),
    )


def _conflict(
    deck: _Deck,
    scale: int,
    crew: tuple[ferrymen.Hacker, ...],
    platforms: tuple[ferrymen.Platform, ...],
) -> ferrymen.Scenario:
    theme, story = deck.theme, deck.story()
    deck.taken = [thing.name for thing in crew] + [thing.name for thing in platforms]
    hackers = [hacker for hacker in crew if not hacker.ally]
    par = min(max((skills.rating(h.skills, "intrusion") for h in hackers), default=0), 8)
    # A system that can be unplugged is no scene for anyone who comes in loud.
    quiet = all(hacker.approach == "softly-softly" for hacker in hackers)
    essential = not (quiet and scale < 2 and deck.rng.random() < 0.5)
    slots: tuple[Severity, ...] = ("mild", "moderate") if scale else ("mild",)
    front = deck.piece(theme.targets if essential else theme.side_targets)
    partitions: tuple[ferrymen.Partition, ...] = ()
    if scale == 2:
        vault, detour = deck.piece(theme.partitions), deck.piece(theme.partitions)
        partitions = (
            ferrymen.Partition(**_system(deck, vault, par, slots, goal=True)),
            ferrymen.Partition(**_system(deck, detour, par - 1, (), goal=False)),
        )
        outer = _system(deck, front, par - 1, (), goal=False)
    else:
        outer = _system(deck, front, par, slots, goal=True)
    guards = [_guard(deck, deck.piece(theme.firewalls), par - 1)]
    if scale or any(hacker.cover == "deceive" for hacker in crew):
        staff = _guard(deck, deck.piece(theme.staff), par - 2)
        guards.append(
            staff.but(
                kind="staff",
                known=True,
                diligent=deck.rng.random() < 0.4,
                system=partitions[0].name if partitions else "",
            )
        )
    return ferrymen.Scenario(
        **story,
        goal_system=partitions[0].name if partitions else "",
        deadline=3 + scale,
        hackers=tuple(_on_a_new_job(hacker, crew, platforms) for hacker in crew),
        platforms=platforms,
        target=ferrymen.Target(
            **outer, essential=essential, partitions=partitions, countermeasures=tuple(guards)
        ),
    )


def _system(
    deck: _Deck, piece: Piece, difficulty: int, slots: tuple[Severity, ...], *, goal: bool
) -> dict[str, Any]:
    return {
        "name": piece.name,
        "description": piece.text,
        "difficulty": max(difficulty, 0),
        "stress": 3 if goal else 2,
        "consequences": slots,
        "aspects": (deck.deal(deck.theme.aspects),),
        "hidden_aspects": (deck.deal(deck.theme.hidden_aspects),),
        "prizes": tuple(_prizes(deck, (*slots, "take-out"), goal=goal)),
    }


def _prizes(deck: _Deck, levels: tuple[Level, ...], *, goal: bool) -> Iterator[ferrymen.Prize]:
    for level in levels:
        texts = deck.theme.full if goal and level == "take-out" else deck.theme.lesser
        for kind in PRIZE_KINDS:
            yield ferrymen.Prize(kind, deck.sentence(texts[kind]), level)


def _guard(deck: _Deck, piece: Piece, par: int) -> ferrymen.Countermeasure:
    """Good at one thing and poor at another, so that no two feel the same."""
    names = deck.rng.sample(("investigate", "intrusion", "sysops"), 3)
    ratings = tuple((name, max(par + 1 - place, 0)) for place, name in enumerate(names))
    return ferrymen.Countermeasure(piece.name, description=piece.text, skills=ratings)


def _on_a_new_job(
    hacker: ferrymen.Hacker,
    crew: tuple[ferrymen.Hacker, ...],
    platforms: tuple[ferrymen.Platform, ...],
) -> ferrymen.Hacker:
    """The facts of the last scene are gone, and a stunt tied to what is absent is only words."""
    gear, people = ["", *(p.name for p in platforms)], ["", *(h.name for h in crew)]
    stunts = tuple(
        stunt
        if stunt.platform in gear and stunt.ally in people
        else Stunt(name=stunt.title, text=stunt.sentence)
        for stunt in hacker.stunts
    )
    return hacker.but(facts=(), stunts=stunts, platform=words.match(hacker.platform, gear) or "")
