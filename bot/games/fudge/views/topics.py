"""Fudge's entries for `/rules`."""

from bot.cards.words import signed
from bot.engine.play.games import Topic
from bot.games.fudge.views import wording
from bot.games.fudge.views.advancement import COSTS, details
from bot.games.fudge.views.sheet import quick_build
from rules.fudge import harm, rolls, stunts
from rules.fudge.aid import AID, HINDRANCE
from rules.fudge.effects import EXAMPLES
from rules.fudge.outcomes import OUTCOMES, Outcome
from rules.fudge.starter_trees import starter_trees
from rules.fudge.traits import CALLINGS, LEVELS, MANNERS, Role
from rules.ladder import Level
from rules.text import listing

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
        f"Any success gives the target {wording.worth(AID['advantage'])} on their next roll, or"
        f" {wording.worth(HINDRANCE['advantage'])} when hindering. A partial success also exposes"
        " the helper. Helpers do not stack. The house rule fudge.aid can make it"
        f" {wording.worth(AID['numeric'])} and {wording.worth(HINDRANCE['numeric'])} instead."
    ),
    "Role stunts": (
        "The game promises a tree of stunts for each role but lists none. The starter trees are"
        " Derring's own, and a table can add to them or hide them. A character learns those of"
        " their role, prerequisites first. One with no effect is free."
    ),
    "Stunt effects": "\n".join(
        ["A role stunt can have one of these, with any approach and basic stunt:"]
        + [str(effect) for effect in EXAMPLES]
    ),
    "Fudge points": (
        "Characters start with none, and the GM grants them. One shifts the character's last roll"
        " up a level, once for each roll."
    ),
    "Advances": f"The GM grants them, and a character starts with one for a stunt. {COSTS}",
    "Difficulty in Fudge": (
        "A stunt has no difficulty and no opposing roll: the result alone gives the outcome."
        " The GM can call for Advantage or Disadvantage, and opponents can hinder."
    ),
    "Scale contests": (
        "Both sides roll, and the higher total wins by the difference. A tie changes nothing."
        " An unopposed roll must reach its difficulty. Forceful stands in for strength, and is"
        " the only approach to which a character's size applies."
    ),
    "Gaps that no roll can close": (
        "A side that starts 9 or more steps behind has lost, as has a roll 5 or more below its"
        " difficulty. It may still roll: a natural +4 or a Fudge point is flagged, and the GM may"
        " grant a moment, but the result stands."
    ),
}


def topics() -> list[Topic]:
    trees = starter_trees()
    return [
        *(Topic(name, "approach", f"Acting {manner}.") for name, manner in MANNERS.items()),
        *(Topic(role, "role", _role(role)) for role in Role),
        *(Topic(name, "stunt", _stunt(name), stunts.OTHER_NAMES[name]) for name in stunts.BASIC),
        *(
            Topic(stunt.name, "role stunt", "\n".join([f"{stunt.role}", *details(trees, stunt)]))
            for stunt in trees.stunts
        ),
        Topic("Fudge ladder", "rule", _ladder(), ["4dF"]),
        Topic("Wounds", "ruling", _wounds(), ["Harm", "Wound track"]),
        *(Topic(name, "rule", text) for name, text in _RULES.items()),
        *(Topic(name, "ruling", text) for name, text in _RULINGS.items()),
    ]


def _role(role: Role) -> str:
    return (
        f"A {role} character {CALLINGS[role]}. Any approaches will do; the quick build is"
        f" {quick_build(role)}."
    )


def _stunt(name: str) -> str:
    prompts, others = stunts.BASIC[name], "; ".join(stunts.OTHER_NAMES[name])
    return "\n".join([f"{prompts.purpose}.", *prompts.outcome_lines, f"Also called: {others}"])


def _ladder() -> str:
    bands = (
        f"{outcome.capitalize()}: "
        + listing((word for word, level in LEVELS.items() if OUTCOMES[level] is outcome), "or")
        for outcome in Outcome
    )
    walk = "Start at the approach's level. Go up one for each plus, and down one for each minus."
    odds = wording.chances(rolls.attempt(None, Level.FAIR, None))
    return "\n".join([walk, *bands, f"From Fair. {odds}"])


def _wounds() -> str:
    costs = {wound: f", {signed(amount)} on every roll" for wound, amount in harm.PENALTIES.items()}
    costs |= dict.fromkeys(harm.DOWN, ", and cannot roll")
    levels = [
        f"From {least} harm: {wound}{costs.get(wound, '')}"
        for wound, least in harm.LEAST_HARM.items()
    ]
    boxes = (
        f"There are {harm.SCRATCH_BOXES} Scratch boxes and one of each other. A full level spills"
        " upward, and only the worst penalty counts. Healing lightens the worst wound by a level."
    )
    return "\n".join([*levels, boxes])
