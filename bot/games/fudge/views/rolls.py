"""The cards of a roll: setting it up by tapping, its result, and what may follow from it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.cards.card import Button, Card, Control, Option, Select
from bot.cards.markup import bold, italic, member, secret, small
from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.games.fudge.actions import (
    NOBODY,
    Aid,
    AidSecondAlly,
    ChooseHarm,
    ChooseRoll,
    ChooseWhomToAid,
    RollApproach,
    SpendPoint,
)
from bot.games.fudge.state import HOMEBREW, Hero, house_rules, moves
from bot.games.fudge.views import wording
from rules.dice.fudge import Edge
from rules.fudge import aid, harm, points, stunts
from rules.fudge.outcomes import OUTCOMES
from rules.fudge.rolls import Attempt, Roll
from rules.fudge.sheet import LastScale, LastStunt
from rules.fudge.traits import Approach
from rules.ladder import clamp
from rules.modifiers import Modifiers
from rules.text import abridged

_MOST_HELPS = 3
_ON = "✓"


def builder_card(
    hero: Hero,
    setup: ChooseRoll,
    approach: Approach,
    attempts: Mapping[str | None, Attempt],
    *,
    locked: bool,
) -> Card:
    """`attempts` has the roll that each basic stunt would make, and that of no stunt.

    What follows from a hidden roll is hidden too, and then the switch for that is `locked`.
    """
    plain = attempts[None]
    lines = wording.modifier_lines(plain.modifiers)
    for stunt, attempt in attempts.items():
        if helps := _helps(attempt, plain):
            lines += [f"{bold(stunt)}: {', '.join(helps)}", small(wording.chances(attempt))]
    differ = any(_helps(attempt, plain) for attempt in attempts.values())
    again = replace(setup, character=hero.ref, approach=approach, redraw=True)
    approaches = [
        Option(f"{each} ({level.word})", each, chosen=each is approach)
        for each, level in hero.sheet.ratings.items()
    ]
    return Card(
        f"{hero.name}: tap a stunt to roll",
        lines,
        footnote=f"{'Any other stunt: ' if differ else ''}{wording.chances(plain)}",
        accent=wording.ACCENT,
        controls=[
            Select("Approach", again, "approach", approaches),
            *_stunt_controls(hero, again, approach, _switches(again, locked=locked)),
        ],
        private=True,
        replace=setup.redraw,
    )


def _helps(attempt: Attempt, plain: Attempt) -> list[str]:
    """What sets one stunt's roll apart from a roll with none."""
    own = tuple(each for each in attempt.modifiers.parts if each not in plain.modifiers.parts)
    helps = abridged(wording.modifier_lines(Modifiers(own)), _MOST_HELPS)
    if attempt.swap:
        helps.append(wording.start(attempt))
    if attempt.rescue:
        helps.append(f"{attempt.rescue.name} would save a failure")
    return helps


def _stunt_controls(
    hero: Hero, setup: ChooseRoll, approach: Approach, switches: list[Button]
) -> list[Control | list[Button]]:
    """The basic stunts, and one more row. Other stunts and the switches take turns in that."""
    roll = RollApproach(character=hero.ref, approach=approach, edge=setup.edge, d6=setup.d6)
    whom = ChooseWhomToAid(character=hero.ref, approach=approach, edge=setup.edge, d6=setup.d6)
    actions = {
        stunt: whom if stunt == stunts.AID else replace(roll, stunt=stunt) for stunt in stunts.BASIC
    }
    sheet = HOMEBREW.lent(hero)
    others = {name: told.purpose for name, told in sheet.moves.items()}
    others |= {name: "" for name in sheet.role_stunts if not sheet.effect_of(name)}
    options = [Option(name, name, purpose) for name, purpose in others.items()]
    actions["No stunt"] = roll
    basic = [Button(name, does, "primary", hidden=setup.hidden) for name, does in actions.items()]
    if not options:
        return [*basic, switches]
    flipped = replace(setup, more=not setup.more)
    if setup.more:
        return [*basic, Button("Other stunts", flipped), switches]
    on = [each.label for each in switches if each.label.startswith(_ON)]
    label = "Another stunt" if sheet.moves else "Role stunt"
    menu = Select(label, roll, "stunt", options, hidden=setup.hidden)
    return [*basic, Button(" ".join(["More", *on]), flipped), menu]


def _switches(setup: ChooseRoll, *, locked: bool) -> list[Button]:
    def switch(label: str, flipped: ChooseRoll, *, on: bool) -> Button:
        return Button(f"{_ON} {label}" if on else label, flipped)

    edges = [
        switch(
            edge.title(),
            replace(setup, edge=None if edge is setup.edge else edge),
            on=edge is setup.edge,
        )
        for edge in Edge
    ]
    hide = switch("Hidden", replace(setup, hidden=not setup.hidden), on=setup.hidden or locked)
    return [
        *edges,
        switch("d6s", replace(setup, d6=not setup.d6), on=setup.d6),
        replace(hide, disabled=locked),
    ]


