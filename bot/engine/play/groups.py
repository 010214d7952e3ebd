"""Several characters at once: lists of names, and numbered foes such as Goon 1 and Goon 2."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, TypeVar

from bot.cards import markup
from bot.cards.card import Option
from bot.engine.cast import characters, naming
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play.autocomplete import LONGEST_SUGGESTION, Options, Suggester
from bot.engine.play.games import Game, games, games_of
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, abridged, fold, listing, quoted, tidy

S = TypeVar("S", bound=Model)

PARTY_WORDS = ("the whole party", "whole party", "the party", "party", "everyone", "all")


def group_name(name: str) -> str:
    """What numbered foes have in common: Goon, for Goon 3."""
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdecimal() else name


def numbered(context: Context, name: str, count: int) -> list[str]:
    """Names for new foes. Their numbers carry on from those that the table already has."""
    name = tidy(name, "A name", NAME_LIMIT if count == 1 else NAME_LIMIT - len(" 200"))
    taken = {
        fold(each.plain_name) for each in characters.including_unseen(context, Model) if each.is_npc
    }
    if count == 1 and fold(f"{name} 1") not in taken:
        return [name]
    names = (f"{name} {number}" for number in itertools.count(1))
    return list(itertools.islice((each for each in names if fold(each) not in taken), count))


def named(
    context: Context, sheet: type[S], typed: str, fits: Callable[[Character[S]], bool]
) -> list[Character[S]]:
    """Return the characters in a typed list. "Goons" means every Goon that `fits`.

    "party" or a game's name means those of the party that `fits`, unless someone has that name.
    """
    everyone = {
        each: fold(each.plain_name)
        for each in characters.including_unseen(context, sheet)
        if characters.exists_for_caller(context, each)
    }
    names = set(everyone.values())
    parts = list(_parts(typed, names))
    exact = [part for part in parts if fold(part) in names]
    context.session.load(characters.wanted(part, context.table_id) for part in exact)
    found: list[Character[S]] = []
    for part in dict.fromkeys(filter(None, map(str.strip, parts))):
        word = fold(part)
        stems = () if word in names else _stems(word)
        npcs = (c for c in everyone if c.is_npc) if stems else ()
        group = [c for c in npcs if group_name(everyone[c]) in stems]
        if not group and word not in names and (game := _game_called(word)):
            group = [c for c in everyone if not c.is_npc and c.profile.game == game.key]
            if not group:
                raise Refusal(f"The party has no {game.title} character to take part in that.")
        if not group and word not in names and word in PARTY_WORDS:
            group = [c for c in everyone if not c.is_npc]
            if not group:
                raise Refusal("The party has nobody to take part in that.")
        if group:
            found += filter(fits, characters.readable(group))
        else:
            found.append(characters.target(context, sheet, part))
    if not found:
        raise Refusal(f"{quoted(typed)} names nobody who can take part in that.")
    return list(dict.fromkeys(found))


def _parts(typed: str, names: Collection[str]) -> Iterator[str]:
    """Split a list, except at the commas that are inside one of these folded names."""
    start, breaks = 0, [found.start() for found in re.finditer("[,;]|$", typed)]
    while ends := [end for end in breaks if end >= start]:
        within = (end for end in ends[:NAME_LIMIT] if fold(typed[start:end]) in names)
        end = max(within, default=ends[0])
        yield typed[start:end]
        start = end + 1


def _stems(word: str) -> tuple[str, ...]:
    return word, word.removesuffix("s"), word.removesuffix("es")


def is_collective(word: str, among: Sequence[Character[Any]]) -> bool:
    """Return whether a folded text is a list, the party, a game, or a group of these NPCs."""
    is_group = any(c.is_npc and group_name(fold(c.plain_name)) in _stems(word) for c in among)
    return bool(is_group or re.search("[,;]", word) or word in PARTY_WORDS or _game_called(word))


def _game_called(word: str) -> Game[Any] | None:
    return next((game for game in games().values() if word in (game.key, fold(game.title))), None)


def named_or_party(
    context: Context,
    typed: str | None,
    sheet: type[Model] = Model,
    fits: Callable[[Character[Any]], bool] = lambda _character: True,
    *,
    companions: bool = False,
) -> list[Character[Any]]:
    """Return whom the GM listed, by name, group or game; or with nothing typed, the party.

    A companion is among them only by its own name, unless `companions` is set.
    """

    def is_meant(each: Character[Any]) -> bool:
        is_on = context.in_prep or not each.offstage
        return is_on and fits(each) and (companions or not each.profile.companion_of)

    if not typed:
        return characters.party(context, sheet, companions=companions)
    return named(context, sheet, typed, is_meant)


def picked(context: Context, sheet: type[S], refs: Sequence[str] | None) -> list[Character[S]]:
    characters.preload(context, refs or ())
    return [characters.target(context, sheet, ref) for ref in refs or ()]


def short(character: Character[Any], limit: int = 24) -> str:
    """A name cut in the middle, since a foe's number is at its end."""
    name = character.plain_name
    if len(name) > limit:
        name = f"{name[: limit - 5]}…{name[-4:]}"
    return markup.named(character.key, name)


def listed(several: Sequence[Character[Any]], most: int = 6) -> str:
    """Names as a sentence lists them, with a count for the rest of a crowd."""
    return listing(abridged([short(each) for each in several], most))


def options(several: Sequence[Character[Any]]) -> list[Option]:
    labels = naming.labels(several)
    return [Option(label, each.ref) for label, each in zip(labels, several, strict=True)]


def mixed_options(
    several: Sequence[Character[Any]], chosen: Character[Any] | None = None
) -> list[Option]:
    """Return options for a select of both players' characters and NPCs, marking the NPCs."""
    return [
        option._replace(description="NPC" if each.is_npc else "", chosen=each is chosen)
        for option, each in zip(options(several), several, strict=True)
    ]


def suggester(
    sheet: type[S],
    option: str,
    fits: Callable[[Character[S]], bool] = lambda _character: True,
    *,
    party_first: bool = False,
    games_too: bool = False,
) -> Suggester:
    """Suggest names and groups for a comma-separated option, keeping what is already typed."""

    def offer(context: Context, filled: Options) -> list[str]:
        fitting = list(filter(fits, characters.known_to_caller(context, sheet)))
        party = naming.labels([each for each in fitting if not each.is_npc])
        mixed = games_of(each for each in fitting if not each.is_npc) if games_too else []
        party += [game.title for game in mixed if len(mixed) > 1]
        npcs = [each.plain_name for each in reversed(fitting) if each.is_npc]
        groups = [name for name, size in Counter(map(group_name, npcs)).items() if size > 1]
        names = party + groups + npcs if party_first else groups + npcs + party
        head, comma, _ = str(filled.get(option) or "").rpartition(",")
        whole = [f"{head}, {name}" if comma else name for name in dict.fromkeys(names)]
        return [each for each in whole if len(each) <= LONGEST_SUGGESTION]

    return Suggester(offer, [characters.whole_table])


# For an option called character that `named_or_party` reads.
WHOM = suggester(Model, "character", party_first=True, games_too=True)
