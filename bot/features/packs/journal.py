"""A pack's pages and random tables, and the buttons on its pages."""

import contextlib
from collections.abc import Mapping, Sequence

from bot.engine.core.context import Context
from bot.engine.core.controls import packed, unpacked
from bot.engine.core.versions import UNREADABLE
from bot.engine.play import groups
from bot.features.clocks.state import CLOCK
from bot.features.journal import pages
from bot.features.journal.state import HEADING, Contents, Heading, Kind, PageButton
from bot.features.packs import npcs
from bot.features.packs.actions import RunScene
from bot.features.packs.entries import Button, Deed, Page, Table
from bot.features.packs.faults import blaming
from rules import hazards
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, clip, listing, loose, quoted, upper_first
from storage.documents import at_table

# The part of a pack in which each kind of button finds what it names.
NAMES_A: Mapping[Deed, str] = {
    "narrate": "page",
    "bring on": "npc",
    "fight": "npc",
    "reveal": "page",
    "open": "page",
    "roll": "table",
    "tick": "clock",
}

Names = Mapping[str, Mapping[str, str]]  # for each such part, the table's names by their refs
Refs = Mapping[str, Mapping[str, list[str]]]  # and the refs that each loose name means


def own_pages(context: Context) -> dict[str, pages.Page]:
    """Return the GMs' pages and tables by their refs, oldest first."""
    stored = context.session.find(at_table(context.table_id, HEADING.kind))
    found = (
        pages.Page(each.key.partition(":")[2], HEADING.read(each), None)
        for each in stored
        if each.owner is None
    )
    return {page.ref: page for page in found}


def titles(context: Context) -> list[str]:
    return [page.title for page in own_pages(context).values()]


def held_pages(context: Context) -> dict[str, str]:
    return {ref: p.title for ref, p in own_pages(context).items() if p.heading.kind != "table"}


def held_tables(context: Context) -> dict[str, str]:
    return {ref: p.title for ref, p in own_pages(context).items() if p.heading.kind == "table"}


def held_clocks(context: Context) -> dict[str, str]:
    return {key: clock.name for key, clock in CLOCK.at_table(context).items()}


def add_tables(context: Context, entries: Sequence[Table]) -> None:
    made = _begin(context, "table", entries)
    for entry, page in zip(entries, made, strict=True):
        with blaming("table", entry):
            text = "\n".join(entry.entries)
            pages.save(context, page, Contents(text=text, gm_text=entry.gm_text))


def add_pages(context: Context, entries: Sequence[Page]) -> None:
    made = _begin(context, "page", entries)
    known = _refs_by_name(_names(context))
    for entry, page in zip(entries, made, strict=True):
        with blaming("page", entry):
            buttons = tuple(_button(context, each, page, known) for each in entry.buttons)
            contents = Contents(text=entry.text, gm_text=entry.gm_text, buttons=buttons)
            pages.save(context, page, contents)


def written_tables(context: Context, refs: Sequence[str]) -> list[Table]:
    return [
        Table(name=page.title, entries=tuple(held.text.split("\n")), gm_text=held.gm_text)
        for page, held in _read(context, refs)
    ]


def written_pages(context: Context, refs: Sequence[str]) -> list[Page]:
    known, written = _names(context), []
    for page, held in _read(context, refs):
        fields = {"name": page.title, "kind": page.heading.kind}
        entry = Page.model_validate(fields | {"text": held.text, "gm_text": held.gm_text})
        for button in held.buttons:
            # A button is left out if what it names has gone, or its text has outgrown a speech.
            with contextlib.suppress(*UNREADABLE):
                entry = entry.but(buttons=(*entry.buttons, _as_written(button, page, known)))
        written.append(entry)
    return written


def _begin(context: Context, field: str, entries: Sequence[Page | Table]) -> list[pages.Page]:
    """Store all the headings first, so that any page can lead to any other."""
    made = []
    for entry in entries:
        kind: Kind = entry.kind if isinstance(entry, Page) else "table"
        with blaming(field, entry):
            made.append(Heading(title=pages.read_title(entry.name), kind=kind))
    return pages.begin_all(context, made)


def _read(context: Context, refs: Sequence[str]) -> list[tuple[pages.Page, Contents]]:
    own = own_pages(context)
    found = [own[ref] for ref in refs if ref in own]
    pages.preload(context, found)
    return [(page, pages.contents_of(context, page)) for page in found]


def _names(context: Context) -> Names:
    return {
        "npc": npcs.held(context),
        "clock": held_clocks(context),
        "table": held_tables(context),
        "page": {ref: page.title for ref, page in own_pages(context).items()},
    }


def _button(context: Context, button: Button, page: pages.Page, known: Refs) -> PageButton:
    named, refs = button.named, list[str]()
    if button.do == "ask":
        _check_damage(context, button)
    else:
        part = NAMES_A[button.do]
        refs = [ref for name in named for ref in _refs(name, part, known[part])] or [page.ref]
    action = RunScene(
        do=button.do,
        refs=list(dict.fromkeys(refs)),
        how_many=list(button.how_many) or None,
        roll=named[0] if named and button.do == "ask" else None,
        **button.model_dump(include={"target", "reason", "damage", "half"}),
    )
    usual = f"{upper_first(button.do)}{': ' if named else ''}{listing(named)}"
    return PageButton(label=button.label or clip(usual, NAME_LIMIT), action=packed(action))


def _check_damage(context: Context, button: Button) -> None:
    if button.damage:
        hazards.roll(button.damage, context, half=button.half)
    elif button.half:
        raise Refusal("A button has half, but no damage to halve.")


def _refs_by_name(known: Names) -> Refs:
    """A name means the one that has exactly that name, or else every NPC in the group that does."""
    refs = {part: {loose(name): [ref] for ref, name in known[part].items()} for part in known}
    in_groups: dict[str, list[str]] = {}
    for ref, name in known["npc"].items():
        in_groups.setdefault(loose(groups.group_name(name)), []).append(ref)
    return refs | {"npc": in_groups | refs["npc"]}


def _refs(name: str, part: str, known: Mapping[str, list[str]]) -> list[str]:
    if loose(name) not in known:
        raise Refusal(f"A button names {quoted(name)}, but there is no such [[{part}]].")
    return known[loose(name)]


def _as_written(button: PageButton, page: pages.Page, known: Names) -> Button:
    action = unpacked(button.action)
    if not isinstance(action, RunScene):
        raise TypeError("only a pack's own buttons can be written")
    if action.do == "ask":
        named = [action.roll] if action.roll else []
    elif action.do == "narrate" and action.refs == [page.ref]:
        named = []
    else:
        named = [known[NAMES_A[action.do]][ref] for ref in action.refs]
    return Button(
        do=action.do,
        what=named[0] if len(named) == 1 else tuple(named),
        label=button.label,
        how_many=tuple(action.how_many or ()),
        target=action.target,
        reason=action.reason,
        damage=action.damage,
        half=action.half,
    )
