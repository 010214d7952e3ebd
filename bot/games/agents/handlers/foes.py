"""Foes by hit dice, with their numbers kept for the GM."""

from collections.abc import Sequence
from itertools import count as numbers
from itertools import islice

from bot.cards.card import Button, Card
from bot.cards.words import signed
from bot.engine import characters, seating
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.agents.actions import (
    AddToEncounter,
    ClearBeatenFoes,
    CreateFoes,
    ShowFoes,
    StartEncounter,
)
from bot.games.agents.handlers import scene
from bot.games.agents.handlers.scene import ENCOUNTER
from bot.games.agents.views import wording
from bot.games.agents.views.wording import ACCENT, Agent
from rules.agents import creation, derived
from rules.agents.sheet import Sheet
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, fold, tidy


@handles(CreateFoes)
def foe(context: Context, action: CreateFoes) -> Card:
    name = action.name
    context.require_gm("make foes")
    name = tidy(name, "A name", NAME_LIMIT if action.count == 1 else NAME_LIMIT - len(" 200"))
    power = creation.foe_ability(action.ability) if action.ability else None
    made = [
        seating.create(
            context,
            each,
            creation.foe(
                action.hd,
                context,
                plus=action.plus,
                ac=action.ac,
                weapon=action.weapon,
                ability=power,
            ),
            npc=True,
        )
        for each in _names(context, name, action.count)
    ]
    sheet = made[0].sheet
    stats = [
        f"{action.hd}{signed(action.plus) if action.plus else ''} HD · AC {wording.armor_class(action.ac)}",  # noqa: E501
        f"Attack {signed(derived.attack_bonus(sheet))} · Save {derived.saving_throw(sheet)}",
        *(wording.rated(sheet, each) for each in sheet.abilities),
    ]
    button = Button("Start an encounter", StartEncounter(), "primary")
    if encounter := ENCOUNTER.get(context):
        joining = AddToEncounter(
            character=None, picked=[each.ref for each in made], serial=encounter.serial
        )
        button = Button("Add to the encounter", joining, "primary")
    return Card(
        f"{made[0].name} is ready" if action.count == 1 else f"{action.count} foes are ready",
        [*stats, *(f"{wording.short(each.name)}: HP {each.sheet.hp}" for each in made)],
        footnote=f"Only you see these numbers. Suggested XP: {creation.worth(sheet):,} each",
        accent=ACCENT,
        controls=[button],
        private=True,
    )


def _names(context: Context, name: str, count: int) -> Sequence[str]:
    """Numbered names, which carry on from the foes that the table already has."""
    taken = {fold(each.name) for each in characters.present(context, Model) if each.is_npc}
    if count == 1 and fold(f"{name} 1") not in taken:
        return [name]
    free = (each for number in numbers(1) if fold(each := f"{name} {number}") not in taken)
    return list(islice(free, count))


@handles(ShowFoes, read_only=True)
def numbers_for_gm(context: Context, _action: ShowFoes) -> Card:
    context.require_gm("see the foes' numbers")
    fighting = scene.gather(context, scene.running(context).refs)
    lines = [_numbers(each) for each in fighting if each.is_npc]
    return Card("The foes", lines or ["There are none."], accent=ACCENT, private=True)


def _numbers(npc: Agent) -> str:
    sheet = npc.sheet
    ac = wording.armor_class(derived.armor_class(sheet))
    return f"{npc.short_name(wording.SHORT)}: HP {sheet.hp}/{sheet.max_hp} · AC {ac}"


@handles(ClearBeatenFoes)
def clear_fallen(context: Context, _action: ClearBeatenFoes) -> Card:
    """Retire the beaten foes, which frees their names. An NPC with an origin may yet wake up."""
    context.require_gm("clear away foes")
    beaten = [
        npc for npc in characters.readable(characters.present(context, Sheet)) if is_clearable(npc)
    ]
    if not beaten:
        raise Refusal("No beaten foes are left to clear away.")
    for npc in beaten:
        seating.retire(context, npc)
    return Card(f"Beaten foes cleared away: {len(beaten)}", accent=ACCENT)


def is_clearable(npc: Agent) -> bool:
    sheet = npc.sheet
    return npc.is_npc and not (sheet.origin or sheet.standing or npc.profile.scene)
