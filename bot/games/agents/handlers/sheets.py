"""An agent's sheet."""

from bot.cards.card import Button, Card
from bot.cards.markup import bold, small
from bot.cards.words import signed
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.agents.actions import ShowSheetInPrivate
from bot.games.agents.handlers import advancement, creation, health, scene
from bot.games.agents.views import controls, wording
from bot.games.agents.views.wording import ACCENT, Agent, dotted
from rules.agents import bonuses, derived, origins
from rules.agents.abilities import Ability
from rules.agents.advancement import levels_waiting, next_level_xp, open_kinds
from rules.agents.attributes import ATTRIBUTES, Attribute
from rules.agents.creation import provenance
from rules.agents.health import lowered
from rules.agents.rolls import WEAPON_DAMAGE
from rules.agents.sheet import Sheet


def sheet_card(context: Context, agent: Agent) -> Card:
    sheet = agent.sheet
    card = Card(agent.name, _lines(sheet), footnote=_how_made(sheet), accent=ACCENT, about=agent)
    if not sheet.finished:
        card.lines = [*card.lines, bold(creation.question(sheet))]
        card.controls = creation.remaining(context, agent)
        return card
    playing = controls.to_play(agent)
    if not sheet.dead and (levels_waiting(sheet) or open_kinds(sheet)):
        label = "Make your pick" if open_kinds(sheet) else "Level up"
        playing.insert(0, Button(label, advancement.level_up_call(agent), "good"))
    card.controls = playing
    return card


@handles(ShowSheetInPrivate, read_only=True)
def privately(context: Context, action: ShowSheetInPrivate) -> Card:
    card = sheet_card(context, characters.acting(context, Sheet, action.character))
    card.private = True
    return card


def edited(context: Context, agent: Agent, old: Sheet) -> list[Card]:
    """HP that an edit takes away are as dangerous as any others."""
    sheet = provenance(old, agent.sheet)
    agent.save(lowered(sheet, sheet.hp, scene.house(context)) if sheet.hp < old.hp else sheet)
    return health.fall(agent, old)


def _lines(sheet: Sheet) -> list[str]:
    weapon = WEAPON_DAMAGE[sheet.weapon]
    fighting = [
        f"Save {derived.saving_throw(sheet)}",
        f"Attack {signed(derived.attack_bonus(sheet))}",
        f"HD {origins.row(sheet.origin, sheet.level).hit_dice}" if sheet.origin else "",
    ]
    damage = f"Weapon 1d6{signed(weapon) if weapon else ''}"
    lines = [dotted([wording.rank(sheet), _experience(sheet)]), wording.vitals(sheet)]
    lines += [dotted(fighting), dotted([damage, wording.movement(sheet)])]
    if sheet.origin:
        scores = [_score(sheet, attribute) for attribute in ATTRIBUTES]
        lines += [dotted(scores[:3]), dotted(scores[3:])]
    lines += [_ability(sheet, ability) for ability in sheet.abilities]
    if sheet.weakness:
        lines.append(f"Weakness: {sheet.weakness}")
    if sheet.origin == "Transformed":
        lines.append(f"Extra Effort: {'used' if sheet.tired else 'ready'}")
    states = dotted([*wording.conditions(sheet), wording.waiting(sheet) * sheet.finished])
    lines += [f"Now: {bold(states)}"] if states else []
    return lines + [small(wording.effect(effect)) for effect in sheet.effects]


def _experience(sheet: Sheet) -> str:
    needed = next_level_xp(sheet)
    return f"XP {sheet.xp:,}{f'/{needed:,}' if needed else ''}" if sheet.origin else ""


def _score(sheet: Sheet, attribute: Attribute) -> str:
    modifier = derived.modifier(sheet, attribute)
    score = f"{attribute[:3]} {sheet.attributes.score(attribute)}"
    return f"{score} ({signed(modifier)})" if modifier else score


def _ability(sheet: Sheet, ability: Ability) -> str:
    notes = [
        wording.always_on(sheet, ability),
        wording.enhancements(ability),
        "full heal used" * (ability.name == "Healing" and sheet.full_heal_used),
        "used this round" * bonuses.is_used(sheet, ability),
        f"tired {signed(bonuses.TIRED.amount)}" * (sheet.tired == ability.label),
    ]
    return dotted([bold(wording.rated(sheet, ability)), *notes])


def _how_made(sheet: Sheet) -> str:
    if sheet.origin is None:
        return ""
    how = {
        part: "rolled" if part in sheet.rolled else "chosen" for part in ("origin", "attributes")
    }
    return f"Origin {how['origin']} · Attributes {how['attributes']}"
