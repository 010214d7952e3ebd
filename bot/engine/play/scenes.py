"""Scenes: fights and encounters. Who is in one, where it is, and which controls still count.

Each channel or thread holds one scene of a type, and a character is in one at a time. What happens
in a round is the game's own `state`.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, TypeVar

from pydantic import Field

from bot.cards.markup import channel, command
from bot.engine.cast import characters, permissions
from bot.engine.core import audiences
from bot.engine.core.character import Character
from bot.engine.core.context import Context, base36
from bot.engine.core.tables import Caller
from bot.engine.core.versions import Shape, Upgrade
from bot.engine.play import counters
from rules import conditions
from rules.conditions import Conditions
from rules.model import Model
from rules.refusal import Refusal
from rules.text import listing
from storage.documents import Document, Want, at_table, keyed

R = TypeVar("R", bound=Model)

MOST_MEMBERS = 40

_EVERYONE = ""
_TOKENS = 60_466_169  # a prime, as the low bits of an interaction's id hardly vary; five digits


class SceneRecord(Model, Generic[R]):
    token: str  # tells this scene's controls from an earlier one's
    rounds: dict[str, str] = Field(default_factory=dict)  # tokens: by ref, or "" for everyone's
    over: bool = False  # it is kept until the next, for the buttons on its last cards
    changed_at: int = 0  # Unix time
    secluded: bool = False  # it is in a prep channel or a private thread
    state: R
    parent: int | None = None  # the channel of the thread that it is in


class SceneType(Generic[R]):
    """One game's kind of scene.

    `noun` is "a fight", and its last word the command that shows one and removes from it. `members`
    gives the refs that it holds, and `how_to_start` is a sentence.
    """

    def __init__(
        self,
        kind: str,
        model: type[R],
        *,
        noun: str,
        members: Callable[[R], Collection[str]],
        how_to_start: str,
        upgrades: Sequence[Upgrade] = (),
    ) -> None:
        self.kind, self.noun, self.word = kind, noun, noun.split()[-1]
        self.members, self.how_to_start = members, how_to_start
        self.shape: Shape[SceneRecord[R]] = Shape(kind, SceneRecord[model], upgrades)  # type: ignore[valid-type]
        self.ended_kind = f"{kind}.over"  # so that listing those that are on never loads these
        _TYPES[kind] = self

    def prefetch(self, caller: Caller, _table_id: int) -> list[Want]:
        return [keyed(f"{self.kind}:{caller.channel}")]

    def get(self, context: Context, key: str) -> "Scene[R] | None":
        """This table's scene with that key, whether or not it is over."""
        stored = context.session.get(key)
        if stored is None or stored.table_id != context.table_id or context.shut_out:
            return None
        return Scene(context, self, key, self.shape.read(stored))

    def of(self, context: Context, character: Character[Any]) -> "Scene[R] | None":
        """The scene that a character is in, if it is of this type."""
        key = character.profile.scene
        scene = self.get(context, key) if key.startswith(f"{self.kind}:") else None
        return None if scene is None or scene.over else scene

    def here(self, context: Context) -> "Scene[R] | None":
        scene = self.get(context, self._key_here(context))
        return None if scene is None or scene.over else scene

    def all_on(self, context: Context, *, out_of_sight_too: bool = False) -> "list[Scene[R]]":
        scenes = [scene for scene in self._stored_as(context, self.kind) if not scene.over]
        return [scene for scene in scenes if out_of_sight_too or scene.is_in_sight]

    def find(self, context: Context, *involved: Character[Any] | None) -> "Scene[R] | None":
        """Return the scene of one of `involved`, else this channel's, else the table's only one."""
        for character in involved:
            scene = self.of(context, character) if character else None
            if (
                character
                and scene
                and (scene.is_in_sight or permissions.may_play(context, character))
            ):
                return scene
        if scene := self.here(context):
            return scene
        return only_one(self.all_on(context))

    def require(
        self, context: Context, *involved: Character[Any] | None, token: str | None = None
    ) -> "Scene[R]":
        """Return the scene that is meant, or refuse. `token` is the scene's or a round's."""
        if not token:
            if scene := self.find(context, *involved):
                return scene
            raise Refusal(f"No {self.word} is on at this table. {self.how_to_start}")
        scene = self.with_token(context, token)
        if scene and not scene.over:
            return scene
        if scene is None and self.all_on(context):
            raise self.round_is_over()
        if context.table_id != context.here:
            raise Refusal(f"That {self.word} is over, or is not at your character's table.")
        raise Refusal(f"That {self.word} is over.")

    def with_token(self, context: Context, token: str) -> "Scene[R] | None":
        """The scene, on or over, that has this token or a round with it."""
        scene = self.get(context, self._key_here(context))
        if scene and scene.has_token(token):
            return scene
        for kind in (self.kind, self.ended_kind):
            for scene in self._stored_as(context, kind):
                if scene.has_token(token):
                    return scene
        return None

    def begin(self, context: Context, state: R) -> "Scene[R]":
        """A new scene in the caller's channel. Nothing is stored until it is saved.

        One that is begun in prep with a player's character is in the table's first channel.
        """
        if context.shut_out:
            raise permissions.shut_out()
        key = self._key_here(context)
        secluded = context.secluded and context.table_id == context.here
        members = characters.by_refs(context, Model, self.members(state)) if context.in_prep else []
        if any(character.owner for character in members):
            key, secluded = f"{self.kind}:{context.home}", False
        if (earlier := self.get(context, key)) and not earlier.over:
            is_here = earlier.channel == context.caller.channel
            where = "here" if is_here else f"in {channel(earlier.channel)}"
            shows = command(f"{self.word} show")
            raise Refusal(f"{self.noun.capitalize()} is on {where} already. {shows} shows it.")
        if (stored := context.session.get(key)) and stored.kind == self.kind and not earlier:
            raise Refusal(
                f"{self.noun.capitalize()} of the table that this channel belonged to is still on."
                " Its GM must end that first."
            )
        record = self.shape.model(token=_new_token(context, "s"), secluded=secluded, state=state)
        return Scene(context, self, key, record, is_new=True)

    def round_is_over(self) -> Refusal:
        shows = command(f"{self.word} show")
        return Refusal(f"That round is over. {shows} has the {self.word} that is on now.")

    def _key_here(self, context: Context) -> str:
        """Return this channel's scene key; from outside the table, its home channel's."""
        if context.table_id == context.here:
            return f"{self.kind}:{context.caller.channel}"
        return f"{self.kind}:{context.home}"

    def _stored_as(self, context: Context, kind: str) -> "list[Scene[R]]":
        stored = [] if context.shut_out else context.session.find(at_table(context.table_id, kind))
        return [Scene(context, self, each.key, self.shape.read(each)) for each in stored]


