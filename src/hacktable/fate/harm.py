"""Consequences: what each absorbs, and the wait to recover."""

from typing import Literal

from hacktable.core.record import Span

Severity = Literal["mild", "moderate", "severe"]
RecoveryRule = Literal["treatment", "milestone", "rest"]
"""What a consequence needs. By "milestone" it needs treatment too, and by "rest" only time."""

SHIFTS: dict[Severity, int] = {"mild": 2, "moderate": 4, "severe": 6}
SEVERITY: dict[int, Severity] = {shifts: severity for severity, shifts in SHIFTS.items()}
RECOVERY: dict[Severity, Span] = {"mild": "scene", "moderate": "game-night", "severe": "story"}
CONSEQUENCE_INVOKES = 1
ON_ONESELF = 2
"""How much harder it is to treat one's own consequence."""
_SPANS = tuple(RECOVERY.values())


def head_start(severity: Severity, recovery: RecoveryRule) -> tuple[Literal["story"], ...]:
    """The spans that count as begun. Outside Core, a severe one waits only for this story's end."""
    return ("story",) if severity == "severe" and recovery != "treatment" else ()


def clears(severity: Severity, passed: Span, begun: tuple[Span, ...]) -> bool:
    """Whether a recovering consequence has waited a whole span, now that this one ends.

    Nobody is treated in mid-scene. A longer span is whole only if it has `begun` since.
    """
    wait = RECOVERY[severity]
    return wait == "scene" or (passed in begun and _SPANS.index(passed) >= _SPANS.index(wait))
