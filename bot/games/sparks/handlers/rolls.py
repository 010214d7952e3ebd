"""Rolling a pool: by command, by tapping, at the GM's request, or from `/roll` by name."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, Option
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import homebrew, roll_requests
from bot.engine.play.games import Ask, Harm
from bot.games.sparks.actions.rolls import NO_ABILITY, BuildRoll, RollPool
from bot.games.sparks.handlers.health import news_of
from bot.games.sparks.scene import preparing
from bot.games.sparks.scene.preparing import Prepared
from bot.games.sparks.state import HINDRANCE, HOMEBREW, Choice, Hero
from bot.games.sparks.views import rolls as views
from bot.games.sparks.views.health import harm_card
from rules.refusal import Refusal
from rules.sparks import combat, d10, daring, pools, rolls
from rules.sparks.combat import Blow
from rules.sparks.health import WOUNDS, Wound
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.sparks.traits import USUAL_POOLS
from rules.text import fold, tidy


def pay(context: Context, hero: Hero | None, prepared: Prepared) -> None:
    """Spend what a roll costs, and use up the Daring-Do that was waiting for it."""
    if prepared.uses_hindrance:
        HINDRANCE.drop(context)
    if hero and prepared.sheet:
        hero.save(prepared.sheet)


def make_roll(
    context: Context,
    hero: Hero | None,
    attempt: Attempt,
    choice: Choice | None = None,
    cost: int = 0,
) -> tuple[Attempt, d10.Roll]:
    """Pay for a roll and make it. The attempt comes back with all that bore on it."""
    prepared = preparing.prepare(context, hero, attempt, choice, cost)
    pay(context, hero, prepared)
    return prepared.attempt, prepared.attempt.roll(context)


@handles(RollPool, prefetch=[roll_requests.prefetch, homebrew.BOOK.prefetch])
def roll(context: Context, action: RollPool) -> Card:
    action = _with_pool_read(action)
    if action.against or action.against_pool:
        return _contest(context, action)
    if _is_nobodys(context, action):
        return views.pool_card(None, action, *make_roll(context, None, *_declared(None, action)))
    hero = characters.acting(context, Sheet, action.character)
    what = pools.meant(HOMEBREW.lent(hero), action.pool) or action.pool
    asked = roll_requests.answered_by(context, hero, what)
    action = replace(action, difficulty=asked.target(action.stated_difficulty) or d10.USUAL)
    plain = rolls.attempt(HOMEBREW.lent(hero), action.pool, d10.USUAL) if asked.request else None
    if plain and preparing.roller(hero).modified(plain).dice <= 0:
        card = views.no_dice(hero, what)  # a refusal would spare them the request's damage
        return asked.settle(card, "failure")
    attempt, rolled = make_roll(context, hero, *_declared(hero, action))
    card = views.pool_card(hero, action, attempt, rolled, again=not asked.request)
    return asked.settle(card, "success" if rolled.successes else "failure", rolled.successes)


def _with_pool_read(action: RollPool) -> RollPool:
    """The roll with any difficulty and label that were typed after its pool in their places."""
    pool, difficulty, label = pools.split(action.pool)
    if difficulty is not None:
        if action.stated_difficulty not in (None, difficulty):
            both = f"{difficulty} and {action.difficulty}"
            raise Refusal(f"That has two difficulties, {both}. Give one.")
        action = replace(action, difficulty=difficulty, stated=True)
    label = tidy(label, "A label") if label else action.label
    return replace(action, pool=pool, label=label)


def _contest(context: Context, action: RollPool) -> Card:
    """Both roll at one difficulty, once a rival's owner agrees, or the GM to an NPC's pool."""
    hero = None
    if not _is_nobodys(context, action):
        hero = characters.acting(context, Sheet, action.character)
    rival = characters.target(context, Sheet, action.against) if action.against else None
    pool = action.against_pool or action.pool
    if rival is None and not pools.is_bare(pool):
        raise Refusal("Say who rolls that in the against option, or give a number of dice.")
    if rival and rival is hero:
        raise Refusal(f"{rival.name} needs someone else to roll against.")
    ours = preparing.prepare(context, hero, *_declared(hero, action))
    pay(context, hero, ours)
    theirs = rolls.attempt(HOMEBREW.lent(rival) if rival else None, pool, action.difficulty)
    if rival:
        rival.require_able()
    # The card names an NPC's traits but hides its dice, so a typed number would go unseen.
    is_dictated = any(map(str.isdigit, pool))
    if rival and (rival.owner or is_dictated):
        asking = views.challenge(hero, rival, action)
        require_approval(context, asking, owner=rival.owner)
    their_roll = _opposing_roll(context, rival, theirs)
    our_side = views.Side(hero, ours.attempt, ours.attempt.roll(context))
    return views.contest_card(our_side, views.Side(rival, *their_roll), action.label)


def _opposing_roll(
    context: Context, rival: Hero | None, attempt: Attempt
) -> tuple[Attempt, d10.Roll]:
    """A character's is never refused for its size, which could give away an NPC's dice."""
    if rival:
        modified = preparing.roller(rival).modified(attempt)
        if modified.dice <= 0:
            return modified, d10.Roll((), modified.difficulty)
        attempt = attempt.with_dice("over the limit", min(0, d10.MOST_DICE - modified.dice))
    return make_roll(context, rival, attempt)


@handles(BuildRoll, read_only=True)
def build_roll(context: Context, action: BuildRoll) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    built = RollPool(
        character=hero.ref,
        pool=action.first if action.second == NO_ABILITY else f"{action.first} + {action.second}",
        difficulty=action.difficulty,
        daring=action.daring,
        willpower=action.willpower,
        specialty=action.specialty,
        stated=True,
    )
    try:
        prepared = preparing.prepare(context, hero, *_declared(hero, built))
        return views.builder(hero, action, built, prepared.attempt)
    except Refusal as refusal:  # the menus stay, so that it can be put right
        return views.builder(hero, action, built, str(refusal))


def _is_nobodys(context: Context, action: RollPool) -> bool:
    """A plain number of dice is the GM's own roll, and no business of a Spark at another table."""
    if action.character or action.daring or action.willpower or not pools.is_bare(action.pool):
        return False
    return context.is_gm or not characters.has_seat(context, Sheet)


