"""Attributes, Abilities and Backgrounds, and how they are typed."""

from collections.abc import Iterable

from rules import names
from rules.text import fold

MOST_DOTS = 5

ATTRIBUTE_GROUPS = {
    "Physical": ("Strength", "Dexterity", "Stamina"),
    "Social": ("Charisma", "Manipulation", "Appearance"),
    "Mental": ("Perception", "Intelligence", "Wits"),
}

# Each Ability, with the Attribute that a one-tap roll pairs it with.
TALENTS = {
    "Alertness": "Perception",
    "Athletics": "Dexterity",
    "Awareness": "Perception",
    "Brawl": "Dexterity",
    "Dodge": "Dexterity",
    "Expression": "Charisma",
    "Intimidation": "Manipulation",
    "Leadership": "Charisma",
    "Streetwise": "Wits",
    "Subterfuge": "Manipulation",
}
SKILLS = {
    "Crafts": "Dexterity",
    "Drive": "Dexterity",
    "Etiquette": "Charisma",
    "Firearms": "Dexterity",
    "Meditation": "Stamina",
    "Melee": "Dexterity",
    "Performance": "Charisma",
    "Stealth": "Dexterity",
    "Survival": "Stamina",
    "Technology": "Intelligence",
}
KNOWLEDGES = {
    "Academics": "Intelligence",
    "Computer": "Intelligence",
    "Cosmology": "Intelligence",
    "Enigmas": "Intelligence",
    "Investigation": "Perception",
    "Law": "Intelligence",
    "Linguistics": "Intelligence",
    "Medicine": "Intelligence",
    "Occult": "Intelligence",
    "Science": "Intelligence",
}
ABILITY_GROUPS = {"Talents": TALENTS, "Skills": SKILLS, "Knowledges": KNOWLEDGES}

ATTRIBUTES = tuple(name for group in ATTRIBUTE_GROUPS.values() for name in group)
ABILITIES = TALENTS | SKILLS | KNOWLEDGES

# Those offered to tap. A player may invent others.
BACKGROUNDS = (
    *("Allies", "Arcane", "Contacts", "Destiny", "Dream"),
    *("Influence", "Library", "Mentor", "Resources"),
)

SPARK, WILLPOWER, MACHINE_POOL, DARING_DO = "Spark", "Willpower", "Machine Pool", "Daring-Do"
NOT_BACKGROUNDS = (*ATTRIBUTES, *ABILITIES, SPARK, WILLPOWER, MACHINE_POOL, DARING_DO)

USUAL_POOLS = (
    *(f"{attribute} + {ability}" for ability, attribute in ABILITIES.items()),
    *(*ATTRIBUTES, SPARK, WILLPOWER),
)
_PAIRS = (f"{attribute} + {ability}" for attribute in ATTRIBUTES for ability in ABILITIES)
POOLS = tuple(dict.fromkeys([*USUAL_POOLS, *_PAIRS]))

# "int" and "per" could begin an Ability too, but everyone means the Attribute.
SPELLINGS = (
    {fold(name): name for name in (*NOT_BACKGROUNDS, *BACKGROUNDS)}
    | {fold(name)[:3]: name for name in ATTRIBUTES}
    | {"arete": SPARK, "wp": WILLPOWER, "mp": MACHINE_POOL, "dp": DARING_DO}
    | dict.fromkeys(["daring do", "daring-do pool", "daring do pool"], DARING_DO)
)


def known_trait(typed: str) -> str | None:
    """Return the standard trait with exactly this name or abbreviation, if there is one."""
    return SPELLINGS.get(fold(typed))


def read_trait(typed: str, own: Iterable[str] = ()) -> str:
    """A trait by its name, abbreviation or first letters, `own` Backgrounds and Abilities too."""
    if known := known_trait(typed):
        return known
    every = dict.fromkeys([*NOT_BACKGROUNDS, *BACKGROUNDS, *own])
    return names.find(typed, list(every), "trait")
