"""The words of dice notation, ours and other rollers', as patterns for lower-case text."""

from typing import NamedTuple

from rules.dice.fudge import Edge
from rules.ladder import Level

KEEPS = {  # whether it drops, and whether it is the highest that it keeps or drops
    **dict.fromkeys(["k", "kh"], (False, True)),
    **dict.fromkeys(["kl"], (False, False)),
    **dict.fromkeys(["d", "dl", "pl"], (True, False)),
    **dict.fromkeys(["dh", "ph"], (True, True)),
}
EXPLOSIONS = ("!", "!!", "!p", "!!p", "e", "x", "ie")
REROLLS, UNTIL_CLEAR = ("r", "ro", "rr", "ir"), ("rr", "ir")
HITS, MISSES = ("t", "cs", ""), ("f", "df")
LEAST, GREATEST = ("mi", "min"), ("ma", "max")
SORTS = {"s": "sa", "sa": "sa", "sd": "sd"}
# What a number means with no comparison before it. For every other word it is that face exactly.
IMPLIED = {"ie": ">=", "t": ">=", "ir": "<="}
COMPARISONS = {"≥": ">=", "≤": "<=", "==": "=", "!=": "<>", "≠": "<>"}

COMPARISON = r"(?:<>|!=|[<>]=?|==?|[≥≤≠])"
D = "[dдк]"  # Russian has two letters for it
SIDES = r"(?:[0-9]+|f|%)"
DICE = rf"(?:[0-9]+ ?)?{D} ?{SIDES}"
_FACE = rf"(?:{COMPARISON} ?-?)?[0-9]+"
MODIFIER = "|".join(
    [
        rf"!!?(?:p(?![hl]))?(?:{_FACE})?",
        rf" ?(?:ro|rr|ir|r|cs|t|df|f) ?{_FACE}",
        r"r[or](?![a-z0-9<>=]| ?[-<>=0-9])",  # of the lowest face
        rf" ?(?:ie|e|x){_FACE}",
        r" ?(?:[kdp][hl] ?|k ?|[dp]|min?|max?)[0-9]+",
        r" ?[kdp][hl](?![a-z])",
        r"(?:ie|[exk](?![<>=]))(?![a-z]| ?[0-9(])",
        r"s[ad]?(?![a-z0-9])|s[ad](?=[kd][hl]|k[0-9])",
        r" (?:ie|[exk]|s[ad]?)(?=$|[-+;#]| [-+;#!])",  # otherwise it may be a label's first word
        rf" ?{COMPARISON} ?[0-9]+(?= ?d?f ?{_FACE}|!)",
    ]
)

EDGE = r"(?:with |w/ ?)?(?:advantage|adv|disadvantage|disadv|dis)(?![a-z])"
VERSUS = r"(?:(?:vs\.?|versus|against)(?: (?:[ad]c|tn))?|[ad]c)"
DIFFICULTY = r"(?:(?:vs\.? |at )?(?:difficulty|diff\.?|dif)|tn|target(?: number)?)"
LEVEL = rf"(?:{'|'.join(Level.__members__).lower()})\b"
FATE_LEVEL = r"(?:average|fantastic|epic|legendary)\b"  # which the Fudge ladder lacks
NUMBER_WORD = r"(?:one|two|three|four|five|six|seven|eight|nine|ten)\b"
FUNCTION = r"(?:floor|ceil|round|abs|min|max) ?\("


class Modifier(NamedTuple):
    word: str
    comparison: str
    number: int | None

    def __str__(self) -> str:
        return f"{self.word}{self.comparison}{'' if self.number is None else self.number}"


def edge_of(word: str) -> Edge:
    return Edge.DISADVANTAGE if "dis" in word else Edge.ADVANTAGE
