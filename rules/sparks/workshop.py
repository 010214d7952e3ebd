"""What a Spark does with machines: save a design, build, duplicate, mend, give and scrap.

While the table keeps time (`timed`), what is paid for begins as a project.
"""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from rules.refusal import Refusal
from rules.sparks import d10, projects
from rules.sparks.design import Design, broken_caps, duplicate_price, price
from rules.sparks.house_rules import HouseRules
from rules.sparks.machine import Blueprint, Machine, as_new, worn
from rules.sparks.sheet import MOST_MACHINES, Sheet
from rules.text import NAME_LIMIT, clip, fold


def free_name(wanted: str, taken: Iterable[Blueprint]) -> str:
    """Return the name if it is not taken, or else a numbered one, such as "Rifle 2"."""
    names = {fold(each.name) for each in taken}
    if fold(wanted) not in names:
        return wanted
    stem, _, last = wanted.rpartition(" ")
    stem = stem if last.isdigit() and fold(stem) in names else wanted
    numbered = (f"{clip(stem, NAME_LIMIT - 4)} {number}" for number in count(2))
    return next(name for name in numbered if fold(name) not in names)


def known(sheet: Sheet, design: Design) -> Blueprint | None:
    """This Spark's own machine or blueprint of a design, which they may duplicate."""
    own = [*(machine for machine in sheet.machines if machine.own_design), *sheet.blueprints]
    return next((each for each in own if each.design.is_same_as(design)), None)


def cost_to_make(sheet: Sheet, design: Design, rules: HouseRules) -> int:
    return duplicate_price(design, rules) if known(sheet, design) else price(design)


def obstacles(sheet: Sheet, design: Design, cost: int) -> list[str]:
    """Return each reason why this Spark cannot build the design, as a sentence."""
    if sheet.is_foe:
        return ["A foe has no Spark, and builds nothing. It can be given a machine."]
    reasons = broken_caps(design, sheet.spark) + _shortfall(sheet, cost)
    if len(sheet.machines) >= MOST_MACHINES:
        reasons.append(f"A Spark can hold {MOST_MACHINES} machines at most. Scrap or give one.")
    return reasons


def save(sheet: Sheet, name: str, design: Design) -> Sheet:
    """Store an unbuilt design, replacing any of that name. It is free, and earns no discount."""
    others = [each for each in sheet.saved if fold(each.name) != fold(name)]
    if len(others) >= MOST_MACHINES:
        raise Refusal(f"A Spark can save {MOST_MACHINES} designs at most. Discard one first.")
    return sheet.but(saved=[*others, Blueprint(name=name, design=design)])


def discard(sheet: Sheet, saved: Blueprint) -> Sheet:
    return sheet.but(saved=[each for each in sheet.saved if each != saved])


def make(
    sheet: Sheet,
    name: str,
    design: Design,
    rules: HouseRules,
    *,
    timed: bool = False,
    is_copy: bool = False,
) -> tuple[Sheet, Machine]:
    """Pay for a machine: a quarter for a design that this Spark knows, and otherwise in full."""
    if free_name(name, sheet.machines) != name:
        raise Refusal(f"There is a machine called {name} already. Give this one another name.")
    cost = cost_to_make(sheet, design, rules)
    if reasons := obstacles(sheet, design, cost):
        raise Refusal(" ".join(reasons))
    original = known(sheet, design)
    project = projects.begin(sheet, design, is_new=not (is_copy or original)) if timed else None
    tried = original is not None and original.tried
    machine = Machine(name=name, design=design, tried=tried, paid=cost, project=project)
    paid = sheet.but(machine_points=sheet.machine_points - cost, invested=sheet.invested + cost)
    return _holding(discard(paid, Blueprint(name=name, design=design)), machine), machine


def improvable(sheet: Sheet, name: str, design: Design) -> Machine | None:
    """Return the working machine of that name, if this design would change it."""
    named = (each for each in sheet.machines if fold(each.name) == fold(name))
    return next(
        (m for m in named if m.state == "working" and not m.design.is_same_as(design)), None
    )


