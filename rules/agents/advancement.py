"""Experience, levels, and the picks that they bring."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.agents import origins
from rules.agents.abilities import (
    AFFECTS_X,
    DETAILS,
    ENHANCEMENTS,
    POWER_INCREASE,
    REPEATABLE,
    Ability,
    Detail,
    Enhancement,
    Own,
    open_to,
    own_named,
    read_detail,
)
from rules.agents.attributes import ATTRIBUTES, Attributes
from rules.agents.house_rules import HouseRules
from rules.agents.origins import TOP_LEVEL, PickKind
from rules.agents.sheet import MOST_XP, Sheet
from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.text import fold


class HitPoints(NamedTuple):
    faces: list[int]
    constitution: int  # what it added in all
    plus: int

    @property
    def total(self) -> int:
        return sum(self.faces) + self.constitution + self.plus


class Pick(NamedTuple):
    kind: PickKind
    name: str  # a new ability's name, or the ref of one on the sheet
    enhancement: Enhancement | None = None
    homebrew: Own | None = None  # what a new ability is, unless it is a listed one

    @property
    def acts_as(self) -> str:
        return self.homebrew.acts_as if self.homebrew else self.name

    @property
    def key(self) -> str:
        return ":".join(filter(None, (self.kind, self.name, self.enhancement)))


def new_pick(name: str, own: Sequence[Own]) -> Pick:
    return Pick("new", name, homebrew=own_named(name, own))


def roll_hit_points(count: int, plus: int, attributes: Attributes, dice: Dice) -> HitPoints:
    """Roll `count` d6s for HP. Constitution modifies each die, but never to below 1."""
    faces, each = dice.roll(count, 6) if count else [], attributes.modifier("Constitution")
    return HitPoints(faces, sum(max(1, face + each) - face for face in faces), plus)


def award(sheet: Sheet, xp: int) -> Sheet:
    """Give XP, or take some back."""
    if sheet.origin is None:
        raise Refusal("A foe made from hit dice earns no XP.")
    least = origins.row(sheet.origin, sheet.level).xp
    if sheet.xp + xp < least:
        raise Refusal(f"Level {sheet.level} needs {least:,} XP, and that would leave fewer.")
    if sheet.xp + xp > MOST_XP:
        raise Refusal(f"An agent can have {MOST_XP:,} XP at most.")
    return sheet.but(xp=sheet.xp + xp)


def levels_waiting(sheet: Sheet) -> int:
    return origins.level_for(sheet.origin, sheet.xp) - sheet.level if sheet.origin else 0


def next_level_xp(sheet: Sheet) -> int | None:
    if sheet.origin is None or sheet.level == TOP_LEVEL:
        return None
    return origins.row(sheet.origin, sheet.level + 1).xp


def level_up(sheet: Sheet, rules: HouseRules, dice: Dice) -> tuple[Sheet, HitPoints]:
    """Gain one level, and return the sheet and the HP roll. Any pick is made later, by `take`."""
    if sheet.origin is None:
        raise Refusal("A foe made from hit dice has no levels.")
    if sheet.dead:
        raise Refusal("The dead gain no levels.")
    if not sheet.standing:
        raise Refusal("An unconscious agent must be healed before gaining a level.")
    needed = next_level_xp(sheet)
    if needed is None:
        raise Refusal(f"Level {TOP_LEVEL} is the highest there is.")
    if sheet.xp < needed:
        raise Refusal(
            f"Level {sheet.level + 1} needs {needed:,} XP, which is {needed - sheet.xp:,} more."
            " The GM awards XP."
        )
    old, new = (origins.row(sheet.origin, sheet.level + step) for step in (0, 1))
    if rules.hp_method == "reroll":
        rolled = roll_hit_points(new.dice, new.plus, sheet.attributes, dice)
        gain = max(0, rolled.total - sheet.max_hp)
    else:
        rolled = roll_hit_points(new.dice - old.dice, new.plus - old.plus, sheet.attributes, dice)
        gain = max(1, rolled.total)
    return sheet.but(level=sheet.level + 1, max_hp=sheet.max_hp + gain, hp=sheet.hp + gain), rolled


def open_kinds(sheet: Sheet) -> tuple[PickKind, ...]:
    """Return the kinds of pick that the agent may make next: empty, if none is waiting."""
    granted = origins.picks_through(sheet.origin, sheet.level) if sheet.origin else ()
    return next(iter(granted[sheet.picks_made :]), ())


def offered(sheet: Sheet, own: Sequence[Own] = ()) -> list[Pick]:
    """Return every choice that is legal for the agent's next pick."""
    kinds, origin, picks = open_kinds(sheet), sheet.origin, []
    if origin and "new" in kinds:
        room = len(sheet.abilities) < origins.most_abilities(origin, sheet.level)
        new = (new_pick(name, own) for name in open_to(origin, own))
        picks += [pick for pick in new if room and _may_add(sheet, pick)]
    if "increase" in kinds:
        picks += [Pick("increase", sheet.ref(ability)) for ability in sheet.abilities]
    if "enhance" in kinds:
        picks += [
            Pick("enhance", sheet.ref(ability), enhancement)
            for ability in sheet.abilities
            for enhancement in ENHANCEMENTS
            if ability.is_power
            and (enhancement in REPEATABLE or enhancement not in ability.enhancements)
        ]
    return picks


