"""Scale rolls: contests and checks on the ladder of 49 steps."""

from dataclasses import asdict, replace

from bot.cards.card import Card
from bot.engine.cast import characters, permissions
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.games.fudge.actions import RollContest, RollScaleCheck, ShowLadder
from bot.games.fudge.handlers import rolling, sides
from bot.games.fudge.views import scale as views
from bot.games.fudge.views.ladder import ladder_card
from bot.games.fudge.views.sides import DIFFICULTY, Side, terms
from rules.fudge import rolls, scale
from rules.fudge.scale import STRENGTH, Odds
from rules.fudge.sheet import LastScale, Sheet
from rules.ladder import Level
from rules.refusal import Refusal


@handles(RollContest)
def roll_contest(context: Context, action: RollContest) -> Card:
    typed = sides.is_fully_typed(action.opponent, action.foe, action.against_scale)
    mine = sides.own_side(
        context, action.character, action.level, action.scale, action.edge, other_is_typed=typed
    )
    theirs = sides.rival_side(
        context, action.opponent, action.foe, action.against_scale, action.against_edge
    )
    _require_able(mine, theirs)
    _require_willing(context, mine, theirs, action)
    throws = rolls.throw(context, mine.modifiers), rolls.throw(context, theirs.modifiers)
    odds = _odds(mine, theirs, opposed=True)
    totals = scale.total(mine.place, throws[0]), scale.total(theirs.place, throws[1])
    made = _made((mine, theirs), totals, odds, opposed=True)
    if mine.hero:
        rolling.finish(context, mine.hero, made.but(other=theirs.ref or None))
    if theirs.hero:
        rolling.finish(context, theirs.hero, scale.mirrored(made).but(other=mine.ref or None))
    buttons = views.contest_buttons((mine, theirs), action, made, context.caller.interaction)
    return views.contest_card((mine, theirs), throws, made, odds).plus(controls=buttons)


@handles(RollScaleCheck)
def roll_check(context: Context, action: RollScaleCheck) -> Card:
    mine = sides.own_side(context, action.character, action.level, action.scale, action.edge)
    bar = sides.difficulty(context, action.difficulty, action.difficulty_scale)
    _require_able(mine)
    thrown, odds = rolls.throw(context, mine.modifiers), _odds(mine, bar, opposed=False)
    totals = scale.total(mine.place, thrown), bar.place.position
    made = _made((mine, bar), totals, odds, opposed=False)
    if mine.hero:
        rolling.finish(context, mine.hero, made)
    buttons = views.check_buttons(mine, bar, action.edge, context.caller.interaction)
    return views.check_card(mine, bar, thrown, made, odds).plus(controls=buttons)


@handles(ShowLadder, read_only=True)
def show_ladder(context: Context, action: ShowLadder) -> Card:
    shown = []
    has_sheet = not action.level and (action.character or characters.has_seat(context, Sheet))
    if action.level or action.scale or has_sheet:
        mine = sides.own_side(
            context,
            action.character,
            action.level or (STRENGTH if has_sheet else Level.FAIR.word),
            action.scale,
            other_is_typed=sides.is_fully_typed(
                action.opponent, action.against_level, action.against_scale
            ),
            find=characters.viewed,
        )
        shown.append(mine)
    if action.against_level or action.against_scale or action.opponent:
        level = action.against_level or (STRENGTH if action.opponent else Level.FAIR.word)
        theirs = sides.rival_side(context, action.opponent, level, action.against_scale)
        if theirs.hero:
            permissions.require_may_view(context, theirs.hero)
        shown.append(theirs if action.opposed else replace(theirs, name=DIFFICULTY))
    odds = _odds(shown[0], shown[1], opposed=action.opposed) if len(shown) == 2 else None
    return ladder_card(shown, odds, opposed=action.opposed, private=context.hidden)


def _odds(mine: Side, theirs: Side, *, opposed: bool) -> Odds:
    if opposed:
        return scale.contest_odds(mine.place, mine.modifiers, theirs.place, theirs.modifiers)
    return scale.check_odds(mine.place, mine.modifiers, theirs.place)


def _made(
    both: tuple[Side, Side], totals: tuple[int, int], odds: Odds, *, opposed: bool
) -> LastScale:
    """The roll as everyone sees it. Of a secret side it tells no more than its total does."""
    seen = [
        scale.place(total) if side.secret else side.place
        for side, total in zip(both, totals, strict=True)
    ]
    return LastScale(
        total=totals[0],
        against=totals[1],
        opposed=opposed,
        shared_scale=scale.shared(*seen),
        settled=odds.settled and not any(side.secret for side in both),
    )


def _require_able(*rollers: Side) -> None:
    for side in rollers:
        if side.hero:
            rolling.require_able(side.hero)


def _require_willing(context: Context, mine: Side, theirs: Side, action: RollContest) -> None:
    """A contest rolls for the other character too, so another player's must accept it.

    The GM must allow terms that a player sets for a secret NPC, as the card will not show them.
    """
    rival = theirs.hero
    if rival is None:
        return
    if rival is mine.hero:
        raise Refusal(f"{mine.name} cannot be on both sides. Choose someone else to oppose.")
    dictated = theirs.secret and (theirs.is_typed or action.against_edge)
    if not dictated and rival.owner in (None, context.user):
        return
    if context.hidden and not context.is_gm:
        who = "The GM" if dictated else f"{theirs.name}'s player"
        raise Refusal(f"{who} must accept this, so it cannot be hidden.")
    require_approval(
        context,
        f"{mine.name} challenges {theirs.name}",
        owner=rival.owner,
        details=[terms(mine, action.edge), terms(theirs, action.against_edge)],
        pinned=asdict(views.restated(mine, theirs, action)),
    )
