"""What a Phreaks job keeps from its players, for the conformance suite."""


def with_secrets(scenario):
    challenges = tuple(
        c.but(prize=f"Loot of {index}") for index, c in enumerate(scenario.challenges)
    )
    return scenario.but(challenges=challenges)


def _opened(hack):
    """Worked out apart from the engine's own `seen`."""
    challenges = hack.scenario.challenges
    for index, challenge in enumerate(challenges):
        after = challenge.after or [c.name for c in challenges[:index]][-1:]
        if (
            not after
            or {*after, challenge.name} & {*hack.beaten}
            or challenge.name in hack.revealed
        ):
            yield challenge.name


def names(hack):
    """The words that the players may read by now, and those that they may not."""
    challenges = hack.scenario.challenges
    known = {*_opened(hack), *(c.prize for c in challenges if c.name in hack.beaten)}
    return known, {word for c in challenges for word in (c.name, c.prize)} - known


def twin(hack):
    """The same game to the players, with other secrets behind it."""
    opened = set(_opened(hack))

    def disguised(challenge):
        if challenge.name not in hack.beaten:
            challenge = challenge.but(prize="Another prize")
        if challenge.name not in opened:
            challenge = challenge.but(difficulty="easy", stats=("scan",), description="Other words")
        return challenge.but(notes="Other notes")

    challenges = tuple(map(disguised, hack.scenario.challenges))
    return hack.but(scenario=hack.scenario.but(notes="Other notes", challenges=challenges))
