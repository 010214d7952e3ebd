"""How a Spark's state reads."""

from collections.abc import Iterable, Mapping

from bot.cards.markup import bold
from bot.cards.words import pool, signed
from bot.engine.context import Context
from bot.engine.games import TrackedStats
from rules.sparks.health import BOXES, WOUNDS, Wounds
from rules.sparks.house import HouseRules
from rules.sparks.sheet import Sheet
from rules.sparks.traits import ABILITY_GROUPS, ATTRIBUTE_GROUPS
from rules.text import count_dice

KEY, ACCENT = "sparks", 0xC98A2B

_GLUE = "\N{NO-BREAK SPACE}"  # on a phone, a rating would wrap away from its trait
_BETWEEN = f"{_GLUE}· "


def house_rules(context: Context) -> HouseRules:
    return context.house_rules(KEY, HouseRules)


def gauges(sheet: Sheet) -> TrackedStats:
    shown: dict[str, int | str | bool] = {
        "Health": BOXES - sheet.wounds.total,
        "Willpower": sheet.willpower,
        "Spark Points": sheet.spark_points,
        "a rare talent": sheet.rare_talent,
    }
    if not sheet.draft:  # a draft's pools move with every dot, and its card shows them
        shown |= {"Machine Pool": sheet.machine_points, "Daring-Do": sheet.daring_do}
    for machine in sheet.machines:
        shown[f"{machine.name}: Stability"] = machine.stability
        if (left := machine.uses_left) is not None:
            shown[f"{machine.name}: uses"] = left
    return shown


def condition(wounds: Wounds) -> str:
    """The health level, and the dice that it costs."""
    return f"{wounds.level}, −{count_dice(wounds.penalty)}" if wounds.penalty else wounds.level


def health_lines(wounds: Wounds) -> list[str]:
    track = f"Health {pool(BOXES - wounds.total, BOXES)}"
    kinds = [f"{wounds.of(kind)} {kind}" for kind in WOUNDS if wounds.of(kind)]
    return [track, " · ".join([condition(wounds), *kinds])] if kinds else [track]


def held_lines(sheet: Sheet) -> list[str]:
    """The Daring-Do that waits for the next roll."""
    held = [signed(-sheet.lowered)] * bool(sheet.lowered)
    held += [f"{signed(sheet.raised)} from a foe"] * bool(sheet.raised)
    return [f"Next roll: difficulty {', '.join(held)}"] if held else []


def pool_lines(sheet: Sheet) -> list[str]:
    return [
        f"Machine Pool {pool(sheet.machine_points, sheet.machine_pool)}",
        f"Daring-Do {pool(sheet.daring_do, sheet.daring_pool)}",
    ]


def roster_line(sheet: Sheet) -> str:
    state = [f"Spark {sheet.spark}", f"Willpower {sheet.willpower}/{sheet.willpower_rating}"]
    state += ["draft"] * sheet.draft + [condition(sheet.wounds)] * bool(sheet.wounds.total)
    return "\n".join([" · ".join(state), *pool_lines(sheet), *held_lines(sheet)])


def roster_brief(sheet: Sheet) -> str:
    hurt = f" · {sheet.wounds.level}" * bool(sheet.wounds.total)
    machines = f"MP {sheet.machine_points}/{sheet.machine_pool}"
    return f"{machines} · DP {sheet.daring_do}/{sheet.daring_pool}{hurt}"


def trait_lines(sheet: Sheet) -> list[str]:
    """Spark, the Attributes by group, and whichever Abilities and Backgrounds have dots."""

    def rated(traits: Iterable[str], dots: Mapping[str, int]) -> str:
        return _BETWEEN.join(f"{trait}{_GLUE}{dots[trait]}" for trait in traits if dots.get(trait))

    lines = [bold(f"Spark {sheet.spark}") + " · rare talent" * sheet.rare_talent]
    groups = {name: rated(group, sheet.attributes) for name, group in ATTRIBUTE_GROUPS.items()}
    groups |= {name: rated(group, sheet.abilities) for name, group in ABILITY_GROUPS.items()}
    groups["Backgrounds"] = rated(sheet.backgrounds, sheet.backgrounds)
    return lines + [f"{bold(name)} {traits}" for name, traits in groups.items() if traits]