def cost_to_improve(machine: Machine, design: Design) -> int:
    return max(1, price(design) - price(machine.design))


def improve(
    sheet: Sheet, machine: Machine, design: Design, *, timed: bool
) -> tuple[Sheet, Machine]:
    """Pay to give a machine another design. It keeps its wear, and its Spark the old design.

    Points that are spent on a gift are not invested, as scrapping it repays only its builder.
    """
    machine.require_working()
    if design.is_same_as(machine.design):
        raise Refusal(f"{machine.name} has that design already.")
    cost = cost_to_improve(machine, design)
    if reasons := obstacles(sheet.but(machines=()), design, cost):
        raise Refusal(" ".join(reasons))
    if design.uses == "unlimited":
        machine = machine.but(used=0, failures=0)
    if machine.damage >= design.stability or (
        design.uses != "unlimited" and machine.used >= design.uses
    ):
        raise Refusal(f"{machine.name} is too worn for that design. Repair it first.")
    invested = 0 if machine.paid_by else cost
    improved = machine.but(
        design=design,
        own_design=machine.own_design or bool(known(sheet, design)),
        paid=machine.paid + invested,
        deployed=False,
        concealed=False,
        project=projects.begin(sheet, design, is_new=False) if timed else None,
    )
    paid = sheet.but(machine_points=sheet.machine_points - cost, invested=sheet.invested + invested)
    paid = discard(paid, Blueprint(name=machine.name, design=design))
    return _holding(part_with(paid, machine).sheet, improved), improved


def rewritten(old: Sheet, new: Sheet) -> list[str]:
    """Return the designs whose `tried` flag differs, or whose purposes do after a use."""

    def purposes(kept: Blueprint) -> list[str]:
        return [effect.purpose for effect in kept.design.effects] if kept.tried else []

    before = {each.name: purposes(each) for each in (*old.blueprints, *old.machines)}
    after = {each.name: purposes(each) for each in (*new.blueprints, *new.machines)}
    return [name for name, now in after.items() if before.get(name, now) != now]


def wear(sheet: Sheet, name: str, roll: d10.Roll) -> Sheet:
    """Return the sheet after one use of a machine. Its duplicates count as tried too."""
    machine = worn(sheet.machine(name), roll)
    sheet = sheet.with_machine(machine)
    for each in () if machine.tried else sheet.machines:
        if each.design.is_same_as(machine.design):
            sheet = sheet.with_machine(each.but(tried=True))
    return sheet


def is_armed_late(original: Blueprint, design: Design) -> bool:
    """Whether `design` makes a weapon of an Effect that was none, in a machine already used."""
    had = [sorted(each.ranks) for each in original.design.effects if each.purpose == "weapon"]
    has = [sorted(each.ranks) for each in design.effects if each.purpose == "weapon"]
    return original.tried and any(ranks not in had for ranks in has)


def repaired(machine: Machine) -> Machine:
    machine.require_built()
    if machine.state == "broken":
        raise Refusal(f"{machine.name} is broken beyond repair. It has to be rebuilt.")
    if not (machine.used or machine.damage):
        raise Refusal(f"{machine.name} is as good as new already.")
    return as_new(machine)


def rebuild(sheet: Sheet, machine: Machine, rules: HouseRules) -> tuple[Sheet, Machine]:
    """Pay to rebuild anyone's broken machine. Return the payer's sheet and the mended machine."""
    machine.require_built()
    if machine.state != "broken":
        raise Refusal(f"{machine.name} is not broken. A repair mends it for nothing.")
    cost = duplicate_price(machine.design, rules)
    if short := _shortfall(sheet, cost):
        raise Refusal(short[0])
    return sheet.but(machine_points=sheet.machine_points - cost), as_new(machine)


def rebuilding(holder: Sheet, machine: Machine) -> Machine:
    """Return a machine with its rebuild queued as a project, behind its holder's others."""
    return machine.but(project=projects.begin(holder, machine.design, is_new=False))