class Scene(Generic[R]):
    """A scene as one command holds it. Its `key` is also the name of its live card."""

    def __init__(
        self,
        context: Context,
        scene_type: SceneType[R],
        key: str,
        record: SceneRecord[R],
        *,
        is_new: bool = False,
    ) -> None:
        self.context, self.type, self.key, self.is_new = context, scene_type, key, is_new
        self.token, self.over, self.state = record.token, record.over, record.state
        self.changed_at, self.secluded = record.changed_at or context.now, record.secluded
        self._rounds = dict(record.rounds)
        self._stored = None if is_new else record

    @property
    def channel(self) -> int:
        return channel_of(self.key)

    @property
    def is_in_sight(self) -> bool:
        """Whether it may be shown where the caller is, which others may be reading too."""
        if self.channel == self.context.caller.channel:
            return True
        audience = audiences.of_play_in(self.channel)
        return not self.secluded and audiences.includes(self.context, audience)

    def round_token(self, ref: str = _EVERYONE) -> str:
        """Return the token that ties a control to this round: everyone's, or `ref`'s own."""
        return self._rounds.get(ref, self.token)

    def begin_round(self, *refs: str) -> str:
        """End the round of these members, or else everyone's, so that its controls stop working."""
        token = _new_token(self.context, "")
        self._rounds |= dict.fromkeys(refs or [_EVERYONE], token)
        return token

    def count_round(self, *refs: str) -> None:
        """Count a round off the conditions of these members, or else of all."""
        self.run_down(conditions.after_round, refs or self.type.members(self.state))

    def run_down(self, count: Callable[[Conditions], Conditions], refs: Collection[str]) -> None:
        """Apply a count, such as the end of a turn, to the conditions of these members."""
        for character in characters.by_refs(self.context, Model, refs):
            if lasting := character.profile.conditions:
                character.amend(conditions=count(lasting))

    def require_round(self, token: str | None, ref: str = _EVERYONE) -> None:
        """Refuse a control from an earlier round. A typed command has no token, and passes."""
        if token and token != self.round_token(ref):
            raise self.type.round_is_over()

    def has_token(self, token: str) -> bool:
        return token == self.token or token in self._rounds.values()

    def save(self, state: R, *, over: bool = False) -> None:
        """Store the scene, and mark who has come into it or gone out of it."""
        stored = self._stored
        if stored and (stored.rounds, stored.over, stored.state) == (self._rounds, over, state):
            return
        self.changed_at = self.context.now
        # Reply in the scene's own channel, so that exactly its audience sees what happens.
        context = self.context
        if (context.in_prep or self.secluded) and self.channel != context.caller.channel:
            context.reply_in(self.channel, secluded=self.secluded)
        is_here = self.channel == context.caller.channel
        record = self.type.shape.model(
            parent=context.caller.parent if is_here else stored and stored.parent,
            token=self.token,
            rounds=self._rounds,
            over=over,
            changed_at=self.changed_at,
            secluded=self.secluded,
            state=state,
        )
        self._move_members(before=self._members(self._stored), after=self._members(record))
        kind = self.type.ended_kind if over else self.type.kind
        body = self.type.shape.write(record)
        self.context.session.put(Document(self.key, kind, body, table_id=self.context.table_id))
        self.state, self.over, self._stored = state, over, record

    def _members(self, record: SceneRecord[R] | None) -> set[str]:
        return set() if record is None or record.over else set(self.type.members(record.state))

    def _move_members(self, before: set[str], after: set[str]) -> None:
        if len(after) > MOST_MEMBERS:
            raise Refusal(
                f"{self.type.noun.capitalize()} holds {MOST_MEMBERS} characters at most. The GM"
                f" can make room with {command(f'{self.type.word} remove')}."
            )
        for character in characters.by_refs(self.context, Model, sorted(before ^ after)):
            if character.ref in after:
                if character.profile.scene != self.key:
                    require_free(character)
                character.amend(scene=self.key)
            elif character.profile.scene == self.key:
                leave(self.context, character)


