"""The card that every Sparks roll shares, and the roll builder."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.cards.card import Accent, Button, Card, Control, Option, Select
from bot.cards.faces import d10s
from bot.cards.markup import bold, italic, secret, small
from bot.cards.words import percent, signed
from bot.games.sparks.actions.rolls import NO_ABILITY, BuildRoll, RollPool
from bot.games.sparks.state import HOMEBREW, Hero
from bot.games.sparks.views.wording import ACCENT
from rules.sparks import d10
from rules.sparks.rolls import HINDERED, Attempt, contest_odds
from rules.sparks.sheet import Sheet
from rules.sparks.traits import ATTRIBUTES, SPARK, WILLPOWER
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
    card = roll_card(did, hero, attempt, rolled)
    return replace(card, lines=[*_label(action.label), *card.lines], controls=buttons)


def _label(label: str) -> list[str]:
    return [italic(label)] if label else []


class Side(NamedTuple):
    """One side of a contest. It has no hero if it is a plain number of dice."""

    hero: Hero | None
    attempt: Attempt
    rolled: d10.Roll


def challenge(hero: Hero | None, rival: Hero, action: RollPool) -> str:
    who = hero.name if hero else "Someone"
    return f"{who} would roll against {rival.name}'s {action.against_pool or action.pool}"


def contest_card(ours: Side, theirs: Side, label: str) -> Card:
    we = ours.hero.name if ours.hero else "The roller"
    they = theirs.hero.name if theirs.hero else "The other side"
    lines = _label(label)
    for name, (hero, attempt, rolled) in ((we, ours), (they, theirs)):
        pool = f", {' + '.join(attempt.traits)}" if attempt.traits else ""
        dice = "\n".join(roll_lines(attempt, rolled)) if rolled.faces else "No dice to roll"
        lines.append(f"{name}{pool}: {bold(outcome(rolled))}")
        lines.append(secret([hero] if hero else [], dice, instead=hindered_line(attempt)))
    lead = ours.rolled.successes - theirs.rolled.successes
    if lead > 0:
        title, accent = f"{we} wins a contest by {lead}", Accent.SUCCESS
    elif lead < 0:
        title, accent = f"{they} wins a contest by {-lead}", Accent.FAILURE
    else:
        title, accent = f"{we} ties a contest", Accent.PARTIAL
    win, tie = contest_odds(ours.attempt, theirs.attempt)
    odds = f"Chance to win: {percent(win)} · tie: {percent(tie)} · lose: {percent(1 - win - tie)}"
    heroes = [side.hero for side in (ours, theirs) if side.hero]
    return Card(title, lines, footnote=secret(heroes, odds), accent=accent)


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
        *_menus(HOMEBREW.lent(hero), same),
        Button("Roll", roll, "primary", disabled=isinstance(ready, str)),
        _switch("Willpower", replace(same, willpower=not same.willpower), on=same.willpower),
        _switch("Specialty", replace(same, specialty=not same.specialty), on=same.specialty),
        Button(
            "Traits" if same.on_difficulty else "Difficulty",
            replace(same, on_difficulty=not same.on_difficulty),
        ),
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

    if same.on_difficulty:
        difficulties = {str(n): f"Difficulty {n}" for n in range(d10.EASIEST, d10.HARDEST + 1)}
        most = max(min(sheet.spark - sheet.lowered, sheet.daring_do), same.daring)
        return [
            menu("Set the difficulty", "difficulty", difficulties),
            Select("Daring-Do", same, "daring", lowering_options(most, same.daring)),
        ]
    talents, skills, knowledges = sheet.ability_groups.values()
    no_ability = {} if same.second == NO_ABILITY else {NO_ABILITY: "No Ability"}
    return [
        menu("Attribute", "first", rated(*ATTRIBUTES, SPARK, WILLPOWER)),
        menu("Add a Talent or Skill", "second", no_ability | rated(*talents, *skills)),
        menu("Add a Knowledge", "second", no_ability | rated(*knowledges)),
    ]


def _switch(label: str, flipped: BuildRoll, *, on: bool) -> Button:
    return Button(f"{label}: {'on' if on else 'off'}", flipped, "good" if on else "plain")
