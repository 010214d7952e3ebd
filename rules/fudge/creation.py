"""The starting spread: one Great, one Good and one Mediocre approach, and three that are Fair."""

from collections.abc import Mapping, Sequence

from rules.fudge.homebrew import Own, roles_in
from rules.fudge.pasted import Block
from rules.fudge.sheet import Sheet
from rules.fudge.traits import Approach, Role, read_role
from rules.ladder import Level
from rules.refusal import Refusal
from rules.text import listing

SPREAD = (Level.GREAT, Level.GOOD, Level.MEDIOCRE)

# Each role's approaches, from the one that it leans on most to the one that it needs least.
LEANINGS: dict[str, Sequence[Approach]] = {
    role: tuple(map(Approach, order.split()))
    for role, order in {
        Role.STRONG: "Forceful Quick Flashy Careful Clever Sneaky",
        Role.FAST: "Quick Sneaky Clever Flashy Careful Forceful",
        Role.TOUGH: "Forceful Careful Clever Flashy Sneaky Quick",
        Role.SMART: "Clever Careful Sneaky Quick Flashy Forceful",
        Role.DEDICATED: "Careful Clever Forceful Quick Sneaky Flashy",
        Role.CHARISMATIC: "Flashy Clever Sneaky Quick Forceful Careful",
    }.items()
}


def spread(
    role: str | None, chosen: Mapping[Level, Approach], own: Sequence[Own] = ()
) -> dict[Approach, Level]:
    """The three approaches that are not Fair. The role picks any that were not chosen."""
    ratings: dict[Approach, Level] = {}
    for level, approach in chosen.items():
        if approach in ratings:
            raise Refusal(
                f"{approach} cannot be both {ratings[approach].word} and {level.word}."
                " Choose a different approach for each."
            )
        ratings[approach] = level
    leanings = LEANINGS | {name: each.leanings for name, each in roles_in(own).items()}
    free = [each for each in (leanings[role] if role else Approach) if each not in ratings]
    for level in SPREAD:
        if level not in chosen:
            ratings[free.pop(0 if level > Level.FAIR else -1)] = level
    return ratings


def new_sheet(
    role: str | None, chosen: Mapping[Level, Approach], scale: Level, own: Sequence[Own] = ()
) -> Sheet:
    """Make a sheet. Given no role and no approach, all stay Fair until `take_role` rates them."""
    sheet = Sheet(role=role, scale=scale, homebrew=tuple(e for e in own if e.name == role))
    return sheet.rated(spread(role, chosen, own)) if role or chosen else sheet


def pasted(sheet: Sheet, block: Block, *, npc: bool) -> Sheet:
    """Rate a new sheet as pasted. An approach that is left out is Fair.

    For a player, the role completes a part of the starting spread, and a Fate block that is above
    that spread is fitted to it, best first. Of equals, the one written first stays higher.
    """
    chosen = {level: approach for approach, level in block.ratings.items()}
    blank = sheet.rated(dict.fromkeys(Approach, Level.FAIR))
    rated = blank.rated(block.ratings)
    if npc or not is_above_the_spread(rated):
        return rated
    if len(chosen) == len(block.ratings) and set(chosen) <= set(SPREAD):
        return blank.rated(spread(sheet.role, chosen, sheet.homebrew))
    if not block.from_fate:
        return rated
    written = dict.fromkeys([*block.ratings, *Approach])
    best, second, *_, worst = sorted(written, key=rated.rating, reverse=True)
    return blank.rated(dict(zip((best, second, worst), SPREAD, strict=True)))


def is_above_the_spread(sheet: Sheet) -> bool:
    starting = sorted([*SPREAD, *[Level.FAIR] * (len(Approach) - len(SPREAD))])
    held = sorted(sheet.ratings.values())
    is_higher = any(have > usual for have, usual in zip(held, starting, strict=True))
    return is_higher and not sheet.is_blank


def unfinished(sheet: Sheet) -> str:
    return "Choose a role on their sheet first." if sheet.is_blank and not sheet.in_play else ""


def earned(sheet: Sheet) -> list[str]:
    """Describe each thing on a sheet that a new character could not have."""
    found = []
    if is_above_the_spread(sheet):
        found.append("Approaches above the starting spread")
    if sheet.scale > Level.FAIR:
        found.append(f"{sheet.scale.word} scale")
    if len(sheet.stunt_effects) > (0 if sheet.starting_advance else 1):
        found.append(f"Stunts that take advances: {listing(s.name for s in sheet.stunt_effects)}")
    return found


def take_role(sheet: Sheet, role: str) -> Sheet:
    if sheet.role:
        raise Refusal(f"This character is already {sheet.role}.")
    role = read_role(role, sheet.own_roles)
    rated = sheet.rated(spread(role, {}, sheet.homebrew)) if sheet.is_blank else sheet
    return rated.but(role=role)


def rearrange(sheet: Sheet, level: Level, approach: Approach) -> Sheet:
    """Give an approach a level by trading with the one that has it, so the spread stays legal."""
    if sheet.rating(approach) == level:
        raise Refusal(f"{approach} is already {level.word}.")
    for holder, held in sheet.ratings.items():
        if held == level:
            return sheet.rated({holder: sheet.rating(approach), approach: level})
    raise Refusal(f"This character has no {level.word} approach to trade with.")
