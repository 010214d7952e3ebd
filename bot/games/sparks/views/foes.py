"""New foes, for the GM."""

from collections.abc import Sequence

from bot.cards.card import Card, Option, Select
from bot.engine import effects, forecasts, groups
from bot.engine.context import Context
from bot.engine.encounters import controls
from bot.games.sparks.actions.combat import ArmFoes
from bot.games.sparks.state import ENCOUNTER, Hero
from bot.games.sparks.views import sheet
from bot.games.sparks.views.wording import ACCENT
from rules.sparks.weapons import ORDINARY
from rules.text import count, count_dice


def made(context: Context, foes: Sequence[Hero]) -> Card:
    first = foes[0]
    health = count(first.sheet.wounds.boxes, "health level")
    lines = [f"{count_dice(first.sheet.foe_dice)} · {health}", sheet.foe_line(first.sheet)]
    lines += [f"{item.name}: {effects.of_item(item)}" for item in first.profile.equipped]
    arms = [Option(item.name, item.name, effects.of_item(item)) for item in ORDINARY]
    arming = ArmFoes(foes=[foe.ref for foe in foes], item="")
    return Card(
        f"{groups.listed(foes)} {'is' if len(foes) == 1 else 'are'} ready",
        lines,
        accent=ACCENT,
        controls=[
            Select("Give a weapon or armour", arming, "item", arms),
            controls.bring_in(ENCOUNTER.here(context), foes),
            forecasts.button(foes),
        ],
        about=first,
    )
