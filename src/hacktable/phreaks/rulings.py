"""What the GM may do unasked in a Phreaks game."""

from hacktable.core import words
from hacktable.core.game import Outcome, Scene
from hacktable.core.prompts import GM, Blank, Menu, number, pick
from hacktable.core.values import named, swapped, toggled
from hacktable.phreaks import actions, rules
from hacktable.phreaks.scenario import STAKES
from hacktable.phreaks.state import Hack

DIFFICULTY = pick(
    "difficulty", "Difficulty", [(d, words.spoken(d)) for d in rules.DIFFICULTIES], "challenging"
)


def rulings(hack: Hack, actor: str) -> Menu:
    menu = Menu(actor, "gm" if actor == GM else "player", "ruling", "Overrule")
    if actor != GM or hack.outcome:
        return menu
    for hacker in hack.hackers:
        if hacker.mercies < rules.MERCY_LIMIT:
            label = f"Grant {hacker.name} a mercy"
            menu.add(f"mercy {hacker.name}", label, _mercies, hacker.name, hacker.mercies + 1)
    if hack.under_way:
        menu.add("call-off", "Call off this action", _call_off)
    if hack.hackers:
        who = pick("name", "Hacker", [hacker.name for hacker in hack.hackers])
        mercies = number("mercies", "Mercies", 0, 0, rules.MERCY_LIMIT)
        menu.add("mercies", "Set mercies", _mercies, group="Crew", blanks=(who, mercies))
        menu.add("bench", "Take out of play, or bring back", _bench, group="Crew", blanks=(who,))
    stakes = Blank("stakes", "locked-out, traced, severed, or your own words", hack.scenario.stakes)
    menu.add("stakes", "Set the stakes", _stakes, group="Scene", blanks=(stakes,))
    if hack.is_job:
        _job_rulings(menu, hack)
    else:
        menu.add("end", "End free play", end_free_play, group="Scene")
    return menu


def _job_rulings(menu: Menu, hack: Hack) -> None:
    scenario = hack.scenario
    trace = number("trace", "Trace", hack.trace, 0, scenario.trace)
    menu.add("trace", "Set the trace", _trace, group="Job", blanks=(trace,))
    left = pick(
        "name", "Challenge", [c.name for c in scenario.challenges if c.name not in hack.beaten]
    )
    menu.add(
        "difficulty", "Change a difficulty", _difficulty, group="Job", blanks=(left, DIFFICULTY)
    )
    if unseen := [c.name for c in scenario.challenges if c.name not in hack.seen]:
        which = pick("name", "Challenge", unseen)
        menu.add("reveal", "Show a challenge to the players", _reveal, group="Job", blanks=(which,))
    menu.add("beat", "Count a challenge as beaten", _beat, group="Job", blanks=(left,))
    won, lost = (
        Outcome(True, "called", "The job is done."),
        Outcome(False, "called", scenario.stakes_text),
    )
    menu.add("win", "End the job as won", _end_job, won, group="Scene")
    menu.add("lose", "End the job as lost", _end_job, lost, group="Scene")


def _end_job(scene: Scene[Hack], outcome: Outcome) -> None:
    scene.tell("ruling", "The GM ends the job.")
    actions.end(scene, outcome)


def end_free_play(scene: Scene[Hack]) -> None:
    text = "The GM calls the job off." if scene.state.is_job else "Free play is over."
    actions.end(scene, Outcome(None, "called", text))


def _mercies(scene: Scene[Hack], name: str, mercies: int) -> None:
    actions.set_mercies(scene, name, mercies)
    scene.tell(
        "ruling", "The GM rules that {} has {}.", name, words.count(mercies, "mercy", "mercies")
    )


def _call_off(scene: Scene[Hack]) -> None:
    scene.set(action=None)
    scene.tell("ruling", "The GM calls off the action.")


def _bench(scene: Scene[Hack], name: str) -> None:
    hack = scene.state
    if hack.under_way and hack.under_way.hacker == name:
        _call_off(scene)
    scene.set(benched=toggled(hack.benched, name))
    scene.tell("ruling", "{} is {} play.", name, "back in" if name in hack.benched else "out of")


def _stakes(scene: Scene[Hack], stakes: str) -> None:
    scene.set(scenario=scene.state.scenario.but(stakes=words.match(stakes, STAKES) or stakes))
    scene.tell("ruling", "The stakes are now: {}", scene.state.scenario.stakes_text)


def _trace(scene: Scene[Hack], trace: int) -> None:
    scene.tell("ruling", "The GM sets the trace.")
    actions.set_trace(scene, trace)


def _difficulty(scene: Scene[Hack], name: str, difficulty: str) -> None:
    scenario = scene.state.scenario
    changed = named(scenario.challenges, name).but(difficulty=difficulty)
    scene.set(scenario=scenario.but(challenges=swapped(scenario.challenges, changed)))
    say = scene.tell if name in scene.state.seen else scene.whisper
    say("ruling", "The GM makes “{}” {}.", name, words.spoken(difficulty).lower())


def _reveal(scene: Scene[Hack], name: str) -> None:
    scene.set(revealed=(*scene.state.revealed, name))
    scene.tell("ruling", "The GM reveals “{}”.", name)


def _beat(scene: Scene[Hack], name: str) -> None:
    if scene.state.under_way and scene.state.under_way.task == name:
        _call_off(scene)
    scene.tell("ruling", "The GM waves the crew through.")
    actions.beat(scene, name)
