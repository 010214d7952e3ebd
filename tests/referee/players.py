"""Chooses each step from the state, so that most are legal and the deep paths are reached."""

import contextlib
import pkgutil
import random
from collections import Counter
from importlib import import_module
from typing import get_args

from bot.cards.card import Form, Select
from bot.engine.core.actions import ACTIONS, type_of
from tests.referee import moves
from tests.referee.moves import FORM_FIELDS, MOVES, Choice
from tests.referee.moves.tables import linking
from tests.referee.server import BYSTANDER, GMS, ID, PLACES, PLAYERS
from tests.referee.steps import Restart, Suggest, Tap, Type
from tests.referee.world import suggesters

for module in pkgutil.iter_modules(moves.__path__):
    import_module(f"{moves.__name__}.{module.name}")

_GAMES = sorted({move.game for move in MOVES} - {""})
_MAKING = (".create", ".foe", ".npc")
_MAY_BE_HIDDEN = ("roll", ".check", "agent.save")
_WAYS_OUT = [
    ("data.export", {}),
    ("log.download", {}),
    ("recap", {}),
    ("todo", {}),
    ("character.list", {}),
]


class Players:
    """Each campaign has one or two games, and its own taste in moves, so that it goes deep."""

    def __init__(self, world):
        self.world, self.random = world, random.Random(world.seed)
        self.games = [_GAMES[world.seed % len(_GAMES)], self.random.choice(_GAMES)]
        self.games = self.games[: self.random.choice([1, 1, 2])]
        self.moves = [move for move in MOVES if move.game in ("", *self.games)]
        self.weights = [move.weight * self.random.choice([0.2, 1, 1, 3]) for move in self.moves]
        self.at, self.echo = 0, ""
        self.tapped, self.fresh = Counter(), []

    def steps(self, length):
        yield from self._opening()
        for _ in range(length):
            yield self._step()
        for who in (*PLAYERS, BYSTANDER):
            for action, arguments in _WAYS_OUT:
                yield Type(self._later(), who, "story", action, arguments)

    def saw(self, turn):
        if usable := [message.id for message in turn.sent if message.controls]:
            self.fresh = [*self.fresh[-3:], *usable]
        for file in (file for message in turn.sent for file in message.files):
            if " UTC · " in file:
                self.echo = file[:120].replace("Zq", "zz").replace("2027", "2026")

    def _opening(self):
        yield Type(self._later(), "gm", "story", "gm.add", {"user": ID["gm"]})
        yield Type(self._later(), "gm2", "other", "gm.add", {"user": ID["gm2"]})
        for name in ("dice", "prep"):
            if self.random.random() < 0.6:
                yield Type(self._later(), "gm", "story", "table.link", linking(name))
        if self.random.random() < 0.3:
            yield Type(self._later(), "gm", "story", "roster.pin", {})
        making = [move for move in self.moves if move.action.endswith(_MAKING)]
        for move in self.random.choices(making, [move.weight for move in making], k=7):
            yield self._typed(move)

    def _later(self):
        self.at += 4 * 3600 if self.random.random() < 0.02 else 3
        return self.at

    def _choice(self):
        return Choice(self.random, self.world.state, self.games, self.echo)

    def _step(self):
        while True:
            kind = self.random.random()
            with contextlib.suppress(IndexError):  # there was nothing to choose from
                if kind < 0.004:
                    return Restart(self._later())
                if kind < 0.04:
                    return self._suggestion()
                if kind < 0.48:
                    return self._tap(self.fresh if kind < 0.42 else self._old_messages())
                [move] = self.random.choices(self.moves, self.weights)
                if move.action.endswith(_MAKING) and self.random.random() < self._crowding():
                    continue
                return self._typed(move)

    def _crowding(self):
        return len(self.world.state.heroes) / 14

    def _old_messages(self):
        every = list(self.world.messages)
        return self.random.choices(every[-40:] if self.random.random() < 0.7 else every, k=5)

    def _typed(self, move):
        c, action = self._choice(), ACTIONS[move.action]
        move.by(c)
        given = {name: _value(c, value) for name, value in move.arguments.items()}
        if c.hero and action.acting and action.acting not in given:
            is_optional = type(None) in get_args(action.cls.__annotations__[action.acting])
            is_implied = is_optional and c.who == c.hero.owner and c.chance(0.15)
            given[action.acting] = None if is_implied else c.hero.name
        if c.chance(0.04):
            moves.anyone(c)
        arguments = {name: None for name in action.names if name not in action.defaults} | given
        hidden = move.action.endswith(_MAY_BE_HIDDEN) and c.chance(0.2)
        return Type(self._later(), c.who, c.where, move.action, arguments, hidden)

    def _suggestion(self):
        c = self._choice()
        moves.player(c)
        option = c.pick(suggesters())
        filled = dict.fromkeys(("character", "target", "opponent"), moves.someone(c))
        return Suggest(self._later(), c.who, c.where, option, filled if c.chance(0.5) else {})

    def _tap(self, message_ids):
        """Prefer a form, and then an action that this campaign has seldom tapped."""
        messages = filter(None, map(self.world.messages.get, message_ids))
        offers = [(m, label, each) for m in messages for label, (each, _id) in m.controls.items()]
        weights = [
            (20 if isinstance(control, Form) else 1)
            / (1 + self.tapped[type(control.action)] + 8 * self.tapped[message.id, label])
            for message, label, control in offers
        ]
        [(message, label, control)] = self.random.choices(offers, weights)
        self.tapped.update([type(control.action), (message.id, label)])
        c = self._choice()
        c.who, c.where = self._tapper(c, message, control.action), message.where
        return Tap(self._later(), c.who, message.id, label, _filled_in(c, control))

    def _tapper(self, c, message, action):
        if message.private_to:
            return message.private_to
        if c.chance(0.12):
            return c.pick(sorted(PLACES[message.where].viewers))
        gms = c.state.gms(c.state.table_of(message.where)) or GMS
        hero = c.state.hero(getattr(action, type_of(action).acting or "", None))
        pinged = [who for who in ID if ID[who] in message.card.ping]
        meant = [hero.owner] * 5 if hero else [*pinged, *pinged, message.author]
        return c.pick(who for who in (*meant, *gms) if who in message.readers)


def _value(c, value):
    return value(c) if callable(value) else value


def _filled_in(c, control):
    if isinstance(control, Form):
        return {
            field.fills: field.value
            if field.value and c.chance(0.5)
            else _value(c, FORM_FIELDS.get(field.fills, field.value))
            for field in control.fields
        }
    if isinstance(control, Select):
        most = min(control.most, len(control.options), 3)
        chosen = c.random.sample(list(control.options), c.random.randint(1, most))
        return [option.value for option in chosen]
    return None
