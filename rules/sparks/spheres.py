"""The nine Spheres, and what each rank of each can do."""

from enum import StrEnum

MOST_RANK = 5


class Sphere(StrEnum):
    CORRESPONDENCE = "Correspondence"
    ENTROPY = "Entropy"
    FORCES = "Forces"
    LIFE = "Life"
    MATTER = "Matter"
    MIND = "Mind"
    PRIME = "Prime"
    SPIRIT = "Spirit"
    TIME = "Time"


DOMAINS = {
    Sphere.CORRESPONDENCE: "distance, place and reaching from afar",
    Sphere.ENTROPY: "chance, wear and decay",
    Sphere.FORCES: "lightning, fire, light, sound and motion",
    Sphere.LIFE: "flesh, healing and growth",
    Sphere.MATTER: "metal, stone, chemicals and other dead stuff",
    Sphere.MIND: "thought, feeling and memory",
    Sphere.PRIME: "the raw energy behind everything",
    Sphere.SPIRIT: "ghosts and other worlds",
    Sphere.TIME: "foresight, haste and delay",
}

_RANKS = {
    Sphere.CORRESPONDENCE: (
        "Measures any distance, and maps what is nearby",
        "Spies on a far place, or fetches a trinket from it",
        "Sends one person somewhere else in a blink",
        "Holds a doorway open between two places",
        "Folds space, so that a wardrobe holds a ballroom",
    ),
    Sphere.ENTROPY: (
        "Finds the weak spot, and reads the odds",
        "Loads the dice in a small matter of chance",
        "Makes a mechanism seize up, or never wear out",
        "Withers a living body, or keeps it from ageing",
        "Rots a belief, an oath or an institution",
    ),
    Sphere.FORCES: (
        "Detects heat, current, magnetism and faint sounds",
        "Steers a spark, flame or noise that is there already",
        "Throws lightning or fire, or lifts a person",
        "Commands a storm, or flies an airship",
        "Raises hurricanes, and levels towns",
    ),
    Sphere.LIFE: (
        "Diagnoses, and senses what is alive nearby",
        "Mends its user, and alters plants and vermin",
        "Heals or harms anyone, and tunes its user's body",
        "Grafts wings, gills or claws onto anyone",
        "Makes a new creature, or turns one into another",
    ),
    Sphere.MATTER: (
        "Assays a substance, and finds hidden compartments",
        "Turns one plain substance into another",
        "Reshapes, melts or hardens metal and stone",
        "Turns scrap into working clockwork",
        "Makes materials that nature would not allow",
    ),
    Sphere.MIND: (
        "Reads moods, and sharpens its user's thinking",
        "Plants a feeling, or dazes someone",
        "Reads and sends thoughts, and spins illusions",
        "Takes over a will, or rewrites a memory",
        "Moves a mind to another body, or makes a new one",
    ),
    Sphere.PRIME: (
        "Detects raw energy, and another Spark's handiwork",
        "Charges a blow so that its wounds will not close",
        "Draws off raw energy, bottles it and hurls it",
        "Unravels dead matter into raw energy",
        "Snuffs or kindles the energy in a living thing",
    ),
    Sphere.SPIRIT: (
        "Shows ghosts, and where the world is thin",
        "Speaks with spirits, and strikes at them",
        "Carries its user into the next world and back",
        "Traps a spirit, or tears open a gate",
        "Remakes a spirit, or reaches the farthest worlds",
    ),
    Sphere.TIME: (
        "Keeps perfect time, and notices tampering with it",
        "Glimpses what happened here, or soon will",
        "Hurries or slows time for one person",
        "Freezes a moment, or sets an Effect to go off later",
        "Travels to another day",
    ),
}


def can_do(sphere: Sphere, rank: int) -> str:
    return _RANKS[sphere][rank - 1]
