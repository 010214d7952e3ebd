"""A bout with a sparring partner, which teaches approaches, outcomes, harm and Fudge points."""

from collections.abc import Generator, Sequence

from bot.cards.markup import RULE, bold, command, italic, small
from bot.engine.play.guides import Lesson, Lessons
from bot.games.fudge.views import status, wording
from rules.dice.source import Dice
from rules.fudge import harm, points, rolls, stunts
from rules.fudge.outcomes import OUTCOMES, Outcome
from rules.fudge.rolls import Roll
from rules.fudge.sheet import LastStunt, Sheet
from rules.fudge.traits import Approach
from rules.modifiers import Modifier

_PARTNER = "Old Marrow"
_HARM = {Outcome.FULL: 0, Outcome.PARTIAL: 1, Outcome.FAILURE: 3}  # from the partner's staff


def practice(name: str, sheet: Sheet, dice: Dice) -> Lessons:
    sheet = harm.heal_fully(sheet)
    opening = [
        f"{_PARTNER} circles you with a padded staff. First, find a gap in that guard.",
        f"The stunt is {bold('Investigate')}. You choose {bold('how')}: that is the approach.",
        "Four dice then move its word up or down. Great is a full success, and Fair a partial one.",
    ]
    approach = yield from _choose(Lesson(f"{name} spars with {_PARTNER}", opening), sheet)
    looked = rolls.roll(dice, rolls.attempt(sheet, approach, "Investigate"))

    guard = f"The staff comes down. How do you {bold('Defend')}?"
    approach = yield from _choose(_told(name, looked, [guard]), sheet)
    defended = rolls.roll(dice, rolls.attempt(sheet, approach, stunts.DEFEND))

    if amount := _HARM[defended.outcome]:
        sheet, _marked = harm.take(sheet, amount)
        notes = [f"The GM deals {amount} harm.", status.wound_track(sheet), *status.penalty(sheet)]
    else:
        notes = ["No harm. Had it landed, the GM would have marked a wound."]
    given = []
    if looked.outcome is not Outcome.FAILURE:
        given.append(Modifier("the gap that you found", "advantage"))
        notes.append(f"You found a gap, so you have {bold('Advantage')}: one minus is ignored.")
    notes.append(f"How do you {bold('Attack')}?")
    approach = yield from _choose(_told(name, defended, notes), sheet)
    struck = rolls.roll(dice, rolls.attempt(sheet, approach, stunts.ATTACK, given))

    yield from _finish(name, struck)


def _choose(lesson: Lesson, sheet: Sheet) -> Generator[Lesson, str, Approach]:
    ranked = sorted(Approach, key=sheet.rating, reverse=True)
    moves = {f"{each} ({sheet.rating(each).word})": each for each in ranked}
    move = yield lesson._replace(moves=list(moves))
    return moves[move]


def _told(name: str, roll: Roll, notes: Sequence[str]) -> Lesson:
    attempt = roll.attempt
    told = [italic(stunts.prompt(attempt.stunt, roll.outcome)), small(wording.chances(attempt))]
    return Lesson(
        f"{name} rolls {roll.result.word}: {roll.outcome}",
        [*wording.working(roll, attempt.stunt), *told, RULE, *notes],
        accent=wording.ACCENTS[roll.outcome],
    )


def _finish(name: str, struck: Roll) -> Lessons:
    last = LastStunt(result=struck.result)
    if points.changes_the_outcome(last):
        shifted = points.shift(last)
        offer = f"You are one level short. A {bold('Fudge point')} would shift the roll up."
        spend = "Spend a Fudge point"
        move = yield _told(name, struck, [offer])._replace(moves=[spend, "Keep it"])
        if move == spend and isinstance(shifted, LastStunt):
            last = shifted
    else:
        advice = f"Had you been one level short, a {bold('Fudge point')} could have shifted it."
        yield _told(name, struck, [advice])._replace(moves=["Go on"])
    outcome = OUTCOMES[last.result]
    winner = _PARTNER if outcome is Outcome.FAILURE else name
    yield Lesson(
        f"The bout goes to {winner}",
        [
            f"Your Attack ended as a {outcome}.",
            "That is the whole game: say what you do and how, roll, and read the word.",
            f"In play, tap an approach on your {command('sheet')}, or use {command('fudge roll')}.",
        ],
        accent=wording.ACCENTS[outcome],
    )
