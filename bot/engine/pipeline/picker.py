"""Asking first: the same action again, once the caller has said who or what is meant."""

from dataclasses import replace

from bot.cards.card import Action, Button, Card, Option, Select
from bot.engine.cast.naming import Ambiguous, Undecided, labels
from bot.engine.core.actions import type_of
from rules.refusal import Refusal
from rules.text import listing, quoted

_MOST_OFFERED = 100  # four selects' worth
_VALUE_LIMIT = 100


def picker(action: Action, undecided: Undecided) -> Card:
    if isinstance(undecided, Ambiguous):
        return _question(action, undecided)
    candidates = undecided.candidates[:_MOST_OFFERED]
    fills, values = type_of(action).acting or "character", [each.ref for each in candidates]
    if typed := undecided.typed:
        fills, argument = _argument_with(action, typed)
        values = [argument.replace(typed, ref, 1) for ref in values]
        if not fills or len(values[0]) > _VALUE_LIMIT:
            either = listing(labels(candidates)[:8], "or")
            raise Refusal(f"{quoted(typed)} could be {either}. Pick one from the suggestions.")
    options = [
        Option(label, value, each.sheet_type.title)
        for each, label, value in zip(candidates, labels(candidates), values, strict=True)
    ]
    return Card(
        f"Who is {quoted(typed)}?" if typed else "Which character?",
        controls=[Select("Choose a character", action, fills, options, once="p")],
        private=True,
    )


def _question(action: Action, ambiguous: Ambiguous) -> Card:
    buttons = [
        Button(label, meant(action) if callable(meant) else meant, once="p")
        for label, meant in ambiguous.readings
    ]
    buttons[0] = replace(buttons[0], style="primary")
    return Card(ambiguous.question, ambiguous.lines, controls=buttons, private=True)


def _argument_with(action: Action, typed: str) -> tuple[str, str]:
    """The name and text of the argument in which this was typed, alone or as part of a list."""
    action_type = type_of(action)
    arguments = action_type.arguments(action)
    likeliest_first = [*filter(None, [action_type.acting]), *action_type.aimed, *arguments]
    texts = [(name, arguments[name]) for name in likeliest_first if type(arguments[name]) is str]
    alone = [(name, text) for name, text in texts if text == typed]
    in_a_list = [(name, text) for name, text in texts if typed in map(str.strip, text.split(","))]
    return next(iter(alone + in_a_list), ("", ""))
