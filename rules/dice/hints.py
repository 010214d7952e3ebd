"""What to say about text that is not dice notation. A hint is a roll that could have been meant."""

import re
from functools import cache

from rules.dice.spellings import COMPARISON, DICE, DIFFICULTY, VERSUS

_LABEL = "If it is a label, put # before it."

# Other rollers' shorthands for other games. The advice may use the pattern's groups.
_PLUS = r"((?: ?[-+] ?[0-9]+)?)"
_ALIASES = [
    (rf"([0-9]+) ?wod ?([0-9]+){_PLUS}", "the World of Darkness", r"write \1d10t\2f1\3"),
    (rf"([0-9]+) ?wod{_PLUS}", "the World of Darkness", r"at difficulty 6, write \1d10t6f1\2"),
    (rf"([0-9]+) ?cod([89]){_PLUS}", "Chronicles of Darkness", r"write \1d10!>=\2t8\3"),
    (rf"([0-9]+) ?codr{_PLUS}", "Chronicles of Darkness", r"the nearest is \1d10ro<=7!t8\2"),
    (rf"([0-9]+) ?cod{_PLUS}", "Chronicles of Darkness", r"write \1d10!t8\2"),
    (r"dndstats", "D&D", "repeat a roll: 6x 4d6kh3"),
    (r"sr ?([0-9]+)", "Shadowrun", r"count successes: \1d6t5"),
    (r"ex ?([0-9]+)t([0-9]+)", "Exalted", r"write \1d10t\2, and count each 10 again"),
    (r"ex ?([0-9]+)", "Exalted", r"write \1d10t7, and count each 10 again"),
    (r"sw ?([0-9]+)", "Savage Worlds", r"keep the better die: {d\1!, d6!}kh1"),
    (r"([0-9]+)wh([0-9])\+?", "Warhammer", r"count successes: \1d6t\2"),
    (r"wng", "Wrath & Glory", "put t4 after the dice, and count each 6 again"),
    (r"([0-9]+)yz", "Year Zero", r"count successes: \1d6t6"),
    (r"alien([0-9]+)", "Alien", r"count successes: \1d6t6"),
    (r"ed(?:4e)?[0-9]+", "Earthdawn", "add your step's exploding dice, such as d10! + d8!"),
    (r"dd([0-9])([0-9])", "tens and units", r"multiply: d\1*10 + d\2"),
    (r"([0-9]+)hs[nk]", "Hero System", r"write out the dice: \1d6"),
    (r"[0-9]+hsh", "Hero System", "write out the dice: 3d6"),
    (r"cpr", "Cyberpunk Red", "write out the dice: d10 + 5"),
]
# Words with which other rollers read dice by a game's rules, and the sides of that game's dice.
# In the advice, {0} is how many dice were typed.
_SUFFIXES = [
    (r"fudge|fate", "[36]", "Fudge dice", "write {0}dF"),
    (r"alien(?:s[0-9]+)?", "6", "Alien", "count successes: {0}d6t6"),
    (r"yze?|year zero", "6", "Year Zero", "count successes: {0}d6t6"),
    (r"sr|shadowrun[0-9]*", "6", "Shadowrun", "count successes: {0}d6t5"),
    (r"[bf]itd", "6", "Forged in the Dark", "keep the highest: {0}d6kh1"),
    (r"hs[nkh]", "6", "Hero System", "write {0}d6, and count the BODY yourself"),
    (r"[ov]?wod|vtm[0-9ph]*", "10", "the World of Darkness", "at difficulty 6, write {0}d10t6f1"),
    (r"cofd|cod|nwod", "10", "Chronicles of Darkness", "write {0}d10!t8"),
    (r"exalted", "10", "Exalted", "write {0}d10t7, and count each 10 again"),
    (r"daggerheart", "12", "Daggerheart", "name each die: d12[hope] + d12[fear]"),
    (r"gbs?|godbound", "[0-9]+", "Godbound", "roll the dice alone, and look up the damage"),
]
_ANY_SUFFIX = re.compile("|".join(row[0] for row in _SUFFIXES))
_SCRIPTING = r"\[\[|[@?&%$]\{|(?:^|[ (+])@[a-z]+\.[a-z]|[0-9]t\["

