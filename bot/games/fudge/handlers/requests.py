"""How a Fudge character answers the GM's request for a roll, or `/roll` by name."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, Option
from bot.engine.core.context import Context
from bot.engine.play import roll_requests
from bot.engine.play.games import Ask, Harm
from bot.games.fudge.actions import RollApproach
from bot.games.fudge.handlers.health import hurt
from bot.games.fudge.state import Hero
from bot.games.fudge.views.rolls import is_last_roll, result_title
from rules.fudge import harm, stunts
from rules.fudge.outcomes import OUTCOMES, Outcome
from rules.fudge.rolls import Attempt
from rules.fudge.sheet import LastStunt
from rules.fudge.traits import Approach, exactly
from rules.hazards import Verdict

VERDICTS: dict[Outcome, Verdict] = {
    Outcome.FULL: "success",
    Outcome.PARTIAL: "partial",
    Outcome.FAILURE: "failure",
}

_STUNTS = [stunt for stunt in stunts.BASIC if stunt != stunts.AID]
# Asking for a stunt alone matches six of these, which leaves the approach to the player.
_CHOICES = [*Approach, *(f"{approach} {stunt}" for stunt in _STUNTS for approach in Approach)]


def settle(context: Context, hero: Hero, attempt: Attempt, outcome: Outcome, card: Card) -> Card:
    """Let a roll answer a request for it. One for an approach alone takes any stunt."""
    if not isinstance(attempt.rolled, Approach):
        return card
    for what in dict.fromkeys([f"{attempt.rolled} {attempt.stunt or ''}".strip(), attempt.rolled]):
        answering = roll_requests.answered_by(context, hero, what)
        if answering.request:
            return answering.settle(card, VERDICTS[outcome])
    return card


def amend(context: Context, hero: Hero, now: LastStunt, interaction: int, card: Card) -> Card:
    """Tell any request that the roll answered how it stands after a Fudge point."""
    result = f"{result_title(f'{hero.name} rolls', now)}, with a Fudge point"
    verdict = VERDICTS[OUTCOMES[now.result]]
    return roll_requests.amend(
        context, hero, card, roll=interaction, result=result, verdict=verdict
    )


def _extras(_hero: Hero, what: str) -> list[Option]:
    if not isinstance(exactly(what), Approach):
        return []
    return [Option(stunt, stunt, stunts.BASIC[stunt].purpose) for stunt in _STUNTS]


def _with_extras(action: RollApproach, values: Sequence[str]) -> RollApproach:
    return replace(action, stunt=values[0])


def _harm(context: Context, hero: Hero, dealt: Harm) -> Card:
    """The roll remembers the box that it marked, in case a Fudge point takes it back."""
    before = hero.sheet
    card = hurt(hero, dealt.amount, hero.armour)
    last, marked = hero.sheet.last_roll, hero.sheet.wounds[len(before.wounds) :]
    if marked and last and is_last_roll(hero, context.caller.interaction):
        hero.save(hero.sheet.but(last_roll=last.but(marked=marked[0])))
    return card


def _lift_harm(hero: Hero, _dealt: Harm) -> None:
    last = hero.sheet.last_roll
    if isinstance(last, LastStunt) and last.marked:
        hero.save(harm.unmark(hero.sheet, last.marked))


ASK = Ask(
    choices=lambda _sheet: _CHOICES,
    action=lambda ref, what, number: RollApproach(character=ref, approach=what, number=number),
    reads=lambda sheet, typed: stunts.read_roll(typed, sheet.role_stunts),
    targets=range(0),
    extras=_extras,
    with_extras=_with_extras,
    harm=_harm,
    lift_harm=_lift_harm,
    command="fudge roll",
)
