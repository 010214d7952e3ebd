"""The cards for a team: forming one, and settling who takes its hit."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Option, Select, Waiting
from bot.cards.markup import secret
from bot.engine.cast import permissions
from bot.games.risus.actions import AssignHit, TeamUp, Volunteer
from bot.games.risus.scene import FightScene
from bot.games.risus.state import Hero
from bot.games.risus.views.aftermath import heal_button, with_aftermath
from bot.games.risus.views.fight_card import attack_button, prompt_for
from bot.games.risus.views.wording import ACCENT, notice, some_names
from rules.risus.fight.combat import Combat, Event
from rules.risus.fight.state import Hit
from rules.risus.fight.teams import VOLUNTEER_FACTOR
from rules.text import count_dice


def teamed_up(fight: FightScene, hero: Hero, combat: Combat) -> Card:
    leader, *helpers = combat.fight.unit(hero.ref)
    lines = [secret(hero, f"Cliché: {combat.fighter(hero.ref).cliche or 'none'}")]
    if helpers:
        names = some_names([fight.name(ref) for ref in helpers])
        lines.append(f"{fight.name(leader)} leads, helped by {names}.")
    join = TeamUp(character=None, target=hero.ref, fight_stamp=fight.scene.token)
    buttons = [Button("Join the team", join, "good"), attack_button(fight)]
    card = Card(
        f"{hero.name} {'teams up' if helpers else 'opens a team'}",
        lines,
        footnote="The highest cliché leads, and helpers add their sixes",
        accent=ACCENT,
        controls=[] if fight.just_ended else buttons,
    )
    return with_aftermath(card, fight, combat.events)


def hit_card(fight: FightScene, hit: Hit) -> Card:
    return with_hit(Card("Who takes the hit?", accent=ACCENT, private=True), fight, hit)


def with_hit(card: Card, fight: FightScene, hit: Hit) -> Card:
    leader = fight.hero(hit.members[0])
    token = fight.token(leader.ref)
    lines = [
        f"The team loses {count_dice(hit.dice)}, and {leader.name} says whose.",
        f"Or a volunteer loses {hit.dice * VOLUNTEER_FACTOR}, to earn the vengeance roll.",
    ]
    members = [Option(fight.name(ref), ref) for ref in hit.members]
    controls = [
        Button("Volunteer", Volunteer(character=None, stamp=token), "danger"),
        Select("Leader: who takes the hit?", AssignHit(target="", stamp=token), "target", members),
        *card.controls,
    ]
    waiting = Waiting("", prompt_for(fight, leader.ref), "The hit has been settled.")
    return replace(
        card.plus(lines=lines),
        controls=controls,
        ping=permissions.deciders(fight.context, leader),
        waiting=None if card.private else waiting,
    )


def hit_taken(fight: FightScene, hero: Hero, events: Sequence[Event], *, volunteered: bool) -> Card:
    card = notice(f"{hero.name} {'volunteers for the hit' if volunteered else 'takes the hit'}")
    if fight.fight.fighters[hero.ref].state != "down":
        attack = [] if fight.fight.over else [attack_button(fight)]
        card = card.plus(controls=[*heal_button(fight, hero, "Heal"), *attack])
    return with_aftermath(card, fight, events)
