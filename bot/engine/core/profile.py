"""What every character has, whatever its game."""

from bot.engine.core.versions import Json, Shape, same
from rules.belongings import Items
from rules.conditions import Conditions
from rules.model import Model, Name, Note


class RollOrigin(Model):
    """When and where a roll was made, for a game in which one can be changed afterwards."""

    interaction: int
    hidden: bool = False
    private_thread: int | None = None  # if it was made in one


class SecretNote(Model):
    table_id: int  # whose GM can read it
    text: Note


class Profile(Model):
    name: Name
    game: str
    note: Note = ""
    chosen: int = 0  # the interaction that last made it its owner's active character
    retired: bool = False
    revealed: bool = False  # for an NPC: its numbers are public
    offstage: bool = False  # for an NPC: it was made in a prep channel, and not yet brought on
    companion_of: str = ""  # the ref of the character that it follows, which has the same owner
    scene: str = ""  # the key of the fight or encounter that it is in
    last_roll: RollOrigin | None = None
    secret_notes: tuple[SecretNote, ...] = ()
    conditions: Conditions = ()
    ended_unseen: tuple[str, ...] = ()  # for an NPC: conditions of whose end the GM is yet to hear
    equipped: Items = ()
    parts: tuple[str, ...] = ()  # the kinds of its other documents


def _name_the_scene(body: Json, table_id: int | None) -> Json:
    """Version 1 says only what kind of scene it is: "a fight"."""
    if busy := body.pop("busy", ""):
        body["scene"] = f"{busy.split()[-1]}:{table_id}"
    return body


PROFILE = Shape("character", Profile, [_name_the_scene, same])
