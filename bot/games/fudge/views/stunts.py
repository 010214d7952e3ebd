"""Role stunts: their trees, one stunt, and the form that writes one."""

from collections import Counter
from collections.abc import Sequence

from bot.cards.card import Button, Card, Control, Field, Form, Option, Select
from bot.cards.markup import bold, italic, small
from bot.games.fudge.actions import (
    ForgetStunt,
    LearnStunt,
    OpenStuntForm,
    RemoveStunt,
    ShowStunt,
    ShowTree,
    WriteStunt,
)
from bot.games.fudge.state import Hero
from bot.games.fudge.views.wording import ACCENT
from rules.fudge.effects import EXAMPLES
from rules.fudge.sheet import Sheet
from rules.fudge.traits import Role
from rules.fudge.trees import RoleStunt, Trees
from rules.text import NAME_LIMIT, clip, count, listing

_INDENT, _DEEPEST = "\u2003", 5  # Discord drops ordinary spaces at the start of a line
_MOST_EXPLAINED = 12  # a larger tree gives only names


def tree_card(
    trees: Trees,
    role: Role,
    hero: Hero | None,
    learnable: Sequence[RoleStunt] | None,
    *,
    redraw: bool,
) -> Card:
    """`learnable` is None unless the reader plays that character."""
    sheet, ref = (hero.sheet, hero.ref) if hero else (None, None)
    outline, lines = list(trees.outline(role)), []
    for depth, stunt in outline:
        lines.append(_branch(depth, stunt, sheet))
        if stunt.effect and len(outline) <= _MOST_EXPLAINED:
            lines.append(small(f"{_INDENT * min(depth, _DEEPEST)}{stunt.effect}"))
    sizes = Counter(stunt.role for stunt in trees.stunts)
    roles = [Option(each, each, count(sizes[each], "stunt"), each is role) for each in Role]
    read = ShowStunt(character=ref, name="")
    controls: list[Control] = [
        Select("Role", ShowTree(character=ref, redraw=True), "role", roles),
        Select("Read a stunt", read, "name", stunt_options(trees.of(role))),
    ]
    if hero and learnable is not None:
        controls += _learning(hero, learnable)
    return Card(
        f"{role} stunts at this table",
        lines or ["None yet. This table writes its own."],
        footnote=_tree_note(hero) if hero and lines else "",
        accent=ACCENT,
        controls=[*controls, Button("Write a stunt", OpenStuntForm(role=role))],
        shows=ShowTree(character=ref, role=role),
        private=True,
        replace=redraw,
    )


def stunt_card(trees: Trees, stunt: RoleStunt, learner: Hero | None, *, removable: bool) -> Card:
    buttons = [Button("Rewrite", OpenStuntForm(role=stunt.role, name=stunt.name))]
    if learner:
        learn = LearnStunt(character=learner.ref, name=stunt.name)
        buttons.insert(0, Button("Learn", learn, "primary", once="l"))
    if removable:
        buttons.append(Button("Remove", RemoveStunt(name=stunt.name), "danger", once="x"))
    title = f"{stunt.name}, a {stunt.role} stunt"
    return Card(title, details(trees, stunt), accent=ACCENT, controls=buttons, private=True)


def stunt_form(role: Role, old: RoleStunt | None) -> Form:
    text, needs = (old.text or "", ", ".join(old.requires)) if old else ("", "")
    effect = str(old.effect) if old and old.effect else ""
    fields = [
        Field("What it does", "text", text, required=False, long=True),
        Field("Stunts needed first", "requires", needs, "Separated by commas", required=False),
        Field("Effect on the dice", "effect", effect, f"Such as: {EXAMPLES[0]}", required=False),
    ]
    if old:
        return Form(f"Rewrite {old.name}", WriteStunt(name=old.name), fields)
    naming = Field("Name", "name", limit=NAME_LIMIT)
    return Form(f"A new {role} stunt", WriteStunt(name="", role=role), [naming, *fields])


def written_card(trees: Trees, stunt: RoleStunt, *, is_new: bool) -> Card:
    return Card(
        f"{'New' if is_new else 'Rewritten'} {stunt.role} stunt: {stunt.name}",
        details(trees, stunt),
        accent=ACCENT,
        controls=[
            Button("Learn it", LearnStunt(character=None, name=stunt.name), "primary"),
            Button("Whole tree", ShowTree(character=None, role=stunt.role)),
        ],
    )


def removed_card(stunt: RoleStunt) -> Card:
    kept = "Whoever has learned it keeps it until they forget it."
    return Card(f"Removed {stunt.role} stunt: {stunt.name}", [kept], accent=ACCENT)


def learned_card(hero: Hero, stunt: RoleStunt, before: Sheet) -> Card:
    lines = _description(stunt)
    if before.starting_advance and not hero.sheet.starting_advance:
        lines.append(small("It took their starting advance."))
    return _taught(hero, f"learns {stunt.name}", lines)


def forgot_card(hero: Hero, name: str, before: Sheet) -> Card:
    refunded = hero.sheet.starting_advance and not before.starting_advance
    return _taught(hero, f"forgets {name}", ["Their starting advance is back."] if refunded else [])


def stunt_options(stunts: Sequence[RoleStunt]) -> list[Option]:
    return [Option(each.name, each.name, str(each.effect or each.text or "")) for each in stunts]


def details(trees: Trees, stunt: RoleStunt) -> list[str]:
    lines = _description(stunt)
    needs = [*stunt.requires, "an advance"] if stunt.effect else stunt.requires
    lines.append(f"Needs {listing(needs)}" if needs else "Needs no other stunt")
    if later := trees.leading_from(stunt):
        lines.append(f"Leads to {listing(each.name for each in later)}")
    return lines


def _description(stunt: RoleStunt) -> list[str]:
    if stunt.effect is None:
        return [stunt.text] if stunt.text else []
    return [italic(stunt.text), bold(stunt.effect)] if stunt.text else [bold(stunt.effect)]


def _taught(hero: Hero, what: str, lines: list[str]) -> Card:
    more = Button("Role stunts", ShowTree(character=hero.ref))
    return Card(f"{hero.name} {what}", lines, accent=ACCENT, controls=[more], about=hero)


def _learning(hero: Hero, learnable: Sequence[RoleStunt]) -> list[Select]:
    sheet = hero.sheet
    lost = "Its advance does not come back" if sheet.in_play and not hero.is_npc else ""
    known = [
        Option(name, name, lost if sheet.effect_of(name) else "") for name in sheet.role_stunts
    ]
    learn = LearnStunt(character=hero.ref, name="")
    forget = ForgetStunt(character=hero.ref, name="")
    return [
        Select(f"Learn, as {hero.name}", learn, "name", stunt_options(learnable)),
        Select(f"Forget, as {hero.name}", forget, "name", known),
    ]


def _tree_note(hero: Hero) -> str:
    note = f"✓ marks what {hero.name} knows."
    if hero.is_npc:
        return note
    held = hero.sheet.advances + int(hero.sheet.starting_advance)
    return f"{note} A stunt with an effect takes an advance, and they have {held}."


def _branch(depth: int, stunt: RoleStunt, sheet: Sheet | None) -> str:
    line = f"{_INDENT * (min(depth, _DEEPEST) - 1)}└ {stunt.name}" if depth else bold(stunt.name)
    if sheet and sheet.knows(stunt.name):
        line += " ✓"
    if also := stunt.requires[1:]:
        line += f" (with {listing(clip(name, 20) for name in also)})"
    return line
