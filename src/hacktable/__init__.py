"""hacktable runs hacking scenes for tabletop role-playing games.

    scenario = hacktable.load("vault.toml")
    hacktable.forecast(scenario).success
    game = hacktable.start(scenario, seed=7)

Each name is imported when it is first used, because every command pays for this module.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hacktable.analysis.advice import Advice as Advice
    from hacktable.analysis.forecast import Forecast as Forecast
    from hacktable.analysis.forecast import forecast as forecast
    from hacktable.analysis.review import Review as Review
    from hacktable.api import Playthrough as Playthrough
    from hacktable.api import start as start
    from hacktable.core.dice import Dice as Dice
    from hacktable.core.events import Entry as Entry
    from hacktable.core.game import Outcome as Outcome
    from hacktable.core.mistakes import Mistakes as Mistakes
    from hacktable.core.prompts import GM as GM
    from hacktable.core.prompts import Move as Move
    from hacktable.core.prompts import Option as Option
    from hacktable.core.prompts import Prompt as Prompt
    from hacktable.core.refusal import Refusal as Refusal
    from hacktable.games import Scenario as Scenario
    from hacktable.library.scenarios import build as build
    from hacktable.library.scenarios import load as load
else:
    _HOMES = {
        "load": "library.scenarios",
        "build": "library.scenarios",
        "forecast": "analysis.forecast",
        "start": "api",
        "GM": "core.prompts",
        "Advice": "analysis.advice",
        "Dice": "core.dice",
        "Entry": "core.events",
        "Forecast": "analysis.forecast",
        "Mistakes": "core.mistakes",
        "Move": "core.prompts",
        "Option": "core.prompts",
        "Outcome": "core.game",
        "Playthrough": "api",
        "Prompt": "core.prompts",
        "Refusal": "core.refusal",
        "Review": "analysis.review",
        "Scenario": "games",
    }
    __all__ = list(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return [*globals(), *_HOMES]
