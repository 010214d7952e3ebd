"""Finding characters: the caller's, the table's, the one that acts and the one aimed at.

Each function takes a game's sheet type, or `Model` for characters of any game.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from bot.cards.markup import command
from bot.engine.cast import permissions, played, stage
from bot.engine.cast.naming import REF, Undecided, matching
from bot.engine.core.character import CHARACTER, Character
from bot.engine.core.context import Context
from bot.engine.core.sheets import sheet_type_of
from bot.engine.core.tables import Caller
from bot.engine.core.versions import Unreadable
from rules import names
from rules.model import Model
from rules.refusal import Refusal
from rules.text import fold
from storage.documents import Document, Want, at_table, keyed, named, owned

S = TypeVar("S", bound=Model)


def own_characters(caller: Caller, table_id: int) -> list[Want]:
    """A prefetch: the caller's characters, and which of them they played last."""
    return [owned(caller.user, CHARACTER), *played.PLAYED.prefetch(caller, table_id)]


def whole_table(_caller: Caller, table_id: int) -> list[Want]:
    """A prefetch: everyone seated at the table, and its NPCs."""
    return [at_table(table_id, CHARACTER)]


def wanted(typed: str, table_id: int) -> Want:
    """What to load in order to find a character by this name or ref."""
    ref = REF.search(typed)
    return keyed(ref[1]) if ref else named(table_id, fold(typed))


def mine(context: Context, sheet: type[S]) -> list[Character[S]]:
    context.session.load(own_characters(context.caller, context.table_id))
    return _read(context, context.session.find(owned(context.user, CHARACTER)), sheet)


def has_seat(context: Context, sheet: type[Model]) -> bool:
    """Whether the caller has a character of this game at this table."""
    return any(character.table_id == context.here for character in mine(context, sheet))


def documents_at_table(context: Context) -> list[Document]:
    return context.session.find(at_table(context.table_id, CHARACTER))


def on_stage(context: Context, sheet: type[S]) -> list[Character[S]]:
    """Return `known_to_caller`, oldest first, without offstage NPCs unless this is prep."""
    found = known_to_caller(context, sheet)
    return found if context.in_prep else [each for each in found if not each.offstage]


def known_to_caller(context: Context, sheet: type[S]) -> list[Character[S]]:
    """Everyone at the table whom the caller may be told of in private. For a GM, that is all."""
    found = including_unseen(context, sheet)
    return found if context.is_gm else stage.known(context, found)


def including_unseen(context: Context, sheet: type[S]) -> list[Character[S]]:
    """The party and every NPC, whoever the caller is. Never name these to a player."""
    return _read(context, documents_at_table(context), sheet)


def party(context: Context, sheet: type[S], *, companions: bool = False) -> list[Character[S]]:
    """Return the players' characters here. Companions take no share, so come only if asked for."""
    documents = documents_at_table(context)
    seated = _read(context, (document for document in documents if document.owner), sheet)
    return [each for each in seated if companions or not each.profile.companion_of]


def companions_of(context: Context, leader: Character[Any]) -> list[Character[Any]]:
    """Return those that follow a character, seated or not."""
    own = context.session.find(owned(leader.owner, CHARACTER)) if leader.owner else []
    following = (document for document in own if leader.ref in (document.body or ""))
    return [c for c in _read(context, following, Model) if c.profile.companion_of == leader.ref]


def by_ref(context: Context, sheet: type[S], ref: str) -> Character[S] | None:
    """Return the character with this ref, or None if gone or retired. No rights are checked."""
    found = _in_play(context, sheet, [ref])
    return found[0] if found else None


def by_refs(context: Context, sheet: type[S], refs: Iterable[str]) -> list[Character[S]]:
    """Those of these characters who are still at the table, fetched in one query."""
    refs = list(refs)
    preload(context, refs)
    return [each for each in _in_play(context, sheet, refs) if each.table_id == context.table_id]


def _in_play(context: Context, sheet: type[S], refs: Iterable[str]) -> list[Character[S]]:
    stored = [context.session.get(ref.rpartition("#")[2]) for ref in refs]
    return _read(context, [each for each in stored if each and each.kind == CHARACTER], sheet)


def preload(context: Context, refs: Iterable[str]) -> None:
    """Fetch these characters in one query."""
    if unread := [keyed(ref[1:]) for ref in refs if ref[1:] not in context.characters]:
        context.session.load(unread)


def exactly_named(context: Context, sheet: type[S], typed: str) -> list[Character[S]]:
    """Return the table's characters with exactly this name, without loading the others."""
    found = _read(context, context.session.find(named(context.table_id, fold(typed))), sheet)
    return [character for character in found if exists_for_caller(context, character)]


def readable(characters: Iterable[Character[S]]) -> list[Character[S]]:
    """Leave out damaged sheets, so that one does not stop the table."""
    return [character for character in characters if not character.damaged]


def acting(
    context: Context, sheet: type[S], typed: str | None, fits: Callable[[S], bool] | None = None
) -> Character[S]:
    """Return the character that the caller plays, or refuse. The command moves to its table."""
    character = chosen(context, sheet, typed, fits)
    permissions.require_may_play(context, character)
    context.settle_at(character.table_id)
    context.act_as(character)
    return character


