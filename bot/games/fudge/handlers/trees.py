"""The table's own role stunts: reading their trees, writing them, and learning them."""

from collections import Counter

from bot.cards.card import Action, Button, Card, Control, Field, Form, Option, Select
from bot.cards.markup import bold
from bot.engine import characters, permissions
from bot.engine.approvals import require_approval
from bot.engine.context import Context
from bot.engine.documents import DocumentType
from bot.engine.handlers import handles
from bot.games.fudge.actions import (
    ForgetStunt,
    LearnStunt,
    OpenStuntForm,
    RemoveStunt,
    ShowStunt,
    ShowTree,
    WriteStunt,
)
from bot.games.fudge.handlers.roller import Hero
from bot.games.fudge.views.wording import ACCENT
from rules.fudge import trees
from rules.fudge.sheet import Sheet
from rules.fudge.traits import Role, read_role
from rules.fudge.trees import RoleStunt, Trees
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, clip, count, listing, tidy

TREES = DocumentType("fudge-stunts", Trees)

_INDENT, _DEEPEST = "\u2003", 5  # Discord drops ordinary spaces at the start of a line


def trees_at(context: Context) -> Trees:
    return TREES.get(context) or Trees()


def stunt_command(
    character: str | None,
    name: str | None,
    role: str | None,
    requires: str | None,
    text: str | None,
) -> Action:
    """What `/fudge stunt` does, by how much was filled in: list, show or write."""
    if requires or text or (name and role):
        return WriteStunt(name=name or "", role=role, requires=requires, text=text)
    return (
        ShowStunt(character=character, name=name)
        if name
        else ShowTree(character=character, role=role)
    )


@handles(ShowTree, read_only=True)
def tree(context: Context, action: ShowTree) -> Card:
    hero = _reader(context, action.character)
    book = trees_at(context)
    usual = (hero and hero.sheet.role) or (book.stunts[0].role if book.stunts else Role.STRONG)
    shown = read_role(action.role) if action.role else usual
    sheet, ref = (hero.sheet, hero.ref) if hero else (None, None)
    lines = [_branch(depth, stunt, sheet) for depth, stunt in book.outline(shown)]
    sizes = Counter(stunt.role for stunt in book.stunts)
    roles = [Option(each, each, count(sizes[each], "stunt"), each is shown) for each in Role]
    controls: list[Control] = [
        Select("Role", ShowTree(character=ref, redraw=True), "role", roles),
        Select("Read a stunt", ShowStunt(character=ref, name=""), "name", _options(book.of(shown))),
    ]
    if hero and permissions.may_play(context, hero):
        within_reach = [stunt for stunt in book.of(shown) if not trees.obstacle(hero.sheet, stunt)]
        known = [Option(name, name) for name in hero.sheet.role_stunts]
        controls += [
            Select(
                f"Learn, as {hero.name}",
                LearnStunt(character=hero.ref, name=""),
                "name",
                _options(within_reach),
            ),
            Select(
                f"Forget, as {hero.name}", ForgetStunt(character=hero.ref, name=""), "name", known
            ),
        ]
    return Card(
        f"{shown} stunts at this table",
        lines or ["None yet. The game leaves them for each table to write."],
        footnote=f"✓ marks what {hero.name} knows." if hero and lines else "",
        accent=ACCENT,
        controls=[*controls, Button("Write a stunt", OpenStuntForm(role=shown))],
        private=True,
        replace=action.redraw,
    )


@handles(ShowStunt, read_only=True)
def show(context: Context, action: ShowStunt) -> Card:
    hero = _reader(context, action.character)
    book = trees_at(context)
    try:
        stunt = book.find(action.name)
    except Refusal as unknown:
        raise Refusal(f"{unknown} To write a new stunt, give its role too.") from None
    buttons = [
        Button("Rewrite", OpenStuntForm(role=stunt.role, name=stunt.name)),
        Button("Remove", RemoveStunt(name=stunt.name), "danger"),
    ]
    if hero and permissions.may_play(context, hero) and not trees.obstacle(hero.sheet, stunt):
        buttons.insert(
            0, Button("Learn", LearnStunt(character=hero.ref, name=stunt.name), "primary")
        )
    title = f"{stunt.name}, a {stunt.role} stunt"
    return Card(title, _details(stunt, book), accent=ACCENT, controls=buttons, private=True)


@handles(OpenStuntForm, read_only=True)
def form(context: Context, action: OpenStuntForm) -> Form:
    old = trees_at(context).find(action.name) if action.name else None
    needs, does = (", ".join(old.requires), old.text or "") if old else ("", "")
    fields = [
        Field("What it does", "text", does, required=False, long=True),
        Field("Stunts needed first", "requires", needs, "Separated by commas", required=False),
    ]
    if old:
        return Form(f"Rewrite {old.name}", WriteStunt(name=old.name), fields)
    naming = Field("Name", "name", limit=NAME_LIMIT)
    return Form(
        f"A new {action.role} stunt", WriteStunt(name="", role=action.role), [naming, *fields]
    )


