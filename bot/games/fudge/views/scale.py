"""The cards for a Scale roll: its sides, their places on the ladder of 49 steps, and the result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Accent, Action, Button, Card
from bot.cards.markup import bold, secret, small
from bot.cards.words import percent
from bot.games.fudge.actions import NOBODY, RollContest, RollScaleCheck, ShowLadder
from bot.games.fudge.state import Hero
from bot.games.fudge.views import wording
from bot.games.fudge.views.rolls import harm_button, point_buttons
from rules import ladder
from rules.dice.fudge import Edge
from rules.fudge import scale
from rules.fudge.rolls import Throw
from rules.fudge.scale import Odds, Place, Verdict, place
from rules.fudge.sheet import LastScale
from rules.fudge.traits import Approach, Rolled
from rules.ladder import Level
from rules.modifiers import Modifiers
from rules.text import count

CHALLENGER, OPPONENT, DIFFICULTY = "Challenger", "Opponent", "Difficulty"
SETTLED = bold("No roll can close this gap.")


@dataclass(frozen=True)
class Side:
    name: str
    hero: Hero | None
    rolled: Rolled
    place: Place
    modifiers: Modifiers
    given_scale: str | None = None  # the word that was typed in place of the character's own

    @property
    def secret(self) -> bool:
        return self.hero is not None and self.hero.secret

    @property
    def ref(self) -> str:
        return self.hero.ref if self.hero else NOBODY

    @property
    def word(self) -> str:
        return self.rolled.word if isinstance(self.rolled, Level) else self.rolled

    @property
    def start(self) -> int:
        return self.place.position + self.modifiers.total

    @property
    def is_typed(self) -> bool:
        """Whether its level or scale was typed, and is not from a sheet."""
        return bool(self.given_scale) or isinstance(self.rolled, Level)


def heading(side: Side) -> str:
    name = bold(side.name)
    return f"{name} · {side.rolled}" if isinstance(side.rolled, Approach) else name


def terms(side: Side, edge: Edge | None) -> str:
    """What was asked for, which gives away nothing on a sheet."""
    scale = side.given_scale and f"{side.given_scale} scale"
    return f"{side.name}: {', '.join(filter(None, [side.word, scale, edge and edge.title()]))}"


def spot(position: int, shared: Level | None) -> str:
    """A position in words. Level and scale use the same ones, so both are always labelled."""
    level, scale = place(position, shared)
    word = ladder.word(level)
    return word if shared is not None else f"{word} level, {scale.word} scale"


def gap(mine: Side, theirs: Side) -> str:
    """Who is ahead before the dice, counting wounds and every other modifier."""
    lead = mine.start - theirs.start
    if lead == 0:
        return "Both start on the same step"
    return f"{mine.name if lead > 0 else theirs.name} starts {count(abs(lead), 'step')} higher"


def chances(odds: Odds, *, opposed: bool) -> str:
    win, tie, loss = map(percent, odds)
    return f"Win {win} · tie {tie} · loss {loss}" if opposed else f"Chance of success: {win}"


_EMPTY, _BOTH, _MARKS = "▫️", "⭐", ("🔵", "🔶")  # emoji are equally wide, so rows line up


def ladder_card(sides: Sequence[Side], odds: Odds | None, *, opposed: bool, private: bool) -> Card:
    """There are odds when there are two sides."""
    places = [side.place for side in sides]
    lines = [small("Each row: Terrible → Superb")]
    lines += [_row(scale, places) for scale in reversed(Level)]
    marks = (_BOTH, _BOTH) if len(set(places)) < len(places) else _MARKS
    for mark, side in zip(marks, sides, strict=False):
        lines += [f"{mark} {heading(side)}", spot(side.place.position, None)]
    if odds:
        for side in sides:
            counted = wording.modifier_lines(side.modifiers)
            lines += [small(f"{side.name}: {line}") for line in counted]
        lines.append(gap(*sides))
        if odds.settled:
            lines.append(SETTLED)
    note = chances(odds, opposed=opposed) if odds else ""
    about, title = next((side for side in sides if side.secret), None), "The Scale ladder"
    return Card(title, lines, footnote=note, accent=wording.ACCENT, private=private, about=about)


def _row(scale: Level, places: list[Place]) -> str:
    cells = ""
    for level in Level:
        marks = [mark for mark, at in zip(_MARKS, places, strict=False) if at == (level, scale)]
        cells += _BOTH if len(marks) > 1 else "".join(marks) or _EMPTY
    label = f"{scale.word} scale"
    return f"{cells} {bold(label) if any(at.scale == scale for at in places) else label}"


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
    alike = mine.rolled is theirs.rolled and not (mine.secret and theirs.secret)
    for side, thrown, to_lose, margin in zip(
        sides, throws, (odds.loss, odds.win), (lead, -lead), strict=True
    ):
        lines += _side_lines(side, thrown, roll.shared_scale, alike=alike)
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


def _side_lines(
    side: Side, thrown: Throw, shared: Level | None, *, alike: bool = False
) -> list[str]:
    """A secret side's approach is named only if it is `alike`: the same as a public side's."""
    own = shared if shared == side.place.scale else None
    working = [f"From {spot(side.place.position, own)}", *wording.dice_lines(thrown)]
    return [
        secret(side, heading(side), instead=heading(side) if alike else bold(side.name)),
        *(secret(side, line) for line in working),
        f"Result: {spot(scale.total(side.place, thrown), shared)}",
        "",
    ]


def _flag(deed: str) -> str:
    return f"⚑ {bold('GM')}: {deed}. The result stands, but you may grant them a moment."
