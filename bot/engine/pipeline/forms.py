"""Forms: opening one from a select, and getting the text of a refused one back."""

from dataclasses import replace
from typing import Any

from bot.cards.card import Action, Button, Card, Form
from bot.engine.core.actions import action
from bot.engine.core.context import Context
from bot.engine.core.controls import Press, packed, unpacked
from bot.engine.core.documents import DocumentType
from bot.engine.core.handlers import handles, run
from rules.model import Model
from rules.refusal import Refusal
from rules.text import printable


@action("form.correct")
class CorrectForm:
    interaction: int  # in which it was refused


class Draft(Model):
    """What a member last typed in a form that was refused."""

    interaction: int
    opener: list[Any]  # the action that opens the form
    typed: dict[str, str]


DRAFT = DocumentType("draft", Draft, per="member", undoable=False, kept_seconds=86_400)


def offer(form: Form, opener: Action) -> Card:
    """Return a button that opens a form. A select cannot, as its answer must redraw it."""
    return Card(form.title, controls=[Button("Open the form", opener, "primary")], private=True)


def keep_draft(press: Press, context: Context) -> Button | None:
    """Store what was typed, and give the button that opens the form with it."""
    if (opener := press.control.source(context.session)) is None:
        return None
    interaction = context.caller.interaction
    draft = Draft(interaction=interaction, opener=packed(opener), typed=dict(press.fields))
    DRAFT.put(context, draft)
    return Button("Correct it", CorrectForm(interaction=interaction), "primary")


def opener_of(context: Context, opened_by: Action) -> Action:
    """The action that opens a form afresh, however often it has been corrected."""
    if isinstance(opened_by, CorrectForm):
        return unpacked(_draft(context, opened_by).opener)
    return opened_by


def as_lines(typed: dict[str, str]) -> list[str]:
    """Return a form's text as lines to copy, for when the form cannot be reopened."""
    lines = [printable(line) for text in typed.values() for line in text.splitlines()]
    return ["", "You typed:", *lines] if lines else []


@handles(CorrectForm, read_only=True)
def correct_form(context: Context, action: CorrectForm) -> Card | Form:
    draft = _draft(context, action)
    try:
        form = run(context, unpacked(draft.opener))
    except Refusal as refusal:
        raise Refusal("\n".join([str(refusal), *as_lines(draft.typed)])) from None
    finally:
        context.rewind()
    if not isinstance(form, Form):
        raise Refusal("\n".join(["That form is no longer open.", *as_lines(draft.typed)]))
    fields = [each._replace(value=draft.typed.get(each.fills, each.value)) for each in form.fields]
    return replace(form, fields=fields)


def _draft(context: Context, action: CorrectForm) -> Draft:
    draft = DRAFT.get(context)
    if draft is None or draft.interaction != action.interaction:
        raise Refusal("Only the last form that was refused is kept. Open this one afresh.")
    return draft
