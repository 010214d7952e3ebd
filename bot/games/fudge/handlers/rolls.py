"""Rolling an approach and a stunt, Aid included, by command or by tapping."""

import re
from dataclasses import replace
from typing import Any

from bot.cards.card import Button, Card, Control, Option, Select
from bot.cards.markup import member, small
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.fudge.actions import Aid, ChooseRoll, ChooseWhomToAid, RollApproach
from bot.games.fudge.handlers import points
from bot.games.fudge.handlers.roller import NOBODY, Hero, finish, level_of, needs_sheet, sway_on
from bot.games.fudge.handlers.trees import trees_at
from bot.games.fudge.views import wording
from bot.games.fudge.views.outcomes import leave_effect, outcome_card
from rules import names
from rules.dice.fudge import Edge
from rules.fudge import rolls, stunts
from rules.fudge.rolls import OUTCOMES, Outcome
from rules.fudge.sheet import LastStunt, Sheet
from rules.fudge.traits import Approach, Rolled, exactly, read_rolled
from rules.refusal import Refusal
from rules.text import listing

_TWO_PARTS = re.compile(r"\s*(\w+)[\s:,+/·–—-]+(\w.*)")


def stunts_of(sheet: Sheet | None) -> list[str]:
    return [*stunts.BASIC, *(sheet.role_stunts if sheet else ())]


@handles(RollApproach)
def roll(context: Context, action: RollApproach) -> Card:
    """`number` is a target that came with the GM's request, which this game has no use for."""
    approach = action.approach
    stunt = action.stunt
    approach, stunt = _untangled(approach, stunt)
    rolled = read_rolled(approach)
    hero = (
        characters.acting(context, Sheet, action.character)
        if needs_sheet(context, action.character, rolled)
        else None
    )
    known = stunts_of(hero.sheet if hero else None)
    if stunt and stunt not in known:
        stunt = names.find(stunt, known, f"stunt that {hero.name} knows" if hero else "basic stunt")
    if hero and stunt == stunts.AID and _others(context, hero):
        return _whom(context, hero, approach, action.edge, action.d6, hinder=False)
    card = _roll(context, hero, rolled, stunt, action.edge, d6=action.d6)
    if action.number is not None:
        unused = small(f"Fudge outcomes are fixed, so the target of {action.number} plays no part.")
        card.lines = [*card.lines, unused]
    return card


def _untangled(approach: str, stunt: str | None) -> tuple[str, str | None]:
    """An approach and a stunt, which may be typed together, and in either order."""
    both = None if stunt else _TWO_PARTS.fullmatch(approach)
    first, second = both.groups() if both else (approach, stunt)
    if exactly(first) is not None:
        return first, second
    if second and exactly(second) is not None:
        return second, first
    if (deed := approach.strip().title()) in stunts.BASIC:
        raise Refusal(
            f"{deed} is a stunt. Say how first, as in “Quick {deed}”: {listing(Approach, 'or')}."
        )
    return approach, stunt


@handles(Aid)
def aid(context: Context, action: Aid) -> Card:
    rolled = read_rolled(action.approach)
    hero = characters.acting(context, Sheet, action.character)
    other = characters.target(context, Sheet, action.target)
    if other is hero:
        raise Refusal(f"{hero.name} cannot aid or hinder their own roll. Choose someone else.")
    return _roll(
        context,
        hero,
        rolled,
        stunts.AID,
        action.edge,
        d6=action.d6,
        target=other,
        hinder=action.hinder,
    )


def _roll(
    context: Context,
    hero: Hero | None,
    rolled: Rolled,
    stunt: str | None,
    edge: Edge | None,
    *,
    d6: bool,
    target: Hero | None = None,
    hinder: bool = False,
) -> Card:
    level = level_of(hero, rolled)
    thrown = rolls.throw(context, sway_on(context, hero, edge), d6=d6)
    result = rolls.result(level, thrown)
    made = LastStunt(result=result, stunt=stunt, other=target and target.ref, hinder=hinder)

    deed = f"{'Hinders' if hinder else 'Aids'} {target.name}" if target else stunt
    start = f"{rolled} ({level.word})" if isinstance(rolled, Approach) else f"From {level.word}"
    lines = [f"{start} · {deed}" if deed else start]
    if stunt and stunt not in stunts.BASIC:
        lines += _text_of(context, stunt)
    lines += [*wording.dice_lines(thrown), wording.walk(level, thrown.steps, result)]
    opening = f"{hero.name if hero else member(context.user)} rolls"
    card = outcome_card(opening, made, lines)
    card.footnote = wording.chances(level, thrown.sway)
    if hero and hero.secret:
        whole, card = card, outcome_card(opening, made, [deed] if deed else [])
        card.also = [wording.for_the_gm(whole)]
    if hero is None:
        card.controls = [
            Button(
                "Again",
                RollApproach(character=NOBODY, approach=level.word, stunt=stunt, edge=edge, d6=d6),
            )
        ]
        return card

    finish(context, hero, made)
    buttons = points.offer(context, hero)
    if target and OUTCOMES[result] is not Outcome.FAILURE:
        card.lines = [*card.lines, leave_effect(context, hero, target, hinder=hinder)]
        buttons.append(Button(f"{target.short_name(20)}'s roll", ChooseRoll(character=target.ref)))
    again = rolled if isinstance(rolled, Approach) else None
    card.controls = [
        *buttons,
        Button(
            "Next roll",
            ChooseRoll(character=hero.ref, approach=again, d6=d6, hidden=context.hidden),
        ),
    ]
    return card


