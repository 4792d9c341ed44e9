"""Small scenarios for the tests of the table, and ways to play them over HTTP."""

from tests.makers import SCENARIOS

JOB = """
title = "Two doors"
rules = "phreaks"
trace = 3
hackers = [
  { name = "Moth", exploit = 6, firewall = 10, scan = 8 },
  { name = "Pike", exploit = 8, firewall = 6, scan = 10 },
]
challenges = [{ name = "Outer door", stats = "exploit" }, { name = "Inner door", stats = "scan" }]
"""

DUEL = """
title = "Duel"
rules = "ferrymen"
platforms = [{ name = "Kestrel", stress = 1, consequences = ["mild", "moderate"] }]

[[hackers]]
name = "Wren"
approach = "smash-and-grab"
fate_points = 2
skills = { intrusion = 4, investigate = 3, sysops = 1, technology = 2 }
aspects = ["Never Sleeps"]

[[hackers]]
name = "Ash"
approach = "smash-and-grab"
fate_points = 0
skills = { intrusion = 3, investigate = 2, sysops = 2 }

[target]
name = "Grid"
essential = true
stress = 4
consequences = ["mild", "moderate", "severe"]
countermeasures = [{ name = "Warden", skills = { intrusion = 3, sysops = 2 } }]
"""

GRID = """
rules = "ferrymen"
goal = "moderate"

[[hackers]]
name = "Wren"
fate_points = %d
skills = { intrusion = 2, investigate = 4, sysops = 3, technology = 3, stealth = 2 }
aspects = ["Never Sleeps", "Owes Everybody"]

[[hackers]]
name = "Ash"
fate_points = %d
skills = { intrusion = 1, investigate = 3, sysops = 1 }

[target]
name = "Grid"
essential = true
stress = 1
consequences = ["mild", "moderate"]
countermeasures = [{ name = "Warden", skills = { intrusion = 2, sysops = 2, investigate = 1 } }]
"""


def reference(name):
    return (SCENARIOS / f"{name}.toml").read_text()


def started(server, scenario, *hackers, **settings):
    """The GM, and a player for each hacker, at a hack that has begun."""
    gm = server.table(scenario)
    gm.set(**{"paced": False, **settings})
    players = [gm.seat(f"Player of {hacker}", hacker) for hacker in hackers]
    gm.start()
    return gm, *players


def duel(server, gear="rig", **settings):
    """Set-up is done, and it is Wren's turn."""
    gm, wren, ash = started(server, DUEL, "Wren", "Ash", **settings)
    for player in (wren, ash):
        player.answer(gear)
        player.answer("smash")
    return gm, wren, ash


def play_out(rng, *clients, most=600):
    """Everyone taps one of their buttons, the usual one mostly, until the hack is over."""
    for _ in range(most):
        asked = [(c, p) for c in clients for p in c.prompts() if p.fields.get("do") == "answer"]
        if not asked:
            return
        client, prompt = asked[0]
        # Not those by which luck could rightly bring a secret to light: they have their own test.
        keys = [key for key in prompt.keys if not key.startswith(("cost", "discover", "move"))]
        key = prompt.usual if prompt.usual in keys and rng.random() < 0.7 else rng.choice(keys[:4])
        client.do(**prompt.fields, key=key)
    raise AssertionError("The hack did not end.")
