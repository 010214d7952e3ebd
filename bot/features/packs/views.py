"""The cards of `/gm pack`, and those that a scene's buttons post."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.cards import pages as paging
from bot.cards.card import Accent, Button, Card, File, Option, Select
from bot.cards.markup import RULE, bold, command, small
from bot.cards.prose import formatted
from bot.engine.core.actions import ACTIONS
from bot.engine.core.character import Character
from bot.engine.play import groups, roll_requests
from bot.engine.play.games import games
from bot.engine.play.guides import ChooseArchetype
from bot.features.journal.actions import ShowJournal, ShowPage
from bot.features.packs import actions, reading
from bot.features.packs.entries import MOST_KILOBYTES, Pack
from bot.features.packs.parts import Part, Sorted
from rules.text import abridged, clip, listing, upper_first

_MOST_NAMED = 5


def one_shots(shots: Mapping[str, Pack]) -> Card:
    shown = [(game, shots[key]) for key, game in games().items() if key in shots]
    return Card(
        "Run a one-shot tonight",
        [
            f"{bold(pack.name)} · {game.title}\n{small(pack.about.partition('. ')[0] + '.')}"
            for game, pack in shown
        ],
        footnote="For a GM and two to four players. Only the GM sees what it adds.",
        controls=[Button(p.name, actions.LoadOneShot(key=g.key), "primary") for g, p in shown],
        private=True,
    )


def front(shots: Mapping[str, Pack]) -> Card:
    own = f"To add a pack or your Markdown notes, attach the file to {command('gm pack')}."
    export = Button("Export", actions.ChooseParts())
    return one_shots(shots).plus(lines=[RULE, own], controls=[[export]])


def preview(pack: Pack, parts: Sequence[Sorted], interaction: int) -> Card:
    lines = [clip(pack.about, 400)] if pack.about else []
    lines += [
        f"{bold(each.part.counted(_size(each)))}: {_some([e.name for e in each.new])}"
        for each in parts
        if each.new
    ]
    if not any(each.new for each in parts):
        return Card(f"{pack.name} has nothing new for this table", _clashes(parts), private=True)
    return Card(
        f"{pack.name} would add",
        [*lines, *_clashes(parts)],
        footnote="Pages, tables and clocks arrive secret, and NPCs offstage.",
        controls=[Button("Add", actions.AddPack(previewed_in=interaction), "primary")],
        private=True,
    )


def added(pack: Pack, parts: Sequence[Sorted]) -> Card:
    counts = listing(each.part.counted(_size(each)) for each in parts if each.new)
    public = [
        f"{bold(each.part.counted(len(each.new)))}: {_some([e.name for e in each.new])}"
        for each in parts
        if each.new and each.part.is_public
    ]
    return Card(
        f"Added {pack.name}",
        [small(f"{counts}. {command('undo')} takes it all back."), *_clashes(parts)],
        accent=Accent.SUCCESS,
        private=True,
        also=[Card("New at this table", public)] if public else [],
    )


def ways_in(pack: Pack, refs: Mapping[str, str]) -> list[Button]:
    """Return buttons to the first scene and the first page. `refs` are by the pages' names."""
    here = [page for page in pack.page if page.name in refs]
    scene = next((page for page in here if page.is_narrated), None)
    buttons = [Button("First scene", ShowPage(page=refs[scene.name]), "primary")] if scene else []
    if here and here[0] is not scene:
        buttons.append(Button(here[0].name, ShowPage(page=refs[here[0].name])))
    return [*buttons, Button("Journal", ShowJournal())] if here else []


def invitation(key: str, pack: Pack) -> Card:
    game = games()[key]
    return Card(
        f"Tonight: {pack.name}",
        [pack.about, small(f"A one-shot for {game.title}. You need to know no rules.")],
        accent=game.accent,
        controls=[Button("Make me a character", ChooseArchetype(game=key), "primary")],
    )


def choose_parts(sizes: Mapping[Part, int]) -> Card:
    options = [Option(upper_first(p.counted(size)), p.field) for p, size in sizes.items()]
    some = Select("Only these parts…", actions.ExportPack(), "parts", options, most=len(options))
    return Card(
        "Export this table as a pack",
        [f"It has {listing(part.counted(size) for part, size in sizes.items())}."],
        footnote="A pack holds your secrets, but no pictures and nothing of the players'.",
        controls=[
            Button("Export all", actions.ExportPack(), "primary"),
            *([some] if len(options) > 1 else []),
        ],
        private=True,
    )


def exported(pack: Pack, content: bytes) -> Card:
    if len(content) > MOST_KILOBYTES * 1024:
        excess = f"One pack can be {MOST_KILOBYTES} kB at most."
    else:
        excess = reading.over_the_limits(pack)
    advice = [f"{excess} Split the file before you add it."] if excess else []
    return Card(
        "This table's pack",
        [f"Edit it in any text editor. {command('gm pack')} adds it to a table.", *advice],
        files=[File("pack.toml", content)],
        private=True,
    )


def entrance(texts: Mapping[Character[Any], str]) -> Card:
    """`texts` are the NPCs' pages. Those of a group, which are alike, are shown once."""
    described = {text: npc for npc, text in reversed(list(texts.items())) if text}
    lines = [
        line + npc.mark
        for text, npc in reversed(described.items())
        for line in formatted(clip(text, 600), str.strip)
    ]
    noted = {npc.profile.note: npc for npc in reversed(list(texts)) if npc.profile.note}
    notes = [f"{bold(npc.name)}: {note}" for note, npc in reversed(noted.items())]
    for_gm = [Card("For the GM only", paging.first(notes), private=True)] if notes else []
    return Card(f"Enter {groups.listed(list(texts))}", paging.first(lines), also=for_gm)


def contests(foes: Sequence[Character[Any]]) -> Card:
    """Fudge has no turns, so a fight is contests with the first foe, in any order."""
    contest, foe = ACTIONS["scale.contest"], foes[0]
    given = {"character": None, "opponent": foe.ref}
    approaches = [str(each) for each in roll_requests.choices(foe) if " " not in each]
    buttons = [Button(how, contest.build(given | {"level": how, "foe": how})) for how in approaches]
    return Card(
        f"Face {groups.listed(foes)}",
        [f"Say what you do, and tap how. {foe.name} answers with the same approach."],
        footnote="Size counts only for Forceful.",
        controls=[buttons[:3], buttons[3:]],
    )


def _size(part: Sorted) -> int:
    return sum(len(entry.names) for entry in part.new)


def _some(names: Sequence[str]) -> str:
    return listing(abridged([clip(name, 30) for name in names], _MOST_NAMED))


def _clashes(parts: Sequence[Sorted]) -> list[str]:
    lines = [
        f"{bold(each.part.counted(len(each.clashing)))}: {_some([e.name for e in each.clashing])}"
        for each in parts
        if each.clashing
    ]
    return [RULE, "This table has these names already, and keeps its own:", *lines] if lines else []