# The first pattern that matches at the slip gives the hint, which may use the pattern's groups.
_HINTS = [
    (r"$", "Something is missing at the end: a number, dice or a closing bracket."),
    (r"(?<= )!", "To explode, put ! right after the dice: 3d6! For a label, use #."),
    (r"d!([0-9]+)", r"Put ! after the sides: d\1!"),
    (r"(?<=!)o|xo", "Dice that explode only once are not supported. ! explodes again and again."),
    (r"(?<=[)}])(?:[kdp][hl]?[0-9]|[kd][hl]|!|t[0-9])",
     "Put that right after the dice, or after rolls that are parted by commas: {d8, d6}kh1."),
    (r"!", "To explode, put ! right after the dice: 6d10!t8."),
    (r"d ?[{\[]|(?<=df)\.[0-9]", "Dice with faces of their own are not supported. Try d6 or dF."),
    (r"\[", "A tag goes after dice, in one pair of square brackets: 2d6[fire]."),
    (r"[)}]", "That bracket has no partner, or nothing before it."),
    (r"[.,][0-9]", "Use whole numbers, with no commas. To halve, write /2."),
    (r"\^|\*\*", "There are no powers. Use + - * / // and %."),
    (r"=>", "Did you mean >=?"),
    (r"=<", "Did you mean <=?"),
    (r"df\b|b[0-9]*\b|c$", f"Write f1 to subtract 1s and see a botch: 6d10t8f1. {_LABEL}"),
    (r"(?<=[0-9])d[0-9]", "A target is a plain number. To roll how many dice, write (1d4)d6."),
    (rf"({DICE})", rf"Put + before \1 to add it, or ; to roll it as well. {_LABEL}"),
    (r"w([0-9]+)", r"Write d for a die: d\1."),
    (r"(?:adv|dis|ad\b|avd|dsi)", f"Put adv or dis once, before any label: d20+5 adv. {_LABEL}"),
    (rf"(?:{VERSUS}|{DIFFICULTY}|{COMPARISON})(?![a-z])",
     "A target is one number, after the dice: d20+5 vs 15."),
    (r"(?:under|below|at most) ([0-9]+)", rf"Write <=\1, or <\1 to leave \1 out. {_LABEL}"),
    (r"(?:over|above|beat) ([0-9]+)", rf"Write vs \1, or >\1 to leave \1 out. {_LABEL}"),
    (r"(?:need[a-z]*|at least|v) ([0-9]+)", rf"Write vs \1. {_LABEL}"),
    (r"(?:count|success|hit|threshold|at )[a-z ]*([0-9]+)|(?<= )([0-9]+)\+$",
     rf"Write t\1\2 to count dice of \1\2 or more, or vs \1\2 for the total. {_LABEL}"),
    (r"count|successes|hits", f"Say what counts, right after the dice: 6d10t8. {_LABEL}"),
    (r"hal[fv]|doubl|tripl|[¼½¾]", f"Write /2 to halve, or *2 to double. {_LABEL}"),
    (r"twice|thrice|\w+ times", f"To repeat a roll, put the number first: 2x d20. {_LABEL}"),
    (r"(?:or )?(?:high|low)(?:er)?$|[hl]$|top|bottom",
     f"Right after the dice, write kh1 to keep the highest, or dl1 to drop the lowest. {_LABEL}"),
    (r"[kp][<>=]", "Dice are kept by rank, not by face: 4d6kh3. To count faces, write 4d6t5."),
    (r"km|(?:keep|take) (?:the )?middle", "To keep the middle dice, drop both ends: 4d6dl1dh1."),
    (r"(?:keep|best|highest|kk|hk) ?([0-9]+)", rf"Did you mean kh\1? {_LABEL}"),
    (r"(?:worst|lowest|lk) ?([0-9]+)", rf"Did you mean kl\1? {_LABEL}"),
    (r"drop ?([0-9]+)", rf"Did you mean dl\1? {_LABEL}"),
    (r"keep|drop|take|best|worst|highest|lowest|[kp][hl]?(?![a-z])|d[hl](?![a-z])",
     f"Right after the dice, write kh3 to keep the highest 3, or dl1 to drop one. {_LABEL}"),
    (r"irg ?([0-9]+)", r"Write rr>=\1 to reroll \1 or more until clear."),
    (r"rg ?([0-9]+)", r"Write ro>=\1 to reroll \1 or more once."),
    (r"ra(?![a-z])", "Rerolling and adding once is not supported. ! adds a die again and again."),
    (r"re-?roll|i?r[or]?(?![a-z])", f"Write ro1 to reroll 1s once, or rr1 until clear. {_LABEL}"),
    (r"([0-9]+)[- ]again", r"Write !>=\1 right after the dice: 6d10!>=\1t8."),
    (r"explod|open-|acing", f"Write ! right after the dice to explode: 3d6! {_LABEL}"),
    (r"compounding", f"Write !! right after the dice: 3d6!! {_LABEL}"),
    (r"penetrating", f"Write !p right after the dice: 3d6!p. {_LABEL}"),
    (r"(?:[ex]|ie)(?![a-z])", f"Write ! to explode, or *2 to multiply. {_LABEL}"),
    (r"mod ?([0-9]+)", r"Write +\1 to add it, or %\1 for the remainder."),
    (r"min?(?:imum)? ?([0-9]+)", r"Write 3d6min\1 for each die, or max(3d6, \1) for the total."),
    (r"max?(?:imum)? ?([0-9]+)", r"Write 3d6max\1 for each die, or min(3d6, \1) for the total."),
    (r"c[sf](?![a-z])", "Criticals are not marked. Leave that out, or count successes: 6d10t8f1."),
    (r"uo?(?![a-z])|unique", f"Dice that must all differ are not supported. {_LABEL}"),
    (r"mt?(?![a-z])|even|odd", f"Matches, evens and odds are not counted. {_LABEL}"),
    (r"(?:floor|ceil|round|abs|min|max) ?\(", "Put the dice inside it: ceil(3d6/2)."),
    (r"[a-z]{2,}\(", "The functions are floor, ceil, round, abs, min and max."),
    (r"plus|minus|times|modifier|bonus", f"Write +, - or *, and a number or dice. {_LABEL}"),
    (r"(?<=[a-z)] )[-+] ?[0-9d]",
     f"Words amid a sum go in square brackets: d8[slashing] + 2d6[fire]. {_LABEL}"),
    (r"[-+*/%](?<=[<>=][0-9].)", "To count successes and then add, write 6d10t7+2."),
    (r"[-+*/%]", f"Arithmetic goes between dice and numbers, before any target or label. {_LABEL}"),
    (r"[0-9({]", f"Put +, -, * or / before it. {_LABEL}"),
    (r"d(?![a-z])", "Say how many sides, as a plain number: d6, d% or dF."),
    (r"(?:^|(?<=[;#])|(?<=; ))", "Dice come first: 4dF, 3d6+2 or d20 adv # a label."),
]  # fmt: skip


