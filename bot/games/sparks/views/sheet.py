"""A character's sheet, as made and as played, and its summary for the roster and for changes."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Control, Option, Select
from bot.cards.faces import Pip, pips, pool
from bot.cards.markup import RULE, bold, plain, small
from bot.cards.words import dotted
from bot.engine.cast import effects
from bot.engine.core.context import Context
from bot.engine.play import forecasts, groups
from bot.engine.play.encounters import controls
from bot.engine.play.games import TrackedStats
from bot.games.sparks.actions.combat import Aim, ArmFoes
from bot.games.sparks.actions.creation import ShowPointBuy
from bot.games.sparks.actions.machines import ListMachines, UseMachine
from bot.games.sparks.actions.rolls import BuildRoll, RollPool, ShowDaring
from bot.games.sparks.scene import codes, finding
from bot.games.sparks.state import ENCOUNTER, Hero, to_choose
from bot.games.sparks.views import machines, wording
from bot.games.sparks.views.wording import held_lines, project_lines
from rules.sparks import rolls
from rules.sparks.sheet import Sheet
from rules.sparks.traits import ATTRIBUTE_GROUPS
from rules.sparks.weapons import ORDINARY
from rules.text import abridged, count, count_dice


def tracked_stats(sheet: Sheet) -> TrackedStats:
    shown: dict[str, int | str | bool] = {
        "Health": sheet.wounds.left,
        "Shield": sheet.shield,
        "Willpower": sheet.willpower,
        "Spark Points": sheet.spark_points,
        "a rare talent": sheet.rare_talent,
    }
    if not sheet.draft:  # a draft's pools move with every dot, and its card shows them
        shown |= {"Machine Pool": sheet.machine_points, "Daring-Do": sheet.daring_do}
    for machine in sheet.machines:
        shown[f"{machine.name} Stability"] = machine.stability
        if (left := machine.uses_left) is not None:
            shown[f"{machine.name} uses"] = left
    return shown


def roster_line(sheet: Sheet) -> str:
    """What changes in play, then anything under way, then the rest in small print."""
    if sheet.draft or sheet.is_foe:
        return roster_brief(sheet)
    first = f"DP {pool(sheet.daring_do, sheet.daring_pool, Pip.BOLT)}"
    if sheet.wounds.total:
        first = f"{bold(sheet.wounds.level)} · {first}"
    news = [*abridged(project_lines(sheet), 2), *held_lines(sheet)]
    if sheet.clanks:
        news.append(f"{count(len(sheet.clanks), 'Clank')} deployed")
    rest = small(
        f"Spark {sheet.spark} · MP {sheet.machine_points}/{sheet.machine_pool}"
        f" · Willpower {sheet.willpower}/{sheet.willpower_rating}"
    )
    return "\n".join([first, " · ".join(news), rest] if news else [first, rest])


def roster_brief(sheet: Sheet) -> str:
    wounds = sheet.wounds
    if sheet.draft:
        return "still a draft"
    if sheet.is_foe:
        return f"{count_dice(sheet.foe_dice)} · Health {wounds.left}/{wounds.boxes}"
    machines = f"MP {sheet.machine_points}/{sheet.machine_pool}"
    pools = f"{machines} · DP {sheet.daring_do}/{sheet.daring_pool}"
    return f"{bold(wounds.level)} · {pools}" if wounds.total else pools


_MACHINES_SHOWN = 6


def sheet_card(context: Context, hero: Hero) -> Card:
    sheet = hero.sheet
    lines = [*wording.health_lines(sheet), *wording.held_lines(sheet)]
    if sheet.is_foe:
        lines = [bold(count_dice(sheet.foe_dice)), _foe_line(sheet), RULE, *lines]
    else:
        lines = [
            plain(wording.spark_line(sheet)),
            RULE,
            *lines,
            f"Willpower {pool(sheet.willpower, sheet.willpower_rating, Pip.STAR)}",
            f"DP {pool(sheet.daring_do, sheet.daring_pool, Pip.BOLT)}",
            f"MP {pool(sheet.machine_points, sheet.machine_pool, Pip.GEAR)}",
            RULE,
            *_traits(sheet),
        ]
    if sheet.machines:
        shown = [f"{m.name} ({wording.status(sheet, m)})" for m in reversed(sheet.machines)]
        lines += [RULE, f"{bold('Machines')} {' · '.join(abridged(shown, _MACHINES_SHOWN))}"]
    return Card(
        hero.name,
        lines,
        footnote=" · ".join(_reminders(hero)),
        accent=wording.ACCENT,
        controls=_controls(context, hero),
        about=hero,
    )


def _traits(sheet: Sheet) -> list[str]:
    """The Attributes in their three rows, then the Abilities from the best down."""
    lines = [
        dotted([f"{_short(name)} {bold(sheet.attributes[name])}" for name in group])
        for group in ATTRIBUTE_GROUPS.values()
    ]
    if ratings := sorted(set(sheet.abilities.values()) - {0}, reverse=True):
        lines.append(RULE)
    for dots in ratings:
        rated = sorted(name for name, held in sheet.abilities.items() if held == dots)
        lines.append(f"{pips(dots, dots)} {', '.join(rated)}")
    if backgrounds := [f"{name}\xa0{dots}" for name, dots in sheet.backgrounds.items() if dots]:
        lines.append(small(f"Backgrounds: {', '.join(backgrounds)}"))
    return lines


def _short(attribute: str) -> str:
    return attribute if attribute == "Wits" else attribute[:3]


def _foe_line(sheet: Sheet) -> str:
    return small(f"To attack and dodge. Strength, Stamina and Wits {sheet.rating('Strength')}")


def first_roll(hero: Hero) -> Button:
    """What they are best at."""
    best = next((option.value for option in _pools(hero.sheet)), "Wits")
    return Button(f"Roll {best}", RollPool(character=hero.ref, pool=best), "good")


def _reminders(hero: Hero) -> list[str]:
    sheet = hero.sheet
    reminders = ["Still a draft"] if sheet.draft else []
    if not hero.is_npc and (choices := to_choose(sheet)):
        reminders.append(choices)
    return reminders


def _controls(context: Context, hero: Hero) -> list[Control | Sequence[Button]]:
    sheet, ref = hero.sheet, hero.ref
    controls: list[Control | Sequence[Button]] = []
    if not sheet.wounds.incapacitated:
        roll = RollPool(character=ref, pool="", stated=True)
        use = UseMachine(character=ref, machine="")
        working = [machine for machine in sheet.machines if machine.state == "working"]
        controls += [
            Select("Roll at difficulty 6", roll, "pool", _pools(sheet, "Alertness")),
            Select("Use a machine", use, "machine", machines.options(sheet, working)),
            Button("Other roll", BuildRoll(character=ref), "primary"),
        ]
    if not hero.unable:
        weapon = codes.WEAPON + finding.usual_weapon(context, hero).name
        controls.append(Button("Attack", Aim(character=ref, using=weapon)))
    if sheet.is_foe:
        return controls
    has_designs = sheet.machines or sheet.saved or sheet.blueprints
    listing = Button("Machines", ListMachines(character=ref))
    return [
        *controls,
        Button("Daring-Do", ShowDaring(character=ref)),
        listing if has_designs else machines.workshop_button(hero),
        Button("Finish the draft" if sheet.draft else "Dots", ShowPointBuy(character=ref)),
    ]


def _pools(sheet: Sheet, *untrained: str) -> list[Option]:
    """Each trained Ability, and any that is named, with its usual Attribute: the best first."""
    abilities = (*sheet.abilities, *untrained)
    attempts = [rolls.of_traits(sheet, sheet.usual_attributes[name], name) for name in abilities]
    attempts.sort(key=lambda attempt: attempt.dice, reverse=True)
    pools = {" + ".join(each.traits): each.dice for each in attempts if each.dice > 0}
    return [Option(name, name, count_dice(dice)) for name, dice in pools.items()]


def new_foes(context: Context, foes: Sequence[Hero], *, replace: bool = False) -> Card:
    first = foes[0]
    health = count(first.sheet.wounds.boxes, "health level")
    lines = [f"{count_dice(first.sheet.foe_dice)} · {health}", _foe_line(first.sheet)]
    lines += [f"{item.name}: {effects.of_item(item)}" for item in first.profile.equipped]
    arms = [Option(item.name, item.name, effects.of_item(item)) for item in ORDINARY]
    arming = ArmFoes(foes=[foe.ref for foe in foes], item="")
    return Card(
        f"{groups.listed(foes)} {'is' if len(foes) == 1 else 'are'} ready",
        lines,
        accent=wording.ACCENT,
        controls=[
            Select("Give a weapon or armour", arming, "item", arms),
            controls.bring_in(ENCOUNTER.here(context), foes),
            forecasts.button(foes),
        ],
        about=first,
        replace=replace,
    )
