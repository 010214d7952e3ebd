"""Playing a scenario, and noting what the bot sends in answer to each step."""

import asyncio
import pkgutil
from contextvars import ContextVar
from dataclasses import dataclass, field
from importlib import import_module

from simcord.http import router

from bot.discord_io import render, respond
from tests import scenarios

SCENARIOS = [module.name for module in pkgutil.iter_modules(scenarios.__path__)]

_NEW_MESSAGE, _EPHEMERAL = 4, 1 << 6
_STEP = ContextVar("step", default=None)


@dataclass
class Step:
    action: str
    cards: list = field(default_factory=list)
    writes: list = field(default_factory=list)

    @property
    def public(self):
        return [write for write in self.writes if _is_public_message(write)]


def _is_public_message(write):
    body = write.json or {}
    if write.path.endswith("/callback"):
        body = body["data"] if body["type"] == _NEW_MESSAGE else {}
    is_new = write.method == "POST" and "components" in body
    return is_new and not body.get("flags", 0) & _EPHEMERAL


async def play(world, name, monkeypatch, *, large):
    """Play a scenario, and return its steps. Edits made in the background belong to none.

    The bot never has to defer here, as it would if it were slow, which costs further writes.
    """
    scene, steps = import_module(f"tests.scenarios.{name}"), []
    await scene.prepare(world.gm, world.ann, world.bob, large=large)
    answer, draw, entry = respond._Command.answer, render.draw, router.HttpLogEntry

    async def answering(command, **options):
        steps.append(step := Step(command.action_type.id if command.action_type else "other"))
        _STEP.set((asyncio.current_task(), step))
        return await answer(command, **options)

    def current():
        task, step = _STEP.get() or (None, None)
        return step if task is asyncio.current_task() else Step("")

    def drawing(card, *ids, **options):
        current().cards.append(card)
        return draw(card, *ids, **options)

    def logging(*parts):
        request = entry(*parts)
        if request.method != "GET":
            current().writes.append(request)
        return request

    with monkeypatch.context() as patch:
        patch.setattr(world.bot.deadlines, "add", lambda _defer: None)
        patch.setattr(world.bot.deadlines, "remove", lambda _defer: None)
        patch.setattr(respond._Command, "answer", answering)
        patch.setattr(render, "draw", drawing)
        patch.setattr(router, "HttpLogEntry", logging)
        await scene.play(world.gm, world.ann, world.bob)
    return steps
