"""JSON that a member wrote: read within limits, with its first few faults named."""

import json
from collections import Counter
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.refusal import Refusal
from rules.text import clip, printable

# Validation reports every fault, at about 1 kB each, so what reaches it must be small.
MOST_IN_ONE, MOST_GROUPS, MOST_VALUES = 250, 2_500, 15_000

_MOST_FAULTS = 3
_REASONS = {
    "missing": "it is missing",
    "extra_forbidden": "there is no such field",
    "string_pattern_mismatch": "it holds a line break or another character that is not allowed",
    "string_too_short": "it cannot be blank",
    "tuple_type": "it must be a list",
    "model_type": "it must be a group of fields",
}


def parse(content: bytes | str, what: str) -> Any:
    """The JSON, in UTF-8 or UTF-16, if no character could need more. `what` is "That file"."""
    groups = 0

    def group(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal groups
        groups += 1
        if groups > MOST_GROUPS:
            raise _too_much(what, f"over {MOST_GROUPS:,} groups of fields")
        _refuse_long(pairs, what)
        return _without_repeats(pairs, what)

    data = json.loads(content, object_pairs_hook=group)
    values = [data]
    for value in values:  # which grows as it is read
        if isinstance(value, list | dict):
            _refuse_long(value, what)
            values += value.values() if isinstance(value, dict) else value
            if len(values) > MOST_VALUES:
                raise _too_much(what, f"over {MOST_VALUES:,} values")
    return data


def _refuse_long(entries: list[Any] | dict[str, Any], what: str) -> None:
    if len(entries) > MOST_IN_ONE:
        raise _too_much(what, f"a list of {len(entries):,} entries")


def _too_much(what: str, excess: str) -> Refusal:
    return Refusal(f"{what} holds {excess}, which is more than any character has.")


def _without_repeats(pairs: list[tuple[str, Any]], what: str) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(name, _times)] = Counter(name for name, _ in pairs).most_common(1)
        shown = _safe(clip(name, 60))
        raise Refusal(f"{what} gives “{shown}” twice in one place. Keep only the right one.")
    return found


def faults(error: ValidationError, *within: str) -> str:
    """Which fields are wrong and why. Items are counted from 1."""
    errors = error.errors(include_url=False, include_context=False)
    # A list whose only item is illegal is also reported as too short.
    errors = [each for each in errors if each["type"] != "too_short"] or errors
    return "\n".join(_fault(each, within) for each in errors[:_MOST_FAULTS])


def _fault(error: ErrorDetails, within: tuple[str, ...]) -> str:
    steps = [f"item {s + 1}" if isinstance(s, int) else s for s in (*within, *error["loc"])]
    reason = _REASONS.get(error["type"]) or error["msg"].removeprefix("Value error, ")
    reason = reason.replace("Input should", "it must").rstrip(".")
    given = error["input"]
    if error["type"] == "literal_error" and isinstance(given, str) and given.isdigit():
        reason += ", with no quotes around a number"
    return _safe(f"{clip(' › '.join(steps), 120) or 'The sheet'}: {clip(reason, 400)}.")


def _safe(text: str) -> str:
    """JSON can spell control codes and lone surrogates, which no message may hold."""
    return printable(text).encode(errors="replace").decode()
