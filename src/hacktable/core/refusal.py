"""The ways in which hacktable says no."""


class Refusal(Exception):
    """Something that cannot be done, in words that a player can read."""


class Stale(Refusal):
    """An answer to a prompt that has passed."""


class Forbidden(Refusal):
    """A move that belongs to another seat."""


class Unsaved(Refusal):
    """A move that the disk would not take, and that therefore did not happen."""
