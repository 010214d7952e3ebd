"""Scale rolls: contests and checks on the ladder of 49 steps."""

from bot.cards.card import Action, Button, Card
from bot.cards.markup import bold, plain
from bot.cards.words import percent
from bot.engine.approvals import require_approval
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.fudge.actions import RollContest, RollScaleCheck, ShowLadder
from bot.games.fudge.handlers import ladder, points
from bot.games.fudge.handlers.roller import finish, sway_on
from bot.games.fudge.handlers.sides import Side, own_side, rival_side
from bot.games.fudge.views import verdicts, wording
from rules.dice.fudge import Edge
from rules.fudge import rolls
from rules.fudge import scale as scales
from rules.fudge.rolls import Throw
from rules.fudge.scale import Place
from rules.fudge.sheet import LastScale
from rules.fudge.traits import read_level
from rules.ladder import Level
from rules.refusal import Refusal


@handles(RollContest)
def contest(context: Context, action: RollContest) -> Card:
    """`foe` is the other side's level, or the name of a character that stands in for one."""
    mine = own_side(context, action.character, action.level, action.scale)
    theirs = rival_side(context, action.opponent, action.foe, action.against_scale)
    _require_willing(context, mine, theirs, action.edge, action.against_edge)
    my_throw, their_throw = (
        _throw(context, mine, action.edge),
        _throw(context, theirs, action.against_edge),
    )
    odds = scales.contest_odds(mine.place, my_throw.sway, theirs.place, their_throw.sway)
    shared = scales.shared(mine.place, theirs.place)
    my_total = scales.total(mine.place, my_throw)
    their_total = scales.total(theirs.place, their_throw)
    made = LastScale(
        total=my_total,
        against=their_total,
        rival=plain(theirs.name),
        other=theirs.ref or None,
        shared_scale=shared,
        settled=odds.settled,
    )
    if mine.hero:
        finish(context, mine.hero, made)
    if theirs.hero:
        mirrored = made.but(total=their_total, against=my_total, rival=plain(mine.name))
        finish(context, theirs.hero, mirrored.but(other=mine.ref or None))

    def telling(*, in_full: bool) -> Card:
        card = verdicts.verdict(mine.name, made)
        lines = [
            *_side_lines(mine, my_throw, shared, in_full=in_full),
            *_side_lines(theirs, their_throw, shared, in_full=in_full),
        ]
        notes = [verdicts.SETTLED] * odds.settled
        if in_full or not (mine.secret or theirs.secret):
            notes.insert(0, verdicts.gap(mine.name, mine.place, theirs.name, theirs.place))
            card.footnote = verdicts.chances(odds)
        for side, thrown, to_lose in (mine, my_throw, odds.loss), (theirs, their_throw, odds.win):
            if scales.earns_a_moment(to_lose, thrown) and (in_full or not side.secret):
                notes.append(verdicts.flag(f"{side.name} rolled a natural +4"))
        card.lines = [*lines, "", *notes] if notes else lines
        return card

    sides = mine.ref, mine.word, theirs.word, mine.given_scale, theirs.given_scale, theirs.ref
    card = telling(in_full=False)
    card.controls = _buttons(
        context,
        [mine, theirs],
        RollContest(
            character=sides[0],
            level=sides[1],
            foe=sides[2],
            scale=sides[3],
            against_scale=sides[4],
            opponent=sides[5],
            edge=action.edge,
            against_edge=action.against_edge,
        ),
        ShowLadder(
            character=sides[0],
            level=sides[1],
            against_level=sides[2],
            scale=sides[3],
            against_scale=sides[4],
            opponent=sides[5],
        ),
    )
    if (mine.secret or theirs.secret) and context.is_gm:
        card.also = [wording.for_the_gm(telling(in_full=True))]
    return card


