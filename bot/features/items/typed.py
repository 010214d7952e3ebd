"""Items as people type them: in a command's options, and in the form that corrects one."""

import re
from collections.abc import Sequence
from typing import Any

from bot.cards.words import signed
from bot.engine.core.typed import choice
from bot.features.items.actions import AddItem, CorrectItem
from rules import belongings
from rules.belongings import MOST_ARMOUR, MOST_CHARGES, MOST_COUNT, Item
from rules.modifiers import MOST_MODIFIER
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, PHRASE_LIMIT, count, fold, quoted, tidy

_TEXTS = {
    "description": ("A description", PHRASE_LIMIT),
    "damage": ("Damage", NAME_LIMIT),
    "applies_to": ("What a bonus applies to", PHRASE_LIMIT),
    "roll": ("An item's roll", NAME_LIMIT),
}
_NUMBERS = {
    "count": ("A count", 1, MOST_COUNT),
    "charges": ("Charges", 0, MOST_CHARGES),
    "armour": ("Armour", 0, MOST_ARMOUR),
    "bonus": ("A bonus", -MOST_MODIFIER, MOST_MODIFIER),
}
_EFFECT = ("damage", "armour", "bonus", "applies_to", "roll")
_WHOLE = re.compile(r"[-+]? ?(\d{1,3}([, ]\d{3}){1,3}|\d{1,12})")
_AMOUNT = re.compile(r"[x×]? ?(.+?) ?(charges?|uses?)?")
_COUNTED = re.compile(r"(?P<n>[0-9]+) ?[x×] (?P<after>\D.*)|(?P<before>.*\D) [x×] ?(?P<m>[0-9]+)")
_NUMBER_FIRST = re.compile(r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+) ([^\W\d].*)")
_MEASURE = re.compile(
    r"(?:ft|foot|feet|in|inch(?:es)?|yards?|[cm]?m|met(?:re|er)s?|lbs?|kg|oz|ml|gauge|cal(?:ib..)?"
    r"|handed|sided|pounder|volt|by|[x×] ?[0-9]+)\b"
)
_SEVERAL = re.compile(r"[^s'\W]s\b(?!')|\b(?:gold|silver|copper|[gsc]p|dice|ammo)$")
_BETWEEN_PARTS = re.compile(r"\n|[,;·](?=\s*[a-z _]+[:=])", re.IGNORECASE)


class Unclear(Exception):
    """A name begins with a number, which may be a count."""

    def __init__(self, name: str, number: int) -> None:
        self.name, self.number = name, number


def added(action: AddItem, known: Sequence[Item]) -> Item:
    """The item that was described. What is left out comes from a known one of that name."""
    name = tidy(action.name, "An item's name", NAME_LIMIT)
    given = {part: getattr(action, part) for part in (*_TEXTS, *_NUMBERS)}
    name, number = _name_and_count(action, name, known)
    if number is not None:
        if action.count not in (1, number):
            raise Refusal("The count is given twice: in its option and in the name. Keep one.")
        given["count"] = number
    spellings = [name, name.removesuffix("s"), name.removesuffix("es")] if number else [name]
    alike = (belongings.named(known, each) for each in spellings)
    model = next(filter(None, alike), None) or Item(name=name)
    parts = dict(model) | {part: value for part, value in given.items() if value is not None}
    return _built(parts | {"equipped": False})


def _name_and_count(action: AddItem, name: str, known: Sequence[Item]) -> tuple[str, int | None]:
    """Split "Arrows x20" or "20 arrows", but not "10 foot pole". "1911 pistol" is `Unclear`."""
    if action.is_whole_name or belongings.named(known, name):
        return name, None
    if counted := _COUNTED.fullmatch(name):
        return counted["after"] or counted["before"], int(counted["n"] or counted["m"])
    first = _NUMBER_FIRST.fullmatch(name)
    if first is None or _MEASURE.match(fold(first[2])):
        return name, None
    number, rest = int(first[1].replace(",", "")), first[2]
    if number == 1 or _SEVERAL.search(fold(rest)) or belongings.named(known, rest):
        return rest, number
    if action.count != 1 or action.charges is not None:
        return name, None
    raise Unclear(rest, number)


def corrected(old: Item, action: CorrectItem) -> Item:
    parts = {"name": tidy(action.name, "An item's name", NAME_LIMIT)}
    item = _built(
        parts
        | {"description": action.description}
        | _amount(action.amount)
        | _effect(action.effect)
    )
    return item.but(equipped=old.equipped and item.can_be_equipped)


def _built(parts: dict[str, Any]) -> Item:
    for part, (what, limit) in _TEXTS.items():
        text = (parts.get(part) or "").strip()
        parts[part] = tidy(text, what, limit) if text else None
    for part, (what, least, most) in _NUMBERS.items():
        if parts.get(part) is not None and not least <= parts[part] <= most:
            raise Refusal(f"{what} can be from {least} to {most:,}.")
    if parts.get("charges") is not None and parts.get("count", 1) > 1:
        raise Refusal("An item has a count or charges, but not both. Add each one by itself.")
    if parts["applies_to"] and not parts.get("bonus"):
        raise Refusal("Give a bonus too, such as 1, to apply to that.")
    return Item(**parts)


def whole_number(typed: str) -> int:
    text = fold(typed)
    if not _WHOLE.fullmatch(text):
        raise Refusal(f"{quoted(typed)} is not a whole number.")
    return int(re.sub("[, ]", "", text))


def how_many(typed: str, item: Item) -> int:
    number = item.count if fold(typed) == "all" else whole_number(typed)
    belongings.require_enough(item, number)
    return number


def _amount(typed: str) -> dict[str, Any]:
    amount = _AMOUNT.fullmatch(fold(typed) or "1")
    number, unit = amount.groups() if amount else (typed, None)
    return {"charges" if unit else "count": whole_number(number)}


def _effect(typed: str) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    for piece in filter(str.strip, _BETWEEN_PARTS.split(typed)):
        label, *value = re.split("[:=]", piece, maxsplit=1)
        if not value:
            raise Refusal("Give each part of the effect by name, as in “bonus: 1”.")
        part = choice(fold(label).replace("armor", "armour"), _EFFECT, "part of an effect")
        if fold(value[0]) not in ("", "none"):
            parts[part] = whole_number(value[0]) if part in _NUMBERS else value[0]
    return parts


def amount_to_edit(item: Item) -> str:
    return str(item.count) if item.charges is None else count(item.charges, "charge")


def effect_to_edit(item: Item) -> str:
    values = dict(item) | {"bonus": item.bonus and signed(item.bonus)}
    return "\n".join(
        f"{part.replace('_', ' ')}: {values[part]}" for part in _EFFECT if values[part]
    )