def whom_card(
    hero: Hero, setup: ChooseWhomToAid, others: Sequence[Hero], *, redraw: bool = False
) -> Card:
    verb, other_verb = ("hinder", "Aid") if setup.hinder else ("aid", "Hinder")
    title, ref = f"Whom does {hero.name} {verb}?", hero.ref
    card = partial(Card, title, accent=wording.ACCENT, private=True, replace=redraw)
    approach, edge, d6 = setup.approach, setup.edge, setup.d6
    if not others:
        roll = RollApproach(character=ref, approach=approach, stunt=stunts.AID, edge=edge, d6=d6)
        alone = "Nobody else here has a Fudge sheet, so the effect is left to the GM."
        return card([alone], controls=[Button("Roll", roll, "primary")])
    aid = Aid(character=ref, target="", approach=approach, hinder=setup.hinder, edge=edge, d6=d6)
    whom = Select("Choose whom", aid, "target", groups.mixed_options(others), once="t")
    switch = Button(f"{other_verb} instead", replace(setup, hinder=not setup.hinder))
    return card(controls=[whom, switch])


def second_ally_picker(hero: Hero, action: AidSecondAlly, others: Sequence[Hero]) -> Card:
    choose = Select("Choose whom", action, "target", groups.mixed_options(others), once="t")
    title = f"Whom else does {hero.name} aid?"
    return Card(title, accent=wording.ACCENT, controls=[choose], private=True)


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
    line = secret(whose, "\n".join(working), instead=deed or "")
    who = hero.name if hero else member(context.user)
    made = LastStunt(result=roll.result, stunt=roll.attempt.stunt)
    odds = secret(whose, wording.chances(roll.attempt))
    return _outcome_card(f"{who} rolls", made, moves(context, hero), line, odds)


def shifted_card(hero: Hero, before: LastStunt, now: LastStunt, *, private: bool) -> Card:
    line = f"Fudge point: {before.result.word} → {bold(now.result.word)}"
    own = HOMEBREW.lent(hero).moves
    return _outcome_card(f"{hero.name} shifts the roll to", now, own, line, private=private)


def result_title(opening: str, roll: LastStunt) -> str:
    return f"{opening} {roll.result.word}: {OUTCOMES[roll.result]}"


def _outcome_card(
    opening: str,
    roll: LastStunt,
    own: Mapping[str, stunts.Prompts],
    working: str,
    odds: str = "",
    *,
    private: bool = False,
) -> Card:
    title, outcome = result_title(opening, roll), OUTCOMES[roll.result]
    lines = [working, italic(stunts.prompt(roll.stunt, outcome, own))]
    return Card(title, lines, footnote=odds, accent=wording.ACCENTS[outcome], private=private)


def aid_line(context: Context, target: Hero, *, hinder: bool, stacked: bool) -> str:
    """What a successful Aid does for its target."""
    if stacked and not target.secret:
        state = "hindered" if hinder else "aided"
        return f"{target.name} is already {state}, and it does not stack."
    amount = (aid.HINDRANCE if hinder else aid.AID)[house_rules(context).aid]
    return f"{target.name} has {wording.worth(amount)} on their next roll."


def second_ally_card(hero: Hero, line: str, *, private: bool) -> Card:
    title = f"{hero.name}'s aid reaches a second ally"
    return Card(title, [line], accent=wording.ACCENT, private=private)


def unused_target(number: int) -> str:
    return small(f"Fudge outcomes are fixed, so the target of {number} plays no part.")


def next_steps(hero: Hero, roll: LastStunt, interaction: int, target: Hero | None) -> list[Button]:
    """The buttons that a roll calls for, as it now stands."""
    was_harmed = roll.marked or hero.sheet.wounds != hero.found.wounds  # by a request's damage
    buttons = point_buttons(hero, interaction)
    if target and aid.takes_effect(roll) and not target.unable:
        label = f"{target.short_name(20)}'s roll"
        buttons.append(Button(label, ChooseRoll(character=target.ref), about=target))
    if is_last_roll(hero, interaction) and aid.reaches_another(hero.sheet):
        second = AidSecondAlly(character=hero.ref, roll=interaction)
        buttons.append(Button("Aid a second ally", second, "primary", about=hero))
    if stunts.calls_for_harm(roll.stunt, OUTCOMES[roll.result]) and not was_harmed:
        suffers = harm_button(hero, interaction, about=hero)
        buttons.append(
            suffers if roll.stunt == stunts.DEFEND else _strike_button(hero, interaction)
        )
    return buttons


def harm_button(
    victim: Hero, roll: int, margin: int | None = None, about: Hero | None = None
) -> Button:
    label = f"{'GM: harm' if victim.is_npc else 'Harm'} {victim.short_name(20)}"
    return Button(label, ChooseHarm(character=victim.ref, suggested=margin, roll=roll), about=about)


def _strike_button(attacker: Hero, roll: int) -> Button:
    damage = attacker.weapon and attacker.weapon.damage
    suggested = harm.weapon_harm(damage) if damage else None
    choose = ChooseHarm(suggested=suggested, attacker=attacker.ref, roll=roll)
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
