"""Foes' numbers, for the GM."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.cards.words import signed
from bot.engine.core.context import Context
from bot.engine.play import forecasts, groups
from bot.engine.play.encounters.controls import bring_in
from bot.games.agents.state import ENCOUNTER, Agent
from bot.games.agents.views import wording
from bot.games.agents.views.wording import ACCENT
from rules.agents import creation, derived
from rules.agents.sheet import Sheet


def made(context: Context, foes: Sequence[Agent], plus: int) -> Card:
    sheet = foes[0].sheet
    stats = [
        f"{_hit_dice(sheet, plus)} · {wording.defence(foes[0])}",
        f"{wording.attack(sheet)} · Save {derived.saving_throw(sheet)}",
        *(wording.rated(sheet, each) for each in sheet.abilities),
    ]
    worth = f"{creation.worth(sheet):,}{' each' if len(foes) > 1 else ''}"
    return Card(
        f"{foes[0].name} is ready" if len(foes) == 1 else f"{len(foes)} foes are ready",
        [*stats, *(f"{groups.short(each)}: HP {each.sheet.hp}" for each in foes)],
        footnote=f"Only you see these numbers. Suggested XP: {worth}",
        accent=ACCENT,
        controls=[bring_in(ENCOUNTER.here(context), foes), forecasts.button(foes)],
        private=True,
    )


def _hit_dice(sheet: Sheet, plus: int) -> str:
    """A minus between the numbers would read as a range."""
    if plus < 0:
        return f"{sheet.hit_dice} HD, less {-plus} HP"
    return f"{sheet.hit_dice}{signed(plus) if plus else ''} HD"


def numbers(npcs: Sequence[Agent]) -> Card:
    lines = [
        f"{groups.short(npc)}: HP {wording.hp(npc.sheet)} · {wording.defence(npc)}" for npc in npcs
    ]
    return Card("The foes", lines or ["There are none."], accent=ACCENT, private=True)
