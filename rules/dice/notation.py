"""Reading dice notation. Text with more than one meaning is refused, never guessed at.

text = roll (["#" label] (";" | ",") roll)* ["#" label]
roll = [heading] [repeat] sum [target] [label [target]]
"""

import re
from functools import lru_cache

from rules.dice import grammar, labels, targets
from rules.dice.draft import Cursor, Draft, lowered
from rules.dice.expression import Expression, Roll
from rules.dice.formula import Formula
from rules.dice.limits import MOST_BRACKETS, MOST_CHARACTERS, MOST_DICE, MOST_ROLLS
from rules.dice.pool import Pool
from rules.dice.spellings import DICE, DIFFICULTY, FUNCTION, LEVEL, SIDES, VERSUS
from rules.refusal import Refusal
from rules.text import fold, printable, tidy

_FORMULA = rf"(?:[-({{]|{FUNCTION})*{DICE}"  # the beginning of one that has dice
_COMMA = rf",(?= ?(?:[0-9]+ ?[x#] ?)?{_FORMULA})"  # between rolls, rather than in a label
_FIRST_OF_WORDS = r"(?:[^-+*/()<>=≥≤≠\[\]{}#!;^%0-9 ]|\((?=[a-z])|[0-9]+(?:st|nd|rd|th)\b)"

_COMMAND = re.compile(r"[/!.]r(?:oll)? ")
_WRAPPED = re.compile(r'(`+|\*\*|")([^`"]+)\1|“([^“”]+)”')  # as it was copied from a message
_HEADING = re.compile(rf"\[([^\[\]]*)\]|\((?!{DICE}|{LEVEL}\))([a-z][a-z ']*)\)")
_REPEAT = re.compile(rf"([0-9]+)(?: ?#|x | ?x(?= ?{_FORMULA})| (?=[0-9]+ ?d))")
_SIGNED_DIE = re.compile(rf"([-+]) ?d({SIDES})")
_EQUALS = re.compile(r"=(?: ?\?)?(?=$| ?[;#])")
_WORDS = re.compile(
    rf"(?:(?<= )|(?=[,:] |□))(?!{_COMMA}){_FIRST_OF_WORDS}(?:(?! !|{_COMMA})[^#;])*"
)
_TARGET_IN_WORDS = re.compile(rf"(?:(\()|(?<= ))(?=(?:{VERSUS}|{DIFFICULTY})(?![a-z]))")
_CLOSE = re.compile(r"\)")
_NEXT = re.compile(f";|{_COMMA}")
_COMMENT = re.compile(r"#|(?<= )!")
_ANOTHER_ROLL = re.compile(rf"[;,] ?(?:[\[(][^\])]*[\])] ?)?(?:[0-9]+ ?[x#]? ?)?\+?{_FORMULA}")
_WORDS_THEN_DICE = re.compile(rf"([a-z][a-z ']*):? ({_FORMULA}.*)")
_BEGINS_AS_DICE = re.compile(rf"{DICE}|d\(|{FUNCTION}[-({{0-9d]|{LEVEL} ?\+ ?[0-9]*df")


def could_be_name(typed: str) -> bool:
    """Whether text may be used as a name, such as a macro's. Valid notation never may."""
    text = lowered(fold(printable(typed)))
    if not text[:1].isalpha() or _BEGINS_AS_DICE.match(text):
        return False
    if re.match(f"{FUNCTION}|{LEVEL}", text):
        try:
            parse(typed)
        except Refusal:
            return True
        return False
    return True


@lru_cache(maxsize=2048)
def parse(typed: str) -> Expression:
    cursor = Cursor(_unwrapped(tidy(typed, "A roll", MOST_CHARACTERS)))
    _check_brackets(cursor.text)
    cursor.take(_COMMAND)
    rolls = _read_rolls(cursor)
    if not (cursor.ended or cursor.sees(_COMMENT)):
        raise cursor.stuck()
    if len(rolls) > 1 and not all(roll.formula.terms for roll in rolls):
        raise Refusal("Each of several rolls needs dice, as in d20+5; 2d6.")
    label = _read_label(cursor, rolls)
    return Expression(tuple(rolls), labels.tidied(label), _with_repeats(rolls))


def dice_first(typed: str) -> str | None:
    """Return "d20 stealth" for "stealth d20", or None if moving the words makes no roll."""
    if not (found := _WORDS_THEN_DICE.fullmatch(lowered(typed))):
        return None
    turned = f"{typed[found.start(2) :]} {typed[: found.end(1)]}"
    try:
        parse(turned)
    except Refusal:
        return None
    return turned


def _read_rolls(cursor: Cursor) -> list[Roll]:
    """Read up to the whole text's label. Once one roll has a comment, each comment is a roll's."""
    rolls, each_has_its_own = [], False
    while True:
        rolls.append(roll := _read_roll(cursor))
        if not cursor.ended and cursor.sees(_COMMENT):
            end = _comment_end(cursor, each_has_its_own=each_has_its_own)
            if each_has_its_own or end < len(cursor.text):
                _read_own_comment(cursor, roll, end)
                each_has_its_own = True
        if not cursor.take(_NEXT) or cursor.ended or cursor.sees(_COMMENT):
            return rolls


