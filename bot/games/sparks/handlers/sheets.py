"""A Spark's sheet, with a control for everything that it can do."""

from bot.cards.card import Button, Card, Control, Option, Select
from bot.cards.markup import bold
from bot.cards.words import pool
from bot.engine.character import Character
from bot.engine.context import Context
from bot.games.sparks.actions import (
    BuildRoll,
    DesignMachine,
    ListMachines,
    RollPool,
    ShowDaring,
    ShowPointBuy,
    UseMachine,
)
from bot.games.sparks.handlers import machines
from bot.games.sparks.views import wording
from rules.sparks.sheet import Sheet
from rules.sparks.traits import ABILITIES
from rules.text import count, count_dice

_MACHINES_SHOWN = 5


def sheet_card(context: Context, hero: Character[Sheet]) -> Card:
    sheet = hero.sheet
    lines = [
        *wording.trait_lines(sheet),
        "",
        *wording.pool_lines(sheet),
        f"Willpower {pool(sheet.willpower, sheet.willpower_rating)}",
        *wording.health_lines(sheet.wounds),
        *wording.held_lines(sheet),
    ]
    if sheet.machines:
        shown = [f"{m.name} ({machines.status(m)})" for m in sheet.machines[-_MACHINES_SHOWN:]]
        more = len(sheet.machines) - len(shown)
        lines.append(f"{bold('Machines')} {' · '.join(shown + [f'{more} more'] * bool(more))}")
    notes = ["Still a draft"] * sheet.draft
    if sheet.spark_points and not hero.is_npc:
        notes.append(f"{count(sheet.spark_points, 'Spark Point')} to spend")
    return Card(
        hero.name,
        lines,
        footnote=" · ".join(notes),
        accent=wording.ACCENT,
        controls=_controls(hero),
        about=hero,
    )


def _controls(hero: Character[Sheet]) -> list[Control | list[Button]]:
    sheet, ref = hero.sheet, hero.ref
    pools = {
        f"{ABILITIES[name]} + {name}": rating + sheet.rating(ABILITIES[name]) - sheet.wounds.penalty
        for name, rating in sheet.abilities.items()
    }
    best = sorted(pools, key=pools.__getitem__, reverse=True)
    options = [Option(name, name, count_dice(max(0, pools[name]))) for name in best]
    return [
        Select("Roll at difficulty 6", RollPool(character=ref, pool=""), "pool", options),
        Select(
            "Use a machine",
            UseMachine(character=ref, machine=""),
            "machine",
            machines.options(sheet),
        ),
        Button(
            "Roll Wits + Alertness", RollPool(character=ref, pool="Wits + Alertness"), "primary"
        ),
        Button("Other roll", BuildRoll(character=ref)),
        Button("Daring-Do", ShowDaring(character=ref)),
        [
            Button(
                "Workshop",
                DesignMachine(character=ref, effect="Forces 3" if sheet.spark > 1 else "Forces 2"),
            ),
            Button("Machines", ListMachines(character=ref)),
            Button("Finish the draft" if sheet.draft else "Dots", ShowPointBuy(character=ref)),
        ],
    ]
