"""Setting up any roll by tapping, with its odds in view."""

from dataclasses import replace
from typing import Any

from bot.cards.card import Button, Card, Control, Option, Select
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions import BuildRoll, RollPool
from bot.games.sparks.handlers.rolls import attempt_lines, hindrance, odds_line
from bot.games.sparks.views.wording import ACCENT
from rules.refusal import Refusal
from rules.sparks import d10, rolls
from rules.sparks.sheet import Sheet
from rules.sparks.traits import ATTRIBUTES, KNOWLEDGES, SKILLS, SPARK, TALENTS, WILLPOWER

_NONE = "-"


@handles(BuildRoll, read_only=True)
def tray(context: Context, action: BuildRoll) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    sheet, pool = (
        hero.sheet,
        action.first if action.second == _NONE else f"{action.first} + {action.second}",
    )
    same = BuildRoll(
        character=hero.ref,
        replace=True,
        first=action.first,
        second=action.second,
        difficulty=action.difficulty,
        daring=action.daring,
        willpower=action.willpower,
        specialty=action.specialty,
    )
    card = Card(f"{hero.name}: {pool}", accent=ACCENT, private=True, replace=action.replace)
    try:
        ready = rolls.attempt(sheet, pool, action.difficulty, specialty=action.specialty)
        ready = ready.hindered(hindrance(context, hero))
        _, ready = rolls.commit(sheet, ready, steps=action.daring, willpower=action.willpower)
        card.lines, card.footnote = attempt_lines(ready), odds_line(ready.odds)
    except Refusal as refusal:  # the dials stay, so that it can be put right
        card.lines = [str(refusal)]
    rolling = RollPool(
        character=hero.ref,
        pool=pool,
        difficulty=action.difficulty,
        daring=action.daring,
        willpower=action.willpower,
        specialty=action.specialty,
    )
    card.controls = [
        *_dials(sheet, same),
        Button("Roll", rolling, "primary", disabled=not card.footnote),
        _switch("Willpower", same, "willpower"),
        _switch("Specialty", same, "specialty"),
    ]
    return card


def _dials(sheet: Sheet, same: BuildRoll) -> list[Control]:
    def dial(placeholder: str, fills: str, labels: dict[Any, str]) -> Select:
        now = getattr(same, fills)
        options = [Option(label, str(v), chosen=v == now) for v, label in labels.items()]
        return Select(placeholder, same, fills, options)

    def rated(*traits: str) -> dict[str, str]:
        return {trait: f"{trait} {sheet.rating(trait)}" for trait in traits}

    difficulties = {n: f"Difficulty {n}" for n in range(d10.EASIEST, d10.HARDEST + 1)}
    most = max(min(sheet.spark - sheet.lowered, sheet.daring_do), same.daring)
    lowering = {n: f"Daring-Do: difficulty −{n}" for n in range(1, most + 1)}
    no_ability = {} if same.second == _NONE else {_NONE: "No Ability"}
    return [
        dial("Attribute", "first", rated(*ATTRIBUTES, SPARK, WILLPOWER)),
        dial("Add a Talent or Skill", "second", no_ability | rated(*TALENTS, *SKILLS)),
        dial("Add a Knowledge", "second", no_ability | rated(*KNOWLEDGES)),
        dial("Difficulty", "difficulty", difficulties),
        dial("Daring-Do", "daring", {0: "No Daring-Do"} | lowering),
    ]


def _switch(label: str, same: BuildRoll, name: str) -> Button:
    on = getattr(same, name)
    flipped = replace(same, **{name: not on})
    return Button(f"{label}: {'on' if on else 'off'}", flipped, "good" if on else "plain")