_TYPES: dict[str, SceneType[Any]] = {}


def only_one(scenes: Sequence[Scene[R]]) -> Scene[R] | None:
    """Return the only scene, or None. If there are several, refuse and list their channels."""
    if len(scenes) > 1:
        places = listing([channel(scene.channel) for scene in scenes[:8]], "or")
        raise Refusal(f"More than one {scenes[0].type.word} is on. Do that in {places}.")
    return scenes[0] if scenes else None


def channel_of(key: str) -> int:
    return int(key.rpartition(":")[2])


def whereabouts(character: Character[Any]) -> str:
    """The scene that holds a character, as "a fight in #story"; or else nothing."""
    key = character.profile.scene
    if not key:
        return ""
    return f"{_TYPES[key.rpartition(':')[0]].noun} in {channel(channel_of(key))}"


def channels_holding(context: Context, character: Character[Any]) -> set[int]:
    """Return the channel or thread of a character's scene, and that thread's channel."""
    key = character.profile.scene
    stored = context.session.get(key) if key else None
    if stored is None:
        return set()
    parent = _TYPES[key.rpartition(":")[0]].shape.read(stored).parent
    return {channel_of(key), parent or channel_of(key)}


def require_none_on(context: Context, channels: Collection[int] | None = None) -> None:
    """Refuse while the table has a scene on in these channels or their threads, or anywhere.

    A scene counts even if everyone has left it.
    """
    for kind in _TYPES.values():
        for stored in context.session.find(at_table(context.table_id, kind.kind)):
            place, parent = channel_of(stored.key), kind.shape.read(stored).parent
            if channels is None or place in channels or parent in channels:
                raise Refusal(f"There is {kind.noun} in {channel(place)}. Finish it first.")


def leave(context: Context, character: Character[Any]) -> None:
    """Mark a character as out of its scene, and end or reset what lasts for the scene.

    A GM's conditions and counters outlast a player's own choice to leave. A roll, the GM or a timer
    ends them.
    """
    had = character.profile.conditions
    kept = conditions.after_scene(had)
    by_choice = bool(context.user) and not (context.rolled or context.is_gm)
    if by_choice:
        kept = tuple(each for each in had if each.by_gm or each in kept)
    if character.profile.scene:
        counters.reset([character], "scene", gms_too=not by_choice)
    character.amend(scene="", conditions=kept)


def require_free(character: Character[Any]) -> None:
    if where := whereabouts(character):
        raise Refusal(f"{character.name} is in {where}. Finish it first.")


def _new_token(context: Context, prefix: str) -> str:
    return prefix + base36(context.caller.interaction % _TOKENS)
