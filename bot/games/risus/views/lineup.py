"""The cards for coming and going in a fight."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.games.risus.state import Hero
from bot.games.risus.views.wording import ACCENT, notice, some_names


def left(hero: Hero, *, from_a_team: bool) -> Card:
    if from_a_team:
        return notice(f"{hero.name} drops out", "Leaving a team alone takes the cliché to 0.")
    return notice(f"{hero.name} leaves the fight")


def free_dice_given() -> Card:
    how = "They are lost first. Anyone with no fitting cliché can fight with them alone."
    return notice("Everyone in the fight gets two free dice", how)


def steering(npcs: Sequence[Hero], *, steered: bool) -> Card:
    who = some_names([npc.name for npc in npcs])
    how = (
        "waits for your choice"
        if steered
        else "is answered at once, with the best cliché and any spare blood"
    )
    title = f"You {'now' if steered else 'no longer'} steer {who}"
    return Card(title, [f"An attack or a contest {how}."], accent=ACCENT, private=True)
