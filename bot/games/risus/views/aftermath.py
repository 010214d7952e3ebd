"""How a change to a fight is told: who came, went or fell, and the fight's start or end."""

from collections.abc import Sequence

from bot.cards.card import Button, Card
from bot.cards.markup import secret
from bot.engine.cast import characters
from bot.games.risus.actions import LeaveFight, RestoreDice
from bot.games.risus.scene import FightScene
from bot.games.risus.state import Hero
from bot.games.risus.views import blood
from bot.games.risus.views.fight_card import fight_card, verdict
from bot.games.risus.views.wording import ACCENT, notice, some_names
from rules.risus.fight.combat import Event, Happening
from rules.text import count_dice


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


EVENTS: dict[Happening, str] = {
    "loses": "{who} loses {dice}.",
    "loses free": "{who}'s free dice take {number} of the loss.",
    "down": "{who} is down, and must heal or yield.",
    "defeated": "{who} is defeated.",
    "rescued": "{who} is back on their feet.",
    "disbands": "{who}'s team disbands, and each member loses 1 die.",
    "leads": "{who} leads the team now.",
    "vengeance": "Vengeance: {who} rolls double dice on the team's next attack.",
    "inherits": "If the others team up again, their new leader avenges {who} with double dice.",
    "called off": "{who}'s attack is called off. Nothing was spent on it.",
    "truce": "It is a truce. The fight stays open for a new foe, until someone ends it.",
    "trimmed": "{who} could no longer afford all that was declared, and rolled what was left.",
}

_FALLS = ("down", "defeated")
_MOST_EVENTS = 12


def with_aftermath(card: Card, fight: FightScene, events: Sequence[Event]) -> Card:
    """If the table will not see the card, a fall or the fight's end gets a public one."""
    falls = [event for event in events if event.what in _FALLS]
    lines, controls = _ending(fight, falls)
    is_unseen = card.is_private or (fight.context.hidden and fight.context.rolled)
    if is_unseen and (falls or fight.just_ended):
        title, *rest = [*_all_told(fight, falls), *lines] or ["The fight is over"]
        card = card.plus(also=[Card(title.rstrip("."), rest, accent=ACCENT, controls=controls)])
        events, lines, controls = [event for event in events if event not in falls], [], []
    also = [fight_card(fight)] if fight.just_began else []
    return card.plus(lines=[*_all_told(fight, events), *lines], controls=controls, also=also)


def _all_told(fight: FightScene, events: Sequence[Event]) -> list[str]:
    lines = [line for event in events[:_MOST_EVENTS] if (line := _told(fight, event))]
    return [*lines, "The fight's card shows the rest."] if len(events) > _MOST_EVENTS else lines


def _ending(fight: FightScene, falls: Sequence[Event]) -> tuple[list[str], list[Button]]:
    """The verdict of a fight that has just ended; or else the choice of those who are down."""
    if not fight.just_ended:
        down = [fight.hero(event.who) for event in falls if event.what == "down"]
        return [], [button for hero in down for button in _heal_or_yield(fight, hero)]
    lines = verdict(fight)
    if fight.fight.standing and any(event.what == "defeated" for event in falls):
        lines.append("The victor decides the loser's fate.")
    took_part = characters.readable(fight.present(fight.fight.fighters))
    if not any(hero.sheet.hurt for hero in took_part if not hero.is_npc):
        return lines, []
    restore = RestoreDice(stamp=fight.scene.token)
    return lines, [Button("GM: restore the party's dice", restore, once="r")]


def down_card(fight: FightScene, hero: Hero) -> Card:
    token = fight.token(hero.ref)
    buttons = blood.heal_buttons(hero, fight.healable(hero), token=token)
    buttons.append(Button("Yield", LeaveFight(character=hero.ref, stamp=token)))
    return Card(f"{hero.name} is down", accent=ACCENT, controls=buttons, private=True)


def heal_button(fight: FightScene, hero: Hero, label: str) -> list[Button]:
    """A button for the cliché that a fighter has just used, if blood can heal it."""
    fighters = fight.fight.fighters
    hurt = [each for each in fight.healable(hero) if each.name == fighters[hero.ref].cliche]
    once = f"h{list(fighters).index(hero.ref)}"  # each may heal once from a card
    return blood.heal_buttons(hero, hurt, token=fight.token(hero.ref), once=once, label=label)


def _told(fight: FightScene, event: Event) -> str:
    what, who, dice = event
    line = EVENTS[what].format(who=fight.name(who), dice=count_dice(dice), number=dice)
    if what == "loses" and (hero := fight.find(who)):  # the table sees others' dice change
        return secret(hero, "", instead=line)
    return secret(fight.present([who]), line) if what == "trimmed" else line


def _heal_or_yield(fight: FightScene, hero: Hero) -> list[Button]:
    name = hero.short_name(16)
    yields = Button(f"Yield ({name})", LeaveFight(character=hero.ref, stamp=fight.token(hero.ref)))
    return [*heal_button(fight, hero, f"Heal {name}"), yields]
