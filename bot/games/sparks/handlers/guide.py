"""Sparks in `/help`: its page, its ready characters, and a practice scene."""

from bot.cards.card import Accent
from bot.cards.markup import RULE, bold, command
from bot.engine.play.games import Guide
from bot.engine.play.guides import Archetype, Lesson, Lessons
from bot.games.sparks.views import rolls as views
from bot.games.sparks.views import sheet
from rules.dice.source import Dice
from rules.sparks import combat, creation, d10, daring, health, rolls
from rules.sparks.archetypes import ARCHETYPES, quick_build
from rules.sparks.combat import Attack, Defence, Exchange
from rules.sparks.design import Design
from rules.sparks.house_rules import HouseRules
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.sparks.traits import DARING_DO
from rules.sparks.weapons import FIST, WEAPONS
from rules.text import count

_GUN = Design(effect="Forces 3", activation=2, difficulty=7)
_RULES = HouseRules()
_HOW_DICE_COUNT = "Each 6 or more is a success, and each 1 cancels one."
_BOLD_MOVE = "With 2 Daring-Do"


def practice(name: str, sheet: Sheet, dice: Dice) -> Lessons:
    sheet = sheet.but(wounds=health.Wounds(), shield=0)
    butler = creation.new_foe(4, health=4)
    noticing = rolls.of_traits(sheet, "Wits", "Alertness")
    yield Lesson(
        "Something is ticking in the pantry",
        [f"{name} rolls a d10 for each dot in two traits.", _HOW_DICE_COUNT],
        ["Roll Wits + Alertness"],
        views.odds_line(noticing.odds),
    )

    rolled = noticing.roll(dice)
    weapons = {each.name: each for each in WEAPONS if each.name in ("Fist", "Sword", "Pistol")}
    seen = (
        "A clockwork butler has run mad"
        if rolled.successes
        else "A mad clockwork butler bursts out"
    )
    move = yield Lesson(
        f"{name} rolls Wits + Alertness: {views.outcome(rolled)}",
        [
            *_shown(noticing, rolled),
            f"{seen}. Choose a weapon: the attack, its dodge and the damage are one tap.",
        ],
        list(weapons),
        accent=_accent(rolled.successes),
    )

    weapon = weapons[move]
    attack = Attack(combat.weapon_roll(sheet, weapon), weapon, sheet.rating("Strength"))
    result = combat.exchange(attack, _defence(butler, attack), _RULES, dice)
    move = yield Lesson(
        f"{name} attacks with {move}: {_harm(result)}",
        [
            *_shown(attack.attempt, result.attack),
            "It swings a tea tray back. A dodge is free, but each is a die smaller in one round.",
            f"{daring.RAISE_COST} Daring-Do make its roll one step harder.",
        ],
        ["Dodge", "Dodge, and raise its difficulty", "Take it"],
        accent=_accent(result.levels),
    )

    swing = combat.weapon_roll(butler, FIST).hindered(1 if "raise" in move else 0)
    attack = Attack(swing, FIST, butler.rating("Strength"))
    defence = _defence(sheet, attack)
    if move == "Take it":
        defence = defence._replace(dodge=None)
    result = combat.exchange(attack, defence, _RULES, dice)
    firing = rolls.activation(_GUN)
    move = yield Lesson(
        f"The butler attacks: {_harm(result)}",
        [
            *_shown(swing, result.attack),
            f"There is a {bold('lightning gun')} on the shelf. A machine rolls its own dice.",
            "Each point of Daring-Do lowers the difficulty by one.",
        ],
        ["Fire it", _BOLD_MOVE],
        views.odds_line(firing.odds),
        _accent(not result.levels),
    )

    firing = firing.shifted(DARING_DO, -2 if move == _BOLD_MOVE else 0)
    result = combat.exchange(Attack(firing, _GUN.effects[0]), Defence(), _RULES, dice)
    ending = (
        "The butler is scrap."
        if result.levels
        else "It fizzles, and the butler runs down by itself."
    )
    yield Lesson(
        f"{name} fires the lightning gun: {_harm(result)}",
        [
            *_shown(firing, result.attack),
            ending,
            f"{command('machine design')} builds one of your own.",
        ],
        accent=_accent(result.levels),
    )


def _defence(sheet: Sheet, attack: Attack) -> Defence:
    return Defence(combat.dodge_roll(sheet, 0), combat.soak_pool(sheet, attack.weapon.wound))


def _shown(attempt: Attempt, rolled: d10.Roll) -> list[str]:
    return [*views.roll_lines(attempt, rolled), RULE]


def _harm(result: Exchange) -> str:
    if result.levels:
        return f"{count(result.levels, 'level')} of damage"
    if result.successes:
        return "a hit, but no damage"
    return "dodged" if result.attack.successes else "a miss"


def _accent(went_well: int) -> Accent:
    return Accent.SUCCESS if went_well else Accent.FAILURE


_NAMES = ("Ottilie Voss", "Casimir Flint", "Ilse Kettering", "Perpetua Gale", "Barnaby Coil")


def _archetype(title: str, name: str) -> Archetype[Sheet]:
    pitch = ARCHETYPES[title].pitch
    return Archetype(
        title, pitch, name, lambda _: quick_build(creation.new_sheet(), HouseRules(), title)
    )


_SPARE_NAMES = (
    "Aurelio Crank", "Hester Vane", "Leopold Ash", "Zinnia Brandt",
    "Tobias Wick", "Minerva Stroud", "Anatole Fitch", "Odalys Rhee",
)  # fmt: skip

GUIDE = Guide(
    "Mad scientists who build impossible machines, and get by on Daring-Do.",
    [
        f"{command('spark create')} makes a Spark: tap or type dots, or take a quick build.",
        f"{command('spark roll')} rolls a pool such as Wits + Science.",
        f"{command('machine design')} prices a machine, such as a lightning gun, and builds it.",
        f"{command('machine use')} sets it off, and {command('spark attack')} attacks.",
        f"{command('daring show')} bends a difficulty, works an Effect or edits the story.",
        f"The GM makes foes with {command('spark foe')}, then uses {command('encounter start')}.",
    ],
    archetypes=list(map(_archetype, ARCHETYPES, _NAMES)),
    first_roll=sheet.first_roll,
    practice=practice,
    spare_names=_SPARE_NAMES,
)
