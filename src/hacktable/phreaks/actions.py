"""One action, from choosing a stat to its grade and what that does to the job."""

from hacktable.core import dice, words
from hacktable.core.dice import Dice
from hacktable.core.events import Kind, Throw
from hacktable.core.game import Outcome, Scene
from hacktable.core.prompts import GM, Menu
from hacktable.core.values import named, swapped
from hacktable.phreaks import rules
from hacktable.phreaks.rules import Grade, Stat
from hacktable.phreaks.state import Action, Hack

ALL_IN = "Lay it all on the line"


def die_of(hack: Hack, action: Action) -> int | None:
    stat_die = named(hack.hackers, action.hacker).die(action.stat)
    return rules.die_for(stat_die, action.difficulty, hack.scenario.house_rules.top_die)


def describe(hack: Hack, action: Action) -> str:
    die = die_of(hack, action)
    return f"{action.stat.title()}, {f'd{die}' if die else 'automatic'}"


def wait(hack: Hack, action: Action) -> Dice | tuple[Menu]:
    if action.stage == "dice":
        return Dice(action.hacker, "player", dice.die(action.die or 0), action.all_in or 1)
    if action.stage in ("stat", "confirm"):
        return (_which_stat(hack, action),)
    return (_push(hack, action) if action.rolled else _declare(action),)


def _which_stat(hack: Hack, action: Action) -> Menu:
    if action.stage == "stat":
        menu = Menu(action.hacker, "player", "stat", f"{action.task}: how do you go about it?")
    else:
        how = f" “{action.how}”" if action.how else ""
        plan = f"{action.hacker} would take on “{action.task}” with {action.stat.title()}."
        question = f"{plan}{how} Which stat is it?"
        menu = Menu(GM, "gm", "confirm", question)
    for stat in rules.STATS:
        chosen = action.but(stat=stat)
        use = rules.STAT_USES[stat].capitalize()
        menu.add(
            stat, describe(hack, chosen), begin, chosen, detail=use, planned=stat == action.stat
        )
    menu.default = action.stat
    return menu


def begin(scene: Scene[Hack], action: Action) -> None:
    action = action.but(stage="choose", die=die_of(scene.state, action))
    scene.set(action=action)
    scene.tell(
        "move",
        "{} takes on “{}” ({}: {}).{}",
        action.hacker,
        action.task,
        words.spoken(action.difficulty).lower(),
        describe(scene.state, action),
        f" “{action.how}”" if action.how else "",
    )
    if action.die is None:
        _finish(scene, action, "automatic")


def _declare(action: Action) -> Menu:
    question = f"{action.task}: land on {rules.LOW} to {rules.HIGH}."
    menu = Menu(action.hacker, "player", "declare", question)
    detail = "One die at a time. Stop when you like."
    menu.add("roll", f"Roll the d{action.die}", _roll, action, detail=detail, planned=True)
    risk = "One throw. A hit is profound, and a miss is datastrophic."
    for number in rules.ALL_IN_COUNTS:
        key, label = f"all-in {number}", f"{number}d{action.die}"
        menu.add(key, label, _all_in, action, number, detail=risk, group=ALL_IN, planned=True)
    return menu


def _push(hack: Hack, action: Action) -> Menu:
    total = sum(action.rolled)
    result = rules.grade(total)
    menu = Menu(action.hacker, "player", "push", f"You are on {total}.")
    if rules.may_roll(total):
        bust = next((f for f in dice.die(action.die or 0) if rules.busts(total + f)), None)
        risk = f"{bust} or more would bust" if bust else "This die cannot bust"
        menu.add("roll", "Roll again", _roll, action, detail=risk, planned=True)
    detail = rules.GRADE_WORDS[result].capitalize()
    menu.add("stop", f"Stop on {total}", _finish, action, result, detail=detail, planned=True)
    mercies = named(hack.hackers, action.hacker).mercies
    for face in rules.rerollable(action.rolled, mercies, hack.scenario.house_rules.mercy_rerolls):
        label, detail = f"Reroll the {face}", f"Spends a mercy; you have {mercies}"
        menu.add(f"reroll {face}", label, _reroll, action, face, detail=detail, planned=True)
    if rules.succeeds(result):
        menu.default = "stop"
    return menu


