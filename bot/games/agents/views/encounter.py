"""An encounter's live card, each turn's card, the spoils, and foes' numbers for the GM."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards import faces
from bot.cards.card import MOST_OPTIONS, Button, Card, Control, Select
from bot.cards.markup import bold, secret, small, strike
from bot.cards.words import dotted, signed
from bot.engine.cast import effects
from bot.engine.core.context import Context
from bot.engine.play import forecasts, groups
from bot.engine.play.encounters import crowds
from bot.engine.play.encounters.controls import bring_in, end_encounter, end_turn
from bot.games.agents.actions import (
    Attack,
    AttackTogether,
    AwardXp,
    ClearBeatenFoes,
    OfferInitiativeBoost,
    ShowAgent,
    ShowFoes,
    ShowMore,
)
from bot.games.agents.scene import EncounterScene, gather, group_of, opponents
from bot.games.agents.state import ENCOUNTER, Agent
from bot.games.agents.views import controls, wording
from bot.games.agents.views.wording import ACCENT
from rules.agents import creation, derived
from rules.agents.combat import usual_help
from rules.agents.health import appearance
from rules.agents.sheet import Sheet
from rules.text import clip, count, listing

_CROWD = 8  # beyond this many, the live card is compact
_MOST_LISTED = 16
_HEARTS = {"unhurt": 3, "hurt": 2, "badly hurt": 1}


def live_card(scene: EncounterScene) -> Card:
    if scene.over:
        return Card("The encounter is over", accent=ACCENT)
    encounter = scene.state
    everyone = gather(scene.context, encounter.refs)
    listed, others = crowds.in_view(everyone, encounter.up, _MOST_LISTED)
    present = {agent.ref: agent for agent in listed}
    fighters = [fighter for fighter in encounter.order if fighter.ref in present]
    lines, brief = [], len(present) > _CROWD
    for (initiative, side), together in groupby(fighters, lambda f: (f.initiative, f.side)):
        lines.append(small(f"Initiative {initiative} · {side}"))
        lines += [_entry(present[f.ref], up=f.ref == encounter.up, brief=brief) for f in together]
    buttons = [end_turn(scene, "Next")]
    if encounter.round == 1:
        boost = OfferInitiativeBoost(character=None, during=scene.round_token())
        buttons.append(Button("Boost initiative", boost))
    buttons += [Button("Foes (GM)", ShowFoes(serial=scene.token)), end_encounter(scene)]
    title = f"Encounter: round {encounter.round}"
    return Card(title, lines + others, accent=ACCENT, controls=buttons, live=scene.key)


def _entry(agent: Agent, *, up: bool, brief: bool) -> str:
    sheet, name = agent.sheet, groups.short(agent, 18 if brief else 40)
    hp, states = wording.hp(sheet), wording.states(sheet)
    if brief:
        numbers = dotted([f"HP {hp}", *states[:1]])
    else:
        numbers = dotted([hp, wording.defence(agent), *states, effects.condition_names(agent, 2)])
    if up:
        name = f"▶ {bold(name)}"
    elif not sheet.standing:
        name = strike(name)
    line = dotted([name, secret(agent, numbers, instead=appearance(sheet))])
    return line if brief else f"{_hearts(sheet)} {line}"


def _hearts(sheet: Sheet) -> str:
    """They show only what anyone can see."""
    return faces.pips(_HEARTS.get(appearance(sheet), 0), len(_HEARTS), faces.Pip.HEART)


def turn_card(scene: EncounterScene, agent: Agent) -> Card:
    """Three rows of controls. The rest are behind More, or for an NPC on its sheet."""
    during, targets = scene.round_token(), opponents(scene.context, agent)
    basics = controls.basics(agent, during, targets if len(targets) <= MOST_OPTIONS else ())
    if agent.is_npc:
        sheet = Button("Sheet (GM)", ShowAgent(character=agent.ref))
        return Card("", controls=[*_all_attack(scene, agent, targets), *basics, sheet])
    states = [*wording.states(agent.sheet), effects.condition_names(agent)]
    lines = [wording.hit_points(agent.sheet), dotted([wording.defence(agent), *states])]
    helped = _helped_attack(agent, during, targets)
    using = [] if helped else [controls.ability_select(agent, during)]
    more = Button("More", ShowMore(character=agent.ref, during=during))
    return Card("", lines, controls=[*helped, *basics, more, *using])


def _helped_attack(agent: Agent, during: str, targets: Sequence[Agent]) -> list[Control]:
    """An attack with every ability that plainly suits one, in one tap."""
    sheet, abilities = agent.sheet, usual_help(agent.sheet).abilities
    if not abilities or len(targets) > MOST_OPTIONS:
        return []
    attack = Attack(character=agent.ref, during=during, ability=sheet.refs(abilities))
    helping = clip(listing([wording.rated(sheet, each) for each in abilities]), 80)
    return [Select(f"Attack with {helping}", attack, "target", groups.options(targets))]


def _all_attack(scene: EncounterScene, npc: Agent, targets: Sequence[Agent]) -> list[Control]:
    """Any lone NPC has it, as offering it only to one with several attacks would tell on them."""
    size = len(group_of(scene, npc))
    who = f"All attack ({size})" if size > 1 else "All attacks"
    action = AttackTogether(character=npc.ref, during=scene.round_token())
    options = groups.options(targets[:MOST_OPTIONS])
    return [Select(f"{who}: choose targets", action, "picked", options, most=MOST_OPTIONS)]


def spoils(worth: int, earners: Sequence[Agent], share: int, *, can_clear: bool) -> Card:
    """For the GM alone, as XP would give away hit dice."""
    buttons, lines = [], []
    if share:
        award = AwardXp(amount=share, picked=[agent.ref for agent in earners])
        buttons.append(Button(f"Award {share:,} each", award, "good", once="x"))
        lines.append(f"Shared by {count(len(earners), 'agent')}: {groups.listed(earners)}")
    if can_clear:
        buttons.append(Button("Clear away beaten foes", ClearBeatenFoes()))
    title = f"Suggested XP: {worth:,} in all"
    return Card(title, lines, accent=ACCENT, controls=buttons, private=True)


def made(context: Context, foes: Sequence[Agent], plus: int) -> Card:
    sheet = foes[0].sheet
    stats = [
        f"{_hit_dice(sheet, plus)} · {wording.defence(foes[0])}",
        f"{wording.attack(sheet)} · Save {derived.saving_throw(sheet)}",
        *(wording.rated(sheet, each) for each in sheet.abilities),
    ]
    hit_points = [f"{groups.short(each)}: HP {each.sheet.hp}" for each in foes]
    if len(foes) > _CROWD:
        hit_points = [f"HP, in order: {', '.join(str(each.sheet.hp) for each in foes)}"]
    worth = f"{creation.worth(sheet):,}{' each' if len(foes) > 1 else ''}"
    return Card(
        f"{foes[0].name} is ready" if len(foes) == 1 else f"{len(foes)} foes are ready",
        [*stats, *hit_points],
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
