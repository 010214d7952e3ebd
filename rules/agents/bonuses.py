"""Assigning an ability's bonus: once a round, to a roll or a value."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.agents import derived
from rules.agents.abilities import Ability
from rules.agents.attributes import Attribute
from rules.agents.creation import ONLY_ARTIFICIAL
from rules.agents.derived import Bonus
from rules.agents.house_rules import HouseRules
from rules.agents.sheet import MOST_EFFECTS, SUSTAINED, Boosted, Effect, Sheet
from rules.refusal import Refusal

EFFORT = Bonus("Extra Effort", 4)
TIRED = Bonus("Tired", -1)
WEAKNESS = Bonus("Weakness", -4)
ALLYS = "Ally's"


class Help(NamedTuple):
    """What a player adds to a roll: abilities, Extra Effort and a modifier."""

    abilities: Sequence[Ability] = ()
    effort: bool = False
    modifier: int = 0  # the GM's, for the circumstances


def ask_for(sheet: Sheet, typed: str | None, *, effort: bool = False, modifier: int = 0) -> Help:
    """Read the abilities typed for a roll. With Extra Effort and none typed, use the only power."""
    abilities = sheet.several(typed)
    if effort and not abilities:
        _check_effort(sheet)
        if len(sheet.abilities) > 1:
            raise Refusal("Extra Effort goes to one power. Name it in the ability option.")
        abilities = list(sheet.abilities)
    return Help(abilities, effort, modifier)


def is_used(sheet: Sheet, ability: Ability) -> bool:
    return sheet.round is not None and ability.label in sheet.round.used


def is_sustained(sheet: Sheet, ability: Ability) -> bool:
    """Whether an earlier use of an ability with Duration still adds to the agent's rolls."""
    return any(each.on == SUSTAINED and each.source == ability.label for each in sheet.effects)


def can_use(sheet: Sheet, ability: Ability) -> bool:
    """Whether the ability's bonus can go on a roll in this round."""
    return not is_used(sheet, ability) or is_sustained(sheet, ability)


def can_exert(sheet: Sheet) -> bool:
    return sheet.origin == "Transformed" and not sheet.tired


def for_roll(
    sheet: Sheet, asked: Help, attribute: Attribute | None, rules: HouseRules
) -> tuple[Sheet, list[Bonus]]:
    """Use abilities on a roll. Return the sheet, and every bonus and penalty that they bring."""
    passive = derived.raising(sheet, attribute)
    bonuses = [Bonus(f"{passive.name} (always on)", sheet.bonus(passive))] if passive else []
    penalties = _penalties(sheet, [*asked.abilities, *([passive] if passive else [])])
    for ability in asked.abilities:
        if ability == passive and rules.double_dip == "off":
            bonuses.append(Bonus(f"{ability.name} (counts once)", 0))
            continue
        bonuses.append(Bonus(ability.label, sheet.bonus(ability)))
        if not is_sustained(sheet, ability):
            sheet = _spend(sheet, ability)
            if ability.duration and sheet.round:
                held = Effect(on=SUSTAINED, source=ability.label, amount=sheet.bonus(ability))
                sheet = receive(sheet, [held.but(rounds=ability.duration)])
    if asked.effort:
        sheet = _exert(sheet, asked.abilities[0])
        bonuses.append(EFFORT)
    gifts = [each for each in sheet.effects if each.on in ("next roll", "every roll")]
    if gifts:
        sheet = sheet.but(effects=[each for each in sheet.effects if each.on != "next roll"])
    return sheet, [*bonuses, *penalties, *(Bonus(each.source, each.amount) for each in gifts)]


def for_value(
    sheet: Sheet, ability: Ability, on: Literal["AC", "movement", "next roll"], *, effort: bool
) -> tuple[Sheet, list[Effect]]:
    """Use an ability on AC, movement or an ally's roll. Return the sheet and the new effects."""
    if on != "next roll" and sheet.is_specialty(ability):
        raise Refusal(f"A specialty adds only to rolls. Name {ability.label} when you roll.")
    amount, rounds = sheet.bonus(ability), ability.duration if sheet.round else 0
    if on == "next roll":
        amount += derived.total(_penalties(sheet, [ability]))
    lasting: Boosted = "every roll" if on == "next roll" and rounds else on
    effects = [Effect(on=lasting, source=ability.label, amount=amount, rounds=rounds or 1)]
    sheet = _spend(sheet, ability)
    if effort:
        sheet = _exert(sheet, ability)
        effects.append(Effect(on=on, source=EFFORT.source, amount=EFFORT.amount))
    return sheet, effects


