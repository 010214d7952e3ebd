"""The grammar of a formula. Each function reads one rule of it into a draft.

sum      = product (("+" | "-") product)*
product  = operand (("*" | "/" | "//" | "%") operand)*
operand  = sign* (dice | number | ladder word | function | brackets) (tag | "adv" | "dis")*
dice     = [number | "(" sum ")"] "d" (number | "f" | "%" | "(" sum ")") modifier*
brackets = "(" sum ")" | "(" sum ("," sum)+ ")" modifier* | "{" sum ("," sum)* "}" modifier*
function = name "(" sum ("," sum)* ")"
"""

import re

from rules.dice import labels, modifiers, targets
from rules.dice.draft import Cursor, Draft, EdgeWord
from rules.dice.formula import (
    DIVIDE,
    DIVIDE_EXACTLY,
    FUNCTIONS,
    NEGATE,
    OPERATORS,
    ROUNDINGS,
    Computed,
    Formula,
    Group,
    Term,
)
from rules.dice.limits import MOST_SIDES
from rules.dice.spellings import EDGE, FUNCTION, KEEPS, MODIFIER, SIDES, SORTS, D, Modifier, edge_of
from rules.refusal import Refusal

_SIGN = re.compile(r"[-+]")
_TIMES = re.compile(r"//|\*(?!\*)|[/%]|x(?= ?[0-9(])")
_D = rf"{D}(?: ?(?P<sides>{SIDES})(?:(?<=f)\.2\b)?|\()"  # dF.2 is the usual Fudge die
_DICE = re.compile(rf"(?:(?P<number>[0-9]+) ?)?{_D}")
_DICE_AFTER_BRACKET = re.compile(rf"(?<=\)){_D}")
_MODIFIERS = re.compile(f"(?:{MODIFIER})*")
_NUMBER = re.compile(r"[0-9]+")
_FUNCTION = re.compile(FUNCTION)
_OPEN = re.compile(r"[({]")
_CLOSE = {"(": re.compile(r"\)"), "{": re.compile(r"\}")}
_COMMA = re.compile(r",(?!(?<=[0-9],)[0-9]{3}(?![0-9d]))")  # not the one in 1,000
_REMARK = re.compile(rf"(?P<edge>{EDGE}|\[{EDGE}\]|\({EDGE}\))|\[(?P<tag>[^\[\]]*)\]")

_NAMED_SIDES = {"f": 3, "%": 100}


def read_sum(cursor: Cursor, draft: Draft) -> Draft:
    _read_product(cursor, draft)
    while sign := cursor.take(_SIGN):
        draft.shape += f" {sign[0]} "
        _read_product(cursor, draft)
        draft.steps.append(OPERATORS[sign[0]])
    return draft


def read_remarks(cursor: Cursor, draft: Draft) -> None:
    """Read any [tags], adv or dis that follow an operand."""
    while remark := cursor.take(_REMARK):
        if remark["edge"]:
            draft.edges.append(EdgeWord(edge_of(remark[0]), remark.start(), len(draft.terms)))
        else:
            start, end = remark.span("tag")
            draft.add_tag(labels.checked_tag(cursor, start, end, after_fudge=draft.is_fudge))


def _read_product(cursor: Cursor, draft: Draft) -> None:
    _read_operand(cursor, draft)
    while times := cursor.take(_TIMES):
        symbol = times[0].replace("x", "*")
        draft.shape += " %% " if symbol == "%" else f" {symbol} "
        _read_operand(cursor, draft)
        draft.steps.append(OPERATORS[symbol])


def _read_operand(cursor: Cursor, draft: Draft) -> None:
    minuses = 0
    while sign := cursor.take(_SIGN):
        if sign[0] == "-":
            minuses += 1
            draft.shape += "-"
    if dice := cursor.take(_DICE):
        number = cursor.number(dice, "number") if dice["number"] else 1
        draft.add_term(_read_dice(cursor, number, dice))
    elif digits := cursor.take(_NUMBER):
        number = cursor.number(digits)
        draft.add_number(number, str(number))
    elif bracket := cursor.take(_OPEN):
        _read_brackets(cursor, draft, bracket)
    elif function := cursor.take(_FUNCTION):
        _read_function(cursor, draft, function)
    elif not targets.read_operand(cursor, draft):
        raise cursor.stuck()
    if minuses % 2:
        draft.steps.append(NEGATE)
    read_remarks(cursor, draft)