def _roll(scene: Scene[Hack], action: Action) -> None:
    scene.set(action=action.but(stage="dice"))


def _all_in(scene: Scene[Hack], action: Action, number: int) -> None:
    scene.tell("move", "{} lays it all on the line with {}d{}.", action.hacker, number, action.die)
    _roll(scene, action.but(all_in=number))


def _reroll(scene: Scene[Hack], action: Action, face: int) -> None:
    hacker = named(scene.state.hackers, action.hacker)
    set_mercies(scene, hacker.name, hacker.mercies - 1)
    scene.tell("move", "{} spends a mercy to reroll the {}.", hacker.name, face)
    _roll(scene, action.but(rolled=rules.without(action.rolled, face)))


def land(scene: Scene[Hack], faces: tuple[int, ...]) -> None:
    assert scene.state.action
    action = scene.state.action.but(stage="choose", rolled=scene.state.action.rolled + faces)
    total = sum(action.rolled)
    scene.set(action=action)
    shown, throw = " + ".join(map(str, faces)), Throw(faces, action.die or 0)
    so_far = f", making {total}" * (len(action.rolled) > 1)
    scene.tell("roll", "{} rolls {}{}.", action.hacker, shown, so_far, throw=throw)
    if action.all_in:
        _finish(scene, action, rules.all_in_grade(total))
    elif len(_push(scene.state, action).options) == 1:
        _finish(scene, action, rules.grade(total))


def set_mercies(scene: Scene[Hack], name: str, mercies: int) -> None:
    hackers = scene.state.hackers
    scene.set(hackers=swapped(hackers, named(hackers, name).but(mercies=mercies)))


def _finish(scene: Scene[Hack], action: Action, result: Grade) -> None:
    hack, name = scene.state, action.hacker
    scene.set(action=action.but(stage="done", grade=result), last_to_act=name)
    ends = f"ends on {sum(action.rolled)}" if action.rolled else "needs no roll"
    kind: Kind = "gain" if rules.succeeds(result) else "harm"
    scene.tell(kind, "{} {}: {}.", name, ends, rules.GRADE_WORDS[result])
    before = named(hack.hackers, name).mercies
    if (mercies := rules.mercies_after(before, result)) != before:
        set_mercies(scene, name, mercies)
        scene.tell("gain", "{} is granted a mercy.", name)
    if hack.is_job:
        set_trace(scene, rules.trace_after(hack.trace, result))
        if rules.succeeds(result):
            beat(scene, action.task)


def set_trace(scene: Scene[Hack], trace: int) -> None:
    scenario, before = scene.state.scenario, scene.state.trace
    trace = min(trace, scenario.trace)
    scene.set(trace=trace)
    if trace > before:
        scene.tell("harm", "The trace rises to {} of {}.", trace, scenario.trace)
    elif trace < before:
        scene.tell("gain", "The trace falls to {} of {}.", trace, scenario.trace)
    if rules.traced(trace, scenario.trace):
        end(scene, Outcome(False, "traced", scenario.stakes_text))


def beat(scene: Scene[Hack], name: str) -> None:
    scenario, beaten = scene.state.scenario, scene.state.beaten
    scene.set(beaten=(*beaten, name))
    scene.tell(
        "prize", "“{}” is beaten.{}", name, f" {named(scenario.challenges, name).prize}".rstrip()
    )
    if name == scenario.goal_name:
        end(scene, Outcome(True, "goal", "The job is done."))
        return
    was_open = scenario.open_challenges(beaten)
    for challenge in scenario.open_challenges(scene.state.beaten):
        if challenge not in was_open:
            scene.tell("scene", "A way opens: “{}”.", challenge.name)


def end(scene: Scene[Hack], outcome: Outcome) -> None:
    scene.set(outcome=outcome, action=None if scene.state.under_way else scene.state.action)
    scene.tell("scene", "{}", outcome.text)


def best_stat(hack: Hack, name: str, stats: tuple[Stat, ...] = rules.STATS) -> Stat:
    return min(stats, key=named(hack.hackers, name).die)
