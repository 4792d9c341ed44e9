"""What happened, in the GM's words and in the words that the players may hear."""

from typing import Literal

from hacktable.core.values import Value

Kind = Literal["scene", "move", "roll", "gain", "harm", "prize", "stunt", "ruling", "table"]


class Secret(Value, frozen=True):
    """Part of a sentence that only the GM reads. Everyone else reads the mask."""

    text: str
    mask: str = ""


def heard(part: str | Secret, *, gm: bool) -> str:
    """Part of a sentence, as the GM or the players read it."""
    return part if isinstance(part, str) else part.text if gm else part.mask


class Throw(Value, frozen=True):
    faces: tuple[int, ...]
    sides: int = 0
    """0 for Fate dice."""


class Entry(Value, frozen=True):
    """One line of the log, as one viewer may know it."""

    kind: Kind
    text: str
    throw: Throw | None = None
    secret: bool = False


class Event(Value, frozen=True):
    kind: Kind
    text: str
    """What the players read. Empty when they are told nothing."""
    gm_text: str = ""
    """What the GM reads instead, where that says more."""
    throw: Throw | None = None

    def entry(self, *, gm: bool) -> Entry | None:
        if gm:
            return Entry(self.kind, self.gm_text or self.text, self.throw, secret=not self.text)
        return Entry(self.kind, self.text, self.throw) if self.text else None


def event(kind: Kind, sentence: str, *parts: object, throw: Throw | None = None) -> Event:
    """Fills each `{}` with a part. What users typed is only ever a part, never the sentence."""
    told = sentence.format(*[p.mask if isinstance(p, Secret) else p for p in parts])
    whole = sentence.format(*[p.text if isinstance(p, Secret) else p for p in parts])
    return Event(kind, told, "" if whole == told else whole, throw)


def whisper(kind: Kind, sentence: str, *parts: object) -> Event:
    """An event that only the GM learns of."""
    spoken = event(kind, sentence, *parts)
    return Event(kind, "", spoken.gm_text or spoken.text)
