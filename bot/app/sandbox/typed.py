"""A command typed or pasted as one line: `/agent create name:Rook`, or `/roll 4dF`."""

import re
from collections.abc import Mapping
from typing import Any

from discord import AppCommandOptionType, app_commands

from rules import names
from rules.refusal import Refusal
from rules.text import fold, listing, quoted

Command = app_commands.Command[Any, ..., Any]

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_PROSE = "text"  # the option that holds someone's own words


def lines(text: str) -> list[str]:
    """Split pasted text into commands. A line with no slash continues the one before it."""
    return re.split(r"\n\s*(?=/)", text.strip())


def read(
    line: str, tree: app_commands.CommandTree[Any], mentionable: Mapping[str, object]
) -> tuple[str, dict[str, Any]]:
    """A command's name and options. Text before any `option:` goes to its first option."""
    command, rest = _command(line.strip().removeprefix("/"), tree)
    options = {option.display_name: option for option in command.parameters}
    leading, typed = _split(rest, list(options))
    if leading:
        unfilled = next((name for name in options if name not in typed), None)
        if unfilled is None or (unfilled != _PROSE and re.match(r"[a-z_]+:\S", leading)):
            takes = listing(list(options)) or "no options"
            raise Refusal(f"/{command.qualified_name} takes {takes}, and not {quoted(leading)}.")
        typed[unfilled] = leading
    if missing := [
        f"{name}:…" for name, o in options.items() if o.required and not typed.get(name)
    ]:
        raise Refusal(f"/{command.qualified_name} also needs {listing(missing)}")
    values = {
        name: _value(options[name], text, mentionable) for name, text in typed.items() if text
    }
    return command.qualified_name, values


def _split(rest: str, options: list[str]) -> tuple[str, dict[str, str]]:
    """Return the text before any option, and the text of each option.

    Amid prose, a name is only a word if it is in quotes or has a space after its colon, as in "out
    of character: back soon". The space is allowed if the prose itself began with `text: `.
    """
    found: dict[str, str] = {}
    current, start, is_spaced = "", 0, False
    for match in re.finditer(rf"(?i)(?<!\S)({'|'.join(options) or '(?!)'}):(?=(\S)?)", rest):
        name, so_far = match[1].lower(), rest[start : match.start()]
        unfilled = next((each for each in options if each not in found), None)
        in_prose = (current or unfilled) == _PROSE and so_far.strip()
        in_quotes = len(re.findall('["“”]', so_far)) % 2
        is_option = (match[2] or is_spaced) and name not in (_PROSE, *found) and not in_quotes
        if in_prose and not is_option:
            continue
        found[current] = so_far.strip()
        current, start, is_spaced = name, match.end(), not match[2]
    found[current] = rest[start:].strip()
    return found.pop(""), found


def whole(tree: app_commands.CommandTree[Any]) -> list[str]:
    """The commands that need no option."""
    every = _commands(tree).items()
    return [f"/{name}" for name, each in every if not any(o.required for o in each.parameters)]


def _commands(tree: app_commands.CommandTree[Any]) -> dict[str, Command]:
    leaves = (each for each in tree.walk_commands() if isinstance(each, app_commands.Command))
    return {command.qualified_name: command for command in leaves}


def _command(line: str, tree: app_commands.CommandTree[Any]) -> tuple[Command, str]:
    every = _commands(tree)
    for length in (3, 2, 1):
        words = line.split(maxsplit=length)
        if command := every.get(" ".join(words[:length]).lower()):
            return command, "".join(words[length:])
    group = line.lower().split()[:1]
    if within := [f"/{name}" for name in every if name.split()[:1] == group]:
        raise Refusal(f"That could be {listing(within, 'or')}.")
    tops = list(dict.fromkeys(name.split()[0] for name in every))
    raise names.unknown("".join(group), tops, "command")


def _value(option: app_commands.Parameter, text: str, mentionable: Mapping[str, object]) -> object:
    name = option.display_name
    if option.choices:
        by_name = {str(each.value): each.value for each in option.choices}
        return _one_of(name, text, by_name | {each.name: each.value for each in option.choices})
    match option.type:
        case AppCommandOptionType.string:
            return text
        case AppCommandOptionType.boolean:
            return _one_of(name, text, _SWITCH)
        case AppCommandOptionType.integer if re.fullmatch(r"[-+−]?[0-9]{1,15}", text):
            return int(text.replace("−", "-"))
        case AppCommandOptionType.integer:
            raise Refusal(f"{name} takes a whole number, and not {quoted(text)}.")
        case AppCommandOptionType.attachment:
            raise Refusal(f"{name} takes a file. Pick the command from the list, to attach one.")
    return _one_of(name, text.lstrip("@#"), mentionable)


def _one_of(option: str, text: str, choices: Mapping[str, object]) -> object:
    exact = [name for name in choices if fold(name) == fold(text)]
    found = exact or names.matches(text, list(choices), str)
    if len({id(choices[name]) for name in found}) != 1:
        offered = {id(value): name for name, value in choices.items()}.values()
        raise Refusal(f"{option} can be {listing(list(offered), 'or')}, not {quoted(text)}.")
    return choices[found[0]]
