"""Standing choices: what each person wants to be asked, and so what is answered for them."""

from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from hacktable import games
from hacktable.core.asking import Weight
from hacktable.core.game import Game
from hacktable.core.messages import Message, say
from hacktable.core.prompts import Prompt
from hacktable.table.model.crew import Crew
from hacktable.table.model.room import Asking, Away, Room, Seat
from hacktable.table.storage.journal import Snapshot


class StandingChoice(NamedTuple):
    least: Weight
    """The lightest prompt that is asked."""
    label: Message
    about: Message


LEVELS: dict[Asking, StandingChoice] = {
    "everything": StandingChoice(
        "idle", say("Ask me everything"), say("Every step of the rules, and play waits for you.")
    ),
    "more": StandingChoice(
        "slight",
        say("Ask me more"),
        say("Whenever you could do better, even by a little, and before every defence."),
    ),
    "usual": StandingChoice(
        "defence",
        say("Ask me what matters"),
        say("Smaller chances are buttons, there for a few seconds if you want them."),
    ),
    "less": StandingChoice(
        "detail",
        say("Play my defences for me"),
        say("They take the highlighted choice, which may spend your fate points."),
    ),
    "least": StandingChoice(
        "decision",
        say("Ask me only for my turns"),
        say("Invokes and prizes take the highlighted choice too."),
    ),
}
WHILE_AWAY: dict[Away, StandingChoice] = {
    "spend": LEVELS["less"],
    "save": StandingChoice(
        "detail",
        say("Play my defences, but save my fate points"),
        say("They use free invokes only, so you may be hurt more."),
    ),
    "wait": StandingChoice(
        "defence",
        say("Wait for me to defend"),
        say("When a hit could wound you or take you out. The game takes longer."),
    ),
}
"""By post, these take the place of the levels."""
_RANKS = {weight: rank for rank, weight in enumerate(get_args(Weight))}


def choices(chosen: Asking | Away) -> Mapping[Any, StandingChoice]:
    """Those among which this one was chosen."""
    return WHILE_AWAY if chosen in WHILE_AWAY else LEVELS


def _seat(room: Room, crew: Crew, actor: str) -> Seat | None:
    sheet = next((sheet for sheet in crew.sheets if sheet.name == actor), None)
    return room.seat_of(sheet.id) if sheet else None


def asking(room: Room, crew: Crew, prompt: Prompt) -> Asking:
    """The standing choice of whoever answers this prompt."""
    if prompt.owner == "player":
        return room.asking_of(_seat(room, crew, prompt.actor))
    # A GM who takes the opposition from the autopilot wants its every real choice.
    return "everything" if room.settings.asking == "everything" else "more"


def weigh(game: Game[Any], prompt: Prompt) -> Weight:
    scales = games.RECORDS[game.rules.name].weigh
    return scales(game, prompt) if scales else "decision"


def is_asked(room: Room, position: Snapshot, game: Game[Any], prompt: Prompt) -> bool:
    """Whether play waits for a person's answer. For a chance to step in, few want it to."""
    if prompt.owner == "gm" or (weight := weigh(game, prompt)) == "decision":
        return True
    if room.settings.by_post and prompt.owner == "player":
        return _is_asked_by_post(room, position, prompt, weight)
    level = asking(room, position.crew, prompt)
    if prompt.aside:
        return level == "everything" or (level, weight) == ("more", "optional")
    return _RANKS[weight] >= _RANKS[LEVELS[level].least]


def _is_asked_by_post(room: Room, position: Snapshot, prompt: Prompt, weight: Weight) -> bool:
    """A question costs a tap while its player is there, and a day once they have gone."""
    away = WHILE_AWAY[room.away_of(_seat(room, position.crew, prompt.actor))]
    least = "optional" if prompt.actor == position.present else away.least
    return not prompt.aside and _RANKS[weight] >= _RANKS[least]


def saves(room: Room, crew: Crew, prompt: Prompt) -> bool:
    """Whether what is answered for this player must leave their fate points alone."""
    is_theirs = room.settings.by_post and prompt.owner == "player"
    return is_theirs and room.away_of(_seat(room, crew, prompt.actor)) == "save"


def unasked(room: Room, position: Snapshot, game: Game[Any]) -> Prompt | None:
    """The open prompt that is to be answered for somebody, if there is one."""
    for prompt in game.prompts:
        if not (prompt.aside or is_asked(room, position, game, prompt)):
            waited_for = (p for p in game.prompts if p.aside and is_asked(room, position, game, p))
            return None if any(waited_for) else prompt
    return None


def is_offered(room: Room, crew: Crew, game: Game[Any], prompt: Prompt) -> bool:
    """Whether a prompt that is not asked is worth holding play a moment for."""
    return asking(room, crew, prompt) in ("usual", "less") and weigh(game, prompt) == "optional"
