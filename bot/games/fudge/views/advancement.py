"""Fudge points and advances that are granted, and spending advances on approaches and stunts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.cards import pages
from bot.cards.card import Button, Card, Control, Field, Form, Option, Select
from bot.cards.markup import bold, command, italic, small
from bot.cards.words import dotted
from bot.games.fudge.actions import (
    ForgetStunt,
    GrantAdvances,
    LearnStunt,
    OpenStuntForm,
    RaiseApproach,
    RemoveStunt,
    ShowAdvances,
    ShowStunt,
    ShowTree,
    SpendPoint,
    WriteStunt,
)
from bot.games.fudge.state import Hero
from bot.games.fudge.views.wording import ACCENT
from rules.fudge import advancement
from rules.fudge.advancement import RAISE_COST, STUNT_COST, SUPERB_COST
from rules.fudge.effects import EXAMPLES
from rules.fudge.outcomes import OUTCOMES
from rules.fudge.sheet import LastScale, LastStunt, Sheet
from rules.fudge.traits import Approach
from rules.fudge.trees import RoleStunt, Trees
from rules.ladder import Level
from rules.text import NAME_LIMIT, clip, count, listing

_INDENT, _DEEPEST = "\u2003", 5  # Discord drops ordinary spaces at the start of a line
_MOST_EXPLAINED = 7  # a larger tree gives only names
_ON_A_PAGE = 12


def tree_card(
    trees: Trees,
    role: str,
    here: Sequence[str],
    hero: Hero | None,
    learnable: Sequence[RoleStunt] | None,
    asked: ShowTree,
) -> Card:
    """`learnable` is None unless the reader plays that character.

    `here` are the roles that the table can write stunts for.
    """
    sheet, ref = (hero.sheet, hero.ref) if hero else (None, None)
    outline, lines = list(trees.outline(role)), []
    page = pages.even_page(asked.page, outline, most=_ON_A_PAGE)
    stunts = [stunt for _, stunt in outline[page.cut]]
    same = replace(asked, character=ref, role=role, redraw=True, page=page.number)
    for depth, stunt in outline[page.cut]:
        lines.append(_branch(depth, stunt, sheet))
        if stunt.effect and len(outline) <= _MOST_EXPLAINED:
            lines.append(small(f"{_INDENT * min(depth, _DEEPEST)}{stunt.effect}"))
    sizes = Counter(stunt.role for stunt in trees.stunts)
    listed = dict.fromkeys([*here, role])
    roles = [Option(each, each, count(sizes[each], "stunt"), each == role) for each in listed]
    read = ShowStunt(character=ref, name="")
    controls: list[Control] = [
        Select("Role", ShowTree(character=ref, redraw=True), "role", roles),
        Select("Read a stunt", read, "name", stunt_options(stunts)),
    ]
    buttons = page.buttons(lambda number: replace(same, page=number))
    if role in here:
        buttons.append(Button("Write a stunt", OpenStuntForm(role=role)))
    if hero and learnable is not None:
        forgetting = asked.forgetting and bool(hero.sheet.role_stunts)
        learn = LearnStunt(character=hero.ref, name="")
        offered = stunt_options([each for each in learnable if each in stunts])
        learning = Select(f"Learn, as {hero.name}", learn, "name", offered)
        controls.append(_forgetting(hero) if forgetting else learning)
        if hero.sheet.role_stunts:
            label = "Back to learning" if forgetting else "Forget a stunt"
            buttons.append(Button(label, replace(same, forgetting=not forgetting)))
    return Card(
        f"{role} stunts at this table",
        lines or ["None yet. This table writes its own."],
        footnote=dotted([page.footnote, _tree_note(hero) if hero and lines else ""]),
        accent=ACCENT,
        controls=[*controls, buttons],
        shows=replace(same, redraw=False, forgetting=False),
        private=True,
        replace=asked.redraw,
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


def stunt_form(role: str, old: RoleStunt | None) -> Form:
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


def _forgetting(hero: Hero) -> Select:
    sheet = hero.sheet
    lost = "Its advance does not come back" if sheet.in_play and not hero.is_npc else ""
    known = [
        Option(name, name, lost if sheet.effect_of(name) else "") for name in sheet.role_stunts
    ]
    forget = ForgetStunt(character=hero.ref, name="")
    return Select(f"Forget, as {hero.name}", forget, "name", known)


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


COSTS = (
    f"A stunt with an effect takes {STUNT_COST}. Raising an approach takes {RAISE_COST}, or"
    f" {SUPERB_COST} to reach Superb, which only one may be."
)


def advances_card(hero: Hero, learnable: Sequence[RoleStunt]) -> Card:
    sheet, lines = hero.sheet, []
    if sheet.starting_advance:
        lines.append("Their starting advance is unspent. It buys a stunt.")
    if not sheet.advances:
        lines.append(f"The GM grants more with {command('fudge advance')}.")
    raises = [
        Button(
            f"{approach} to {Level(level + 1).word}",
            RaiseApproach(character=hero.ref, approach=approach),
            "primary",
        )
        for approach, level in sheet.ratings.items()
        if not advancement.raise_obstacle(sheet, approach)
    ]
    learn = LearnStunt(character=hero.ref, name="")
    return Card(
        f"{hero.name} has {count(sheet.advances, 'advance')}",
        lines,
        footnote=COSTS,
        accent=ACCENT,
        controls=[
            raises[:3],
            raises[3:],
            Select("Learn a stunt", learn, "name", stunt_options(learnable)),
        ],
        private=True,
        shows=ShowAdvances(character=hero.ref),
    )


def party_card(party: Sequence[Hero]) -> Card:
    grant = GrantAdvances(character=None, amount=1)
    return Card(
        "Unspent advances",
        pages.first([f"{hero.name}: {hero.sheet.advances}" for hero in party]),
        footnote=COSTS,
        accent=ACCENT,
        controls=[Button("Grant everyone 1", grant, "primary")],
        private=True,
        shows=ShowAdvances(character=None),
    )


def raised_card(hero: Hero, approach: Approach) -> Card:
    return Card(f"{hero.name} raises {approach}", accent=ACCENT, about=hero)


def spend_button(character: Hero | None) -> Button:
    """With no character, it is for whoever taps it."""
    show = ShowAdvances(character=character.ref if character else None)
    return Button("Spend advances", show, "primary")


def granted_card(heroes: Sequence[Hero], amount: int, what: str, reason: str | None = None) -> Card:
    change = f"{'gains' if amount > 0 else 'loses'} {count(abs(amount), what)}"
    title = f"{heroes[0].name} {change}" if len(heroes) == 1 else f"The party {change} each"
    return Card(title, [reason] if reason else [], accent=ACCENT, about=heroes[0])


def spent_card(hero: Hero, reason: str) -> Card:
    title = f"{hero.name} spends a Fudge point"
    return Card(title, [reason], footnote="No roll was shifted.", accent=ACCENT)


def no_change_card(hero: Hero, shifted: LastStunt | LastScale, interaction: int) -> Card:
    """Asks before a point is spent on a roll that would end the same way."""
    if isinstance(shifted, LastStunt):
        line = f"The roll would be {shifted.result.word}: still a {OUTCOMES[shifted.result]}."
    elif shifted.settled:
        line = f"The result would stand, though the GM may grant {hero.name} a moment."
    else:
        line = "It would move only the margin, by 1."
    spend = SpendPoint(character=hero.ref, roll=interaction, anyway=True)
    return Card(
        "A Fudge point would not change the outcome",
        [line],
        footnote="No point has been spent.",
        accent=ACCENT,
        controls=[Button("Spend it anyway", spend, once="p")],
        private=True,
    )