def detail_for(sheet: Sheet, pick: Pick) -> Detail | None:
    """Return the further choice that a pick needs, if any, less examples already on the sheet."""
    if pick.enhancement == "Affects X":
        wanted, taken = AFFECTS_X, list(sheet.ability(pick.name).affects)
    elif pick.kind == "new" and pick.acts_as in DETAILS:
        wanted = DETAILS[pick.acts_as]
        taken = [a.detail or "" for a in sheet.abilities if a.acts_as == pick.acts_as]
    else:
        return None
    return wanted._replace(examples=tuple(each for each in wanted.examples if each not in taken))


def increase_step(sheet: Sheet, rules: HouseRules) -> int:
    return rules.specialty_increase if sheet.origin == "Trained" else POWER_INCREASE


def take(sheet: Sheet, pick: Pick, detail: str | None, rules: HouseRules) -> tuple[Sheet, Ability]:
    """Make the agent's next pick. Return the sheet, and the new or improved ability."""
    if pick not in offered(sheet, [pick.homebrew] if pick.homebrew else []):
        raise Refusal("That choice is not open at this level.")
    wanted = detail_for(sheet, pick)
    detail = read_detail(wanted, detail or "") if wanted else None
    if pick.kind == "new":
        new = Ability(name=pick.name, detail=detail, homebrew=pick.homebrew)
        if any(new.identity == ability.identity for ability in sheet.abilities):
            raise Refusal(f"{new.label} is on the sheet already. Choose another.")
        return sheet.but(abilities=(*sheet.abilities, new)), new
    old = sheet.ability(pick.name)
    if pick.kind == "increase":
        new = old.but(increases=(*old.increases, increase_step(sheet, rules)))
    elif detail and fold(detail) in map(fold, old.affects):
        raise Refusal(f"{old.label} affects {detail} already. Choose another.")
    else:
        affects = (*old.affects, detail) if detail else old.affects
        new = old.but(enhancements=(*old.enhancements, pick.enhancement), affects=affects)
    return sheet.but(abilities=[new if a is old else a for a in sheet.abilities]), new


def _may_add(sheet: Sheet, pick: Pick) -> bool:
    if any(each.name == pick.name and each.homebrew != pick.homebrew for each in sheet.abilities):
        return False  # it has another table's version
    if not sheet.having(pick.acts_as):
        return True
    wanted = detail_for(sheet, pick)
    return pick.acts_as != "Smarts" and wanted is not None and bool(wanted.examples)


def ratings(sheet: Sheet) -> dict[str, int]:
    """Return the sheet's permanent numbers by name, so that an edit which raises one is noticed."""
    return {
        "Level": sheet.level,
        "Max HP": sheet.max_hp,
        **{name: sheet.attributes.score(name) for name in ATTRIBUTES},
        **{ability.label: sheet.bonus(ability) for ability in sheet.abilities},
    }