def _text_of(context: Context, name: str) -> list[str]:
    stunt = trees_at(context).named(name)
    return [small(stunt.text)] if stunt and stunt.text else []


@handles(ChooseRoll, read_only=True)
def choose(context: Context, action: ChooseRoll) -> Card:
    """A private card that sets a roll up. Tapping a stunt on it makes the roll."""
    approach = action.approach
    hero = characters.acting(context, Sheet, action.character)
    sheet = hero.sheet
    approach = approach or sheet.best
    level, bearing = level_of(hero, approach), sway_on(context, hero, action.edge)
    same = ChooseRoll(
        character=hero.ref,
        approach=approach,
        edge=action.edge,
        d6=action.d6,
        hidden=action.hidden,
        redraw=True,
    )
    rolling = replace(
        RollApproach(character=hero.ref, approach=approach, edge=action.edge, d6=action.d6),
        hidden=action.hidden,
    )
    aiming = replace(
        ChooseWhomToAid(character=hero.ref, approach=approach, edge=action.edge, d6=action.d6),
        hidden=action.hidden,
    )

    def switch(label: str, on: bool, **change: Any) -> Button:
        return Button("✓ " * on + label, replace(same, **change))

    approaches = [
        Option(f"{each} ({rating.word})", each, chosen=each is approach)
        for each, rating in sheet.ratings.items()
    ]
    controls: list[Control | list[Button]] = [
        Select("Approach", same, "approach", approaches),
        *(
            Button(
                stunt, aiming if stunt == stunts.AID else replace(rolling, stunt=stunt), "primary"
            )
            for stunt in stunts.BASIC
        ),
        Button("No stunt", rolling, "primary"),
        Select("Role stunt", rolling, "stunt", [Option(s, s) for s in sheet.role_stunts]),
        [
            *(
                switch(e.title(), e is action.edge, edge=None if e is action.edge else e)
                for e in Edge
            ),
            switch("d6s", action.d6, d6=not action.d6),
            switch("Hidden", action.hidden, hidden=not action.hidden),
        ],
    ]
    return Card(
        f"{hero.name}: tap a stunt to roll",
        wording.modifiers(bearing),
        footnote=wording.chances(level, bearing),
        accent=wording.ACCENT,
        controls=controls,
        private=True,
        replace=action.redraw,
    )


@handles(ChooseWhomToAid, read_only=True)
def whom(context: Context, action: ChooseWhomToAid) -> Card:
    card = _whom(
        context,
        characters.acting(context, Sheet, action.character),
        action.approach,
        action.edge,
        action.d6,
        hinder=action.hinder,
    )
    card.replace = True
    return card


def _others(context: Context, hero: Hero) -> list[Hero]:
    return [other for other in characters.present(context, Sheet) if other is not hero]


def _whom(
    context: Context, hero: Hero, approach: str, edge: Edge | None, d6: bool, *, hinder: bool
) -> Card:
    others = _others(context, hero)
    verb, other_verb = ("hinder", "Aid") if hinder else ("aid", "Hinder")
    card = Card(f"Whom does {hero.name} {verb}?", accent=wording.ACCENT, private=True)
    if not others:
        rolling = replace(
            RollApproach(character=hero.ref, approach=approach, stunt=stunts.AID, edge=edge, d6=d6),
            hidden=context.hidden,
        )
        card.lines = ["Nobody else here has a Fudge sheet, so the effect is left to the GM."]
        card.controls = [Button("Roll", rolling, "primary")]
        return card
    aiding = replace(
        Aid(character=hero.ref, target="", approach=approach, hinder=hinder, edge=edge, d6=d6),
        hidden=context.hidden,
    )
    switch = replace(
        ChooseWhomToAid(character=hero.ref, approach=approach, edge=edge, d6=d6, hinder=not hinder),
        hidden=context.hidden,
    )
    options = [Option(other.name, other.ref, "NPC" * other.is_npc) for other in others]
    card.controls = [
        Select("Choose whom", aiding, "target", options, once="t"),
        Button(f"{other_verb} instead", switch),
    ]
    return card
