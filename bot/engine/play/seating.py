"""Bringing characters into being and to a table, within the limits."""

import itertools
from collections.abc import Sequence
from typing import Any, TypeVar

from bot.cards.card import Button, Card
from bot.cards.markup import command, small
from bot.engine.cast import characters, parts, played
from bot.engine.core.actions import Acting, action
from bot.engine.core.character import CHARACTER, RETIRED, Character
from bot.engine.core.context import Context
from bot.engine.core.profile import Profile
from bot.engine.core.sheets import Parsed, sheet_type_of
from bot.engine.play import gains, places, scenes
from bot.engine.play.games import game_of
from rules.model import Model
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, fold, tidy
from storage.documents import Document, at_table, owned

S = TypeVar("S", bound=Model)

MOST_OWNED, MOST_SEATED, MOST_NPCS = 50, 100, 200
MOST_RETIRED, MOST_RETIRED_NPCS = 100, 500

SHEETS = (CHARACTER, RETIRED)  # the kinds of document that hold one

COMPANIONS_DO = (
    "A companion follows its character from table to table, is asked to roll only by name, and"
    " takes no share of awards."
)

_RETIRE_ONE = f"{command('character retire')} makes room, and loses nothing."


@action("character.use")
class SeatCharacter:
    character: Acting
    agreed: str = ""


@action("character.companion")
class SetCompanion:
    character: Acting | None = None
    leader: str = ""  # a ref; with none, it is a full character again


def create(context: Context, name: str, sheet: S, *, npc: bool = False) -> Character[S]:
    """Store and return a new character, seated here and active; with `npc`, a GM's NPC."""
    if npc:
        context.require_gm("make NPCs")
    name = tidy(name, "A name", NAME_LIMIT)
    profile = Profile(
        name=name,
        game=sheet_type_of(type(sheet)).key,
        chosen=context.caller.interaction,
        offstage=npc and context.in_prep,
    )
    place = Document(
        context.new_key(), owner=None if npc else context.user, table_id=context.table_id
    )
    character: Character[S] = Character(context.session, place, Parsed("", profile, model=sheet))
    character.store(new=True)
    check(context, character)
    context.characters[character.key] = character
    note_choice(context, character)
    return character


def note_choice(context: Context, character: Character[Any]) -> None:
    """Call it when the caller has made or chosen a character, which may displace another."""
    if _others_here(context, character):
        played.note_choice(context)


def _others_here(context: Context, character: Character[Any]) -> list[Character[Any]]:
    own = characters.mine(context, Model) if character.owner == context.user else []
    return [each for each in own if each.table_id == character.table_id and each is not character]


def who_is_played(context: Context) -> list[Card]:
    """If the caller has just made a further character here, return a card that says who acts."""
    session = context.session
    held = (context.characters.get(key) for key in session.undoable)
    made = next((each for each in held if each and not session.before(each.key).body), None)
    if made is None or not (others := _others_here(context, made)):
        return []
    former = characters.likeliest(context, others)[0]
    if former.profile.scene and not made.profile.scene:
        hint = f"Until that scene ends, name {made.name} in a command's character option."
        return [Card(f"You still play {former.name}, who is in a scene", [hint], private=True)]
    back = Button(f"Switch back to {former.short_name(40)}", SeatCharacter(character=former.ref))
    hint = small("Commands that name no character mean the one that you played last")
    controls = [back]
    if not former.profile.companion_of:
        following = SetCompanion(character=made.ref, leader=former.ref)
        controls.append(Button(f"Make it {former.short_name(40)}'s companion", following))
    return [Card(f"You now play {made.name}", [hint], controls=controls, private=True)]


def is_taken(context: Context, name: str, *, npc: bool) -> bool:
    """Return whether the caller has a character of this name; with `npc`, the table an NPC."""
    want = at_table(context.table_id, CHARACTER) if npc else owned(context.user, CHARACTER)
    return any(
        d.name == fold(name) and (d.owner is None) == npc for d in context.session.find(want)
    )


