"""Advances: the GM grants them, and they raise approaches and learn stunts that have effects."""

from functools import reduce

from rules.fudge.points import granted
from rules.fudge.sheet import MOST_GRANTED, MOST_LEARNED, Learned, Sheet
from rules.fudge.traits import Approach
from rules.fudge.trees import RoleStunt, Trees
from rules.ladder import Level
from rules.refusal import Refusal
from rules.text import count, fold, listing

STUNT_COST, RAISE_COST, SUPERB_COST = 1, 1, 2


def grant(sheet: Sheet, name: str, amount: int) -> Sheet:
    return sheet.but(advances=granted(name, sheet.advances, amount, "advance"))


def raise_cost(sheet: Sheet, approach: Approach) -> int:
    return SUPERB_COST if sheet.rating(approach) is Level.GREAT else RAISE_COST


def raise_obstacle(sheet: Sheet, approach: Approach) -> str:
    """Return why an approach cannot be raised, or an empty string if it can."""
    level, cost = sheet.rating(approach), raise_cost(sheet, approach)
    if level is Level.SUPERB:
        return f"{approach} is already Superb."
    if level is Level.GREAT and Level.SUPERB in sheet.ratings.values():
        return f"Only one approach may be Superb, and {sheet.best} is."
    if sheet.advances < cost:
        return f"Raising {approach} takes {count(cost, 'advance')}. The GM grants them."
    return ""


def raise_approach(sheet: Sheet, approach: Approach) -> Sheet:
    if reason := raise_obstacle(sheet, approach):
        raise Refusal(reason)
    raised = sheet.rated({approach: Level(sheet.rating(approach) + 1)})
    return raised.but(advances=sheet.advances - raise_cost(sheet, approach))


def learn_obstacle(sheet: Sheet, stunt: RoleStunt, *, free: bool = False) -> str:
    """Return why a stunt cannot be learned, or an empty string. If `free`, it takes no advance."""
    if sheet.role != stunt.role:
        return f"Only a {stunt.role} character can learn {stunt.name}."
    if sheet.knows(stunt.name):
        return f"{stunt.name} is already on that sheet."
    if missing := [name for name in stunt.requires if not sheet.knows(name)]:
        return f"{stunt.name} needs {listing(missing)} first."
    if len(sheet.role_stunts) >= MOST_LEARNED:
        return f"A character can know {MOST_LEARNED} role stunts at most. Forget one first."
    if stunt.effect and not (free or sheet.starting_advance or sheet.advances >= STUNT_COST):
        return f"{stunt.name} has an effect, so it takes an advance. The GM grants them."
    return ""


def learn(sheet: Sheet, stunt: RoleStunt, *, free: bool = False) -> Sheet:
    if reason := learn_obstacle(sheet, stunt, free=free):
        raise Refusal(reason)
    sheet = with_effect_of(sheet.but(role_stunts=(*sheet.role_stunts, stunt.name)), stunt)
    if stunt.effect is None:
        return sheet
    if sheet.starting_advance:
        return sheet.but(starting_advance=False)
    return sheet if free else sheet.but(advances=sheet.advances - STUNT_COST)


def forget(sheet: Sheet, name: str, trees: Trees, *, free: bool = False) -> Sheet:
    """Remove a stunt. Its advance is refunded only if the character has not yet rolled."""
    stunt = trees.named(name)
    later = trees.leading_from(stunt) if stunt else []
    if held := [each.name for each in later if sheet.knows(each.name)]:
        raise Refusal(f"{name} is needed for {listing(held)}. Forget what follows from it first.")
    refunded = sheet.effect_of(name) and not (sheet.in_play or free)
    sheet = _tidied(
        sheet.but(role_stunts=tuple(each for each in sheet.role_stunts if each != name))
    )
    if not refunded:
        return sheet
    if sheet.stunt_effects:
        return sheet.but(advances=min(MOST_GRANTED, sheet.advances + STUNT_COST))
    return sheet.but(starting_advance=True)


def with_effect_of(sheet: Sheet, stunt: RoleStunt) -> Sheet:
    """The sheet with a stunt's effect as it is now written, if the character knows that stunt."""
    name = next((each for each in sheet.role_stunts if fold(each) == fold(stunt.name)), None)
    held = sheet.effect_of(name) if name else None
    if name is None or stunt.effect == (held.effect if held else None):
        return sheet
    effects = [each for each in sheet.stunt_effects if each is not held]
    if stunt.effect:
        effects.append(Learned(name=name, effect=stunt.effect))
    return sheet.but(stunt_effects=tuple(effects))


def after_edit(old: Sheet, new: Sheet, trees: Trees) -> tuple[Sheet, list[RoleStunt]]:
    """Match a sheet's effects to its edited stunts. Return it, and the stunts that gave one."""
    added = (trees.named(name) for name in new.role_stunts if not old.knows(name))
    gained = [stunt for stunt in added if stunt and stunt.effect]
    return reduce(with_effect_of, gained, _tidied(new)), gained


def _tidied(sheet: Sheet) -> Sheet:
    """The sheet without the effects of stunts that are no longer on it."""
    kept = tuple(each for each in sheet.stunt_effects if each.name in sheet.role_stunts)
    return sheet.but(stunt_effects=kept)
