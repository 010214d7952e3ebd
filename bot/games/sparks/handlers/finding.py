"""Finding the machine that someone means, and who holds it."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from bot.cards.markup import command
from bot.engine import characters
from bot.engine.autocomplete import Suggester
from bot.engine.character import Character
from bot.engine.context import Context
from rules import names
from rules.refusal import Refusal
from rules.sparks.machine import Blueprint, Machine
from rules.sparks.sheet import Sheet
from rules.text import clip, fold, listing

B = TypeVar("B", bound=Blueprint)
Held = tuple[Character[Sheet], Machine]


def ref(machine: Blueprint) -> str:
    """A name that is short enough for a control, and that never matches another by its start."""
    return f"#{zlib.crc32(machine.name.encode()):08x}"


def among(machines: Sequence[B], typed: str, holder: Character[Sheet]) -> B:
    if exact := [each for each in machines if each.name == typed]:
        return exact[0]
    if typed.startswith("#") and len(typed) == 9:
        if found := next((each for each in machines if ref(each) == typed), None):
            return found
        raise Refusal(f"{holder.name} no longer holds that machine.")
    if not machines:
        raise Refusal(f"{holder.name} has no machines. {command('machine design')} makes one.")
    return names.find(typed, machines, f"machine of {holder.name}'s", lambda each: each.name)


def in_hand(context: Context, character: str | None, typed: str) -> Held:
    """A machine of the acting character's. For a GM who names nobody, its holder acts."""
    if not character and context.is_gm:
        own = [
            machine.name
            for each in characters.mine(context, Sheet)
            for machine in each.sheet.machines
        ]
        if not names.matches(typed, own):
            character = in_sight(context, None, None, typed)[0].ref
    hero = characters.acting(context, Sheet, character)
    return hero, among(hero.sheet.machines, typed, hero)


def in_sight(
    context: Context, hero: Character[Sheet] | None, holder: str | None, typed: str
) -> Held:
    """The named holder's machine; else the hero's own of that name; else any at the table."""
    if holder:
        owner = hero if hero and holder == hero.ref else characters.target(context, Sheet, holder)
        if owner.secret and not context.is_gm:
            raise Refusal(f"{owner.name}'s machines are secret until the GM reveals them.")
        return owner, among(owner.sheet.machines, typed, owner)
    own = [(hero, machine) for machine in hero.sheet.machines] if hero else []
    found = [held for held in own if fold(held[1].name) == fold(typed)]
    if not found:
        every = own + [held for held in at_table(context) if held[0] is not hero]
        found = names.matches(typed, every, lambda held: held[1].name)
        if not found:
            raise names.unknown(typed, [machine.name for _, machine in every], "machine here")
    if len(found) > 1:
        either = listing([f"{who.name}'s {machine.name}" for who, machine in found[:6]], "or")
        raise Refusal(f"“{clip(typed, 60)}” could be {either}. Say which, and whose.")
    return found[0]


def at_table(context: Context) -> list[Held]:
    """The machines that the caller may know of."""
    is_gm = context.is_gm
    holders = characters.readable(
        each for each in characters.present(context, Sheet) if is_gm or not each.secret
    )
    return [(holder, machine) for holder in holders for machine in holder.sheet.machines]


def _own_names(
    context: Context, options: Mapping[str, Any], *, blueprints: bool = False
) -> list[str]:
    try:
        named = options.get("character")
        heroes = (
            [characters.acting(context, Sheet, named)]
            if named or characters.mine(context, Sheet)
            else []
        )
    except characters.Undecided as undecided:
        heroes = list(undecided.candidates)
    kept = [each for hero in heroes for each in hero.sheet.blueprints] if blueprints else []
    return [each.name for each in [*(m for hero in heroes for m in hero.sheet.machines), *kept]]


def _in_sight(context: Context, options: Mapping[str, Any]) -> list[str]:
    if typed := options.get("holder"):
        holder = characters.viewed(context, Sheet, typed)
        return [machine.name for machine in holder.sheet.machines]
    return list(
        dict.fromkeys(_own_names(context, options) + [m.name for _, m in at_table(context)])
    )


def _in_hand(context: Context, options: Mapping[str, Any]) -> list[str]:
    if context.is_gm and not options.get("character"):
        return _in_sight(context, options)
    return _own_names(context, options)


IN_HAND = Suggester(_in_hand)
IN_SIGHT = Suggester(_in_sight)
DESIGNS = Suggester(
    lambda context, options: list(dict.fromkeys(_own_names(context, options, blueprints=True)))
)
