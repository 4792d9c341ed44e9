"""The rules in brief: a tip for each kind of prompt, and a summary that fits on one page."""

from hacktable.core import words
from hacktable.phreaks import rules
from hacktable.phreaks.rules import HIGH, LOW

_DICE = words.listed(f"a d{sides}" for sides in rules.STAT_DICE)
_LADDER = ", ".join(f"d{sides}" for sides in rules.dice_ladder())
_FAILED, _BUSTED = rules.trace_after(0, "failure"), rules.trace_after(0, "datastrophic")
_EASED = _BUSTED - rules.trace_after(_BUSTED, "profound")

TIPS: dict[str, str] = {
    "call": (
        "Call for a roll when a hacker tries something that could go wrong. "
        "The harder it is, the bigger their die."
    ),
    "challenge": (
        "Pick an open challenge and a stat. A smaller die is better, because it creeps up on "
        f"{LOW} to {HIGH} where a big one jumps past."
    ),
    "stat": "Pick the stat that fits what your hacker does. A smaller die is easier to steer.",
    "confirm": "The player has said how they go about it. Keep their stat if it fits, or pick one.",
    "declare": (
        f"Roll one die at a time, adding up, and stop on {LOW} to {HIGH}. Or lay it all on the "
        "line: one throw of several dice, for a profound success or a datastrophic failure."
    ),
    "push": (
        f"Stopping under {LOW} fails, and going over {HIGH} is datastrophic. "
        "A mercy rerolls a die, but cannot undo a bust."
    ),
    "ruling": "The GM has the last word. Each ruling goes in the log, and can be undone.",
}

SUMMARY: tuple[tuple[str, tuple[str, ...]], ...] = (
    (
        "Your hacker",
        (
            f"Share {_DICE} among three stats. Smaller is better.",
            *(f"{stat.title()}: {use}." for stat, use in rules.STAT_USES.items()),
        ),
    ),
    (
        "An action",
        (
            "Roll your die as often as you dare, and add it up.",
            f"Under {LOW}: {rules.GRADE_WORDS[rules.grade(LOW - 1)]}.",
            *(f"{n}: {rules.GRADE_WORDS[rules.grade(n)]}." for n in range(LOW, HIGH + 1)),
            f"Over {HIGH}: {rules.GRADE_WORDS[rules.grade(HIGH + 1)]}, and you gain a mercy.",
        ),
    ),
    (
        "Difficulty",
        (
            f"It moves your die along {_LADDER}.",
            "Very easy is two steps down, and easy is one.",
            "Very challenging is one step up, and nearly impossible is two.",
            f"Below a d{rules.dice_ladder()[0]}, you succeed without a roll.",
        ),
    ),
    (
        "Mercies",
        (
            f"Spend one to reroll a die of this action, while you are on {HIGH} or less.",
            "The new die can bust. The GM may grant mercies too.",
        ),
    ),
    (
        "Laying it all on the line",
        (
            "Before your first die, name a number of dice and throw them together.",
            "No more dice, and no mercies.",
            f"{LOW} to {HIGH} is a profound success. Anything else is datastrophic.",
        ),
    ),
    (
        "Jobs",
        (
            "Beating a challenge opens the next ones. Beat the goal to win.",
            "Nobody acts twice running while another hacker is in play.",
            f"A failure adds {_FAILED} to the trace, and a datastrophic one adds {_BUSTED}.",
            f"A profound success takes {_EASED} off.",
            "When the trace is full, the stakes land on the whole crew.",
        ),
    ),
)
