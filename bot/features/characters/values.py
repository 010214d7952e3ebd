"""Reading a field's new value from what was typed, and putting it in its place."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.engine.core.typed import choice, spaced, word
from bot.features.characters import fields, untrusted
from bot.features.characters.fields import Kind, Node, item_kind, kind_of, kinds_in
from rules.refusal import Refusal
from rules.text import fold, listing, quoted, tidy

REMOVE = "remove"
LONGEST = 4000  # characters, which is all that a form holds

_NOTHING = ("", "none", "nothing", "null", "-")
_NUMBER = re.compile(r"[-+]?(\d{1,3}([, ]\d{3}){1,4}|\d{1,15})")
_BETWEEN_PAIRS = re.compile(r"\n|[,;](?=\s*[^\s,;:=][^,;:=]*[:=])")
_PAIR = re.compile(r"([^:=]+)[:=](.*)")
_GONE = object()


def changed(sheet: BaseModel, node: Node, typed: str) -> Any:
    """The sheet with one field set, or a refusal that says what is wrong."""
    if len(typed) > LONGEST:
        raise Refusal(f"A value can have {LONGEST:,} characters at most.")
    removing = node.removable and fold(typed) in (REMOVE, "delete", *_NOTHING)
    value = _GONE if removing else _read(node.kind, typed, node.value, node.label)
    try:
        return type(sheet).model_validate(
            _placed(sheet, node.path, value), context={"edited": sheet}
        )
    except ValidationError as error:
        raise Refusal(f"That would make the sheet illegal.\n{untrusted.faults(error)}") from None


def _placed(holder: Any, path: Sequence[Any], value: Any) -> Any:
    if not path:
        return value
    step, *rest = path
    if isinstance(holder, tuple | list):
        new = _placed(holder[step] if rest else None, rest, value)
        return [*holder[:step], *([] if new is _GONE else [new]), *holder[step + 1 :]]
    parts = dict(holder)
    parts[step] = _placed(parts.get(step), rest, value)
    return {key: part for key, part in parts.items() if part is not _GONE}


def _read(kind: Kind, typed: str, old: Any, label: str) -> Any:
    typed = typed.strip()
    if fold(typed) in _NOTHING and not any(fold(word(c)) == fold(typed) for c in kind.choices):
        if kind.optional:
            return None
        if kind.items or kind.mapping or str in kind.plain:
            return _empty(kind)
    if kind.is_group or kind.items:
        return _several(kind, typed, old, label)
    if int in kind.plain and _NUMBER.fullmatch(fold(typed)):
        number = int(re.sub("[, ]", "", fold(typed)))
        if typed.startswith("+") and type(old) is int and old:
            raise Refusal(
                f"{label.capitalize()} is {old:,} now. Type its new value:"
                f" {old + number:,} to add {number:,}, or {number:,} without the plus."
            )
        return number
    if kind.choices and str not in kind.plain:
        return choice(typed, kind.choices, f"value of {label}")
    if int in kind.plain and str not in kind.plain:
        raise Refusal(f"The field {label} takes a whole number, not {quoted(typed)}.")
    return "\n".join(tidy(line, "A value", LONGEST) for line in typed.split("\n") if line.strip())


def _empty(kind: Kind) -> object:
    if kind.items:
        return ()
    return {} if kind.mapping else ""


def _several(kind: Kind, typed: str, old: Any, label: str) -> Any:
    if typed.startswith(("{", "[")):
        try:
            return untrusted.parse(re.sub("[“”]", '"', typed), "That value")
        except (ValueError, RecursionError):
            raise Refusal(f"The value of {label} starts like JSON, but is not valid.") from None
    if not kind.is_group:
        parts = [part for part in re.split("[,;\n]", typed) if part.strip()]
        return [_read(item_kind(kind, n), part, None, label) for n, part in enumerate(parts)]
    if kind.items:
        raise Refusal(f"Choose one of the {label} as the field, or “{label} {fields.NEW}” to add.")
    return _pairs(kind, typed, old, label)


def _pairs(kind: Kind, typed: str, old: Any, label: str) -> dict[Any, Any]:
    """A group, with the parts that were typed as `name: value` changed."""
    parts = dict(old or {})
    models = [type(old)] if isinstance(old, BaseModel) else kind.models
    known = {name: each for model in models for name, each in kinds_in(model).items()}
    for piece in filter(str.strip, _BETWEEN_PAIRS.split(typed)):
        pair = _PAIR.fullmatch(piece.strip())
        if pair is None:
            raise _unnamed_part(piece.strip(), known, label)
        if known:
            key = choice(pair[1], list(known), f"part of {label}")
            held = known[key]
        else:
            key, held = _key(kind, pair[1], parts, label), kind_of(kind.mapping[1])
        if pair[2].strip() or key in parts:
            parts[key] = _read(held, pair[2], parts.get(key), f"{label} {spaced(word(key))}")
    return parts


def _unnamed_part(typed: str, known: Mapping[str, Kind], label: str) -> Refusal:
    numeric = [name for name, kind in known.items() if int in kind.plain]
    if numeric and _NUMBER.fullmatch(typed):
        either = listing([f"“{spaced(name)}: {typed}”" for name in numeric[:4]], "or")
        return Refusal(f"Say which number that is, by typing {either} as the value.")
    example = ", ".join(f"{spaced(name)}: …" for name in list(known)[:4] or ["name"])
    return Refusal(f"Give the parts of {label} by name, as in “{example}”.")


def _key(kind: Kind, typed: str, present: Mapping[Any, Any], label: str) -> Any:
    """A mapping's key, spelt as the sheet has it. A new name gets capitals."""
    key = _read(kind_of(kind.mapping[0]), typed.title() if typed.islower() else typed, None, label)
    return next((each for each in present if spaced(word(each)) == spaced(word(key))), key)


def template(node: Node) -> str:
    """What a form starts with: the value as it can be typed back, or the parts that it needs."""
    value = node.value
    if isinstance(value, BaseModel | Mapping):
        simple = [part for part in node.parts() if not part.kind.is_group]
        held = [part for part in simple if isinstance(value, BaseModel) or part.removable]
        return "\n".join(
            f"{word(p.path[-1]).replace('_', ' ')}: {fields.shown(p.value)}" for p in held
        )
    if node.kind.models:
        declared = node.kind.models[0].model_fields
        return "\n".join(f"{spaced(name)}: " for name in declared if declared[name].is_required())
    if value is None:
        return ""
    return value if isinstance(value, str) else fields.shown(value)