@handles(RollScaleCheck)
def check(context: Context, action: RollScaleCheck) -> Card:
    mine = own_side(context, action.character, action.level, action.scale)
    bar_scale = read_level(action.difficulty_scale) if action.difficulty_scale else Level.FAIR
    bar_level = read_level(action.difficulty)
    bar = Place(bar_level, bar_scale)
    thrown = _throw(context, mine, action.edge)
    odds, shared = scales.check_odds(mine.place, thrown.sway, bar), scales.shared(mine.place, bar)
    made = LastScale(
        total=scales.total(mine.place, thrown),
        against=bar.position,
        shared_scale=shared,
        settled=odds.settled,
    )
    if mine.hero:
        finish(context, mine.hero, made)

    def telling(*, in_full: bool) -> Card:
        card = verdicts.verdict(mine.name, made)
        lines = _side_lines(mine, thrown, shared, in_full=in_full)
        lines += ["", f"{bold(ladder.DIFFICULTY)}: {verdicts.spot(bar.position, shared)}"]
        if in_full or not mine.secret:
            lines.append(verdicts.gap(mine.name, mine.place, ladder.DIFFICULTY, bar))
            lines += [verdicts.SETTLED] * odds.settled
            if scales.earns_a_moment(odds.loss, thrown):
                lines.append(verdicts.flag(f"{mine.name} rolled a natural +4"))
            card.footnote = f"Chance of success: {percent(odds.win)}"
        card.lines = lines
        return card

    sides = mine.ref, mine.word, bar_level.word, mine.given_scale, bar_scale.word
    card = telling(in_full=False)
    card.controls = _buttons(
        context,
        [mine],
        RollScaleCheck(
            character=sides[0],
            level=sides[1],
            difficulty=sides[2],
            scale=sides[3],
            difficulty_scale=sides[4],
            edge=action.edge,
        ),
        ShowLadder(
            character=sides[0],
            level=sides[1],
            against_level=sides[2],
            scale=sides[3],
            against_scale=sides[4],
            opposed=False,
        ),
    )
    if mine.secret:
        card.also = [wording.for_the_gm(telling(in_full=True))]
    return card


def _require_willing(
    context: Context, mine: Side, theirs: Side, edge: Edge | None, against_edge: Edge | None
) -> None:
    """A contest rolls for the other character too, so another player's must accept it.

    The GM must allow terms that a player sets for a secret NPC, as the card will not show them.
    """
    rival = theirs.hero
    if rival and rival is mine.hero:
        raise Refusal(f"{mine.name} cannot be on both sides. Choose someone else to oppose.")
    dictated = theirs.secret and (theirs.is_typed or against_edge)
    if rival and (dictated or rival.owner not in (None, context.user)):
        if context.hidden and not context.is_gm:
            who = "The GM" if dictated else f"{theirs.name}'s player"
            raise Refusal(f"{who} must accept this, so it cannot be hidden.")
        terms = [mine.terms(edge), theirs.terms(against_edge)]
        what = f"{mine.name} challenges {theirs.name}"
        require_approval(context, what, owner=rival.owner, details=terms)


def _throw(context: Context, side: Side, edge: Edge | None) -> Throw:
    return rolls.throw(context, sway_on(context, side.hero, edge))


def _side_lines(side: Side, thrown: Throw, shared: Level | None, *, in_full: bool) -> list[str]:
    reached = f"Result: {verdicts.spot(scales.total(side.place, thrown), shared)}"
    if side.secret and not in_full:
        return ["", bold(side.name), reached]
    start = f"From {verdicts.spot(side.place.position, shared)}"
    return ["", side.heading, start, *wording.dice_lines(thrown), reached]


def _buttons(context: Context, sides: list[Side], again: Action, where: Action) -> list[Button]:
    buttons = [button for side in sides if side.hero for button in points.offer(context, side.hero)]
    secret = [side for side in sides if side.secret]
    # Anyone can read a button's id, so it must not hold a level typed for a secret NPC.
    if not any(side.is_typed for side in secret):
        buttons.append(Button("Again", again))
    return buttons if secret else [*buttons, Button("Ladder", where)]
