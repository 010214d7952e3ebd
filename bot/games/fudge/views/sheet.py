"""A character's sheet, as made and as played, and its summary for the roster and for changes."""

from collections.abc import Sequence

from bot.cards import faces
from bot.cards.card import Button, Card, Option, Select
from bot.cards.faces import Pip
from bot.cards.markup import RULE, bold, small
from bot.cards.words import signed
from bot.engine.core.context import Context
from bot.engine.play.games import TrackedStats
from bot.games.fudge.actions import (
    ChooseRoll,
    Heal,
    Rearrange,
    ShowAdvances,
    ShowArrangement,
    ShowTree,
    TakeRole,
)
from bot.games.fudge.state import HOMEBREW, Hero, name_of
from bot.games.fudge.views.wording import ACCENT
from rules.fudge import creation, harm
from rules.fudge.pasted import Block
from rules.fudge.sheet import Sheet
from rules.fudge.traits import CALLINGS, MANNERS, Approach, Role, Wound
from rules.ladder import Level
from rules.text import count, listing


def tracked_stats(sheet: Sheet) -> TrackedStats:
    stats: dict[str, int | str | bool] = {}
    if not sheet.is_blank:
        stats["Role"] = sheet.role or "none"
        stats |= {approach: level.word for approach, level in sheet.ratings.items()}
    return stats | {
        "Scale": sheet.scale.word,
        "Wounds": wounds(sheet) or "none",
        "Fudge points": sheet.fudge_points,
        "Advances": sheet.advances,
        **_aid(sheet),
    }


def roster_line(sheet: Sheet) -> str:
    ranked = sorted(sheet.ratings.items(), key=lambda rating: -rating[1])
    notable = [f"{level.word} {approach}" for approach, level in ranked[:2] if level]
    rest = small(" · ".join([standing(sheet), *notable]))
    return f"{' · '.join(now)}\n{rest}" if (now := _needing_attention(sheet)) else rest


def roster_brief(sheet: Sheet) -> str:
    return " · ".join([*_needing_attention(sheet), standing(sheet)])


def _needing_attention(sheet: Sheet) -> list[str]:
    parts = []
    if worst := harm.worst(sheet):
        parts.append(wounds(sheet) if worst is Wound.SCRATCH else bold(worst))
    return parts + [word for word, is_so in _aid(sheet).items() if is_so]


def _aid(sheet: Sheet) -> dict[str, bool]:
    return {"aided": sheet.aided_by is not None, "hindered": sheet.hindered_by is not None}


def standing(sheet: Sheet) -> str:
    """A character's role, with any scale, Fudge points and advances."""
    parts = [sheet.role or "No role"]
    if sheet.scale:
        parts.append(f"{sheet.scale.word} scale")
    if sheet.fudge_points:
        parts.append(count(sheet.fudge_points, "Fudge point"))
    if sheet.advances:
        parts.append(count(sheet.advances, "advance"))
    return " · ".join(parts)


def wounds(sheet: Sheet) -> str:
    """The worst first: "Hurt, 2 Scratches"."""
    if not sheet.wounds:
        return ""
    marked = [str(each) for each in reversed(Wound) if each in sheet.wounds]
    if scratches := sheet.wounds.count(Wound.SCRATCH):
        marked[-1] = count(scratches, "Scratch", "Scratches")
    return ", ".join(marked)


def wound_track(sheet: Sheet) -> str:
    """A box for each wound, filled if it is marked. The last two show only when they are."""
    levels = []
    for wound in Wound:
        marked = sheet.wounds.count(wound)
        if marked or wound not in harm.DOWN:
            boxes = faces.pips(marked, max(marked, harm.boxes(sheet, wound)), Pip.DROP)
            levels.append(f"{wound} {boxes}")
    scratches, *serious = levels
    return "\n".join([scratches, " · ".join(serious[:2]), *serious[2:]])


def penalty(sheet: Sheet) -> list[str]:
    """A line on what a character's wounds cost them, if anything."""
    if harm.unable(sheet):
        return ["Cannot roll until healed"]
    return [f"{signed(amount)} on every roll"] if (amount := harm.penalty(sheet)) else []


_MOST_EXPLAINED = 6  # a longer list of stunts gives only their names


