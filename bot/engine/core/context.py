"""What a handler works with: who is asking, at which table, with which documents and dice."""

import itertools
from collections.abc import Callable
from random import Random
from typing import Any, Final, TypeVar

from bot.cards.audience import Audience
from bot.cards.card import Action, Card
from bot.cards.markup import channel as mention
from bot.cards.markup import command, member
from bot.engine.core import tables
from bot.engine.core.character import Character
from bot.engine.core.tables import Caller, Table
from rules.dice.source import Dice, FairDice
from rules.model import Model
from rules.refusal import Refusal
from rules.text import listing
from storage.session import Session

M = TypeVar("M", bound=Model)
T = TypeVar("T")

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


class _Elsewhere(Exception):
    """The command belongs to another table than its channel's."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id


class Context:
    """One command's surroundings. Handlers call its methods, and never set its attributes.

    Pass it to the rules as their dice, so that it knows whether any were rolled.
    """

    def __init__(
        self,
        session: Session,
        caller: Caller,
        dice: Dice,
        now: int,
        table_id: int | None = None,
        *,
        hidden: bool = False,
        approved: bool = False,
    ) -> None:
        self.session, self.caller, self.now = session, caller, now
        self.user = caller.user
        self.here: Final = tables.table_for(session, *caller.places)  # the channel's table
        self.table_id: Final = table_id or self.here  # the table at which the command is played
        # A member who cannot view the table reaches their own characters there, and nothing else.
        self.shut_out = self.table_id != self.here and not self.can_view_table(self.table_id)
        self.hidden = hidden  # the caller asked that any roll be hidden
        self.approved = approved  # an action that waited for approval is being carried out
        self.throws = 0  # how many times dice have been rolled
        self.spoken = False  # the card is a character's speech: a name, and then the words
        self.roll_request = ""  # the key of the GM's request whose button made this roll
        self.reply_to: Audience | None = None  # set if public cards go to another channel
        self.once_posted: Action | None = None  # a timer's next step, if its cards all arrive
        self.posting_key = ""  # the same at each try at posting that timer's last card
        self.unposted: Card | None = None  # see `if_not_posted`
        self.actor: Character[Any] | None = None
        self.characters: dict[str, Character[Any]] = {}
        self.targets: dict[str, str] = {}  # the ref that each typed target was taken to mean
        self._dice = dice
        self._settled = table_id is not None
        self._keys = itertools.count()

    def settle_at(self, table_id: int | None) -> None:
        """Say whose table this command belongs to: its character's, its approval's or its scene's.

        If that is another table, the handler is abandoned and run from its start there.
        """
        if table_id is None:
            return
        if table_id != self.table_id:
            if self._settled:
                raise Refusal("That belongs to another table now.")
            raise _Elsewhere(table_id)
        self._settled = True

    def at(self, table_id: int, caller: Caller | None = None) -> "Context":
        """Return a context for doing part of this command at another table, or as another member.

        It reaches all of another table, so ask `can_view_table` before showing anything from it.
        """
        part = Context(self.session, caller or self.caller, self, self.now, table_id)
        part.characters, part._keys = self.characters, self._keys
        part.shut_out = self.shut_out and table_id == self.table_id
        return part

    def roll(self, count: int, sides: int) -> list[int]:
        self.throws += 1
        return self._dice.roll(count, sides)

    @property
    def rolled(self) -> bool:
        return self.throws > 0

    def count_as_roll(self) -> None:
        """Treat this command as a roll even if it uses no dice, as a plain sum does."""
        self.throws += 1

    def count_as_no_roll(self) -> None:
        """Say that any dice so far were no roll in play, as those that make a pack's NPCs."""
        self.throws = 0

    def hide_rolls(self) -> None:
        self.hidden = True

    def approve(self) -> None:
        """Let the action that is about to run pass `require_approval`."""
        self.approved = True

    def log_as_speech(self) -> None:
        self.spoken = True

    def act_as(self, character: Character[Any]) -> None:
        """Record which character is acting. Only the first call counts."""
        self.actor = self.actor or character

    def answer_request(self, key: str) -> None:
        """Make the next roll answer the GM's request with this key, and no other."""
        self.roll_request = key

    def reply_in(self, channel: int, *, secluded: bool = False) -> None:
        """Post the reply's public cards in another channel, which may be secluded."""
        if self.is_forum(channel):
            raise Refusal(f"{mention(channel)} is a forum. Do that in one of its posts.")
        self.reply_to = Audience(channel=channel, secluded=secluded)

    def run_once_posted(self, action: Action, *, key: str) -> None:
        """For a timer: run an action only after Discord has taken all of its cards.

        A kill can come in between. Discord then drops a prompt repeat of the last card by its key.
        """
        self.once_posted, self.posting_key = action, key

    def if_not_posted(self, card: Card) -> None:
        """For an anonymous action: show the caller this if Discord refuses the bot's own card."""
        self.unposted = card

    def posting_obstacle(self, channel: int | None = None) -> str:
        """Return the cure, if the bot cannot post a message of its own here or in that channel.

        It is "" if nothing is known to be in the way. Replies to commands always work.
        """
        return self.caller.obstacle(channel or self.caller.channel)

    def is_forum(self, channel: int) -> bool:
        return self.posting_obstacle(channel) == tables.FORUM

    @property
    def reply_channel(self) -> int:
        """The channel in which the reply's public cards are posted."""
        return (self.reply_to and self.reply_to.channel) or self.caller.channel

    def rewind(self) -> None:
        """Forget everything that the command has changed so far."""
        self.session.discard()
        self.characters.clear()
        self.throws = 0

    def new_key(self) -> str:
        """A key that has never been used. Later keys sort after earlier ones."""
        return base36(self.caller.interaction * 36**2 + next(self._keys)).rjust(14, "0")

    @property
    def table(self) -> Table:
        return self.table_at(self.table_id)

    @property
    def home(self) -> int:
        """The table's first channel that is not for prep."""
        return tables.home_of(self.session, self.table_id)

    @property
    def in_prep(self) -> bool:
        """Whether the caller is in a prep channel, or in a thread of one."""
        prep = tables.read(self.session, self.here).prep
        return self.caller.channel in prep or self.caller.parent in prep

    @property
    def secluded(self) -> bool:
        """Whether what is said here must not reach the rest of the table."""
        if self.reply_to:
            return self.reply_to.secluded
        return self.caller.in_private_thread or self.in_prep

    def table_at(self, table_id: int) -> Table:
        return tables.read(self.session, table_id)

    def set_table(self, table: Table) -> None:
        tables.write(self.session, self.table_id, table)

    def house_rules(self, game: str, rules: type[M]) -> M:
        return rules.model_validate(self.table.house_rules.get(game, {}))

    @property
    def is_gm(self) -> bool:
        return self.is_gm_of(self.table_id)

    def is_gm_of(self, table_id: int) -> bool:
        table = self.table_at(table_id)
        if table.had_gm:
            return self.user in table.gms and self.can_view_table(table_id)
        # Discord reports a member's permissions only for the channel that they are in.
        channel = self.caller.places[-1]
        nearby = (self.here, tables.table_for(self.session, channel))
        return self.caller.manages_channel and table_id in nearby

    def can_view_table(self, table_id: int) -> bool:
        """Whether the caller can view any of its channels.

        Its GMs still can if all are gone, or if one is hidden from the bot.
        """
        if table_id == self.here:
            return True
        table, channels = self.table_at(table_id), tables.channels_of(self.session, table_id)
        is_named_gm = self.user in table.gms
        if not is_named_gm:
            return any(self.caller.can_view(c) for c in channels if c not in table.prep)
        views = [self.caller.is_hidden(c) or self.caller.can_view(c) for c in channels]
        return any(views) or False not in views

    def require_gm(self, to: str) -> None:
        """Refuse anyone but the GM, saying "Only this table's GM can" and then `to`."""
        if not self.is_gm:
            whom = listing(map(member, self.table.gms), "or")
            whom = whom or f"someone with Manage Channels, who can also {command('gm add')} you"
            raise Refusal(f"Only this table's GM can {to}. Ask {whom}.")


def settled(context_at: Callable[[int | None], Context], work: Callable[[Context], T]) -> T:
    """Run `work` at the channel's table, and again elsewhere if `settle_at` says so."""
    context = context_at(None)
    try:
        return work(context)
    except _Elsewhere as elsewhere:
        context.rewind()
        return work(context_at(elsewhere.table_id))


def seeded_dice(seed: int) -> Dice:
    """Dice that fall the same way every time, for rolls on which nothing in play depends."""
    return FairDice(Random(seed).randbytes)  # noqa: S311


def base36(number: int) -> str:
    digits = ""
    while number:
        number, digit = divmod(number, 36)
        digits = _DIGITS[digit] + digits
    return digits or "0"