def _declared(hero: Hero | None, action: RollPool) -> tuple[Attempt, Choice]:
    if hero and hero.sheet.wounds.incapacitated:
        hero.require_able()
    sheet = HOMEBREW.lent(hero) if hero else None
    attempt = rolls.attempt(sheet, action.pool, action.difficulty, specialty=action.specialty)
    return attempt, Choice(steps=action.daring, willpower=action.willpower)


_WILLPOWER, _SPECIALTY = "willpower", "specialty"


def _choices(sheet: Sheet) -> Sequence[str]:
    own = [f"{each.attribute} + {each.name}" for each in sheet.homebrew]
    return () if sheet.wounds.incapacitated else [*own, *USUAL_POOLS]


def _action(ref: str, pool: str, target: int | None) -> RollPool:
    roll = RollPool(character=ref, pool=pool)
    return roll if target is None else replace(roll, difficulty=target, stated=True)


def _extras(hero: Hero, pool: str) -> list[Option]:
    sheet, options = HOMEBREW.lent(hero), []
    if hero.finished:
        most = min(daring.most_lowering(sheet, d10.HARDEST), d10.HARDEST - d10.EASIEST)
        options += [Option(f"Daring-Do: difficulty −{n}", str(n)) for n in range(1, most + 1)]
        if sheet.willpower:
            options.append(Option("Willpower: one sure success", _WILLPOWER))
    try:
        rolls.attempt(sheet, pool, d10.USUAL, specialty=True)
    except Refusal:
        return options
    return [
        *options,
        Option("Specialty: 10s roll again", _SPECIALTY, "If the GM agrees that it applies"),
    ]


def _with_extras(action: RollPool, values: Sequence[str]) -> RollPool:
    steps = max((int(value) for value in values if value.isdigit()), default=0)
    return replace(
        action, daring=steps, willpower=_WILLPOWER in values, specialty=_SPECIALTY in values
    )


def _harm(context: Context, hero: Hero, harm: Harm) -> Card:
    """It is lethal unless the GM says, and is soaked at once."""
    kind: Wound = next((each for each in WOUNDS if each == fold(harm.kind)), "lethal")
    before, blow = hero.sheet, Blow(harm.amount, kind, hero.armour)
    sheet, rolled = combat.soak(before, blow, context)
    hero.save(sheet)
    return harm_card(hero, before.wounds, blow, rolled).plus(also=news_of(context, hero, before))


ASK = Ask(
    _choices,
    _action,
    reads=pools.meant,
    targets=range(d10.EASIEST, d10.HARDEST + 1),
    extras=_extras,
    with_extras=_with_extras,
    harm=_harm,
    command="spark roll",
)
