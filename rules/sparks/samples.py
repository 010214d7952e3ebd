"""Sample designs, so that a machine can be asked for by what it is."""

import re

from rules import names
from rules.sparks.effects import Effect, purpose_in, read_effects
from rules.sparks.spheres import Sphere

# Each one's Effect, and its description.
SAMPLES = {
    "Lightning gun": ("Forces 3", "A forked bolt, and a smell of burnt air"),
    "Death ray": ("Forces 3 + Prime 2", "A violet beam whose burns do not close"),
    "Shock gauntlet": ("Forces 2", "A handshake that nobody forgets"),
    "Stun pistol": ("Mind 2 (weapon)", "A chime that drops people where they stand"),
    "Acid sprayer": ("Matter 2 (weapon)", "Turns the air in front of it to vitriol"),
    "Healing engine": ("Life 3 (healing)", "Many small arms, each with a needle"),
    "Tonic injector": ("Life 2 (healing)", "Puts its wearer back together, loudly"),
    "Revivifier": ("Life 3 + Prime 2 (healing)", "Closes wounds that nothing else will"),
    "Force screen": ("Forces 2 (shield)", "A humming wall that turns blows aside"),
    "Folding armour": ("Matter 2 (shield)", "A waistcoat that unfolds into plate"),
    "Flying harness": ("Forces 3 (tool)", "Lifts one person, and usually lands them"),
    "Compass": ("Correspondence 1", "Points at wherever you meant to go"),
    "Far-seer": ("Correspondence 2", "Shows a distant room in a dish of mercury"),
    "Teleporter": ("Correspondence 3", "Here, a bang, and then there"),
    "Night goggles": ("Forces 1 + Life 1", "Warm bodies glow, even through a wall"),
    "Skeleton key": ("Entropy 2", "Happens to be the right shape"),
    "Rust bomb": ("Entropy 3", "A century of neglect for any mechanism"),
    "Alchemical still": ("Matter 2 (tool)", "Lead into tin, and water into lamp oil"),
    "Truth helmet": ("Mind 3 (tool)", "Prints its wearer's thoughts on ticker tape"),
    "Ghost lantern": ("Spirit 1", "Its light falls on the dead as well"),
    "Aether sniffer": ("Prime 1", "Ticks faster near another Spark's work"),
    "Chronoscope": ("Time 2", "Shows what happened here last night"),
}

# The free options work three times in ten. These are better, and within any new Spark's means.
OPTIONS = {"activation": 2, "difficulty": 6}

_MISTYPED = 80  # how like a sample's name a slip is, out of 100
_ANY_MACHINE = re.compile(r"^an? | (?:machine|device|gadget|contraption)$", re.IGNORECASE)
_FOR_PURPOSE = {"weapon": "Lightning gun", "healing": "Healing engine", "shield": "Force screen"}


def read_design(typed: str) -> tuple[str, tuple[Effect, ...]]:
    """Return the name and Effects of the sample that is typed, or else "" and the typed Effects."""
    name = "" if any(map(str.isdigit, typed)) else _sample_meant(typed)
    if not name:
        return "", read_effects(typed)
    spheres, description = SAMPLES[name]
    return name, tuple(each._replace(description=description) for each in read_effects(spheres))


def _sample_meant(typed: str) -> str:
    """The sample with that name, or else the plainest for a purpose that is named, or else ""."""
    words = _ANY_MACHINE.sub("", typed.strip())
    if not names.matches(words, SAMPLES):
        if plainest := _FOR_PURPOSE.get(purpose_in(words) or ""):
            return plainest
        if names.nearest(words, [*Sphere, *SAMPLES], _MISTYPED) not in SAMPLES:
            return ""
    return names.find(words, list(SAMPLES), "sample design")