def free_name(context: Context, names: Sequence[str]) -> str:
    """The first of these that neither the caller nor the table has, or else one with a number."""
    near = (owned(context.user, CHARACTER), at_table(context.table_id, CHARACTER))
    taken = {document.name for want in near for document in context.session.find(want)}
    numbered = (f"{names[0]} {number}" for number in itertools.count(2))
    return next(name for name in itertools.chain(names, numbered) if fold(name) not in taken)


def check(context: Context, character: Character[Any]) -> None:
    """Refuse if a character, as just stored, repeats a name or passes a limit."""
    owner, seat = character.owner, character.table_id
    table = context.session.find(at_table(seat, CHARACTER)) if seat else []
    npcs = [document for document in table if document.owner is None]
    peers = context.session.find(owned(owner, CHARACTER)) if owner else npcs
    folded = fold(character.plain_name)
    if any(peer.name == folded and peer.key != character.key for peer in peers):
        if owner is None:
            whose = "This table has an NPC"
        else:
            whose = (
                "You have a character" if owner == context.user else "That member has a character"
            )
        raise Refusal(f"{whose} called {character.plain_name} already. Choose another name.")
    if owner is None and len(npcs) > MOST_NPCS:
        raise Refusal(f"A table can have {MOST_NPCS} NPCs at most. {_RETIRE_ONE}")
    if owner and len(peers) > MOST_OWNED:
        raise Refusal(
            f"A member can have {MOST_OWNED} characters in a server at most. {_RETIRE_ONE}"
        )
    if owner and len(table) - len(npcs) > MOST_SEATED:
        raise Refusal(
            f"A table seats {MOST_SEATED} characters at most."
            f" The GM can free a seat with {command('roster remove')}."
        )


def unseat(context: Context, character: Character[Any]) -> Sequence[Card]:
    """Take a character out of any fight, and from its table unless it is an NPC.

    Its companions go with it. It gives the cards that follow from leaving the fight.
    """
    following = list(_leave_scene(context, character))
    for companion in characters.companions_of(context, character):
        following += unseat(context, companion)
    scenes.leave(context, character)
    gains.note_departure(character)
    if not character.is_npc:
        character.table_id = None
    character.store()
    return following


def part_from_companions(context: Context, character: Character[Any]) -> None:
    """Let a character neither follow nor be followed, before it leaves its owner's hands."""
    for each in [character, *characters.companions_of(context, character)]:
        each.amend(companion_of="")


def retire(context: Context, character: Character[Any]) -> Sequence[Card]:
    """Put a character aside, freeing its seat and its name."""
    following = unseat(context, character)
    character.amend(retired=True)
    _check_retired(context, character)
    return following


def _check_retired(context: Context, character: Character[Any]) -> None:
    if character.owner:
        whose, want, most = "A member", owned(character.owner, RETIRED), MOST_RETIRED
    else:
        whose, want, most = "A table", at_table(context.table_id, RETIRED), MOST_RETIRED_NPCS
    if len(context.session.find(want)) > most:
        raise Refusal(
            f"{whose} can keep {most:,} retired characters at most. To make room, delete one for"
            f" good in {command('character list')}."
        )


def _leave_scene(context: Context, character: Character[Any]) -> Sequence[Card]:
    fights = game_of(character).scenes
    if not (fights and character.profile.scene and character.table_id):
        return ()
    scene = fights.type.of(context.at(character.table_id), character)
    if scene is None:
        return ()
    following = fights.remove(scene, character)
    if scene.channel == context.caller.channel:
        return following
    return [places.posted_in(card, scene.channel, secluded=scene.secluded) for card in following]


def retired(context: Context) -> list[Character[Any]]:
    """The caller's retired characters, and for a GM the table's retired NPCs, newest first."""
    wants = [owned(context.user, RETIRED)]
    if context.is_gm:
        wants.append(at_table(context.here, RETIRED))
    documents = [document for want in wants for document in reversed(context.session.find(want))]
    return [found for document in documents if (found := Character.read(context.session, document))]


def delete(context: Context, character: Character[Any]) -> None:
    """Remove a retired character for good."""
    for companion in characters.companions_of(context, character):
        companion.amend(companion_of="")
    parts.delete_all(character)
    context.session.delete(character.key)
