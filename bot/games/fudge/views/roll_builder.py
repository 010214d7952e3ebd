"""The private cards that set a roll up by tapping."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.cards.card import Button, Card, Option, Select
from bot.cards.markup import bold, small
from bot.engine.play import groups
from bot.games.fudge.actions import Aid, AidSecondAlly, ChooseRoll, ChooseWhomToAid, RollApproach
from bot.games.fudge.state import Hero
from bot.games.fudge.views import wording
from rules.dice.fudge import Edge
from rules.fudge import stunts
from rules.fudge.rolls import Attempt
from rules.fudge.traits import Approach
from rules.modifiers import Modifiers
from rules.text import abridged

_MOST_HELPS = 3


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
            *_stunt_controls(hero, setup, approach),
            _switches(again, locked=locked),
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


def _stunt_controls(hero: Hero, setup: ChooseRoll, approach: Approach) -> list[Button | Select]:
    roll = RollApproach(character=hero.ref, approach=approach, edge=setup.edge, d6=setup.d6)
    whom = ChooseWhomToAid(character=hero.ref, approach=approach, edge=setup.edge, d6=setup.d6)
    actions = {
        stunt: whom if stunt == stunts.AID else replace(roll, stunt=stunt) for stunt in stunts.BASIC
    }
    role_stunts = [
        Option(name, name) for name in hero.sheet.role_stunts if not hero.sheet.effect_of(name)
    ]
    return [
        *(Button(stunt, does, "primary", hidden=setup.hidden) for stunt, does in actions.items()),
        Button("No stunt", roll, "primary", hidden=setup.hidden),
        Select("Role stunt", roll, "stunt", role_stunts, hidden=setup.hidden),
    ]


def _switches(setup: ChooseRoll, *, locked: bool) -> list[Button]:
    def switch(label: str, flipped: ChooseRoll, *, on: bool) -> Button:
        return Button(f"✓ {label}" if on else label, flipped)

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
