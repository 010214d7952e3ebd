"""Listing a table's homebrew, which anyone may, and the GM's changes to it."""

import re
from dataclasses import replace

from bot.cards.card import Answer, Card, Form
from bot.engine.cast.naming import Ambiguous, Reading
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import slips
from bot.engine.play.homebrew import Entry
from bot.features.homebrew import state, views
from bot.features.homebrew.actions import (
    ListHomebrew,
    OpenHomebrew,
    OpenHomebrewForm,
    RemoveHomebrew,
    ShowHomebrew,
    WriteHomebrew,
)
from rules import names
from rules.refusal import Refusal
from rules.text import listing


@handles(ShowHomebrew, read_only=True)
def show(context: Context, action: ShowHomebrew) -> Answer:
    """A GM who names something new, and its kind, gets the form for it."""
    kind = state.read_kind(action.kind) if action.kind else None
    if not action.name:
        return views.listed(context, ListHomebrew(kind=kind))
    if kind and context.is_gm and not state.named(context, kind, action.name):
        return views.new_form(kind, action.name)
    here = state.entries(context, kind)
    found = names.matches(action.name, here, lambda entry: entry.name)
    if len(found) == 1:
        return views.entry_card(context, found[0])
    if found:
        return views.listed(context, ListHomebrew(kind=kind))
    unknown = names.unknown(action.name, [entry.name for entry in here], "homebrew")
    raise Refusal(f"{unknown} To add it, give its kind too.") if context.is_gm else unknown


@handles(ListHomebrew, read_only=True)
def turn_page(context: Context, action: ListHomebrew) -> Card:
    return replace(views.listed(context, action), replace=True)


@handles(OpenHomebrew, read_only=True)
def open_entry(context: Context, action: OpenHomebrew) -> Card:
    kind, _, name = action.entry.partition(" ")
    return views.entry_card(context, _still_here(context, kind, name))


@handles(OpenHomebrewForm, read_only=True)
def open_form(context: Context, action: OpenHomebrewForm) -> Form:
    context.require_gm("write homebrew")
    if action.name:
        return views.change_form(_still_here(context, action.kind, action.name))
    return views.new_form(action.kind)


@handles(WriteHomebrew)
def write(context: Context, action: WriteHomebrew) -> Card:
    context.require_gm("write homebrew")
    if not action.name:
        raise Refusal("Give its name too.")
    kind = state.read_kind(action.kind) if action.kind else None
    details = "|".join([action.details, action.second, action.third, action.fourth]).rstrip("| ")
    found = [] if action.is_new else state.named(context, kind, action.name)
    if len(found) == 1:
        old, new = found[0], state.read(found[0].kind, found[0].name, details)
        if new == old:
            raise Refusal(f"The {old.kind} {old.name} is already written just so.")
        _ask_about_slips(action, new, old)
        return views.changed(old, new, state.change(context, old, new))
    if kind is None:
        raise Refusal(f"Give its kind too: {listing(state.kinds(), 'or')}.")
    added = state.add(context, kind, action.name, details)
    _ask_about_slips(action, added)
    return views.added(added)


def _ask_about_slips(action: WriteHomebrew, new: Entry, old: Entry | None = None) -> None:
    """Stop and ask if the details coin a name that is nearly a listed one, such as Presense."""
    settled = state.addition(old).coined() if old else {}
    for name, listed in state.addition(new).coined().items():
        if not (action.as_typed or name in settled) and (near := slips.likely_meant(name, listed)):
            details = re.sub(rf"\b{re.escape(name)}\b", near, new.details)
            meant = WriteHomebrew(kind=new.kind, name=new.name, details=details, is_new=not old)
            readings = [Reading(near, meant), Reading("As typed", replace(action, as_typed=True))]
            raise Ambiguous(f"Did you mean {near}, or something new called {name}?", readings)


@handles(RemoveHomebrew)
def remove(context: Context, action: RemoveHomebrew) -> Card:
    context.require_gm("remove homebrew")
    entry = _still_here(context, action.kind, action.name)
    state.remove(context, entry)
    return views.removed(entry)


def _still_here(context: Context, kind: str, name: str) -> Entry:
    if found := state.named(context, kind, name):
        return found[0]
    raise Refusal(f"This table has no {kind} called {name} now.")
