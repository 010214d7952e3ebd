"""Contests and checks across scales."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Accent, Action, Button, Card
from bot.cards.markup import bold, secret
from bot.games.fudge.actions import RollContest, RollScaleCheck, ShowLadder
from bot.games.fudge.state import Hero
from bot.games.fudge.views import wording
from bot.games.fudge.views.rolls import harm_button, point_buttons
from bot.games.fudge.views.sides import SETTLED, Side, chances, gap, heading, spot
from rules.dice.fudge import Edge
from rules.fudge import scale
from rules.fudge.rolls import Throw
from rules.fudge.scale import Odds, Verdict
from rules.fudge.sheet import LastScale
from rules.ladder import Level

ACCENTS = {Verdict.WIN: Accent.SUCCESS, Verdict.TIE: Accent.PARTIAL, Verdict.LOSS: Accent.FAILURE}


def contest_card(
    sides: tuple[Side, Side], throws: tuple[Throw, Throw], roll: LastScale, odds: Odds
) -> Card:
    mine, theirs = sides
    notes = [secret(sides, gap(mine, theirs))]
    if odds.settled:
        notes.append(secret(sides, SETTLED))
    lines = []
    lead = roll.total - roll.against
    for side, thrown, to_lose, margin in zip(
        sides, throws, (odds.loss, odds.win), (lead, -lead), strict=True
    ):
        lines += _side_lines(side, thrown, roll.shared_scale)
        natural = _flag(f"{side.name} rolled a natural +4")
        if any(each.secret for each in sides) and not side.secret:
            # Whether they had any hope is secret, so every +4 that loses is flagged.
            if scale.is_best_throw(thrown) and margin < 0:
                notes.append(natural)
        elif scale.earns_a_moment(to_lose, thrown):
            notes.append(secret(side, natural))
    chance = secret(sides, chances(odds, opposed=True))
    return _verdict_card(mine.name, theirs.name, roll, [*lines, *notes], chance)


def check_card(mine: Side, bar: Side, thrown: Throw, roll: LastScale, odds: Odds) -> Card:
    notes = [gap(mine, bar)]
    if odds.settled:
        notes.append(SETTLED)
    if scale.earns_a_moment(odds.loss, thrown):
        notes.append(_flag(f"{mine.name} rolled a natural +4"))
    lines = [
        *_side_lines(mine, thrown, roll.shared_scale),
        f"{bold(bar.name)}: {spot(roll.against, roll.shared_scale)}",
        *(secret(mine, note) for note in notes),
    ]
    return _verdict_card(
        mine.name, bar.name, roll, lines, secret(mine, chances(odds, opposed=False))
    )


def shifted_card(hero: Hero, rival: str, old: LastScale, now: LastScale, *, private: bool) -> Card:
    start, end = (spot(roll.total, roll.shared_scale) for roll in (old, now))
    lines = [f"Fudge point: {start} → {bold(end)}"]
    if now.settled:
        lines = [SETTLED, _flag(f"{hero.name} spent a Fudge point")]
    return _verdict_card(hero.name, rival, now, lines, private=private)


def _verdict_card(
    name: str,
    rival: str,
    roll: LastScale,
    lines: list[str],
    odds: str = "",
    *,
    private: bool = False,
) -> Card:
    verdict, margin = scale.verdict(roll), abs(roll.total - roll.against)
    if verdict is Verdict.TIE:
        told = f"ties with {rival}: no change"
    elif roll.opposed:
        told = f"{'beats' if verdict is Verdict.WIN else 'loses to'} {rival} by {margin}"
    elif margin:
        told = f"{'succeeds' if verdict is Verdict.WIN else 'fails'} by {margin}"
    else:
        told = "succeeds exactly"
    return Card(f"{name} {told}", lines, footnote=odds, accent=ACCENTS[verdict], private=private)


def harm_buttons(
    mine: Hero | None, theirs: Hero | None, roll: LastScale, made: int
) -> list[Button]:
    """A won contest offers to harm its loser by the margin. `made` is the roll's interaction."""
    margin = roll.total - roll.against
    loser = theirs if margin > 0 else mine
    return [harm_button(loser, made, abs(margin))] if roll.opposed and margin and loser else []


def restated(mine: Side, theirs: Side, action: RollContest) -> RollContest:
    """The contest with its characters and levels spelled out, so that it means the same later."""
    action = replace(action, character=mine.ref, level=mine.word, scale=mine.given_scale)
    return replace(action, opponent=theirs.ref, foe=theirs.word, against_scale=theirs.given_scale)


def contest_buttons(
    sides: tuple[Side, Side], action: RollContest, roll: LastScale, interaction: int
) -> list[Button]:
    mine, theirs = sides
    return [
        *_point_buttons(sides, interaction),
        *harm_buttons(mine.hero, theirs.hero, roll, interaction),
        *_again_buttons(mine, theirs, restated(mine, theirs, action), opposed=True),
    ]


def check_buttons(mine: Side, bar: Side, edge: Edge | None, interaction: int) -> list[Button]:
    again = RollScaleCheck(
        character=mine.ref,
        level=mine.word,
        difficulty=bar.word,
        scale=mine.given_scale,
        difficulty_scale=bar.given_scale,
        edge=edge,
    )
    return [*_point_buttons([mine], interaction), *_again_buttons(mine, bar, again, opposed=False)]


def _point_buttons(sides: Sequence[Side], interaction: int) -> list[Button]:
    return [each for side in sides if side.hero for each in point_buttons(side.hero, interaction)]


def _again_buttons(mine: Side, theirs: Side, again: Action, *, opposed: bool) -> list[Button]:
    ladder = ShowLadder(
        character=mine.ref,
        level=mine.word,
        against_level=theirs.word,
        scale=mine.given_scale,
        against_scale=theirs.given_scale,
        opponent=theirs.ref,
        opposed=opposed,
    )
    secrets = [side for side in (mine, theirs) if side.secret]
    # Anyone can read a button's id, so a public one must not hold what was typed for a secret NPC.
    typed = [side for side in secrets if side.is_typed]
    return [
        Button("Again", again, about=typed[0] if typed else None),
        Button("Ladder", ladder, about=secrets[0] if secrets else None),
    ]


def _side_lines(side: Side, thrown: Throw, shared: Level | None) -> list[str]:
    own = shared if shared == side.place.scale else None
    working = [f"From {spot(side.place.position, own)}", *wording.dice_lines(thrown)]
    return [
        secret(side, heading(side), instead=bold(side.name)),
        *(secret(side, line) for line in working),
        f"Result: {spot(scale.total(side.place, thrown), shared)}",
        "",
    ]


def _flag(deed: str) -> str:
    return f"⚑ {bold('GM')}: {deed}. The result stands, but you may grant them a moment."