def hint(text: str, at: int) -> str:
    if foreign := _foreign_notation(text):
        return foreign
    for pattern, advice in _compiled():
        if found := pattern.match(text, at):
            return found.expand(advice)
    return f"That is not dice notation. Try 4d6kh3, 3d6! or d20+5 vs 15. {_LABEL}"


def hint_for_name(typed: str) -> str:
    """Return a hint if text that matched no macro or trait looks like mistyped dice."""
    text = typed.strip().lower()
    if re.fullmatch(
        rf"(?:{VERSUS}|{DIFFICULTY}) ?[0-9]+|w[0-9]+|d![0-9]+|(?:dis)?adv\w*|dis", text
    ):
        return hint(text, 0)
    if found := re.fullmatch(rf"(?:p|gm|w|private|secret|hidden|/?gmr(?:oll)?) ({DICE}.*)", text):
        return f"To roll in private, give {found[1]} as the dice, and set the hidden option."
    if found := re.fullmatch(rf"(?:s|nr|ul|r|roll) ({DICE}.*)", text):
        return f"Nothing goes before the dice. Write {found[1]}"
    return _foreign_notation(text)


def hint_for_suffix(before: str, words: str) -> str:
    """Return a hint if the words after some dice ask for another game's way of reading them."""
    if not _ANY_SUFFIX.fullmatch(words):
        return ""
    for suffix, sides, game, instead in _SUFFIXES:
        dice = re.search(rf"([0-9]*)d(?:{sides})(?![0-9])[^;]*$", before)
        if dice and re.fullmatch(suffix, words):
            return f"{_shorthand(words, game, instead.format(dice[1]))} {_LABEL}"
    return ""


def _foreign_notation(text: str) -> str:
    """Return a hint if lower-case text is in another dice bot's shorthand or scripting."""
    text = text.partition("#")[0]
    if re.search(_SCRIPTING, text):
        return "Inline rolls, variables and tables are other rollers' scripting. Write plain dice."
    for pattern, game, instead in _ALIASES:
        if found := re.search(rf"(?<![a-z0-9])(?:{pattern})(?![a-z0-9])", text):
            return _shorthand(found[0], game, found.expand(instead))
    return ""


def _shorthand(typed: str, game: str, instead: str) -> str:
    return f"“{typed[:20]}” is another roller's shorthand for {game}. Here, {instead}."


@cache
def _compiled() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), advice) for pattern, advice in _HINTS]
