"""Reading words as people type them, and writing them as people say them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeVar

Word = TypeVar("Word", bound=str)

# Controls would steer a terminal, direction overrides would reorder the text around them, and
# lone surrogates cannot be stored.
_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
# A terminal's colours, titles and links: each goes whole, or its letters would be left behind.
_ESCAPE = r"(?:\x1b\[|\x9b)[0-?]*+[ -/]*+[@-~]|\x1b[\]PX^_][^\x07\x1b\n]*+|\x1b[ -/]*+[0-~]"
_UNWANTED = re.compile(f"{_ESCAPE}|{_UNPRINTABLE}")
_JOINERS = re.compile(r"[\s_\-\u2010-\u2015]+")
_WHOLE_NUMBER = re.compile(r"([+\-\u2212\u2013]?)\s*(\d{1,9})(?:\.0+)?")


def text(typed: str) -> str:
    return _UNWANTED.sub("", "\n".join(typed.splitlines())).strip()


def line(typed: str) -> str:
    return " ".join(text(typed).split())


def fold(word: str) -> str:
    """The form in which keys, fixed words and names are compared."""
    return _JOINERS.sub("", unicodedata.normalize("NFKC", word).casefold())


def unaccented(label: str) -> str:
    """In lower case, too."""
    letters = unicodedata.normalize("NFKD", label.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def match(word: str, known: Iterable[Word]) -> Word | None:
    folded = fold(word)
    return next((candidate for candidate in known if fold(candidate) == folded), None)


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    by_fold = {fold(candidate): candidate for candidate in known}
    close = get_close_matches(fold(word)[:200], by_fold, n=1, cutoff=likeness)
    return by_fold[close[0]] if close else None


def whole_number(typed: str) -> int | None:
    found = _WHOLE_NUMBER.fullmatch(typed.strip())
    return found and int(found[2]) * (1 if found[1] in ("", "+") else -1)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def spoken(key: str) -> str:
    """`very-easy` as `Very easy`."""
    return key.replace("-", " ").replace("_", " ").capitalize()


def percent(chance: float) -> str:
    """Rounds, but never to a certainty that is not one."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"
