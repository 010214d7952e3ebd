"""Fudge's entries for `/rules`, and its page in `/help`."""

from bot.cards.markup import command
from bot.engine.games import Guide, Topic
from bot.games.fudge.actions import QuickStart
from bot.games.fudge.views import wording
from rules.fudge import stunts
from rules.fudge.aid import AID, HINDRANCE, Sway
from rules.fudge.rolls import OUTCOMES, Outcome
from rules.fudge.traits import CALLINGS, LEVELS, MANNERS, Role
from rules.ladder import Level
from rules.text import listing

GUIDE = Guide(
    "Say how you do it, roll four Fudge dice, and read the result as a word. Suits play by post.",
    [
        f"{command('fudge create')} with a name and a role makes a character.",
        f"On the {command('sheet')}, tap an approach and then a stunt to roll.",
        f"{command('fudge aid')} helps or hinders someone's next roll.",
        f"{command('fudge point')} shifts your last roll up a level, once the GM has granted one.",
        f"{command('fudge stunt')} holds the role stunts that your table writes.",
        f"{command('scale contest')} pits a mouse against an ogre, with or without sheets.",
    ],
    QuickStart,
)

_RULES = {
    "Starting spread": "One approach is Great, one Good and one Mediocre. The rest are Fair.",
    "Fudge dice on d6s": "A 1 or 2 is a minus, a 5 or 6 is a plus, and a 3 or 4 is blank.",
    "Scale": (
        "Size has the same seven words as the ladder, and people are Fair scale. Each scale holds"
        " seven levels, so Superb level on one scale is a step below Terrible level on the next."
        " Between equals, scale goes unsaid."
    ),
}

_RULINGS = {
    "Advantage and Disadvantage": (
        "Advantage turns one minus into a blank, and Disadvantage one plus. With no such die,"
        " nothing happens. Several do not stack, and one of each cancels."
    ),
    "Ends of the Fudge ladder": (
        "All four dice are added before the result is held between Terrible and Superb, so their"
        " order never matters. Scale rolls are not held at all."
    ),
    "Aid and hindrance": (
        f"Any success gives the target {wording.effect(AID['advantage'])} on their next roll, or"
        f" {wording.effect(HINDRANCE['advantage'])} when hindering. A partial success also exposes"
        " the helper. Helpers do not stack. The house rule fudge.aid can make it"
        f" {wording.effect(AID['numeric'])} and {wording.effect(HINDRANCE['numeric'])} instead."
    ),
    "Role stunts": (
        "The game promises a tree of stunts for each role but lists none, so each table writes its"
        " own. A character learns those of their role, prerequisites first."
    ),
    "Fudge points": (
        "Characters start with none, and the GM grants them. One shifts the character's last roll"
        " up a level, once for each roll."
    ),
    "Harm and advancement in Fudge": (
        "The game has no rules for either. Narrate harm, and keep conditions in the sheet's note."
        " The GM raises approaches by editing the sheet."
    ),
    "Difficulty in Fudge": (
        "A stunt has no difficulty and no opposing roll: the result alone gives the outcome."
        " The GM can call for Advantage or Disadvantage, and opponents can hinder."
    ),
    "Scale contests": (
        "Both sides roll, and the higher total wins by the difference. A tie changes nothing."
        " An unopposed roll must reach its difficulty. Forceful stands in for strength, and no"
        " damage is worked out."
    ),
    "Gaps that no roll can close": (
        "A side that starts 9 or more steps behind has lost, as has a roll 5 or more below its"
        " difficulty. It may still roll: a natural +4 or a Fudge point is flagged, and the GM may"
        " grant a moment, but the result stands."
    ),
}


def topics() -> list[Topic]:
    return [
        *(Topic(name, "approach", f"Acting {manner}.") for name, manner in MANNERS.items()),
        *(Topic(role, "role", _role(role)) for role in Role),
        *(Topic(name, "stunt", _stunt(prompts)) for name, prompts in stunts.BASIC.items()),
        Topic("Fudge ladder", "rule", _ladder()),
        *(Topic(name, "rule", text) for name, text in _RULES.items()),
        *(Topic(name, "ruling", text) for name, text in _RULINGS.items()),
    ]


def _role(role: Role) -> str:
    return (
        f"A {role} character {CALLINGS[role]}. Any approaches will do; the quick build is"
        f" {wording.quick_build(role)}."
    )


def _stunt(prompts: stunts.Prompts) -> str:
    told = (f"{outcome.capitalize()}: {prompts.after(outcome)}" for outcome in Outcome)
    return "\n".join([f"{prompts.purpose}.", *told])


def _ladder() -> str:
    bands = (
        f"{outcome.capitalize()}: "
        + listing((word for word, level in LEVELS.items() if OUTCOMES[level] is outcome), "or")
        for outcome in Outcome
    )
    walk = "Start at the approach's level. Go up one for each plus, and down one for each minus."
    return "\n".join([walk, *bands, f"From Fair. {wording.chances(Level.FAIR, Sway())}"])
