"""Reading the table's log, and showing the table a roll that was hidden."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.cards.card import Answer, Card, Heavy
from bot.engine.cast import characters
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.pipeline.history import Reveal
from bot.features.history import reading
from bot.features.history.actions import DownloadLog, ShowLog
from bot.features.history.views import log as views
from rules.model import Model
from rules.refusal import Refusal
from storage import journal

PAGE, DOWNLOAD = 8, 5000  # entries

_AROUND_SECONDS = 600  # how near another hidden roll must be for a Reveal to mention it


@handles(ShowLog, read_only=True)
def show_log(context: Context, action: ShowLog) -> Card:
    hero = _subject(context, action.target)
    found = reading.search(context, PAGE, about=hero, actor=action.actor, before=action.before)
    title = views.title(hero.name if hero else None, action.actor)
    exact = replace(action, target=hero.ref) if hero else action
    return views.page(title, found, exact, context.caller.channel)


@handles(DownloadLog, read_only=True)
def download_log(context: Context, action: DownloadLog) -> Answer:
    hero = _subject(context, action.target)
    found = reading.search(context, DOWNLOAD, about=hero, actor=action.actor, before=action.before)
    title = views.title(hero.name if hero else None, action.actor)
    return Heavy(partial(views.file, title, found, action))


@handles(Reveal)
def reveal(context: Context, action: Reveal) -> Card:
    session = context.session
    entries = session.entries(journal.BY_INTERACTION, interaction=action.interaction)
    if not entries or entries[0].actor != context.user:
        raise Refusal("That roll is not yours to reveal, or it has been erased.")
    roll = entries[0]
    context.settle_at(roll.table_id)
    span = {"start": roll.at - _AROUND_SECONDS, "end": roll.at + _AROUND_SECONDS}
    around = session.entries(journal.HIDDEN_ROLLS_BETWEEN, actor=context.user, **span)
    return views.revealed(roll, sum(each.interaction != roll.interaction for each in around))


def _subject(context: Context, typed: str | None) -> Character[Any] | None:
    if not typed:
        return None
    try:
        return characters.viewed(context, Model, typed)
    except Refusal:  # what a secret NPC did in public is no secret
        return characters.target(context, Model, typed)