def for_anything(sheet: Sheet, ability: Ability, *, effort: bool) -> tuple[Sheet, list[Bonus]]:
    """Use an ability on something that the GM judges. Return the sheet and the bonuses."""
    bonus = Bonus(ability.label, sheet.bonus(ability))
    sheet = _spend(sheet, ability)
    return (_exert(sheet, ability), [bonus, EFFORT]) if effort else (sheet, [bonus])


def for_healing(sheet: Sheet, *, full: bool, effort: bool) -> tuple[Sheet, int | None]:
    """Use Healing. Return the healer's sheet and the HP healed: None (all) outside an encounter."""
    power = sheet.having("Healing")
    if power is None:
        raise Refusal("Only the Healing power or augmentation heals.")
    if sheet.round is None:
        if effort:
            raise Refusal("Outside an encounter, Healing restores every HP with no Extra Effort.")
        return sheet, None
    if sheet.round.healed:
        raise Refusal("Healing has been used this round. It returns next round.")
    if full and sheet.full_heal_used:
        raise Refusal("The full heal has been used this encounter. The half heal still works.")
    amount = healed_by(sheet, power, full=full, effort=effort)
    sheet = sheet.this_round(healed=True).but(full_heal_used=sheet.full_heal_used or full)
    return _exert(sheet, power) if effort else sheet, amount


def healed_by(sheet: Sheet, power: Ability, *, full: bool, effort: bool) -> int:
    return derived.healing(sheet.bonus(power) + (EFFORT.amount if effort else 0), full=full)


def lent(effects: Sequence[Effect], giver: str) -> list[Effect]:
    """Return the effects, marked as lent by the character whose ref is `giver`."""
    return [each.but(source=f"{ALLYS} {each.source}", by=giver) for each in effects]


def receive(sheet: Sheet, effects: Sequence[Effect]) -> Sheet:
    """Add effects to a sheet. Each replaces any that has the same source and purpose.

    A full sheet loses its oldest, since a refusal would tell what a secret sheet holds.
    """
    renewed = {(each.on, each.source, each.by) for each in effects}
    kept = [each for each in sheet.effects if (each.on, each.source, each.by) not in renewed]
    return sheet.but(effects=[*kept, *effects][-MOST_EFFECTS:])


def lasts(holder: Sheet, on: str) -> bool:
    """Whether a bonus stays on this sheet. Outside an encounter, only one for a roll does."""
    return holder.round is not None or on == "next roll"


def expose(sheet: Sheet, name: str, *, exposed: bool | None) -> Sheet:
    """Switch the agent's weakness on or off. If `exposed` is None, switch it the other way."""
    if not sheet.weakness:
        raise Refusal(f"{ONLY_ARTIFICIAL} Name one in the character option.")
    if exposed == sheet.exposed:
        raise Refusal(f"{name} is {'exposed to' if exposed else 'clear of'} it already.")
    return sheet.but(exposed=not sheet.exposed)


def reaches_others(ability: Ability) -> bool:
    """Whether it can help an ally. A specialty can as it is, since it takes no enhancements."""
    return not ability.is_power or "Affects Others" in ability.enhancements


def check_reach(ability: Ability, *, others: bool, several: bool) -> None:
    """Refuse to help someone else, or several at once, without the enhancement for it."""
    if others and not reaches_others(ability):
        raise Refusal(f"{ability.label} needs the Affects Others enhancement to help anyone else.")
    if several and not ability.is_power:
        raise Refusal(f"{ability.label} helps one ally at a time.")
    if several and "Burst" not in ability.enhancements:
        raise Refusal(f"{ability.label} needs the Burst enhancement to reach more than one.")


def _penalties(sheet: Sheet, helping: Sequence[Ability]) -> list[Bonus]:
    penalties = []
    if any(ability.label == sheet.tired for ability in helping):
        penalties.append(TIRED)
    if sheet.exposed and helping:
        penalties.append(WEAKNESS)
    return penalties


def _spend(sheet: Sheet, ability: Ability) -> Sheet:
    if is_used(sheet, ability):
        raise Refusal(f"{ability.label} has been used this round. It returns next round.")
    return sheet.this_round(used=(*sheet.round.used, ability.label)) if sheet.round else sheet


def _check_effort(sheet: Sheet) -> None:
    if sheet.origin != "Transformed":
        raise Refusal("Only Transformed agents have Extra Effort.")
    if sheet.tired:
        raise Refusal(
            "Extra Effort has been used. It returns with the next encounter, a rest or the GM's"
            " refresh."
        )


def _exert(sheet: Sheet, power: Ability) -> Sheet:
    _check_effort(sheet)
    return sheet.but(tired=power.label)
