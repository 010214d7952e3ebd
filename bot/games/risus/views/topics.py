"""What /rules says about Risus and its vampires."""

from bot.engine.play.games import Topic
from rules.risus.advancement import HIGHEST
from rules.risus.clans import CAITIFF_PICKS, DISCIPLINES, OTHER_NAMES, Clan, Discipline
from rules.risus.creation import SHOTS_PER_DIE
from rules.risus.fight.rounds import INAPPROPRIATE_LOSS
from rules.risus.house_rules import USUAL_RULES
from rules.risus.rolls import FREE_DICE, TARGETS
from rules.text import listing

_POWERS = {
    Discipline.ANIMALISM: "Calling and commanding animals",
    Discipline.AUSPEX: "Senses beyond the human",
    Discipline.CELERITY: "Unnatural speed",
    Discipline.CHIMERSTRY: "Illusions",
    Discipline.DEMENTATION: "Spreading madness",
    Discipline.DOMINATE: "Commanding minds",
    Discipline.FORTITUDE: "Unnatural toughness",
    Discipline.NECROMANCY: "Dealings with the dead",
    Discipline.OBFUSCATE: "Going unseen, or seeming to be someone else",
    Discipline.OBTENEBRATION: "Commanding shadows",
    Discipline.POTENCE: "Unnatural strength",
    Discipline.PRESENCE: "Swaying emotions",
    Discipline.PROTEAN: "Taking the claws and shapes of beasts",
    Discipline.QUIETUS: "Silence and poisoned blood",
    Discipline.SERPENTIS: "Taking on a serpent's gifts",
    Discipline.THAUMATURGY: "Blood sorcery",
    Discipline.VICISSITUDE: "Reshaping flesh and bone",
}

_RULES = {
    "Clichés": f"Spread {USUAL_RULES.starting_dice} dice over your clichés,"
    f" {USUAL_RULES.most_in_a_cliche} at most in each, unless the house rules differ. To"
    " do something, roll a cliché's d6s and add them up.",
    "Hooks and Tales": "A serious flaw (a Hook) and a written history (a Tale) each give a new"
    " character one more die.",
    "Target numbers": "A total that matches the target succeeds. The steps are "
    + listing(f"{number} ({task})" for number, task in TARGETS.items())
    + ". The GM raises it when the cliché is a poor fit.",
    "Pumping": "Add dice to one roll, then lose as many from the cliché. You cannot lose more than"
    " it has left, and reaching 0 in a fight is defeat even if you won the round.",
    "Double-pump": "A cliché in [square brackets] costs double, and gets two dice for each one that"
    " pumping costs it. An odd pump rounds the loss up.",
    "Lucky Shots": f"One starting die buys {SHOTS_PER_DIE}. Each adds a die to one roll. The GM"
    " refills them between sessions.",
    "Tools of the trade": "Without a cliché's tools, roll half of its dice, rounded up.",
    "Single-action conflict": "One roll each, and the higher total wins. Nobody loses dice.",
    "Risus combat": "Both sides choose a cliché, then both roll, and the lower total loses a die."
    " One cliché at 0 is defeat, and the victor decides the loser's fate.",
    "Inappropriate clichés": "Beating a fitting cliché with an entertainingly unfitting one costs"
    f" the loser {INAPPROPRIATE_LOSS} dice. In a team, every cliché must be unfitting.",
    "Two free dice": "When somebody has no cliché that could take part, everybody in that conflict"
    f" gets {FREE_DICE} more dice. In a fight they are lost first.",
    "Teams": "The highest cliché leads, and its total counts; helpers add only their sixes. One"
    " member takes each hit. Disbanding costs everyone a die, and is forced when the leader falls."
    " Dropping out alone takes your cliché to 0.",
    "Vengeance": "A member who volunteers for a team's hit takes double, and the leader rolls twice"
    " the dice on the next attack. If the volunteer was the leader and fell, a new leader has it.",
    "Grunt squads": "A horde is one NPC, with one cliché of any size.",
    "Advancement": "After an adventure, roll each cliché that you used, as if unhurt. If every die"
    f" is even it gains one, up to {HIGHEST}, or that die starts a new cliché.",
    "Blood Dice": "A vampire starts a session with a d4 of them, and never holds more than its"
    " highest cliché. One adds a die to a physical action, or heals a lost die.",
    "Feeding": "Feeding brings back a Blood Die, or more if the GM says so. In a fight it needs the"
    " GM's approval, as feeding and healing would otherwise undo every loss.",
    "Frenzy": "A vampire with no Blood Dice attacks whatever is nearest, until it has fed. Frenzy"
    " changes no dice, and waits until the roll that the last die boosted.",
}

_ALIASES = {
    "Target numbers": ("TN", "difficulty"),
    "Blood Dice": ("BD", "blood pool", "vitae"),
    "Single-action conflict": ("contest", "SAC"),
    "Risus combat": ("fight",),
}

_RULINGS = {
    "Blood cap": "The cap is the highest cliché's full rating, so wounds do not drain the blood"
    " that heals them. A starting d4 above it is held to it.",
    "Blood boost": "One Blood Die for each roll, declared first, and spent win or lose. Defending"
    " counts as an action. The GM judges what is physical. It is no pump: it costs no cliché dice.",
    "Healing with blood": "At any time, one for one, for any lost die, pumped ones too. A cliché"
    " that falls to 0 in a fight stays there until the fight is over, unless the house rule"
    " heal_at_zero is on.",
    "Risus ties": "In a fight nobody loses a die, and what was spent stays spent. In a"
    " single-action conflict the same dice are rolled again, free.",
    "Order of dice": "Current dice, plus the free dice; halved without tools; doubled for"
    " vengeance; then pump, luck, bonus and blood. A helper's Blood Die counts only on a six.",
    "Out-of-clan Disciplines": "They are out of reach, unless the GM overrides that for a roll.",
    "Sunlight, stakes and Humanity": "These have no rules here. Leave them to the story and Hooks.",
}


def topics() -> list[Topic]:
    return [
        *(Topic(name, "rule", text, _ALIASES.get(name, ())) for name, text in _RULES.items()),
        *(Topic(name, "ruling", text) for name, text in _RULINGS.items()),
        *(Topic(clan, "clan", _clan(clan)) for clan in Clan),
        *(Topic(name, "clan", f"See {clan}. {_clan(clan)}") for name, clan in OTHER_NAMES.items()),
        *(Topic(each, "Discipline", _discipline(each)) for each in Discipline),
    ]


def _clan(clan: Clan) -> str:
    if clan is Clan.CAITIFF:
        return f"A vampire of no clan, who chooses any {CAITIFF_PICKS} Disciplines."
    return f"Its Disciplines are {listing(DISCIPLINES[clan])}."


def _discipline(discipline: Discipline) -> str:
    holders = listing(clan for clan, own in DISCIPLINES.items() if discipline in own)
    return (
        f"{_POWERS[discipline]}. Roll a cliché against a target that the GM sets: 5 for everyday"
        f" use, far more for a great feat. It belongs to {holders}."
    )
