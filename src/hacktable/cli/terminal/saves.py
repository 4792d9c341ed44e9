"""Unfinished solo games on disk: one for each scenario file, version of it, and seed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from hacktable import api
from hacktable.core.prompts import Move
from hacktable.core.refusal import Refusal, Unsaved
from hacktable.core.values import Value
from hacktable.games import Scenario

FORMAT = 1


class _Heading(Value, frozen=True):
    format: int


class _Saved(_Heading, frozen=True):
    moves: tuple[Move, ...]
    check: str
    """A digest of the seed and the state. It shows when the moves no longer lead to that game."""


class Slot:
    """Where one game is kept. Its name tells it from every other, so none replaces another."""

    def __init__(self, data: Path, file: Path, scenario: Scenario, seed: int | None) -> None:
        self._data, self._scenario, self._seed = data, scenario, seed
        self._source = _digest(os.fsencode(file.resolve()))
        self._version = _digest(scenario)
        dice = "unseeded" if seed is None else f"seed {seed}"
        self.path = data / "solo" / f"{self._source} {self._version} {dice}.json".replace(" ", "_")

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps a second terminal from saving over this game."""
        for folder in (self._data, self.path.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        marker = self.path.with_suffix(".lock")
        try:
            lock = FileLock(marker).acquire(blocking=False)
        except Timeout:
            raise Refusal("This game is being played in another terminal.") from None
        try:
            with lock:
                yield
        finally:
            with suppress(OSError):
                marker.unlink()

    def load(self) -> api.Playthrough | None:
        if not self.path.exists():
            return None
        content = self.path.read_bytes()
        try:
            if msgspec.json.decode(content, type=_Heading).format != FORMAT:
                raise self._refusal("was saved by another version of hacktable")
            saved = msgspec.json.decode(content, type=_Saved)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise self._refusal("is damaged") from None
        try:
            game = api.start(self._scenario, seed=self._seed, moves=saved.moves)
        except Refusal:
            game = None
        if game is None or _check(game) != saved.check:
            raise self._refusal("is damaged, or was played under other rules")
        return game

    def save(self, game: api.Playthrough) -> None:
        """Replaces the save in one step. A game that is over needs none."""
        draft = self.path.with_suffix(".part")
        try:
            if game.outcome:
                self.path.unlink(missing_ok=True)
                return
            with draft.open("wb") as file:
                file.write(msgspec.json.encode(_Saved(FORMAT, game.moves, _check(game))))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        except OSError as error:
            raise Unsaved(f"{self.path}: that move was not saved: {error.strerror}.") from None

    def set_aside(self) -> Path | None:
        """Makes way for a new game, and says where the old one went."""
        if not self.path.exists():
            return None
        names = (self.path.with_suffix(f".old{number}") for number in count(1))
        return self.path.rename(next(name for name in names if not name.exists()))

    def others(self) -> list[str]:
        """The other unfinished games of this file, each in words that say how to get it back."""
        found = set()
        for path in set(self.path.parent.glob(f"{self._source}_*_*.json")) - {self.path}:
            _, version, dice = path.stem.split("_", 2)
            if version != self._version:
                found.add("from before the file was changed")
            else:
                found.add("without --seed" if dice == "unseeded" else f"with --{dice}")
        return sorted(way.replace("_", " ") for way in found)

    def _refusal(self, problem: str) -> Refusal:
        mend = "Add --new to start again; the file is kept."
        return Refusal(f"{self.path}: this saved game {problem}. {mend}")


def _check(game: api.Playthrough) -> str:
    return _digest((game.seed, game.state))


def _digest(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()[:16]
