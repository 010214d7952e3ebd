"""Risus in `/help`: its page, its ready characters, and a practice scene."""

from functools import partial

from bot.cards.card import Accent, Button
from bot.cards.faces import Pip, pool
from bot.cards.markup import RULE, bold, command, small
from bot.cards.words import percent
from bot.engine.play.games import Guide
from bot.engine.play.guides import Archetype, Lesson, Lessons
from bot.games.risus.actions import RollCliche
from bot.games.risus.state import Hero
from bot.games.risus.views.wording import ACCENT, faces_line, rated, roll_lines
from rules.dice.source import Dice
from rules.risus import odds, rolls
from rules.risus.creation import READY_MADE, ready_sheet
from rules.risus.fight.rounds import dice_lost
from rules.risus.rolls import Move
from rules.risus.sheet import Cliche, Sheet
from rules.text import clip

_PARTNER = Cliche(name="Retired Prizefighter", full=3, dice=3)
_TARGET, _MOST_ROUNDS, _MOST_CHOICES = 10, 6, 6


def practice(name: str, sheet: Sheet, dice: Dice) -> Lessons:
    sheet = sheet.rested()
    cliches = {f"{rated(each)}": each for each in sheet.cliches[:_MOST_CHOICES]}
    tapped = yield Lesson(
        f"{name} has to get past a doorman",
        ["Pick whichever cliché could do it. You roll its dice, and add them up."],
        list(cliches),
        f"The target is {_TARGET}",
        ACCENT,
    )
    cliche = cliches[tapped]
    _, rolled = rolls.roll(sheet, rolls.gather(sheet, Move(cliche=cliche.name)), dice)
    title = f"{rolled.total} against {_TARGET}: {rolled.verdict(_TARGET)}"
    lines = [
        faces_line(rolled),
        RULE,
        f"Inside, a {rated(_PARTNER)} wants a bout. Both roll, and the lower total loses a die.",
    ]
    accent = Accent.SUCCESS if rolled.total >= _TARGET else Accent.FAILURE
    yield from _bout(name, sheet, cliche.name, dice, Lesson(title, lines, accent=accent))


def _bout(name: str, sheet: Sheet, using: str, dice: Dice, lesson: Lesson) -> Lessons:
    partner = _PARTNER.dice
    for _ in range(_MOST_ROUNDS):
        moves = _moves(sheet, using)
        chance = odds.of_exchange(sheet.cliche(using).dice, partner).win
        footnote = f"A plain attack wins the round {percent(chance)} of the time"
        move = moves[(yield lesson._replace(moves=list(moves), footnote=footnote))]
        sheet, mine = rolls.roll(sheet, rolls.gather(sheet, move), dice)
        theirs, cliche = sum(dice.roll(partner, 6)), sheet.cliche(using)
        lines = [roll_lines(mine)]
        if mine.total > theirs:
            partner = max(partner - dice_lost(upset=move.inappropriate), 0)
            title, accent = f"{name} wins the round, {mine.total} to {theirs}", Accent.SUCCESS
        elif mine.total < theirs:
            sheet = rolls.lose_dice(sheet, cliche, dice_lost(upset=False))
            title, accent = f"{name} loses the round, {mine.total} to {theirs}", Accent.FAILURE
        else:
            title, accent = f"A tie at {theirs}: nobody loses a die", Accent.PARTIAL
        left = sheet.cliche(using).dice
        lines += [
            RULE,
            f"{pool(left, cliche.full, Pip.DIE)} {name}",
            f"{pool(partner, _PARTNER.full, Pip.DIE)} {_PARTNER.name}",
        ]
        lesson = Lesson(title, lines, accent=accent)
        if not (left and partner):
            winner = name if left else "The prizefighter"
            lines.append(bold(f"{winner} wins the bout: one cliché at 0 is defeat."))
            break
    yield lesson._replace(lines=[*lesson.lines, small("The victor decides the loser's fate.")])


def _moves(sheet: Sheet, using: str) -> dict[str, Move]:
    attack = Move(cliche=using)
    moves = {"Attack": attack}
    if sheet.can_boost:
        moves["Add a Blood Die: 1 more die"] = attack.but(blood=True)
    if sheet.cliche(using).dice > 1:
        moves["Pump: 1 more now, 1 fewer after"] = attack.but(pump=1)
    moves["Be absurd: a win costs them 3"] = attack.but(inappropriate=True)
    return moves


def _first_roll(hero: Hero) -> Button:
    best = hero.sheet.best
    roll = RollCliche(character=hero.ref, cliche=hero.sheet.ref(best), target=10)
    return Button(f"Roll {clip(best.name, 24)}", roll, "good")


_SPARE_NAMES = (
    "Marlowe", "Ximena", "Lazlo", "Corvina",
    "Anselm", "Delphine", "Rafferty", "Noor",
)  # fmt: skip

GUIDE = Guide(
    "Anything goes, on ten dice of clichés. Name a clan to be a vampire, with Blood Dice.",
    [
        f"{command('risus create')} makes a character from a line like Fence (3), Cook (1).",
        f"{command('risus roll')} rolls a cliché, against a target number if the GM sets one.",
        f"{command('fight attack')} starts or joins a fight. The lower roll loses a die.",
        f"{command('blood spend')} boosts or heals, and {command('blood feed')} refills.",
        f"The GM makes foes with {command('risus npc')}.",
    ],
    archetypes=[
        Archetype(ready.title, ready.cliches, ready.name, partial(ready_sheet, ready))
        for ready in READY_MADE
    ],
    first_roll=_first_roll,
    practice=practice,
    spare_names=_SPARE_NAMES,
)