@handles(WriteStunt)
def write(context: Context, action: WriteStunt) -> Card:
    """Write a stunt. Of one that exists, what is None is kept, and what is empty is cleared."""
    name = action.name
    book, name = trees_at(context), tidy(name, "A stunt's name", NAME_LIMIT)
    old = book.named(name)
    needs = (
        old.requires
        if old and action.requires is None
        else book.read_prerequisites(action.requires or "")
    )
    kin = old or (book.named(needs[0]) if needs else None)
    if action.role:
        whose = read_role(action.role)
    elif kin:
        whose = kin.role
    else:
        raise Refusal(f"Say which role {name} is for: {listing(Role, 'or')}.")
    does = tidy(action.text, "A stunt's text") if action.text and action.text.strip() else None
    stunt = RoleStunt(
        name=old.name if old else name,
        role=whose,
        requires=needs,
        text=old.text if old and action.text is None else does,
    )
    if stunt == old:
        raise Refusal(f"{old.name} is already written just so.")
    book = book.written(stunt)
    title = f"{'Rewritten' if old else 'New'} {stunt.role} stunt: {stunt.name}"
    proposal = f"Proposed {stunt.role} stunt: {stunt.name}"
    require_approval(context, proposal, details=_details(stunt, book))
    TREES.put(context, book)
    buttons = [Button("Learn it", LearnStunt(character=None, name=stunt.name), "primary")]
    buttons.append(Button("Whole tree", ShowTree(character=None, role=stunt.role)))
    return Card(title, _details(stunt, book), accent=ACCENT, controls=buttons)


@handles(RemoveStunt)
def remove(context: Context, action: RemoveStunt) -> Card:
    context.require_gm("remove a stunt")
    book = trees_at(context)
    stunt = _exactly(book, action.name)
    TREES.put(context, book.without(stunt))
    kept = "Whoever has learned it keeps it until they forget it."
    return Card(f"Removed {stunt.role} stunt: {stunt.name}", [kept], accent=ACCENT)


@handles(LearnStunt)
def learn(context: Context, action: LearnStunt) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    stunt = _exactly(trees_at(context), action.name)
    hero.save(trees.learn(hero.sheet, stunt))
    return _taught(hero, f"learns {stunt.name}", [stunt.text] if stunt.text else [])


@handles(ForgetStunt)
def forget(context: Context, action: ForgetStunt) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    if action.name not in hero.sheet.role_stunts:
        raise Refusal(f"{hero.name} does not know {action.name}.")
    hero.save(trees.forget(hero.sheet, action.name, trees_at(context)))
    return _taught(hero, f"forgets {action.name}", [])


def _exactly(book: Trees, name: str) -> RoleStunt:
    """The stunt behind a control, which must not pass to a namesake once it has been removed."""
    if stunt := book.named(name):
        return stunt
    raise Refusal(f"This table has no stunt called {name} now.")


def _reader(context: Context, character: str | None) -> Hero | None:
    """The character whose progress is shown. The trees can be read without one."""
    return (
        characters.viewed(context, Sheet, character)
        if character or characters.has_seat(context, Sheet)
        else None
    )


def _taught(hero: Hero, what: str, lines: list[str]) -> Card:
    more = Button("Role stunts", ShowTree(character=hero.ref))
    return Card(f"{hero.name} {what}", lines, accent=ACCENT, controls=[more], about=hero)


def _options(stunts: list[RoleStunt]) -> list[Option]:
    return [Option(stunt.name, stunt.name, stunt.text or "") for stunt in stunts]


def _branch(depth: int, stunt: RoleStunt, sheet: Sheet | None) -> str:
    stem = f"{_INDENT * (min(depth, _DEEPEST) - 1)}└ " if depth else ""
    known = " ✓" if sheet and sheet.knows(stunt.name) else ""
    also = listing(clip(name, 20) for name in stunt.requires[1:])
    return f"{stem}{stunt.name if depth else bold(stunt.name)}{known}" + f" (with {also})" * bool(
        also
    )


def _details(stunt: RoleStunt, book: Trees) -> list[str]:
    later = [each.name for each in book.leading_from(stunt)]
    lines = [stunt.text] if stunt.text else []
    lines.append(f"Needs {listing(stunt.requires)}" if stunt.requires else "Needs no other stunt")
    return lines + [f"Leads to {listing(later)}"] * bool(later)