def sheet_card(
    context: Context, hero: Hero, *, is_new: bool = False, replace: bool = False
) -> Card:
    sheet = hero.sheet
    roles = [] if sheet.role else _role_options(HOMEBREW.lent(hero))
    choose = Select("Choose a role", TakeRole(character=hero.ref, role=Role.STRONG), "role", roles)
    if not (hero.finished or hero.is_npc):
        how = "Choose a role. It rates the six approaches, which you can then rearrange."
        return Card(hero.name, [how], accent=ACCENT, controls=[choose], about=hero)
    lines = [standing(sheet), RULE, *ratings(sheet), RULE]
    lines += [wound_track(sheet), *penalty(sheet)]
    if sheet.aided_by:
        lines.append(f"Next roll: aided by {name_of(context, sheet.aided_by)}")
    if sheet.hindered_by:
        lines.append(f"Next roll: hindered by {name_of(context, sheet.hindered_by)}")
    if sheet.role_stunts:
        lines += [RULE, *_stunts(sheet)]
    buttons = _buttons(hero)
    if is_new and not sheet.is_blank:
        buttons.append(Button("Rearrange", ShowArrangement(character=hero.ref)))
    return Card(
        f"{hero.name} is ready" if is_new and hero.finished else hero.name,
        lines,
        footnote="" if harm.unable(sheet) else "Tap an approach, then a stunt, to roll.",
        accent=ACCENT,
        controls=[choose, *buttons],
        about=hero,
        replace=replace,
    )


def ready_card(
    context: Context, hero: Hero, picked: Sequence[Approach], block: Block | None
) -> Card:
    """A new character's sheet. `picked` are approaches that were chosen for its player."""
    notes = [small(f"Picked for you: {listing(picked)}.")] if picked else []
    if block and block.from_fate:
        notes.append(small("Read from Fate's ladder, where Average (+1) is our Fair."))
        if moved := [e for e, level in block.ratings.items() if hero.sheet.rating(e) != level]:
            notes.append(small(f"Changed to fit the starting spread: {listing(moved)}."))
    return sheet_card(context, hero, is_new=True).plus(lines=notes)


def arrangement_card(hero: Hero) -> Card:
    selects = []
    for level in creation.SPREAD:
        holder = next((each for each, held in hero.sheet.ratings.items() if held == level), None)
        options = [
            Option(f"{level.word}: {each}", each, MANNERS[each].capitalize(), each is holder)
            for each in Approach
        ]
        trade = Rearrange(character=hero.ref, level=level, approach=Approach.CAREFUL)
        selects.append(Select(level.word, trade, "approach", options))
    return Card(
        f"Rearrange {hero.name}'s approaches",
        footnote="The approach that you pick trades places with the one that had that level.",
        accent=ACCENT,
        controls=selects,
        shows=ShowArrangement(character=hero.ref),
        private=True,
    )


def rearranged_card(hero: Hero) -> Card:
    return Card(f"{hero.name}'s approaches are rearranged", accent=ACCENT, about=hero)


def quick_build(role: Role) -> str:
    return ", ".join(f"{level.word} {each}" for each, level in creation.spread(role, {}).items())


def _role_options(sheet: Sheet) -> list[Option]:
    own = [Option(name, name, role.details) for name, role in sheet.own_roles.items()]
    return [*(Option(role, role, _pitch(role, sheet)) for role in Role), *own]


def _pitch(role: Role, sheet: Sheet) -> str:
    return quick_build(role) if sheet.is_blank else CALLINGS[role].capitalize()


def ratings(sheet: Sheet) -> list[str]:
    held: dict[Level, list[Approach]] = {}
    for approach, level in sheet.ratings.items():
        held.setdefault(level, []).append(approach)
    return [f"{bold(level.word)}: {', '.join(held[level])}" for level in sorted(held, reverse=True)]


def _stunts(sheet: Sheet) -> list[str]:
    explained = sheet.stunt_effects if len(sheet.stunt_effects) <= _MOST_EXPLAINED else ()
    lines = [
        f"{bold(each.name)}{' (used)' if each.used else ''}: {each.effect}" for each in explained
    ]
    names = {each.name for each in explained}
    if others := [name for name in sheet.role_stunts if name not in names]:
        lines.append(f"Role stunts: {', '.join(others)}")
    return lines


def _buttons(hero: Hero) -> list[Button | list[Button]]:
    sheet = hero.sheet
    buttons: list[Button | list[Button]] = []
    if not harm.unable(sheet):
        rolls = [
            Button(each, ChooseRoll(character=hero.ref, approach=each), "primary")
            for each in Approach
        ]
        buttons += [rolls[:3], rolls[3:]]
    if sheet.role:
        buttons.append(Button("Role stunts", ShowTree(character=hero.ref)))
    if sheet.advances:
        buttons.append(Button("Advance", ShowAdvances(character=hero.ref), "good"))
    if sheet.wounds:
        buttons.append(Button("Heal", Heal(character=hero.ref)))
    return buttons
