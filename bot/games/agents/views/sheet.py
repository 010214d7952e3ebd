"""A character's sheet, as made and as played, and its summary for the roster and for changes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import faces
from bot.cards.card import Card, Control
from bot.cards.markup import RULE, bold, small
from bot.cards.words import dotted, signed
from bot.engine.core.context import Context
from bot.engine.play.games import TrackedStats
from bot.games.agents.actions import ShowAgent
from bot.games.agents.scene import kit_of
from bot.games.agents.state import Agent
from bot.games.agents.views import advancement, controls, wording
from bot.games.agents.views.advancement import level_up_button
from bot.games.agents.views.wording import ACCENT, hit_points, hp, states, waiting
from rules.agents import bonuses, derived, origins
from rules.agents.abilities import Ability, OwnPower
from rules.agents.advancement import levels_waiting, next_level_xp, open_kinds
from rules.agents.attributes import ATTRIBUTES, Attribute
from rules.agents.creation import Recruit
from rules.agents.gear import by_weight
from rules.agents.sheet import Sheet
from rules.text import clip


def roster_line(sheet: Sheet) -> str:
    now = dotted([*map(bold, states(sheet)), hit_points(sheet), _standing(sheet)])
    return f"{now}\n{small(due)}" if (due := waiting(sheet)) else now


def roster_brief(sheet: Sheet) -> str:
    return dotted([_standing(sheet), f"HP {hp(sheet)}", *states(sheet)[:1]])


def _standing(sheet: Sheet) -> str:
    return f"L{sheet.level}" if sheet.origin else f"{sheet.hit_dice} HD"


def tracked_stats(sheet: Sheet) -> TrackedStats:
    return {
        "Level": sheet.level,
        "XP": f"{sheet.xp:,}",
        "HP": sheet.hp,
        "Max HP": sheet.max_hp,
        "Stance": sheet.stance,
        "Armor": signed(sheet.armor),
        "AC bonus": signed(derived.boost(sheet, "AC")),
        "Weapon": sheet.weapon,
        **{ability.label: signed(sheet.bonus(ability)) for ability in sheet.abilities},
        # Dying is not waking up, so the dead have no such stat.
        **({} if sheet.dead else {"unconscious": sheet.fallen == "unconscious"}),
        "dead": sheet.dead,
        "out of the fight": sheet.is_beaten_foe and not sheet.dead,
        "tired": bool(sheet.tired),
        "weakened": sheet.exposed,
    }


def sheet_card(
    context: Context,
    agent: Agent,
    *,
    private: bool = False,
    title: str = "",
    above: Sequence[str] = (),
) -> Card:
    """The sheet, with any lines `above` it. Once finished, it follows what its controls change."""
    sheet = agent.sheet
    asking = [] if sheet.finished else [bold(advancement.question(sheet))]
    return Card(
        title or agent.name,
        [*above, *_lines(agent), *asking],
        footnote=_how_made(sheet),
        accent=ACCENT,
        controls=_playing(agent) if sheet.finished else advancement.remaining(context, agent),
        private=private,
        about=agent,
        shows=ShowAgent(character=agent.ref, private=private) if sheet.finished else None,
    )


def _playing(agent: Agent) -> wording.Controls:
    sheet, playing = agent.sheet, [*controls.basics(agent), *controls.particulars(agent)]
    if sheet.standing and not sheet.round and (levels_waiting(sheet) or open_kinds(sheet)):
        playing.insert(
            0, level_up_button(agent, "Make your pick" if open_kinds(sheet) else "Level up")
        )
    return playing


def progress(context: Context, agent: Agent, above: Sequence[str] = ()) -> Card:
    title = f"{agent.name} is {'ready' if agent.finished else 'nearly ready'}"
    return sheet_card(context, agent, title=title, above=above)


def recruited(
    context: Context, agent: Agent, made: Recruit, notes: Sequence[str], asking: Sequence[Control]
) -> Card:
    """A new agent, under the dice that made them. Any `asking` controls replace the sheet's."""
    scores = [f"{name[:3]} {faces.dice(d, 6)}" for name, d in made.attribute_dice.items()]
    rows = [
        dotted(scores[:3]),
        dotted(scores[3:]),
        f"Origin d6: {faces.die(made.origin_die, 6)}" if made.origin_die else "",
        wording.hit_point_roll(made.hit_points),
    ]
    card = progress(context, agent, [small(row) for row in rows if row]).plus(lines=notes)
    return replace(card, controls=asking) if asking else card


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
    if isinstance(ability.homebrew, OwnPower):
        notes.insert(0, clip(ability.homebrew.summary, 80))
    if ability.acts_as == "Healing" and sheet.full_heal_used:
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
