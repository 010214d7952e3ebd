"""The ladder of 49 steps, with the sides of a roll marked on it."""

from bot.cards.card import Card
from bot.cards.markup import bold, small
from bot.cards.words import percent
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.fudge.actions import ShowLadder
from bot.games.fudge.handlers.roller import sway_on
from bot.games.fudge.handlers.sides import STAND_IN, Side, own_side, rival_side
from bot.games.fudge.views import verdicts, wording
from rules.fudge import scale as scales
from rules.fudge.scale import Place
from rules.fudge.sheet import Sheet
from rules.ladder import Level

DIFFICULTY = "Difficulty"

_EMPTY, _BOTH, _MARKS = "▫️", "⭐", ("🔵", "🔶")  # emoji are equally wide, so rows line up


@handles(ShowLadder, read_only=True)
def show(context: Context, action: ShowLadder) -> Card:
    level = action.level
    against_level = action.against_level
    sides = []
    has_sheet = not level and (bool(action.character) or characters.has_seat(context, Sheet))
    if level or action.scale or has_sheet:
        level = level or (STAND_IN if has_sheet else Level.FAIR.word)
        sides.append(own_side(context, action.character, level, action.scale, looking=True))
    if against_level or action.against_scale or action.opponent:
        against_level = against_level or (STAND_IN if action.opponent else Level.FAIR.word)
        theirs = rival_side(context, action.opponent, against_level, action.against_scale)
        if theirs.ref:
            characters.viewed(context, Sheet, theirs.ref)  # refuses if its numbers are secret
        sides.append(theirs if action.opposed else theirs._replace(name=DIFFICULTY))

    lines = [small("Each row: Terrible → Superb")]
    lines += [_row(each, [side.place for side in sides]) for each in reversed(Level)]
    together = len(sides) == 2 and sides[0].place == sides[1].place
    marks = (_BOTH, _BOTH) if together else _MARKS
    for mark, side in zip(marks, sides, strict=False):
        lines += [f"{mark} {side.heading}", verdicts.spot(side.place.position, None)]
    card = Card("The Scale ladder", lines, accent=wording.ACCENT)
    card.private = context.hidden or any(side.secret for side in sides)
    if len(sides) == 2:
        _compare(context, card, *sides, opposed=action.opposed)
    return card


def _row(scale: Level, places: list[Place]) -> str:
    cells = ""
    for level in Level:
        marks = [mark for mark, at in zip(_MARKS, places, strict=False) if at == (level, scale)]
        cells += _BOTH if len(marks) > 1 else "".join(marks) or _EMPTY
    label = f"{scale.word} scale"
    return f"{cells} {bold(label) if any(at.scale == scale for at in places) else label}"


def _compare(context: Context, card: Card, mine: Side, theirs: Side, *, opposed: bool) -> None:
    my_sway, their_sway = sway_on(context, mine.hero), sway_on(context, theirs.hero)
    if opposed:
        odds = scales.contest_odds(mine.place, my_sway, theirs.place, their_sway)
        card.footnote = verdicts.chances(odds)
    else:
        odds = scales.check_odds(mine.place, my_sway, theirs.place)
        card.footnote = f"Chance of success: {percent(odds.win)}"
    gap = verdicts.gap(mine.name, mine.place, theirs.name, theirs.place)
    counted = [
        small(f"{side.name}: {line}")
        for side, sway in ((mine, my_sway), (theirs, their_sway))
        for line in wording.modifiers(sway)
    ]
    card.lines = [*card.lines, *counted, gap, *[verdicts.SETTLED] * odds.settled]
