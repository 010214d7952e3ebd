"""The card that every Sparks roll shares, and the roll builder."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cards.card import Accent, Button, Card, Control, Option, Select
from bot.cards.faces import d10s
from bot.cards.markup import secret, small
from bot.cards.words import percent, signed
from bot.games.sparks.actions.rolls import NO_ABILITY, BuildRoll, RollPool
from bot.games.sparks.state import Hero
from bot.games.sparks.views.wording import ACCENT
from rules.sparks import d10
from rules.sparks.rolls import HINDERED, Attempt
from rules.sparks.sheet import Sheet
from rules.sparks.traits import ATTRIBUTES, KNOWLEDGES, SKILLS, SPARK, TALENTS, WILLPOWER
from rules.text import count, count_dice


def roll_card(did: str, hero: Hero | None, attempt: Attempt, rolled: d10.Roll) -> Card:
    """`did` is who did what. Of a secret NPC's roll, the table gets the outcome alone."""
    about = [hero] if hero else []
    lines = "\n".join(roll_lines(attempt, rolled))
    return Card(
        f"{did}: {outcome(rolled)}",
        [secret(about, lines, instead=hindered_line(attempt))],
        footnote=secret(about, odds_line(attempt.odds)),
        accent=Accent.SUCCESS if rolled.successes else Accent.FAILURE,
    )


def pool_card(
    hero: Hero | None, action: RollPool, attempt: Attempt, rolled: d10.Roll, *, again: bool = True
) -> Card:
    what = " + ".join(attempt.traits)
    if hero:
        did = f"{hero.name} rolls {what or secret(hero, count_dice(attempt.dice), 'in secret')}"
    else:
        did = f"A roll of {count_dice(attempt.dice)}"
    same = replace(action, character=hero.ref if hero else None, daring=0, willpower=False)
    buttons = [Button("Again", same, about=hero)] if again else []  # its id holds the pool
    return roll_card(did, hero, attempt, rolled).plus(controls=buttons)


def no_dice(hero: Hero, pool: str) -> Card:
    return Card(f"{hero.name} has no dice left for {pool}: failure", accent=Accent.FAILURE)


def outcome(rolled: d10.Roll) -> str:
    if rolled.successes:
        return count(rolled.successes, "success", "successes")
    return "botch" if rolled.botched else "failure"


def faces(rolled: d10.Roll) -> str:
    parts = [d10s(rolled.faces, rolled.difficulty)]
    if rolled.rerolls:
        parts.append(f"specialty {d10s(rolled.rerolls, rolled.difficulty)}")
    if rolled.willpower:
        parts.append("Willpower +1")
    return " · ".join(parts)


def roll_lines(attempt: Attempt, rolled: d10.Roll) -> list[str]:
    """Every face, and then in small print how the roll was made up."""
    notes = attempt_lines(attempt)
    if cancelled := min(rolled.hits, rolled.ones):
        notes.insert(0, f"{cancelled} cancelled by {'a 1' if cancelled == 1 else '1s'}")
    return [faces(rolled), *map(small, notes)]


def attempt_lines(attempt: Attempt) -> list[str]:
    """Its dice and its difficulty, with the source of each part."""
    lines = [f"{count_dice(attempt.dice)} at difficulty {attempt.difficulty}"]
    if len(attempt.pool) > 1 or attempt.pool[0][0]:
        lines.append(sources(attempt))
    if attempt.shifts:
        shifts = [f"{source} {signed(steps)}" for source, steps in attempt.shifts]
        if attempt.unclamped != attempt.difficulty:
            shifts.append(f"stops at {attempt.difficulty}")
        lines.append(" · ".join([f"Difficulty {attempt.base_difficulty}", *shifts]))
    if attempt.unschooled:
        lines.append(f"With no dots in {attempt.unschooled}, it counts if the GM allows")
    return lines


def sources(attempt: Attempt) -> str:
    return " · ".join(
        f"{name} {number if at == 0 or name in attempt.traits else signed(number)}".strip()
        for at, (name, number) in enumerate(attempt.pool)
    )


def hindered_line(attempt: Attempt) -> str:
    """What players paid for is shown to them, even on a secret roll."""
    steps = sum(steps for source, steps in attempt.shifts if source == HINDERED)
    return small(f"Difficulty {signed(steps)}: {HINDERED}") if steps else ""


def odds_line(odds: d10.Odds) -> str:
    return f"Chance of success: {percent(odds.success)} · botch: {percent(odds.botch)}"


def builder(hero: Hero, action: BuildRoll, roll: RollPool, ready: Attempt | str) -> Card:
    """Any roll, set up by tapping. `ready` is the roll, or why it cannot be made."""
    same = replace(action, character=hero.ref, replace=True)
    controls = [
        *_menus(hero.sheet, same),
        Button("Roll", roll, "primary", disabled=isinstance(ready, str)),
        _switch("Willpower", replace(same, willpower=not same.willpower), on=same.willpower),
        _switch("Specialty", replace(same, specialty=not same.specialty), on=same.specialty),
    ]
    return Card(
        f"{hero.name}: {roll.pool}",
        [ready] if isinstance(ready, str) else attempt_lines(ready),
        footnote="" if isinstance(ready, str) else odds_line(ready.odds),
        accent=ACCENT,
        controls=controls,
        private=True,
        replace=action.replace,
        shows=same,
    )


def lowering_options(most: int, chosen: int) -> list[Option]:
    labels = ["No Daring-Do", *(f"Daring-Do: difficulty −{n}" for n in range(1, most + 1))]
    return [Option(label, str(n), chosen=n == chosen) for n, label in enumerate(labels)]


def _menus(sheet: Sheet, same: BuildRoll) -> list[Control]:
    def menu(placeholder: str, fills: str, labels: Mapping[str, str]) -> Select:
        now = str(getattr(same, fills))
        options = [Option(label, value, chosen=value == now) for value, label in labels.items()]
        return Select(placeholder, same, fills, options)

    def rated(*traits: str) -> dict[str, str]:
        return {trait: f"{trait} {sheet.rating(trait)}" for trait in traits}

    difficulties = {str(n): f"Difficulty {n}" for n in range(d10.EASIEST, d10.HARDEST + 1)}
    most = max(min(sheet.spark - sheet.lowered, sheet.daring_do), same.daring)
    no_ability = {} if same.second == NO_ABILITY else {NO_ABILITY: "No Ability"}
    return [
        menu("Attribute", "first", rated(*ATTRIBUTES, SPARK, WILLPOWER)),
        menu("Add a Talent or Skill", "second", no_ability | rated(*TALENTS, *SKILLS)),
        menu("Add a Knowledge", "second", no_ability | rated(*KNOWLEDGES)),
        menu("Difficulty", "difficulty", difficulties),
        Select("Daring-Do", same, "daring", lowering_options(most, same.daring)),
    ]


def _switch(label: str, flipped: BuildRoll, *, on: bool) -> Button:
    return Button(f"{label}: {'on' if on else 'off'}", flipped, "good" if on else "plain")
