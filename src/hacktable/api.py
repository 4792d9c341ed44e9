"""A game played from Python: the caller decides, and the dice and the opposition follow.

The solver is imported only when advice is asked for, so that plain play starts without NumPy.
"""

from collections.abc import Iterable, Sequence
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from hacktable import games
from hacktable.core.dice import Dice
from hacktable.core.events import Entry
from hacktable.core.game import Game, Outcome
from hacktable.core.messages import plain
from hacktable.core.mistakes import suggest
from hacktable.core.prompts import GM, Answer, Faces, Move, Prompt, Ruling
from hacktable.core.refusal import Refusal, Stale
from hacktable.ferrymen.present import views as ferrymen
from hacktable.library import old_moves
from hacktable.phreaks import views as phreaks

if TYPE_CHECKING:
    from hacktable.analysis.advice import Advice
    from hacktable.analysis.review import Review

View = phreaks.View[str] | ferrymen.View[str]

STALEMATE = 2000
"""After this many moves with no person deciding, neither side can win and the hack is called."""
_CALL, _FREE, _END = "call", "free", "end"


class _Played(NamedTuple):
    move: Move
    by_caller: bool
    after: Game[Any]


class Playthrough:
    """One game in progress, made by `start`. A move that raises `Refusal` changes nothing."""

    def __init__(
        self,
        scenario: games.Scenario,
        *,
        seed: int | None,
        gm: bool,
        real_dice: bool,
        moves: Iterable[Move],
    ) -> None:
        self.scenario, self.seed = scenario, seed
        self._gm, self._real_dice = gm, real_dice
        self._first = games.start(scenario)
        self._steps: list[_Played] = []
        saved = list(moves)
        old = old_moves.is_old(saved)
        for move in saved:
            for step in old_moves.upgraded(self._now, move) if old else (move,):
                self._step(step)
        self._carry_on()

    @property
    def prompts(self) -> tuple[Prompt[str], ...]:
        """The questions open to the caller, the pressing one first. Answer any one of them."""
        return tuple(plain(prompt) for prompt in self._now.prompts if self._asks_caller(prompt))

    @property
    def prompt(self) -> Prompt[str] | None:
        """The pressing question. None while real dice are awaited, and once the game is over."""
        return next(iter(self.prompts), None)

    @property
    def dice(self) -> Dice | None:
        """The real dice that the game is waiting for."""
        return self._now.dice

    @property
    def outcome(self) -> Outcome[str] | None:
        return cast("Outcome[str] | None", plain(self._now.outcome))

    @property
    def state(self) -> games.State:
        """Everything, secrets included. Show players a `view` instead."""
        state: games.State = self._now.state
        return state

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far, dice and opposition included. `start` resumes from them."""
        return old_moves.stamped([step.move for step in self._steps])

    def view(self, *, gm: bool = False) -> View:
        """The table as the players, or the GM, may know it."""
        view: View = plain(self._now.view(gm=gm))
        return view

    def log(self, *, gm: bool = False) -> tuple[Entry[str], ...]:
        """What has happened, as the players, or the GM, may know it."""
        moments = (self._first, *(step.after for step in self._steps))
        entries = (event.entry(gm=gm) for moment in moments for event in moment.events)
        return tuple(plain(entry) for entry in entries if entry)

    def answer(self, key: str = "", /, *, actor: str | None = None, **blanks: str | int) -> None:
        """Takes the option with this key, or the default, at the pressing prompt or `actor`'s."""
        prompt = next((p for p in self.prompts if actor in (None, p.actor)), None)
        if prompt is None:
            raise Stale(self._waiting_for())
        key = key or prompt.default
        self.play(Answer(prompt.actor, key, _filled(prompt, key, blanks)))

    def rulings(self, actor: str = GM) -> Prompt[str]:
        """What the GM, or a character, may do unasked."""
        return cast("Prompt[str]", plain(self._now.rulings(actor)))

    def rule(self, key: str, /, *, actor: str = GM, **blanks: str | int) -> None:
        """Makes one of the `rulings`."""
        self.play(Ruling(actor, key, _filled(self.rulings(actor), key, blanks)))

    def roll(self, faces: str | Sequence[int]) -> None:
        """Gives the faces of real dice: `[5]`, `"2 5 7"` or `"-0++"`."""
        if self.dice is None:
            raise Stale(self._waiting_for())
        self.play(Faces(self.dice.read(faces) if isinstance(faces, str) else tuple(faces)))

    def play(self, move: Move) -> None:
        """Makes a ready move, such as `best_move()`, and plays on until the caller is needed."""
        self._step(move)
        self._carry_on()

    def undo(self) -> None:
        """Takes back the caller's last move, and all that followed from it."""
        made = [index for index, step in enumerate(self._steps) if step.by_caller]
        if not made:
            raise Refusal("There is nothing to undo.")
        del self._steps[made[-1] :]

    def advise(self) -> "Advice":
        """The chance of winning, now and after each choice. `Refusal` where there is none."""
        from hacktable.analysis.advice import advise

        return cast("Advice", plain(advise(self.state)))

    def best_move(self) -> Answer:
        """The advised answer, or the default where there is no advice."""
        from hacktable.analysis.advice import best_move

        if self.prompt is None:
            raise Stale(self._waiting_for())
        return best_move(self._now)

    def play_out(self) -> Outcome[str]:
        """Plays to the end on the advice, rolling all the dice. Free play gets one more action."""
        self._carry_on(unattended=True)
        assert self.outcome
        return self.outcome

    def review(self) -> "Review[str]":
        """The chance after every move so far. `Refusal` where there is no forecast."""
        from hacktable.analysis.review import review

        return cast("Review[str]", plain(review(self._first.state, [s.move for s in self._steps])))

    @property
    def _now(self) -> Game[Any]:
        return self._steps[-1].after if self._steps else self._first

    def _asks_caller(self, prompt: Prompt) -> bool:
        # Free play is nothing but the GM's calls, so whoever plays it has to make them.
        return self._gm or prompt.owner == "player" or prompt.kind == _CALL

    def _caller_rolls(self, dice: Dice | None) -> bool:
        return self._real_dice and dice is not None and (self._gm or dice.owner == "player")

    def _step(self, move: Move) -> None:
        if isinstance(move, Faces):
            by_caller = self._caller_rolls(self.dice)
        else:
            by_caller = isinstance(move, Ruling) or any(
                p.actor == move.actor and self._asks_caller(p) for p in self._now.prompts
            )
        self._steps.append(_Played(move, by_caller, self._now.play(move)))

    def _carry_on(self, *, unattended: bool = False) -> None:
        """Rolls the dice and takes the opposition's defaults until the caller is needed."""
        called = False
        for _ in range(STALEMATE):
            if self.outcome:
                return
            if self.dice:
                if self._caller_rolls(self.dice) and not unattended:
                    return
                self._step(self._throw(self.dice))
            elif not self._asks_caller(prompt := self._now.prompts[0]):
                self._step(Answer(prompt.actor, prompt.default))
            elif not unattended:
                return
            elif prompt.kind == _CALL:
                self._step(Answer(GM, _END if called else prompt.default))
                called = True
            elif prompt.kind == _FREE:
                self._step(Ruling(GM, _END) if called else Answer(prompt.actor, prompt.default))
                called = True
            else:
                self._step(self.best_move())
        if not self.outcome:
            ways = [option.key for option in self.rulings().options]
            self._step(Ruling(GM, _END if _END in ways else "lose"))

    def _throw(self, dice: Dice) -> Faces:
        if self.seed is None:
            return Faces(dice.throw(SystemRandom().choice))
        # Each throw is seeded by its number, so that undo and resume meet the same dice again.
        number = sum(isinstance(step.move, Faces) for step in self._steps)
        return Faces(dice.throw(Random(f"{self.seed} {number}").choice))

    def _waiting_for(self) -> str:
        if self.outcome:
            return "This hack is over."
        if self.dice:
            return f"The game is waiting for {self.dice.actor} to roll {self.dice.name}."
        asked = ", ".join(prompt.actor or "the GM" for prompt in self.prompts)
        return f"The game is waiting for an answer from {asked}."


def start(
    scenario: games.Scenario,
    *,
    seed: int | None = None,
    gm: bool = False,
    real_dice: bool = False,
    moves: Iterable[Move] = (),
) -> Playthrough:
    """Starts a scenario with its ready crew.

    seed: the same seed and the same answers give the same game.
    gm: the caller also answers for the GM and the opposition, in place of the autopilot.
    real_dice: the game waits for the faces of the caller's rolls.
    moves: the `moves` of an earlier game of this scenario, to go on from there.
    """
    return Playthrough(scenario, seed=seed, gm=gm, real_dice=real_dice, moves=moves)


def _filled(prompt: Prompt, key: str, blanks: dict[str, str | int]) -> dict[str, str]:
    """Refuses a mistyped key or blank by name. A person picks from a menu; a program can slip."""
    options = {option.key: option for option in prompt.options}
    if key not in options:
        raise Refusal(f"“{key}” is not one of the choices now. {suggest(key, options)}")
    known = [blank.name for blank in options[key].blanks]
    if unknown := [name for name in blanks if name not in known]:
        raise Refusal(f"“{key}” has no blank called “{unknown[0]}”. {suggest(unknown[0], known)}")
    return {name: str(value) for name, value in blanks.items()}
