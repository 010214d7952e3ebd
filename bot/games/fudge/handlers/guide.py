"""Fudge in `/help`: its page, its ready characters, and a practice scene."""

from collections.abc import Generator, Sequence

from bot.cards.card import Button
from bot.cards.markup import RULE, bold, command, italic, small
from bot.engine.play.games import Guide
from bot.engine.play.guides import Archetype, Lesson, Lessons
from bot.games.fudge.actions import RollApproach
from bot.games.fudge.state import Hero
from bot.games.fudge.views import wording
from bot.games.fudge.views.sheet import penalty, wound_track
from rules.dice.source import Dice
from rules.fudge import advancement, creation, harm, points, rolls, stunts
from rules.fudge.outcomes import OUTCOMES, Outcome
from rules.fudge.rolls import Roll
from rules.fudge.sheet import LastStunt, Sheet
from rules.fudge.starter_trees import starter_trees
from rules.fudge.traits import CALLINGS, Approach, Role
from rules.ladder import Level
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
        notes = [f"The GM deals {amount} harm.", wound_track(sheet), *penalty(sheet)]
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


_PEOPLE = {
    Role.STRONG: ("Brawler", "Brandt"),
    Role.FAST: ("Courier", "Tamsin"),
    Role.TOUGH: ("Bodyguard", "Oona"),
    Role.SMART: ("Detective", "Ignatius"),
    Role.DEDICATED: ("Warden", "Maren"),
    Role.CHARISMATIC: ("Charmer", "Lucan"),
}


def _archetype(role: Role) -> Archetype[Sheet]:
    title, name = _PEOPLE[role]

    def sheet(_dice: object) -> Sheet:
        new = creation.new_sheet(role, {}, Level.FAIR)
        return advancement.learn(new, starter_trees().of(role)[0])

    return Archetype(title, f"{role}; {CALLINGS[role]}.", name, sheet)


def _first_roll(hero: Hero) -> Button:
    sheet = hero.sheet
    stunt = next((each.effect.stunt for each in sheet.stunt_effects), None) or "Defend"
    roll = RollApproach(character=hero.ref, approach=sheet.best, stunt=stunt)
    return Button(f"Roll {sheet.best} to {stunt}", roll, "good")


_SPARE_NAMES = (
    "Rowan", "Isolde", "Corin", "Petra",
    "Emeric", "Sunniva", "Jory", "Linnet",
)  # fmt: skip

GUIDE = Guide(
    "Say how you do it, roll four Fudge dice, and read the result as a word. Suits play by post.",
    [
        f"{command('fudge create')} with a name and a role makes a character.",
        f"On the {command('sheet')}, tap an approach and then a stunt to roll.",
        f"{command('fudge aid')} helps or hinders someone's next roll.",
        f"{command('fudge point')} shifts your last roll up a level, once the GM has granted one.",
        f"{command('fudge harm')} marks a wound, and {command('fudge heal')} lightens one.",
        f"{command('fudge stunt')} has each role's stunts, and those that your table writes.",
        f"{command('fudge advance')} raises an approach or learns a stunt.",
        f"{command('scale contest')} pits a mouse against an ogre, with or without sheets.",
    ],
    archetypes=[_archetype(role) for role in Role],
    first_roll=_first_roll,
    practice=practice,
    spare_names=_SPARE_NAMES,
)
