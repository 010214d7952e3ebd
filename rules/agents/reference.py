"""The rules in words, for looking up. Every table is drawn from the data that play uses."""

from collections.abc import Iterator

from rules.agents.abilities import DETAILS, ENHANCEMENTS, EVERY_ABILITY, POWERS
from rules.agents.creation import FOE_XP
from rules.agents.origins import ABILITY_NOUN, LEVELS, ORIGIN_DIE, Origin
from rules.text import listing

# Each fits the description of an option in a list: 100 characters.
SUMMARIES = {
    "Aquatic": "Breathe underwater, and add the bonus to swimming speed",
    "Element Control": "Summon and shape one element, and stop the bonus in damage from it",
    "Energy Control": "Summon and shape one energy, and stop the bonus in damage from it",
    "Flight": "Fly, at ground speed plus the bonus",
    "Healing": "Heal half the bonus once a round, or all of it once an encounter",
    "Material Mimicry": "Turn your body into one material",
    "Matter Control": "Summon and shape one material, and stop the bonus in damage from it",
    "Resistance": "Stop the bonus in damage from one element, energy or material",
    "Smarts": "Add the bonus to your Intelligence or your Wisdom modifier",
    "Speed": "Add the bonus to your movement",
    "Strength": "Add the bonus to your Strength modifier",
    "Telekinesis": "Lift 10 lb by thought for each point of the bonus",
    "Toughness": "Stop half the bonus in damage from every hit",
    "Ranged": "The power reaches beyond melee",
    "Affects Others": "The power can heal an ally, or lend them its bonus",
    "Burst": "The power reaches everyone close by at once",
    "Affects X": "The power ignores one resistance or immunity that you name",
    "Duration": "One use lasts a whole round, and a round more each time this is taken again",
}

_FEATURES: dict[Origin, str] = {
    "Artificial": "Bionics that copy a specialty or power at +4. They come with a weakness.",
    "Trained": "Specialties at +2, and a choice of stance in combat.",
    "Transformed": "Powers at +4, and Extra Effort once an encounter.",
}
_PICKS = {"new": "new", "increase": "increase", "enhance": "enhancement"}

RULES = {
    "Ability bonus": (
        "Once a round, each ability's bonus can go on one action that its player can justify. On"
        " an attack it counts for both hit and damage. The GM may refuse a use."
    ),
    "Stance": (
        "Trained agents only. Offensive gives +1 to hit and damage and makes AC 1 worse; Defensive"
        " does the reverse. Our ruling: it lasts until changed, and a change made after acting or"
        " being attacked waits for the next round."
    ),
    "Extra Effort": (
        "Once an encounter, a Transformed agent adds +4 to one use of a power. Later rolls with"
        " that power take −1 until the encounter ends."
    ),
    "Weakness": (
        "While exposed to it, an Artificial agent takes −4 on each roll that an augmentation helps."
        " Our ruling: that includes damage, but not AC, movement or damage reduction."
    ),
    "Attribute modifiers": (
        "3d6 each. 3 to 6 gives −1, and 15 to 18 gives +1. Strength counts on melee hit and damage,"
        " Dexterity on missile hit and AC, and Constitution on each hit die."
    ),
    "Saving throw": "Roll a d20, and reach the number for your origin and level.",
    "Attack and AC": (
        "A d20 plus attack bonus hits if it reaches the target's ascending AC, the one in brackets."
        " Unarmored is 9 [10]. Damage is 1d6, −1 for a light weapon or +1 for a heavy, at least 1."
    ),
    "Foes": (
        "A foe has a d6 of HP and +1 to hit for each hit die, and saves on 19 minus its hit dice."
        f" Suggested XP for 1 to {len(FOE_XP)} dice: {', '.join(map(str, FOE_XP))}, then 300 more"
        " for each. Having abilities counts as one more die, and so does having several attacks."
    ),
    "Rest": "Each full day heals 1 HP, and four weeks heal everything.",
}

