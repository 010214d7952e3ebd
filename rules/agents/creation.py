"""Making agents and foes."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.agents import origins
from rules.agents.abilities import (
    Ability,
    Own,
    closed_to,
    detail_of,
    open_to,
    own_named,
    read_ability,
    split_list,
)
from rules.agents.advancement import HitPoints, roll_hit_points
from rules.agents.attributes import Attribute, Attributes, read_attributes, roll_attributes
from rules.agents.house_rules import HouseRules
from rules.agents.origins import ORIGIN_DIE, Origin
from rules.agents.sheet import MOST_ABILITIES, UNARMORED, Sheet, Weapon
from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.text import listing, tidy

# By hit dice, from 1. Each further die adds 300.
FOE_XP = (15, 30, 60, 120, 240, 400, 600, 800, 1100, 1400)

WEAKNESSES = ("Strong magnets", "Deep cold", "Salt water", "Radio jamming", "Electric shocks")

ONLY_ARTIFICIAL = "Only Artificial agents have a weakness."


class Recruit(NamedTuple):
    """An agent whose dice have all been rolled, and whose choices are still to come."""

    sheet: Sheet
    attribute_dice: dict[Attribute, list[int]]
    origin_die: int | None
    hit_points: HitPoints


def recruit(
    origin: Origin | None, attributes: Attributes | None, rules: HouseRules, dice: Dice
) -> Recruit:
    """Roll whatever was not chosen: attributes, then origin, then hit points."""
    if rules.creation == "rolled" and (origin or attributes):
        raise Refusal("At this table, origin and attributes are rolled. Leave both out.")
    chosen = {"attributes": attributes, "origin": origin}
    rolled = [part for part, given in chosen.items() if given is None]
    attributes, faces = (attributes, {}) if attributes else roll_attributes(dice)
    die = None
    if origin is None:
        [die] = dice.roll(1, 6)
        origin = ORIGIN_DIE[die - 1]
    first = origins.row(origin, 1)
    hp = roll_hit_points(first.dice, first.plus, attributes, dice)
    sheet = Sheet(origin=origin, attributes=attributes, hp=hp.total, max_hp=hp.total)
    return Recruit(sheet.but(rolled=rolled), faces, die, hp)


def read_choices(
    origin: Origin | None,
    ability: str | None,
    detail: str | None,
    weakness: str | None,
    own: Sequence[Own] = (),
) -> tuple[str | None, str | None, str | None]:
    """Return a typed ability, detail and weakness in full. Refuse what `origin` cannot take."""
    if detail and not ability:
        raise Refusal("A detail belongs to an ability. Give the ability too, or leave both out.")
    name, detail = read_ability(ability, detail, own) if ability else (None, None)
    weakness = tidy(weakness, "A weakness") if weakness else None
    if origin and name and (reason := closed_to(origin, name, own)):
        raise Refusal(f"{reason} Choose {listing(open_to(origin, own), 'or')}.")
    if origin and weakness and origin != "Artificial":
        raise Refusal(f"{ONLY_ARTIFICIAL} Leave it out.")
    return name, detail, weakness


def with_weakness(sheet: Sheet, weakness: str) -> Sheet:
    if sheet.origin != "Artificial":
        raise Refusal(ONLY_ARTIFICIAL)
    return sheet.but(weakness=tidy(weakness, "A weakness"))


def provenance(old: Sheet, new: Sheet) -> Sheet:
    """Return the edited sheet, with a changed origin or attributes no longer marked as rolled."""
    return new.but(rolled=[part for part in new.rolled if getattr(old, part) == getattr(new, part)])


def foe_abilities(typed: str, own: Sequence[Own] = ()) -> list[Ability]:
    """The abilities in a list such as "Toughness + Resistance (fire)"."""
    read = (_foe_ability(part, own) for part in split_list(typed))
    abilities = {each.identity: each for each in read}
    if len(abilities) > MOST_ABILITIES:
        raise Refusal(f"A foe can have {MOST_ABILITIES} abilities at most.")
    return list(abilities.values())


def _foe_ability(typed: str, own: Sequence[Own]) -> Ability:
    name, detail = read_ability(typed, own=own)
    if (wanted := detail_of(name, own)) and not detail:
        raise Refusal(f"{name} needs its {wanted.noun}, as in: {name} ({wanted.examples[0]})")
    return Ability(name=name, detail=detail, homebrew=own_named(name, own))


def foe(
    hit_dice: int,
    dice: Dice,
    *,
    plus: int = 0,
    ac: int = UNARMORED,
    weapon: Weapon = "normal",
    abilities: Sequence[Ability] = (),
    attacks: int = 1,
) -> Sheet:
    hp = max(1, sum(dice.roll(hit_dice, 6)) + plus)
    return Sheet(
        hit_dice=hit_dice,
        hp=hp,
        max_hp=hp,
        armor=ac - UNARMORED,
        weapon=weapon,
        abilities=tuple(abilities),
        attacks=attacks,
    )


def worth(sheet: Sheet) -> int:
    """Return a foe's suggested XP. Having abilities counts as a hit die, as do several attacks."""
    rank = sheet.hit_dice or sheet.level
    if sheet.abilities:
        rank += 1
    if sheet.attacks > 1:
        rank += 1
    return FOE_XP[min(rank, len(FOE_XP)) - 1] + 300 * max(0, rank - len(FOE_XP))


def ready_made(
    origin: Origin, ability: str, scores: str, dice: Dice, *, weakness: str | None = None
) -> Sheet:
    """A finished agent. Only its hit points are rolled."""
    sheet = recruit(origin, read_attributes(scores), HouseRules(), dice).sheet
    return sheet.but(abilities=foe_abilities(ability), weakness=weakness)
