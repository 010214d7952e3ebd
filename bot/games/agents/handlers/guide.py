"""Agents of OS in `/help`: its page, its ready characters, and a practice scene."""

from functools import partial

from bot.cards.card import Accent, Button
from bot.cards.markup import RULE, bold, command, small
from bot.cards.words import percent, signed
from bot.engine.play.games import Guide
from bot.engine.play.guides import Archetype, Lesson, Lessons
from bot.games.agents.actions import RollSave
from bot.games.agents.views import wording
from bot.games.agents.views.rolls import chance, damage_line, verdict, working
from bot.games.agents.views.wording import ACCENT
from rules.agents import bonuses, combat, health, rolls, rounds
from rules.agents.bonuses import Help
from rules.agents.combat import Combatant, Strike
from rules.agents.creation import ready_made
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


_ARCHETYPES = (
    Archetype(
        "Commando",
        "Trained in Combat: hits hard, and can trade armor for attack",
        "Agent Marlin",
        partial(ready_made, "Trained", "Combat", "15 10 11 15 12 8"),
    ),
    Archetype(
        "Speedster",
        "Transformed, with Speed: acts first, and is hard to hit",
        "Agent Tern",
        partial(ready_made, "Transformed", "Speed", "9 12 10 11 16 13"),
    ),
    Archetype(
        "Firestarter",
        "Transformed, with control of fire: burns foes, and shrugs off flames",
        "Agent Vesper",
        partial(ready_made, "Transformed", "Element Control (fire)", "10 11 9 13 12 15"),
    ),
    Archetype(
        "Cyborg",
        "Artificial, with Toughness: takes 2 less from every hit, and fears magnets",
        "Agent Lodestar",
        partial(
            ready_made, "Artificial", "Toughness", "15 11 10 15 8 9", weakness="Strong magnets"
        ),
    ),
    Archetype(
        "Hacker",
        "Trained in Technology: opens the doors that the others cannot",
        "Agent Quill",
        partial(ready_made, "Trained", "Technology", "8 16 13 10 15 11"),
    ),
)

_SPARE_NAMES = (
    "Agent Heron", "Agent Cinder", "Agent Juniper", "Agent Sable",
    "Agent Meridian", "Agent Thistle", "Agent Onyx", "Agent Larkspur",
)  # fmt: skip

GUIDE = Guide(
    pitch=(
        "Low-powered supers with old-school dice: a d20, ten levels, and abilities that each give"
        " their bonus once a round."
    ),
    steps=[
        f"{command('agent create')} rolls your agent, then asks for a first ability.",
        f"{command('sheet')} has a control for every check, save, attack and ability.",
        f"The GM makes foes with {command('agent foe')}, then uses {command('encounter start')}.",
        "When you are up, attack or use an ability, then tap End turn.",
        f"The GM awards {command('agent xp')}, and {command('agent levelup')} levels you up.",
    ],
    archetypes=_ARCHETYPES,
    first_roll=lambda agent: Button("Roll a saving throw", RollSave(character=agent.ref), "good"),
    practice=practice,
    spare_names=_SPARE_NAMES,
)