RULINGS = {
    "Attribute check": (
        "The game uses checks without defining them. Roll a d20, add the attribute's modifier and"
        " any bonus, and reach your saving throw or the GM's target. House rule: agents.check."
    ),
    "Specialty Increase": (
        "The game never says what it adds (one row spells it Speciality). We use +1, half the"
        " starting bonus, as with powers. House rule: agents.specialty_increase."
    ),
    "Stacking bonuses": (
        "Different abilities add up on one roll. A power's listed effect is always on, and its"
        " once-a-round bonus comes on top, so Strength +4 can give +8. House rule:"
        " agents.double_dip."
    ),
    "Values": (
        "A power or augmentation can put its bonus on AC or movement until its owner's turn in the"
        " next round. A Trained agent's specialty adds only to rolls."
    ),
    "Damage reduction": (
        "Toughness, Resistance and the Control powers add up on each hit, down to 0. The last two"
        " count only when the damage is given their type."
    ),
    "Using Healing": (
        "One of its two uses a round, while conscious, and only on yourself without Affects Others."
        " Outside an encounter rounds are unlimited, so it heals fully."
    ),
    "Hit points at a new level": (
        "Reroll all hit dice and keep the better total, as WhiteBox does, which suits steps such as"
        " 3d6 to 3d6+1. House rule: agents.hp_method."
    ),
    "Unconsciousness and death": (
        "An agent is unconscious at 0 HP and dead at minus their level, since one hit would often"
        " kill a new agent. Foes are out at 0. House rule: agents.death."
    ),
    "Initiative": (
        "Each side rolls a d6 once, again on a tie. An agent who adds an ability's bonus acts alone"
        " at that total, and has used the ability for round 1."
    ),
    "Encounter": (
        "It runs from the GM's start to the GM's end. Outside one, each roll is a new round, and"
        " Extra Effort returns with the next encounter, a rest or the GM's refresh."
    ),
    "Conditions and items": (
        "A number goes on the d20, and advantage rolls two and keeps the better. One that names"
        " damage or AC adds to that, where advantage is worth 1 or 2. Equipped armor adds to AC,"
        " and an equipped weapon takes the usual one's place."
    ),
    "Taking an ability twice": (
        "Only with another element, energy or material. Of the enhancements, only Duration and"
        " Affects X repeat."
    ),
}


ALIASES = {
    "Saving throw": ("save", "ST"),
    "Attack and AC": ("AC", "armor class", "armour", "BHB", "to hit", "weapon", "damage"),
    "Foes": ("HD", "hit dice", "monster", "XP", "experience"),
    "Attribute modifiers": ("stats", "Str", "Int", "Wis", "Con", "Dex", "Cha"),
    "Hit points at a new level": ("HP", "level up"),
    "Unconsciousness and death": ("0 HP", "dying"),
    "Initiative": ("init",),
}


def entries() -> Iterator[tuple[str, str, str]]:
    """Each topic's name, kind and text."""
    for origin in LEVELS:
        yield origin, "origin", _origin(origin)
    for name in EVERY_ABILITY:
        yield name, "power" if name in POWERS else "specialty", _ability(name)
    for name in ENHANCEMENTS:
        yield name, "enhancement", f"{SUMMARIES[name]}. A specialty cannot be enhanced."
    yield from ((name, "rule", text) for name, text in RULES.items())
    yield from ((name, "ruling", text) for name, text in RULINGS.items())


def _origin(origin: Origin) -> str:
    faces = [str(face) for face, rolled in enumerate(ORIGIN_DIE, 1) if rolled == origin]
    lines = [f"{_FEATURES[origin]} Rolled on a {listing(faces, 'or')}."]
    for number, level in enumerate(LEVELS[origin], 1):
        picks = listing((_PICKS[kind] for kind in level.picks), "or")
        numbers = f"{level.xp:,} XP · HD {level.hit_dice} · save {level.save} · +{level.attack}"
        pick = f" · {ABILITY_NOUN[origin]}: {picks}" if picks else ""
        lines.append(f"Level {number}: {numbers} to hit{pick}")
    return "\n".join(lines)


def _ability(name: str) -> str:
    text = f"{SUMMARIES[name]}. It starts at +4." if name in POWERS else "Training that gives +2."
    if name in DETAILS:
        text += f" Its {DETAILS[name].noun} is chosen when it is taken."
    copied = "can copy it, at +4" if EVERY_ABILITY[name] else "cannot copy it"
    return f"{text} Once a round, the bonus goes on a roll that it fits. An augmentation {copied}."
