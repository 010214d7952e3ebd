"""An agent's sheet, and the same sheet as it is being made."""

from collections.abc import Sequence

from bot.cards import faces
from bot.cards.card import Card
from bot.cards.markup import RULE, bold, small
from bot.cards.words import dotted, signed
from bot.engine.context import Context
from bot.games.agents.scene import kit_of
from bot.games.agents.state import Agent
from bot.games.agents.views import controls, picks, wording
from bot.games.agents.views.advancement import level_up_button
from bot.games.agents.views.wording import ACCENT
from rules.agents import bonuses, derived, origins
from rules.agents.abilities import Ability
from rules.agents.advancement import levels_waiting, next_level_xp, open_kinds
from rules.agents.attributes import ATTRIBUTES, Attribute
from rules.agents.creation import Recruit
from rules.agents.gear import by_weight
from rules.agents.sheet import Sheet


def sheet_card(context: Context, agent: Agent) -> Card:
    sheet = agent.sheet
    card = Card(agent.name, _lines(agent), footnote=_how_made(sheet), accent=ACCENT, about=agent)
    if not sheet.finished:
        card.lines = [*card.lines, bold(picks.question(sheet))]
        card.controls = picks.remaining(context, agent)
        return card
    playing = [*controls.basics(agent), *controls.particulars(agent)]
    if not sheet.dead and (levels_waiting(sheet) or open_kinds(sheet)):
        label = "Make your pick" if open_kinds(sheet) else "Level up"
        playing.insert(0, level_up_button(agent, label))
    card.controls = playing
    return card


def progress(context: Context, agent: Agent) -> Card:
    card = sheet_card(context, agent)
    card.title += " is ready" if agent.finished else " is nearly ready"
    return card


def recruited(context: Context, agent: Agent, made: Recruit, notes: Sequence[str] = ()) -> Card:
    """A new agent, under the dice that made them."""
    scores = [f"{name[:3]} {faces.dice(d, 6)}" for name, d in made.attribute_dice.items()]
    rows = [
        dotted(scores[:3]),
        dotted(scores[3:]),
        f"Origin d6: {faces.die(made.origin_die, 6)}" if made.origin_die else "",
        wording.hit_point_roll(made.hit_points),
    ]
    card = progress(context, agent)
    card.lines = [*(small(row) for row in rows if row), *card.lines, *notes]
    return card


def _lines(agent: Agent) -> list[str]:
    sheet = agent.sheet
    arms = kit_of(agent).weapon or by_weight(sheet.weapon)
    hit_dice = f"HD {origins.row(sheet.origin, sheet.level).hit_dice}" if sheet.origin else ""
    damage = f"Damage {arms.damage.replace('-', '−')}"
    lines = [
        dotted([wording.rank(sheet), _experience(sheet)]),
        RULE,
        wording.hit_points(sheet),
        dotted([wording.defence(agent), f"Save {derived.saving_throw(sheet)}", hit_dice]),
        dotted([wording.attack(sheet), damage]),
        wording.movement(sheet),
    ]
    if sheet.origin:
        scores = [_score(sheet, attribute) for attribute in ATTRIBUTES]
        lines += [RULE, dotted(scores[:3]), dotted(scores[3:])]
    if sheet.abilities:
        lines.append(RULE)
    lines += [_ability(sheet, ability) for ability in sheet.abilities]
    if sheet.weakness:
        lines.append(f"Weakness: {sheet.weakness}")
    if sheet.origin == "Transformed":
        lines.append(f"Extra Effort: {'used' if sheet.tired else 'ready'}")
    if now := dotted([*wording.states(sheet), wording.waiting(sheet) if sheet.finished else ""]):
        lines.append(f"Now: {bold(now)}")
    return lines + [small(wording.effect(effect)) for effect in sheet.effects]


def _experience(sheet: Sheet) -> str:
    needed = next_level_xp(sheet)
    return f"XP {sheet.xp:,}{f'/{needed:,}' if needed else ''}" if sheet.origin else ""


def _score(sheet: Sheet, attribute: Attribute) -> str:
    modifier = derived.modifier(sheet, attribute)
    score = f"{attribute[:3]} {sheet.attributes.score(attribute)}"
    return f"{score} ({signed(modifier)})" if modifier else score


def _ability(sheet: Sheet, ability: Ability) -> str:
    notes = [wording.always_on(sheet, ability), wording.enhancements(ability)]
    if ability.name == "Healing" and sheet.full_heal_used:
        notes.append("full heal used")
    if bonuses.is_used(sheet, ability):
        notes.append("used this round")
    if sheet.tired == ability.label:
        notes.append(f"tired {signed(bonuses.TIRED.amount)}")
    return dotted([bold(wording.rated(sheet, ability)), *notes])


def _how_made(sheet: Sheet) -> str:
    if sheet.origin is None:
        return ""
    how = {
        part: "rolled" if part in sheet.rolled else "chosen" for part in ("origin", "attributes")
    }
    return f"Origin {how['origin']} · Attributes {how['attributes']}"
