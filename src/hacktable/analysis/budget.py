"""How much work an answer may take. Work is counted, not timed, so every machine agrees."""

from hacktable.core.refusal import Refusal


class OverBudget(Refusal):
    def __init__(self, message: str = "This hack is too large to forecast.") -> None:
        super().__init__(message)


class Budget:
    def __init__(self, allowed: float) -> None:
        self.left = allowed

    def spend(self, work: float) -> None:
        self.expect(work)
        self.left -= work

    def expect(self, work: float) -> None:
        """Gives up now on work that is sure to come."""
        if work > self.left:
            raise OverBudget
