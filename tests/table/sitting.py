"""A table with no HTTP around it."""

import asyncio
from functools import partial

from hacktable.library import scenarios
from hacktable.table.actions import claims, hacks, play, seats
from hacktable.table.host import Host
from hacktable.table.model.room import new_secret
from hacktable.table.table import Table
from hacktable.table.views import asks, seat, story


class Sitting:
    """People are known by their secrets. `gm` and `screen` are theirs."""

    def __init__(self, runner: asyncio.Runner, store, toml, *hackers, **settings):
        self.run, self.store = runner.run, store
        self.host = self.run(Host.open(store))
        self.table = self.run(self.host.new_table(scenarios.loads(toml, "A test")))
        self.gm, self.screen = self.table.room.gm, self.table.room.screen
        self.set(**{"paced": False, **settings})
        self.players = [self.sit(f"For {hacker}", hacker) for hacker in hackers]
        if hackers:
            self.start(*hackers)

    def reopened(self):
        """The table as a restarted server reads it, before its autopilot wakes."""
        room = self.table.room
        return Table(self.store, room, self.store.reader.row(room.id), editing=set())

    def do(self, secret, action, **fields):
        return self.run(self.table.do(secret, partial(action, **fields)))

    def set(self, **settings):
        for name, value in settings.items():
            self.do(self.gm, seats.adjust, name=name, value=str(value).lower())

    def sheet(self, name):
        return self.table.row.position.crew.called(name).id

    def sit(self, name, hacker=None):
        secret = new_secret()
        self.do(self.table.room.join, lambda change: seats.sit(change, name, secret))
        if hacker:
            self.do(secret, claims.claim, id=self.sheet(hacker))
        return secret

    def start(self, *hackers):
        self.do(self.gm, hacks.start, sheets=[self.sheet(hacker) for hacker in hackers])

    def view(self, secret):
        return seat.of(self.table, self.table.viewer(secret))

    def questions(self, secret):
        return [ask for ask in self.view(secret).asks if isinstance(ask, asks.Question)]

    def offers(self, secret):
        return [ask for ask in self.view(secret).asks if isinstance(ask, asks.OptionalButtons)]

    def wait(self):
        """Lets the table's pause run out."""
        self.run(self.table._carry_on(self.table._paused_at, 0))

    def answer(self, secret, key):
        shown = *self.questions(secret), *self.offers(secret)
        asked = next(q for q in shown if key in [o.key for o in q.prompt.options])
        self.do(secret, play.answer, actor=asked.prompt.actor, asked=asked.id, key=key, blanks={})

    def rule(self, key, actor="", by=None, **blanks):
        return self.do(by or self.gm, play.rule, actor=actor, key=key, blanks=blanks)

    def undo(self):
        self.do(self.gm, play.undo, to=self.view(self.gm).undo.to)

    def log(self, secret):
        return [line for card in self.cards(secret) for line in (*card.details, *card.result)]

    def cards(self, secret):
        return self.table.log(self.table.viewer(secret)).after(0)[0]

    def story(self, *, gm=False):
        return story.of(self.store.reader, self.table.room.id, self.table.room.title, gm=gm)
