"""A playable scenario from a size, a theme and a seed, tuned to a chance for one crew."""

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Any

from hacktable.core import words
from hacktable.core.messages import say
from hacktable.core.mistakes import suggest
from hacktable.core.refusal import Refusal
from hacktable.ferrymen.model import scenario as ferrymen
from hacktable.ferrymen.model.editions import CORE, OwnFate
from hacktable.games import RECORDS, TITLES, require_solver
from hacktable.library import presets, random_fights, random_scenarios
from hacktable.phreaks import scenario as phreaks

if TYPE_CHECKING:
    from hacktable.analysis.forecast import PlayStyle
    from hacktable.analysis.tune import Tuning

THEMES = tuple(sorted(path.stem for path in random_scenarios.THEME_FOLDER.glob("*.toml")))
SIZES = ("small", "medium", "large")


def generate(
    rules: str,
    size: str,
    theme: str,
    chance: float,
    seed: int,
    crew: tuple[Any, ...] = (),
    platforms: tuple[ferrymen.Platform, ...] = (),
    play: "PlayStyle" = "ordinary",
    fate: OwnFate = CORE,
) -> "Tuning":
    """The same arguments give the same scenario. `crew` is hackers of that rule set."""
    # Listing the themes should not load the solver.
    from hacktable.analysis.tune import tune

    rules, theme = choice("rule set", rules, TITLES), choice("theme", theme, THEMES)
    require_solver(RECORDS[rules])
    scale = SIZES.index(choice("size", size, SIZES))
    if not 0 < chance < 1:
        raise Refusal(say("The chance to aim for lies between 0 and 1, such as 0.6 for 60%."))
    if not all(isinstance(hacker, phreaks.Hacker) == (rules == "phreaks") for hacker in crew):
        raise Refusal(say("That crew was not made for {game}.", game=TITLES[rules]))
    deck = random_scenarios.Deck(theme, seed)
    if rules == "phreaks":
        return tune(
            random_scenarios.job(deck, scale, crew or presets.READY_PHREAKS),
            chance,
            play,
            draft=True,
        )
    crew = crew or tuple(Random(seed).sample(presets.READY_HACKERS, 2))
    dealt = fate.applied(random_scenarios.conflict(deck, scale, crew, platforms))
    if play == "ordinary":  # a fight has no best play to tune to
        dealt = random_fights.around(deck, dealt, scale)
    return tune(dealt, chance, play, draft=True)


def quick(
    target: str,
    firewall: str,
    crew: tuple[ferrymen.Hacker, ...] = (),
    platforms: tuple[ferrymen.Platform, ...] = (),
    fate: OwnFate = CORE,
) -> "Tuning":
    """A quick conflict, its target fitted to this crew. The ready hackers stay on offer in it."""
    from hacktable.analysis.tune import tune

    ready = fate.applied(presets.quick_conflict(target, firewall))
    hackers = tuple(random_scenarios.on_a_new_job(hacker, crew, platforms) for hacker in crew)
    theirs = ready.but(hackers=hackers, platforms=platforms) if crew else ready
    least, most = presets.TARGETS[target].chances
    chance, leeway = (least + most) / 2, (most - least) / 2
    tuning = tune(theirs, chance, tolerance=leeway, leave_alone="countermeasures", draft=True)
    return tuning.but(scenario=tuning.scenario.but(hackers=ready.hackers, platforms=()))


def choice(noun: str, typed: str, known: Iterable[str]) -> str:
    """For the command line: the page offers only what is known."""
    known = list(known)
    if word := words.match(typed, known):
        return word
    raise Refusal(f"“{words.line(typed)[:60]}” is not a {noun}. {suggest(typed, known)}")