def viewed(
    context: Context, sheet: type[S], typed: str | None, fits: Callable[[S], bool] | None = None
) -> Character[S]:
    """Return a character whose sheet the caller may read. Make the reply's card `about` it."""
    character = chosen(context, sheet, typed, fits)
    permissions.require_may_view(context, character)
    context.settle_at(character.table_id)
    return character


def target(context: Context, sheet: type[S], typed: str) -> Character[S]:
    """Return the table's character with this name or ref, or refuse. Call `acting` first."""
    character = _named(context, sheet, typed, own_too=False)
    if character.table_id != context.table_id:
        raise Refusal(f"{character.name} is not seated at this table.")
    context.targets[typed] = character.ref
    return character


def among(typed: str, candidates: Sequence[Character[S]], what: str) -> Character[S]:
    """Return the candidate that a name or a suggestion means. Raise `Undecided` for several."""
    ref = REF.search(typed)
    found = [each for each in candidates if ref and each.key == ref[1]]
    found = found or matching(typed, candidates)
    if not found:
        raise names.unknown(typed, list(dict.fromkeys(c.plain_name for c in candidates)), what)
    if len(found) > 1:
        raise Undecided(found, typed)
    return found[0]


def chosen(
    context: Context, sheet: type[S], typed: str | None, fits: Callable[[S], bool] | None = None
) -> Character[S]:
    """Return the named character, or else the caller's likeliest. No rights are checked.

    `fits` says whether a sheet suits what was typed. Those that do come before all others here.
    """
    if typed:
        return _named(context, sheet, typed, own_too=True)
    own = mine(context, sheet)
    if seated := [character for character in own if character.table_id == context.here]:
        if len(seated) == 1:
            return seated[0]
        first = likeliest(context, (_fitting(seated, fits) if fits else []) or seated)
        if len(first) > 1:
            raise Undecided(first)
        return first[0]
    if not own:
        _refuse_unreadable(context, context.session.find(owned(context.user, CHARACTER)))
        as_gm = " As GM, you can name anyone at the table in the character option."
        raise Refusal(
            f"You have no {_noun(sheet)} in this server yet. {command('help')} shows how to make"
            f" one.{as_gm if context.is_gm else ''}"
        )
    fitting = _fitting(own, fits) or own
    if len(fitting) > 1:
        raise Undecided(fitting)
    return fitting[0]


def _fitting(own: Sequence[Character[S]], fits: Callable[[S], bool] | None) -> list[Character[S]]:
    return [each for each in readable(own) if each.finished and (fits is None or fits(each.sheet))]


def likeliest(context: Context, own: Sequence[Character[S]]) -> list[Character[S]]:
    """Return which of these acts by default; or several, if nothing tells them apart."""
    if len(own) < 2:
        return list(own)
    ranks = {each: precedence(each, context.caller) for each in own}
    highest = max(ranks.values())
    return [each for each in own if ranks[each] == highest]


def precedence(character: Character[Any], caller: Caller) -> tuple[bool, bool, int]:
    """Rank who acts by default: in this channel's scene, then in any, then last played."""
    is_in_a_scene = bool(character.profile.scene)
    return character.is_in_scene_at(caller.channel), is_in_a_scene, played.when(character)


def _named(context: Context, sheet: type[S], typed: str, *, own_too: bool) -> Character[S]:
    session = context.session
    if ref := REF.search(typed):
        if (character := by_ref(context, sheet, ref[1])) and exists_for_caller(context, character):
            return character
        _refuse_unreadable(context, filter(None, [session.get(ref[1])]))
        raise Refusal("That character is no longer in play.")
    folded, own = fold(typed), mine(context, sheet) if own_too else []
    found = [character for character in own if fold(character.plain_name) == folded]
    found = found or exactly_named(context, sheet, typed)
    if not found:
        _refuse_unreadable(context, session.find(named(context.table_id, folded)))
        known = list(dict.fromkeys([*own, *known_to_caller(context, sheet)]))
        found = matching(typed, known)
        if not found and context.shut_out:
            raise permissions.shut_out()
        if not found:
            raise names.unknown(typed, [c.plain_name for c in known], f"{_noun(sheet)} here")
    if len(found) > 1 and not own_too:  # nobody aims at the character that they are playing
        found = [character for character in found if character is not context.actor]
    if len(found) > 1:
        raise Undecided(found, typed)
    return found[0]


def exists_for_caller(context: Context, character: Character[Any]) -> bool:
    return not character.offstage or permissions.may_play(context, character)


def _refuse_unreadable(context: Context, documents: Iterable[Document]) -> None:
    """Raise `Unreadable` for a damaged character, so that it is not reported as missing."""
    for document in documents:
        if document.kind == CHARACTER and not Character.read(context.session, document):
            raise Unreadable("That character's record")


def _noun(sheet: type[Model]) -> str:
    return "character" if sheet is Model else f"{sheet_type_of(sheet).title} character"


def _read(context: Context, documents: Iterable[Document], sheet: type[S]) -> list[Character[S]]:
    game = None if sheet is Model else sheet_type_of(sheet).key
    known, found = context.characters, []
    for document in documents:
        character = known.get(document.key) or Character.read(context.session, document)
        if character:
            known[document.key] = character
            if not character.profile.retired and game in (None, character.profile.game):
                found.append(character)
    return [each for each in found if each.owner == context.user] if context.shut_out else found
