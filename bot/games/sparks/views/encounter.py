"""The live card of an encounter, and the turn card."""

from bot.cards import pages
from bot.cards.card import Button, Card
from bot.cards.faces import Pip, pool
from bot.cards.markup import bold, secret, small, strike
from bot.cards.words import dotted
from bot.engine.cast import effects
from bot.engine.play import groups
from bot.engine.play.encounters import controls
from bot.engine.play.encounters.actions import AddToEncounter, ShowTurn
from bot.games.sparks.actions.combat import MakeAttack
from bot.games.sparks.actions.rolls import ShowDaring
from bot.games.sparks.scene import table
from bot.games.sparks.scene.table import EncounterScene
from bot.games.sparks.state import Hero
from bot.games.sparks.views import aiming, wording
from bot.games.sparks.views.wording import ACCENT
from rules.sparks.health import appearance
from rules.text import abridged, clip, listing


def live_card(scene: EncounterScene) -> Card:
    state, everyone, lines = scene.state, table.fighters(scene), []
    for fighter in state.order:
        if hero := everyone.get(fighter.ref):
            name = groups.short(hero)
            if hero.unable:
                name = strike(name)
            elif hero.ref == state.up and not scene.over:
                name = f"▶ {bold(name)}"
            lines += _entry(name, hero, fighter.initiative)
    lines = pages.first(lines)
    if scene.over:
        return Card(f"The encounter ended in round {state.round}", lines, accent=ACCENT)
    buttons = [Button("Join", AddToEncounter(character=None, serial=scene.token))]
    if state.up:
        turn = ShowTurn(character=state.up, during=scene.round_token())
        buttons.insert(0, Button("Take the turn", turn, "primary"))
    return Card(
        f"Encounter: round {state.round}",
        lines,
        accent=ACCENT,
        controls=[*buttons, controls.end_encounter(scene)],
        live=scene.key,
    )


def turn_card(scene: EncounterScene, hero: Hero) -> Card:
    own, lines = hero.sheet, []
    if not hero.secret:
        lines += [*wording.health_lines(own), *wording.held_lines(own)]
        lines += filter(None, [effects.condition_names(hero)])
        if not own.is_foe:
            lines.append(f"DP {pool(own.daring_do, own.daring_pool, Pip.BOLT)}")
    if clanks := [each.name for each in own.clanks]:
        lines.append(small(f"When the turn ends: {listing(abridged(clanks, 4))}"))
    if hero.unable:
        return Card("", [f"{hero.name} is Incapacitated, but a Clank fights on.", *lines])
    if scene.state.acted:
        return Card("", [*lines, f"{hero.name} has acted."])
    ref, during = hero.ref, scene.round_token()
    menus = aiming.menus(scene.context.at(scene.context.table_id), hero, during)
    if hero.is_npc:
        menus.append(Button("Let it choose", MakeAttack(character=ref, target="", during=during)))
    if hero.secret:
        menus.append(Button("Machines and Daring-Do", ShowTurn(character=ref, during=during)))
    elif not own.is_foe:
        menus.append(Button("Other Daring-Do", ShowDaring(character=hero.ref)))
    return Card("", lines, controls=menus)


def _entry(name: str, hero: Hero, initiative: int) -> list[str]:
    """Health, and then the rest. A secret NPC's initiative would bound its traits."""
    own, conditions = hero.sheet, effects.condition_names(hero)
    health = pool(own.wounds.left, own.wounds.boxes, Pip.HEART)
    if hero.secret:  # the GM is sent its first line alone, so that holds all that is secret
        numbers = secret(hero, f" · {dotted([health, conditions])}")
        first, rest = f"{name} · {appearance(own.wounds)}{numbers}", []
    else:
        first = f"{name} · {health}"
        rest = [
            f"init {initiative}",
            "" if own.is_foe else f"DP {own.daring_do}",
            f"shield {own.shield}" if own.shield else "",
            conditions,
        ]
    if clanks := [clip(each.name, 24) for each in own.clanks]:
        rest.append(f"then {listing(abridged(clanks, 3))}")
    return [first, small(dotted(rest))] if rest else [first]