def _comment_end(cursor: Cursor, *, each_has_its_own: bool) -> int:
    """Return where the next roll begins, or else the text's end.

    A comment may mention dice, so they are a roll only if a further comment follows, or if they
    come after a semicolon in a comment that began with "!", as in Dice Maiden.
    """
    ends_at_semicolon = each_has_its_own or cursor.text[cursor.at] == "!"
    for found in _ANOTHER_ROLL.finditer(cursor.text, cursor.at):
        if (ends_at_semicolon and found[0][0] == ";") or _COMMENT.search(cursor.text, found.end()):
            return found.start()
    return len(cursor.text)


def _read_own_comment(cursor: Cursor, roll: Roll, end: int) -> None:
    comment = cursor.as_typed(cursor.at, end)
    if not roll.label:
        labels.check_comment(cursor)
    roll.label = labels.tidied(f"{roll.label} {comment}" if roll.label else comment[1:])
    cursor.move_to(end)


def _unwrapped(text: str) -> str:
    found = _WRAPPED.fullmatch(text)
    return (found[2] or found[3]).strip() if found else text


def _check_brackets(text: str) -> None:
    if text.count("(") + text.count("{") <= MOST_BRACKETS:
        return
    depth = 0
    for mark in text:
        if mark in "({":
            depth += 1
        elif mark in ")}":
            depth = max(0, depth - 1)
        if depth > MOST_BRACKETS:
            raise Refusal(f"Brackets can go {MOST_BRACKETS} levels deep at most.")


def _read_label(cursor: Cursor, rolls: list[Roll]) -> str:
    """Return the whole text's label. If there is only one roll, its label is moved into it."""
    comment = ""
    if not cursor.ended:
        if not rolls[-1].label:
            labels.check_comment(cursor)
        comment = cursor.as_typed(cursor.at, len(cursor.text))
    if len(rolls) == 1 and rolls[0].label:  # "d20 goblin #2" is one label
        words, rolls[0].label = rolls[0].label, ""
        return f"{words} {comment}"
    return comment[1:]


def _with_repeats(rolls: list[Roll]) -> list[Roll]:
    made: list[Roll] = []
    dice = 0
    for roll in rolls:
        if len(made) + roll.times > MOST_ROLLS:
            raise Refusal(f"You can make {MOST_ROLLS} rolls at once at most, counting repeats.")
        made += [roll] * roll.times
        dice += _dice_in(roll.formula) * roll.times
    if dice > MOST_DICE:
        raise Refusal(f"You can roll {MOST_DICE:,} dice at once at most, counting repeats.")
    return made


def _dice_in(formula: Formula) -> int:
    dice = 0
    for term in formula.terms:
        dice += term.number if isinstance(term, Pool) else sum(map(_dice_in, term.parts))
    return dice


def _read_roll(cursor: Cursor) -> Roll:
    cursor.notes, start, words = [], cursor.at, []
    if heading := cursor.take(_HEADING):
        words.append(labels.checked_tag(cursor, *heading.span(heading.lastindex or 0)))
    times = cursor.number(repeat, 1) if (repeat := cursor.take(_REPEAT)) else 1
    if times == 0:
        raise Refusal("Repeat a roll at least once.")
    if signed := cursor.sees(_SIGNED_DIE):
        raise cursor.stuck(_both_spellings(*signed.groups()))
    draft, aim = grammar.read_sum(cursor, Draft()), None
    if not cursor.ended:
        targets.read_start(cursor, draft)
        grammar.read_remarks(cursor, draft)
        aim = targets.read_aim(cursor, draft)
        grammar.read_remarks(cursor, draft)
        cursor.take(_EQUALS)
    label = ""
    if found := cursor.sees(_WORDS):
        label, aim = _read_words(cursor, found, draft, aim)
        if not draft.terms:
            raise cursor.stuck("There are no dice in that. Try d20, 3d6+2 or 4dF.", at=start)
    words += [draft.take_closing_tag(), label]
    formula = draft.finished(cursor)
    return Roll(
        formula,
        times=times,
        target=aim.target if aim else None,
        also_counts=targets.also_counts(formula, aim),
        label=labels.tidied(" ".join(words).strip()),
        notes=tuple(cursor.notes),
    )


def _read_words(
    cursor: Cursor, words: re.Match[str], draft: Draft, aim: targets.Aim | None
) -> tuple[str, targets.Aim | None]:
    """A label, and the target with which it may end: Dex save DC 15."""
    start, end = words.span()
    label_end = end
    if aim is None and (found := list(_TARGET_IN_WORDS.finditer(cursor.text, start, end))):
        for candidate in found:
            cursor.at = candidate.end()
            aim = targets.read_aim(cursor, draft)
            if cursor.at == candidate.end():
                continue
            grammar.read_remarks(cursor, draft)
            if (candidate[1] and not cursor.take(_CLOSE)) or cursor.at < end:
                raise cursor.stuck(at=candidate.end())
            label_end = candidate.start()
            break
    cursor.move_to(end)
    return labels.checked_words(cursor, start, label_end, after_fudge=draft.is_fudge), aim


def _both_spellings(sign: str, sides: str) -> str:
    die = f"d{sides.upper()}"
    if sign == "+":
        return (
            f"Rollers disagree about +{die}. Write {die} adv for advantage, or {die} for one die."
        )
    return (
        f"Rollers disagree about -{die}. Write {die} dis for disadvantage, or -1{die} to subtract."
    )
