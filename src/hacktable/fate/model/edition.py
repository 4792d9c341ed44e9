"""What differs from one table's Fate to another's: how stress is counted, and what skills do."""

from hacktable.core.messages import Words
from hacktable.core.values import Value
from hacktable.fate.harm import RecoveryRule
from hacktable.fate.points import Teamwork
from hacktable.fate.stress import StressRule


class Attack(Value, frozen=True):
    skill: str
    defences: tuple[str, ...]
    """The victim rolls the best of these."""
    harm: str
    """The kind of track that it lands on."""
    reach: int = 0
    """In zones."""


class Edition(Value, frozen=True):
    """The defaults are Fate Core's."""

    stress: StressRule = StressRule()
    tracks: tuple[tuple[str, str], ...] = (("physical", "physique"), ("mental", "will"))
    """Each kind of harm, with the skill that sizes a character's track for it."""
    attacks: tuple[Attack, ...] = (
        Attack("fight", ("fight", "athletics"), "physical"),
        Attack("shoot", ("athletics",), "physical", reach=2),
        Attack("provoke", ("will",), "mental", reach=2),
    )
    order: tuple[str, ...] = ("notice", "athletics", "physique")
    """The skills that settle turn order. Each later one breaks ties."""
    handed_on: bool = False
    """Whether a player who has acted picks who is next."""
    movement: str = "athletics"
    blocking: str = "fight"
    teamwork: Teamwork = "skilled"
    recovery: RecoveryRule = "treatment"
    approaches: tuple[str, ...] = ()
    """If there are any, a player picks one of these for each roll, in place of a skill."""
    skill_names: tuple[tuple[str, Words], ...] = ()
    """What the table calls a skill, where that is more than its key with a capital."""

    def skill_name(self, skill: str) -> Words:
        for key, name in self.skill_names:
            if key == skill:
                return name
        return skill[:1].upper() + skill[1:]