def deploy(sheet: Sheet, machine: Machine) -> Sheet:
    """Set a machine to act by itself, as a Clank. The limit is the Spark rating, or 1 for a foe."""
    machine.require_working()
    if machine.deployed:
        raise Refusal(f"{machine.name} is deployed already.")
    if not machine.can_act:
        raise Refusal(f"{machine.name} is a tool. A Clank needs a weapon, healing or a shield.")
    most = max(1, sheet.spark)
    if len(sheet.clanks) >= most:
        raise Refusal(f"Spark {most} can run {most} at once as Clanks. Recall one first.")
    return sheet.with_machine(machine.but(deployed=True, concealed=False))


def recall(sheet: Sheet, machine: Machine) -> Sheet:
    if not machine.deployed:
        raise Refusal(f"{machine.name} is not deployed.")
    return sheet.with_machine(machine.but(deployed=False))


class Parting(NamedTuple):
    sheet: Sheet
    forgotten: Blueprint | None  # an old design that made room for this one


def part_with(sheet: Sheet, machine: Machine) -> Parting:
    """Take a machine off a sheet. A Spark's own design is kept, so that it can be duplicated."""
    sheet = sheet.but(machines=[each for each in sheet.machines if each.name != machine.name])
    if not machine.own_design or known(sheet, machine.design):
        return Parting(sheet, None)
    kept = [*sheet.blueprints]
    forgotten = kept.pop(0) if len(kept) == MOST_MACHINES else None
    name = free_name(machine.name, kept)
    kept.append(Blueprint(name=name, design=machine.design, tried=machine.tried))
    return Parting(sheet.but(blueprints=kept), forgotten)


def receive(sheet: Sheet, machine: Machine, *, giver: str, taker: str) -> tuple[Sheet, Machine]:
    """Return the taker's sheet with a gift, and the gift, which records who paid to build it."""
    if len(sheet.machines) >= MOST_MACHINES:
        raise Refusal(f"They hold {MOST_MACHINES} machines already, which is the most.")
    payer = machine.paid_by or giver
    gift = machine.but(
        name=free_name(machine.name, sheet.machines),
        own_design=bool(known(sheet, machine.design)),
        paid_by="" if payer == taker else payer,
        deployed=False,
        concealed=False,
    )
    return _holding(sheet, gift), gift


def salvage(sheet: Sheet, machine: Machine, rules: HouseRules) -> Sheet:
    """Return the sheet of whoever paid for a scrapped machine, refunded if points are invested."""
    sheet = sheet.but(invested=max(0, sheet.invested - machine.paid))
    if rules.machine_pool == "spent":
        return sheet
    ceiling = refilled(sheet, rules).machine_points
    return sheet.but(machine_points=min(sheet.machine_points + machine.paid, ceiling))


def refilled(sheet: Sheet, rules: HouseRules) -> Sheet:
    """Return the sheet with a full Machine Pool, less any points invested in machines."""
    tied_up = sheet.invested if rules.machine_pool == "invested" else 0
    return sheet.but(machine_points=max(sheet.machine_points, sheet.machine_pool - tied_up))


def portable(sheet: Sheet) -> Sheet:
    """Return the sheet for export, without others' payments, a foe's Daring-Do, or a shield."""
    machines = [each.but(paid=0, paid_by="") if each.paid_by else each for each in sheet.machines]
    invested = sum(each.paid for each in machines)
    return sheet.but(machines=machines, invested=invested, raised=0, shield=0)


def _holding(sheet: Sheet, machine: Machine) -> Sheet:
    """Add a machine. Its own blueprint is dropped, and any other of that name is renamed."""
    machines = (*sheet.machines, machine)
    kept = [each for each in sheet.blueprints if not each.design.is_same_as(machine.design)]
    for at, each in enumerate(kept):
        if fold(each.name) == fold(machine.name):
            kept[at] = each.but(name=free_name(each.name, [*machines, *kept]))
    return sheet.but(machines=machines, blueprints=kept)


def _shortfall(sheet: Sheet, cost: int) -> list[str]:
    left = sheet.machine_points
    short = f"It costs {cost} MP, and the Machine Pool has {left}: {cost - left} short."
    return [short] if cost > left else []