def _read_list(cursor: Cursor, opening: str) -> tuple[list[Draft], int]:
    """The sums up to the closing bracket, and the place just after it."""
    drafts = [read_sum(cursor, Draft())]
    while cursor.take(_COMMA):
        drafts.append(read_sum(cursor, Draft()))
    if closing := cursor.take(_CLOSE[opening]):
        return drafts, closing.end()
    raise cursor.stuck()


def _read_function(cursor: Cursor, draft: Draft, opening: re.Match[str]) -> None:
    name = opening[0].rstrip(" (")
    function, (arguments, _) = FUNCTIONS[name], _read_list(cursor, "(")
    if function.operands == 1 and len(arguments) > 1:
        raise cursor.stuck(f"{name} takes one value: {name}(3d6/2).", at=opening.start())
    if function.operands == 2 and len(arguments) == 1:
        why = f"{name} takes two values or more: {name}(d8, d6). To keep one die, write kh1 or kl1."
        raise cursor.stuck(why, at=opening.start())
    first, *others = arguments
    if name in ROUNDINGS:
        first.steps = [DIVIDE_EXACTLY if step is DIVIDE else step for step in first.steps]
    draft.include(first, f"{name}(", "")
    for other in others:
        draft.include(other, ", ", "")
        draft.steps.append(function)
    if not others:
        draft.steps.append(function)
    draft.shape += ")"


def _read_brackets(cursor: Cursor, draft: Draft, opening: re.Match[str]) -> None:
    drafts, end = _read_list(cursor, opening[0])
    if len(drafts) > 1:
        group = Group(tuple(each.finished(cursor) for each in drafts))
        found = _read_modifiers(cursor, end, highest_face=0)
        try:
            draft.add_term(modifiers.read_group(group, found))
        except Refusal as refusal:
            raise cursor.stuck(str(refusal), at=end) from None
    elif dice := cursor.take(_DICE_AFTER_BRACKET):
        draft.add_term(_read_dice(cursor, _computed(cursor, drafts[0]), dice))
    else:
        draft.include(drafts[0], "(", ")")


def _computed(cursor: Cursor, draft: Draft) -> Formula | int:
    formula = draft.finished(cursor)
    return formula if formula.terms else formula.total(())


def _read_dice(cursor: Cursor, number: Formula | int, dice: re.Match[str]) -> Term:
    kind, end = dice["sides"], dice.end()
    sides: Formula | int
    if kind:
        sides = _NAMED_SIDES.get(kind) or cursor.number(dice, "sides")
    else:
        (inner, *others), end = _read_list(cursor, "(")
        if others:
            raise cursor.stuck("A die's faces run from 1 up: d6.", at=dice.end())
        sides = _computed(cursor, inner)
    known_number = number if isinstance(number, int) else None
    known_sides = sides if isinstance(sides, int) else None
    found = _read_modifiers(cursor, end, highest_face=1 if kind == "f" else known_sides or 0)
    if known_sides is None and any(each.word not in (*KEEPS, *SORTS) for each in found):
        raise cursor.stuck("Dice whose sides are rolled can only be kept or dropped.", at=end)
    try:
        stand_in = MOST_SIDES if known_sides is None else known_sides
        pool = modifiers.read_pool(known_number, stand_in, kind == "f", found)
    except Refusal as refusal:
        raise cursor.stuck(str(refusal), at=dice.start()) from None
    if known_number is not None and known_sides is not None:
        return pool
    return Computed(
        pool,
        number=number if isinstance(number, Formula) else None,
        sides=sides if isinstance(sides, Formula) else None,
    )


def _read_modifiers(cursor: Cursor, at: int, highest_face: int) -> tuple[Modifier, ...]:
    """Read modifiers such as kh3 from `at`, just after the dice, as a space there matters."""
    text = _MODIFIERS.match(cursor.text, at)
    if not (text and text[0]):
        return ()
    found, length = modifiers.split(text[0], highest_face)
    cursor.move_to(at + length)
    for modifier in found:
        cursor.note_comparison(modifier.comparison, modifier.number)
    return found
