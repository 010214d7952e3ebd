"""A practice run against a training drone, on a copy of the sheet."""

from bot.cards.card import Accent
from bot.cards.markup import RULE, bold, small
from bot.cards.words import percent, signed
from bot.engine.play.guides import Lesson, Lessons
from bot.games.agents.views import wording
from bot.games.agents.views.attacks import damage_line
from bot.games.agents.views.rolls import chance, verdict, working
from bot.games.agents.views.wording import ACCENT
from rules.agents import bonuses, combat, health, rolls, rounds
from rules.agents.bonuses import Help
from rules.agents.combat import Combatant, Strike
from rules.agents.house_rules import HouseRules
from rules.agents.sheet import Sheet
from rules.dice.source import Dice

_DRONE = Sheet(hit_dice=1, hp=9, max_hp=9, armor=1, weapon="light")
_RULES, _MOST_ROUNDS = HouseRules(), 5
_OFFENSIVE = "Attack in the Offensive stance"


def practice(name: str, sheet: Sheet, dice: Dice) -> Lessons:
    sheet = rounds.recovered(health.heal_fully(rounds.leave(sheet)))
    moves = {"Saving throw": Help()} | _helped(sheet, "Save")
    opening = [
        "A tripwire! Roll a d20, and reach the number for your saving throw.",
        "Once a round, each ability's bonus can go on a roll, if you can say how it helps.",
    ]
    tapped = yield Lesson(f"{name} enters the training room", opening, list(moves), accent=ACCENT)
    sheet, rolled = rolls.save(sheet, moves[tapped], None, _RULES, dice)
    lesson = Lesson(
        f"{verdict(name, rolled)} against {rolled.needed}",
        [
            working(rolled),
            small(chance(rolled)),
            RULE,
            f"A drone closes in. To hit it, reach its AC of {Combatant(_DRONE).armor_class}.",
        ],
        accent=Accent.SUCCESS if rolled.success else Accent.FAILURE,
    )
    yield from _bout(name, sheet, dice, lesson)


def _bout(name: str, sheet: Sheet, dice: Dice, lesson: Lesson) -> Lessons:
    drone = _DRONE
    for _ in range(_MOST_ROUNDS):
        moves = _attacks(sheet)
        plain = rolls.attack(sheet, Help(), _RULES)[1].chance(Combatant(drone).armor_class)
        footnote = f"A plain attack hits {percent(plain)} of the time"
        tapped = yield lesson._replace(moves=list(moves), footnote=footnote)
        if sheet.origin == "Trained":
            sheet = sheet.but(stance="Offensive" if tapped == _OFFENSIVE else "Normal")
        sheet, mine = _strike(sheet, moves[tapped], drone, dice)
        drone, lines = mine.blows[0].after, _lines(mine)
        if drone.standing:
            _, theirs = _strike(drone, Help(), sheet, dice)
            sheet = theirs.blows[0].after
            lines += [RULE, f"The drone is {health.appearance(drone)}, and {_reply(theirs)}."]
            lines += [wording.hit_points(sheet)]
        title = f"{name} {'hits' if mine.damage else 'misses'} the drone"
        lesson = Lesson(title, lines, accent=Accent.SUCCESS if mine.damage else Accent.FAILURE)
        if not (drone.standing and sheet.standing):
            break
    ending = "The instructor calls time."
    if not drone.standing:
        ending = "The drone drops. A foe is out of the fight at 0 HP."
    elif not sheet.standing:
        ending = "The instructor steps in. At 0 HP an agent is unconscious."
    yield lesson._replace(lines=[*lesson.lines, RULE, bold(ending)])


def _helped(sheet: Sheet, verb: str) -> dict[str, Help]:
    return {
        f"{verb} with {each.name} {signed(sheet.bonus(each))}": Help([each])
        for each in sheet.abilities
    }


def _attacks(sheet: Sheet) -> dict[str, Help]:
    moves = {"Attack": Help()} | _helped(sheet, "Attack")
    if sheet.origin == "Trained":
        moves[_OFFENSIVE] = Help()
    if bonuses.can_exert(sheet):
        label = f"Extra Effort: {signed(bonuses.EFFORT.amount)} more, then tired"
        moves[label] = Help(sheet.abilities[:1], effort=True)
    return moves


def _strike(attacker: Sheet, asked: Help, target: Sheet, dice: Dice) -> tuple[Sheet, Strike]:
    after, attack = rolls.attack(attacker, asked, _RULES)
    return after, combat.strike(attack, [Combatant(target)], _RULES, dice)


def _lines(strike: Strike) -> list[str]:
    dealt = [damage_line(strike.damage, strike.attack.kind)] if strike.damage else []
    return [working(strike.roll), *dealt]


def _reply(strike: Strike) -> str:
    blow = strike.blows[0]
    rolled = f"{blow.roll.total} against your AC of {blow.roll.target}"
    return f"hits back for {blow.harm.taken}: {rolled}" if blow.harm else f"misses: {rolled}"
