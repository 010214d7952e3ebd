"""Previewing a pack and adding it, from a file or from the one-shots."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card
from bot.cards.markup import command
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.features.packs import actions, current_scene, journal, parts, reading, views
from bot.features.packs.entries import Pack
from bot.features.packs.parts import Sorted
from bot.features.packs.state import PREVIEWED, Previewed
from rules import names
from rules.refusal import Refusal


@handles(actions.ShowPacks, read_only=True)
def show_packs(context: Context, _action: actions.ShowPacks) -> Card:
    context.require_gm("use packs")
    return views.front(reading.one_shots())


@handles(actions.ListOneShots, read_only=True)
def list_one_shots(_context: Context, _action: actions.ListOneShots) -> Card:
    """Anyone may look: the list gives nothing away."""
    return views.one_shots(reading.one_shots())


@handles(actions.LoadOneShot)
def load_one_shot(context: Context, action: actions.LoadOneShot) -> Card:
    """Add it at once, unless something clashes. One that is all here already is only opened."""
    context.require_gm("run a one-shot")
    key, pack = _one_shot(action.key)
    found = parts.sort(context, pack)
    if not any(each.new for each in found):
        card = Card(f"{pack.name} is at this table already", private=True)
    elif any(each.clashing for each in found):
        return _preview(context, pack, found, reading.as_json(pack))
    else:
        _add(context, pack, found)
        card = views.added(pack, found)
    invite = Button("Invite the players", actions.InvitePlayers(key=key))
    card = replace(card, lines=[pack.about, *card.lines])
    return card.plus(controls=[*_ways_in(context, pack), invite])


@handles(actions.InvitePlayers)
def invite(context: Context, action: actions.InvitePlayers) -> Card:
    context.require_gm("announce a one-shot")
    if context.in_prep:
        context.reply_in(context.home)
    return views.invitation(*_one_shot(action.key))


@handles(actions.PreviewPack)
def preview(context: Context, action: actions.PreviewPack) -> Card:
    context.require_gm("add a pack")
    pack = Pack.model_validate_json(action.pack)
    return _preview(context, pack, parts.sort(context, pack), action.pack)


@handles(actions.AddPack)
def add(context: Context, action: actions.AddPack) -> Card:
    """Clashes are looked for again, as the table may have changed since the preview."""
    context.require_gm("add a pack")
    kept = PREVIEWED.get(context)
    if not kept or (kept.interaction, kept.table_id) != (action.previewed_in, context.table_id):
        raise Refusal(
            f"Only your latest preview is kept, for a day. Use {command('gm pack')} again."
        )
    pack = Pack.model_validate_json(kept.pack)
    found = parts.sort(context, pack)
    if not any(each.new for each in found):
        raise Refusal(f"All of {pack.name} is at this table already.")
    _add(context, pack, found)
    return replace(views.added(pack, found), controls=_ways_in(context, pack))


def _add(context: Context, pack: Pack, found: Sequence[Sorted]) -> None:
    parts.add(context, found)
    context.count_as_no_roll()
    refs = _page_refs(context)
    if scene := next((page for page in pack.page if page.is_narrated and page.name in refs), None):
        current_scene.note(context, refs[scene.name])


def _page_refs(context: Context) -> dict[str, str]:
    return {name: ref for ref, name in journal.held_pages(context).items()}


def _preview(context: Context, pack: Pack, found: Sequence[Sorted], as_json: str) -> Card:
    """The pack is added and taken back, so that whatever would refuse it does so now."""
    parts.add(context, found)
    context.rewind()
    interaction = context.caller.interaction
    if any(each.new for each in found):
        kept = Previewed(interaction=interaction, table_id=context.table_id, pack=as_json)
        PREVIEWED.put(context, kept)
    return views.preview(pack, found, interaction)


def _one_shot(typed: str) -> tuple[str, Pack]:
    key = names.find(typed, list(reading.one_shots()), "one-shot")
    return key, reading.one_shots()[key]


def _ways_in(context: Context, pack: Pack) -> list[Button]:
    return views.ways_in(pack, _page_refs(context))
