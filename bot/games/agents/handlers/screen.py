"""Agents of OS on the GM's screen."""

from bot.cards.card import Action, Card, Field
from bot.engine.core.context import Context
from bot.engine.play import fights, screens
from bot.engine.play.fights import card_of
from bot.engine.play.screens import Awarding, Change, Making, Npcs, Screen, Tending, whole_number
from bot.games.agents.actions import AwardXp, CreateFoes, Heal, LevelUp, TakeDamage
from bot.games.agents.state import SHEET, Agent
from rules.agents.advancement import levels_waiting, open_kinds
from rules.agents.sheet import MOST_ARMOR, MOST_HIT_DICE, UNARMORED

_MOST_POINTS, _MOST_XP = 999, 1_000_000

_FOE = [
    Field("Hit dice", "strength", "1"),
    Field("Armor class", "defence", str(UNARMORED)),
    Field("Abilities", "special", hint="Such as Flight", required=False),
]
_DAMAGE = [
    Field("Damage", "amount"),
    Field("Type", "detail", hint="Such as fire", required=False),
]


def _make(context: Context, npcs: Npcs) -> Card:
    making = CreateFoes(
        name=npcs.name,
        count=npcs.how_many,
        hd=whole_number(npcs.strength, "Hit dice", 1, MOST_HIT_DICE),
        ac=whole_number(npcs.defence, "Armor class", 0, UNARMORED + MOST_ARMOR),
        ability=npcs.special or None,
    )
    return card_of(context, making)


def _harm(context: Context, agent: Agent, change: Change) -> Card:
    amount = whole_number(change.amount, "Damage", 1, _MOST_POINTS)
    harming = TakeDamage(character=agent.ref, amount=amount, kind=change.detail or None)
    return card_of(context, harming)


def _heal(context: Context, agent: Agent, change: Change) -> Card:
    amount = whole_number(change.amount, "Hit points", 1, _MOST_POINTS)
    return card_of(context, Heal(character=agent.ref, amount=amount, revive=agent.sheet.dead))


def _award(context: Context, agent: Agent | None, change: Change) -> Card:
    amount = whole_number(change.amount, "XP", -_MOST_XP, _MOST_XP)
    return card_of(context, AwardXp(amount=amount, character=agent.ref if agent else None))


def _advance(agent: Agent) -> Action | None:
    sheet = agent.sheet
    is_due = not sheet.is_foe and (levels_waiting(sheet) or open_kinds(sheet))
    return LevelUp(character=agent.ref, level=sheet.level) if is_due else None


screens.register(
    SHEET,
    Screen(
        commands=["agent"],
        npcs=Making(_FOE, _make),
        harm=Tending(lambda _sheet: _DAMAGE, _harm),
        heal=Tending(
            lambda sheet: [Field("HP to come back with" if sheet.dead else "HP", "amount")], _heal
        ),
        is_hurt=lambda sheet: sheet.dead or sheet.hp < sheet.max_hp,
        award=Awarding([Field("XP for each", "amount")], _award),
        advance=_advance,
    ),
)
fights.register(SHEET, fights.in_turns("agent attack"))
