"""A stunt that has been rolled, and the buttons for what may follow from it."""

from collections.abc import Sequence

from bot.cards.card import Button, Card
from bot.cards.markup import bold, italic, member, secret, small
from bot.engine.context import Context
from bot.games.fudge.actions import (
    NOBODY,
    AidSecondAlly,
    ChooseHarm,
    ChooseRoll,
    RollApproach,
    SpendPoint,
)
from bot.games.fudge.state import Hero, house_rules
from bot.games.fudge.views import wording
from rules.dice.fudge import Edge
from rules.fudge import aid, harm, points, stunts
from rules.fudge.outcomes import OUTCOMES
from rules.fudge.rolls import Roll
from rules.fudge.sheet import LastScale, LastStunt
from rules.fudge.traits import Approach
from rules.ladder import clamp


def roll_card(
    context: Context, hero: Hero | None, roll: Roll, deed: str | None, flavour: str | None = None
) -> Card:
    """Of a secret NPC's roll, the table sees only the `deed` and the result."""
    whose = [hero] if hero else []
    working = wording.working(roll, deed)
    if hero and hero.weapon and roll.attempt.stunt == stunts.ATTACK:
        working.append(f"With {hero.weapon.name} ({hero.weapon.damage})")
    if flavour:
        working.append(small(flavour))
    lines = [secret(whose, "\n".join(working), instead=deed or "")]
    who = hero.name if hero else member(context.user)
    card = _outcome_card(f"{who} rolls", LastStunt(result=roll.result, stunt=roll.attempt.stunt))
    card.lines = [*lines, *card.lines]
    card.footnote = secret(whose, wording.chances(roll.attempt))
    return card


def shifted_card(hero: Hero, before: LastStunt, now: LastStunt) -> Card:
    card = _outcome_card(f"{hero.name} shifts the roll to", now)
    card.lines = [f"Fudge point: {before.result.word} → {bold(now.result.word)}", *card.lines]
    return card


def result_title(opening: str, roll: LastStunt) -> str:
    return f"{opening} {roll.result.word}: {OUTCOMES[roll.result]}"


def _outcome_card(opening: str, roll: LastStunt) -> Card:
    outcome = OUTCOMES[roll.result]
    return Card(
        result_title(opening, roll),
        [italic(stunts.prompt(roll.stunt, outcome))],
        accent=wording.ACCENTS[outcome],
    )


def aid_line(context: Context, target: Hero, *, hinder: bool, stacked: bool) -> str:
    """What a successful Aid does for its target."""
    if stacked:
        state = "hindered" if hinder else "aided"
        return f"{target.name} is already {state}, and it does not stack."
    amount = (aid.HINDRANCE if hinder else aid.AID)[house_rules(context).aid]
    return f"{target.name} has {wording.worth(amount)} on their next roll."


def second_ally_card(hero: Hero, line: str) -> Card:
    return Card(f"{hero.name}'s aid reaches a second ally", [line], accent=wording.ACCENT)


def target_is_unused(number: int) -> str:
    return small(f"Fudge outcomes are fixed, so the target of {number} plays no part.")


def next_steps(hero: Hero, roll: LastStunt, interaction: int, target: Hero | None) -> list[Button]:
    """The buttons that a roll calls for, as it now stands."""
    was_harmed = hero.sheet.wounds != hero.found.wounds  # by the damage of a request
    buttons = point_buttons(hero, interaction)
    if target and aid.takes_effect(roll) and not target.unable:
        label = f"{target.short_name(20)}'s roll"
        buttons.append(Button(label, ChooseRoll(character=target.ref), about=target))
    if is_last_roll(hero, interaction) and aid.reaches_another(hero.sheet):
        second = AidSecondAlly(character=hero.ref, roll=interaction)
        buttons.append(Button("Aid a second ally", second, "primary", about=hero))
    if stunts.calls_for_harm(roll.stunt, OUTCOMES[roll.result]) and not was_harmed:
        buttons.append(harm_button(hero) if roll.stunt == stunts.DEFEND else _strike_button(hero))
    return buttons


def harm_button(victim: Hero, margin: int | None = None) -> Button:
    choose = ChooseHarm(character=victim.ref, suggested=margin)
    return Button(f"{'GM: harm' if victim.is_npc else 'Harm'} {victim.short_name(20)}", choose)


def _strike_button(attacker: Hero) -> Button:
    damage = attacker.weapon and attacker.weapon.damage
    suggested = harm.weapon_harm(damage) if damage else None
    choose = ChooseHarm(suggested=suggested, attacker=attacker.ref)
    return Button("GM: deal harm", choose, about=attacker)


def next_roll_button(context: Context, hero: Hero, roll: Roll) -> Button:
    rolled = roll.attempt.rolled
    approach = rolled if isinstance(rolled, Approach) else None
    d6 = bool(roll.throw.pips)
    choose = ChooseRoll(character=hero.ref, approach=approach, d6=d6, hidden=context.hidden)
    return Button("Next roll", choose, about=hero)


def sheetless_buttons(roll: Roll, edge: Edge | None) -> Sequence[Button]:
    attempt, d6 = roll.attempt, bool(roll.throw.pips)
    again = RollApproach(
        character=NOBODY, approach=attempt.level.word, stunt=attempt.stunt, edge=edge, d6=d6
    )
    return [Button("Again", again)]


def point_buttons(hero: Hero, interaction: int) -> list[Button]:
    """A button for the roll that an interaction made, if a point is worth spending on it."""
    last = hero.sheet.last_roll
    if not (last and hero.sheet.fudge_points and is_last_roll(hero, interaction)):
        return []
    spend = SpendPoint(character=hero.ref, roll=interaction)
    if isinstance(last, LastScale):  # the margin counts too, so even a winner may want one
        label = f"Fudge point for {hero.short_name(20)}"
        return [] if points.obstacle(last) else [Button(label, spend, about=hero)]
    if not points.changes_the_outcome(last):
        return []
    label = f"Fudge point: {OUTCOMES[clamp(last.result + 1)]}"
    return [Button(label, spend, "primary", once="p", about=hero)]


def is_last_roll(hero: Hero, interaction: int) -> bool:
    origin = hero.profile.last_roll
    return origin is not None and origin.interaction == interaction
