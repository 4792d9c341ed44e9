"""Drawing what a viewer is asked."""

from typing import assert_never

from markupsafe import Markup, escape

from hacktable.core.messages import Words
from hacktable.core.prompts import Prompt
from hacktable.table.actions.play import LINE_LIMIT
from hacktable.table.table import Table
from hacktable.table.views import asks
from hacktable.web.language import reading
from hacktable.web.render import options
from hacktable.web.render.jinja import NOTHING, around, fragment, fresh, joined


def drawn(table: Table, ask: asks.Ask) -> Markup:
    match ask:
        case asks.Question():
            return _form(table, ask)
        case asks.OptionalButtons():
            return fresh("ask.offer", ask)
        case asks.Waiting():
            return fragment("ask.waiting", ask.text)
        case asks.RealDice():
            return fresh("ask.real_dice", ask.dice, ask.id, ask.named)
        case asks.Held():
            return fragment("controls.held")
        case asks.PushPastEveryone():
            return fragment("controls.push_past_everyone")
        case asks.ChooseHacker():
            return fresh("gathering.claim", ask.free, ask.rules, ask.name, ask.taken)
        case asks.JumpIn():
            return fragment("gathering.jump_in", ask.sheet, ask.name, ask.rules, ask.unfinished)
        case asks.Knocked():
            return fragment("door.knocked", ask.name)
        case asks.Start():
            return fresh("gathering.start", ask.scenario, ask.crew, ask.cast)
        case asks.Afterwards():
            return fragment(
                "gathering.afterwards", ask.role, ask.next_id, ask.next_title, ask.review
            )
        case _:
            assert_never(ask)


def _form(table: Table, ask: asks.Question) -> Markup:
    prompt, tip = ask.prompt, ask.tip
    question = table.shared(("question", prompt.actor, tip, reading.get()), _question, prompt, tip)
    frugal = prompt.frugal.label if ask.folded else ""
    shape = prompt.actor, prompt.aside, ask.named, ask.folded, frugal
    return around("ask.form", *shape, id=escape(ask.id), question=question)


def _question(prompt: Prompt, tip: Words) -> Markup:
    heading = fragment("ask.question", prompt.kind, prompt.question, tip)
    line = fragment("ask.line", LINE_LIMIT) if asks.takes_a_line(prompt) else NOTHING
    return joined([heading, line, options.of_prompt(prompt)])
