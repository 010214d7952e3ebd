"""Scale rolls, between typed levels or characters that stand in for them."""

from collections.abc import Callable
from dataclasses import asdict, replace

from bot.cards.card import Card
from bot.engine.cast import characters, permissions
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.games.fudge.actions import RollContest, RollScaleCheck, ShowLadder
from bot.games.fudge.handlers import rolling
from bot.games.fudge.state import Hero
from bot.games.fudge.views import scale as views
from bot.games.fudge.views.scale import CHALLENGER, DIFFICULTY, OPPONENT, Side, ladder_card, terms
from rules import names
from rules.dice.fudge import Edge
from rules.fudge import rolls, scale
from rules.fudge import scale as scales
from rules.fudge.scale import SCALE_ROLLS, STRENGTH, Odds, Place
from rules.fudge.sheet import LastScale, Sheet
from rules.fudge.traits import LEVELS, Approach, Rolled, exactly, read_level, read_rolled
from rules.ladder import Level
from rules.refusal import Refusal
from rules.text import quoted

Finder = Callable[[Context, type[Sheet], str | None], Hero]


def own_side(
    context: Context,
    character: str | None,
    level: str,
    scale: str | None,
    edge: Edge | None = None,
    *,
    other_is_typed: bool = False,
    find: Finder = characters.acting,
) -> Side:
    """The caller's side. A roll that is typed with levels and scales is nobody's."""
    character, rolled = _read(context, character, level, STRENGTH)
    is_typed = isinstance(rolled, Level) and not character and (bool(scale) or other_is_typed)
    hero = None
    if not is_typed and rolling.needs_sheet(context, character, rolled):
        hero = find(context, Sheet, character)
    return _side(context, hero, rolled, nameless=CHALLENGER, typed_scale=scale, edge=edge)


def is_fully_typed(opponent: str | None, level: str | None, scale: str | None) -> bool:
    return bool(scale) and not opponent and isinstance(exactly(level or "Fair"), Level)


def rival_side(
    context: Context,
    mine: Side | None,
    opponent: str | None,
    level: str | None,
    scale: str | None,
    edge: Edge | None = None,
) -> Side:
    """The other side. With no level typed, a character uses the approach that `mine` does."""
    usual = mine.rolled if mine and isinstance(mine.rolled, Approach) else STRENGTH
    level = level or (usual if opponent else Level.FAIR.word)
    opponent, rolled = _read(context, opponent, level, usual)
    hero = characters.target(context, Sheet, opponent) if opponent else None
    return _side(context, hero, rolled, nameless=OPPONENT, typed_scale=scale, edge=edge)


def difficulty(context: Context, level: str, scale: str | None) -> Side:
    return _side(context, None, read_level(level), nameless=DIFFICULTY, typed_scale=scale)


def _read(
    context: Context, who: str | None, level: str, usual: Approach
) -> tuple[str | None, Rolled]:
    """Who rolls, and from what. A name typed in place of the level rolls the `usual` approach."""
    if who or exactly(level) is not None:
        return who, read_rolled(level)
    if "#" in level or characters.exactly_named(context, Sheet, level):
        return level, usual
    everyone = [*characters.mine(context, Sheet), *characters.on_stage(context, Sheet)]
    called = list(dict.fromkeys(hero.plain_name for hero in everyone))
    words = [*LEVELS, *Approach]
    found = names.matches(level, [*words, *called])
    if not found:
        raise names.unknown(level, [*words, *called], "ladder word, approach or character here")
    if not any(each in words for each in found):
        return level, usual
    if any(each in called for each in found):
        raise Refusal(f"{quoted(level)} could be a level or a character. Type it in full.")
    return None, read_rolled(level)


def _side(
    context: Context,
    hero: Hero | None,
    rolled: Rolled,
    *,
    nameless: str,
    typed_scale: str | None,
    edge: Edge | None = None,
) -> Side:
    own_scale = scales.size(hero.sheet, rolled) if hero else Level.FAIR
    scale = read_level(typed_scale) if typed_scale else own_scale
    attempt = rolling.attempt(context, hero, rolled, SCALE_ROLLS, edge)
    return Side(
        name=hero.name if hero else nameless,
        hero=hero,
        rolled=rolled,
        place=Place(attempt.level, scale),
        modifiers=attempt.modifiers,
        given_scale=scale.word if typed_scale else None,
    )


@handles(RollContest)
def roll_contest(context: Context, action: RollContest) -> Card:
    if not (action.foe or action.opponent or action.against_scale):
        raise Refusal("Say whom you oppose: name an opponent, or give against_level, such as Good.")
    typed = is_fully_typed(action.opponent, action.foe, action.against_scale)
    mine = own_side(
        context,
        action.character,
        action.level or STRENGTH,
        action.scale,
        action.edge,
        other_is_typed=typed,
    )
    theirs = rival_side(
        context, mine, action.opponent, action.foe, action.against_scale, action.against_edge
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
    mine = own_side(context, action.character, action.level, action.scale, action.edge)
    bar = difficulty(context, action.difficulty, action.difficulty_scale)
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
    shown, mine = [], None
    has_sheet = not action.level and (action.character or characters.has_seat(context, Sheet))
    if action.level or action.scale or has_sheet:
        mine = own_side(
            context,
            action.character,
            action.level or (STRENGTH if has_sheet else Level.FAIR.word),
            action.scale,
            other_is_typed=is_fully_typed(
                action.opponent, action.against_level, action.against_scale
            ),
            find=characters.viewed,
        )
        shown.append(mine)
    if action.against_level or action.against_scale or action.opponent:
        theirs = rival_side(
            context, mine, action.opponent, action.against_level, action.against_scale
        )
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
