"""How a Spark's state reads."""

from collections.abc import Iterable, Mapping
from math import ceil

from bot.cards.faces import Pip, pool
from bot.cards.markup import bold
from bot.cards.words import signed
from rules import spans
from rules.spans import DAY, HOUR, WEEK
from rules.sparks import projects
from rules.sparks.design import ROUND
from rules.sparks.health import WOUNDS, Wounds
from rules.sparks.machine import Machine, Project
from rules.sparks.sheet import Sheet
from rules.sparks.traits import ATTRIBUTE_GROUPS
from rules.text import clip, count_dice

ACCENT = 0xC98A2B

_GLUE = "\N{NO-BREAK SPACE}"  # on a phone, a rating would wrap away from its trait
_BETWEEN = f"{_GLUE}· "
_UNITS = {"day": DAY, "hour": HOUR, "minute": 1}


def duration(minutes: int) -> str:
    return {ROUND: "1 round", WEEK: "1 week"}.get(minutes) or spans.written(minutes)


def progress(project: Project) -> str:
    """Such as "day 3 of 8"."""
    unit = next((unit for unit, length in _UNITS.items() if project.minutes > length), "minute")
    length = _UNITS[unit]
    return f"{unit} {project.done // length + 1} of {ceil(project.minutes / length)}"


def status(sheet: Sheet, machine: Machine) -> str:
    if machine.project:
        return progress(machine.project) if projects.queue(sheet)[0][0] == machine else "queued"
    if machine.state != "working":
        return machine.state
    left = machine.uses_left
    uses = "unlimited uses" if left is None else f"{left}/{machine.design.uses} uses"
    if machine.deployed:
        return f"{uses}, deployed"
    return f"{uses}, concealed" if machine.concealed else uses


def condition(wounds: Wounds) -> str:
    """The health level, and the dice that it costs."""
    return f"{wounds.level}, −{count_dice(wounds.penalty)}" if wounds.penalty else wounds.level


def health_lines(sheet: Sheet) -> list[str]:
    wounds = sheet.wounds
    lines = [f"Health {pool(wounds.left, wounds.boxes, Pip.HEART)}"]
    if kinds := [f"{wounds.of(kind)} {kind}" for kind in WOUNDS if wounds.of(kind)]:
        lines.append(" · ".join([condition(wounds), *kinds]))
    if sheet.shield:
        lines.append(f"Shield: {count_dice(sheet.shield)}, until the scene ends")
    return lines


def held_lines(sheet: Sheet) -> list[str]:
    """The Daring-Do that waits for the next roll."""
    held = [signed(-sheet.lowered)] if sheet.lowered else []
    if sheet.raised:
        held.append(f"{signed(sheet.raised)} from a foe")
    return [f"Next roll: difficulty {', '.join(held)}"] if held else []


def project_lines(sheet: Sheet) -> list[str]:
    return [f"{clip(each.name, 30)}: {status(sheet, each)}" for each, _ in projects.queue(sheet)]


def trait_lines(sheet: Sheet, wanted: Iterable[str]) -> list[str]:
    """A line for each of the `wanted` groups of traits that has any dots."""

    def rated(traits: Iterable[str], dots: Mapping[str, int]) -> str:
        return _BETWEEN.join(f"{trait}{_GLUE}{dots[trait]}" for trait in traits if dots.get(trait))

    groups = {name: rated(group, sheet.attributes) for name, group in ATTRIBUTE_GROUPS.items()}
    groups |= {name: rated(group, sheet.abilities) for name, group in sheet.ability_groups.items()}
    groups["Backgrounds"] = rated(sheet.backgrounds, sheet.backgrounds)
    return [f"{bold(name)} {traits}" for name in wanted if (traits := groups[name])]


def spark_line(sheet: Sheet) -> str:
    rating = bold(f"Spark {sheet.spark}")
    return f"{rating} · rare talent" if sheet.rare_talent else rating
