"""Advancement rolls at the end of a session, and blood and luck at the start of one."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card
from bot.cards.markup import command
from bot.engine.core.context import Context
from bot.engine.play import game_sessions, groups
from bot.games.risus import scene
from bot.games.risus.actions import Advance
from bot.games.risus.state import Hero
from rules.risus.advancement import HIGHEST


def _is_due(_context: Context, hero: Hero) -> bool:
    return any(cliche.tested and cliche.full < HIGHEST for cliche in hero.sheet.cliches)


def _hindrance(context: Context, hero: Hero) -> str:
    is_fighting = hero.profile.scene or scene.fight_of(context, hero)
    return f"their fight is still on. {command('fight end')} ends it" if is_fighting else ""


def _roll(context: Context, heroes: Sequence[Hero], _amount: int) -> Card:
    """The GM's tick ends an adventure, so an earlier adventure's roll is no obstacle."""
    lines, buttons = list[str](), list[Button]()
    for hero in heroes:
        hero.save(hero.sheet.but(advanced=False))
        card = game_sessions.carry_out(context, Advance(character=hero.ref))
        lines += [card.title, *card.lines]
        buttons += [
            replace(each, label=f"{groups.short(hero)}: {each.label}")
            for each in card.every_control()
            if isinstance(each, Button)
        ]
    return Card("Advancement rolls", lines, controls=buttons)


game_sessions.declare(
    "risus",
    game_sessions.Award(
        "roll", "Roll to advance", _roll, fits=_is_due, usual=None, hindrance=_hindrance
    ),
    refills_at_start=["blood", "lucky"],
)
