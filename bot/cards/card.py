"""What an action answers with: plain data, which the Discord edge draws."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import IntEnum
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from bot.cards.audience import Audience
from bot.cards.copying import Copyable
from bot.cards.markup import Subject, without_pictures

MOST_OPTIONS = 25

_ROW = 5  # buttons


class Action(Protocol):
    """What a control does: an instance of a class made with `bot.engine.core.actions.action`."""

    __dataclass_fields__: ClassVar[dict[str, Any]]


class Accent(IntEnum):
    """Colours for outcomes. Each game has one of its own as well."""

    PLAIN = 0x8A93A6
    SUCCESS = 0x3BA55D
    PARTIAL = 0xE3A72F
    FAILURE = 0xD9534F


@dataclass(frozen=True, slots=True)
class Button:
    """Runs an action when pressed. A quick second tap neither rolls nor changes anything.

    Of the controls on a card that share a `once` letter, only one ever works, one time.
    """

    label: str
    action: Action
    style: Literal["plain", "primary", "good", "danger"] = "plain"
    once: str = ""
    disabled: bool = False
    about: Subject | None = None  # only the GM gets it, while that character is secret
    hidden: bool = False  # its roll is hidden, even if the command that showed it was not


class Option(NamedTuple):
    label: str
    value: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Select:
    """Runs an action with the chosen value as its `fills` argument: a list, if `most` is over 1."""

    placeholder: str
    action: Action
    fills: str
    options: Sequence[Option]
    least: int = 1
    most: int = 1
    once: str = ""
    about: Subject | None = None
    hidden: bool = False
    # Discord lists the server's channels in place of options. See `Press.of_channel`.
    of_channels: bool = False

    def split(self) -> list["Select"]:
        """Return enough selects to offer every option."""
        if len(self.options) <= MOST_OPTIONS:
            return [self] if self.options or self.of_channels else []
        parts = [
            self.options[start : start + MOST_OPTIONS]
            for start in range(0, len(self.options), MOST_OPTIONS)
        ]
        return [
            replace(
                self, placeholder=f"{self.placeholder} ({number} of {len(parts)})", options=part
            )
            for number, part in enumerate(parts, 1)
        ]


Control = Button | Select


class File(NamedTuple):
    name: str  # ASCII letters, digits, dots, dashes and underscores
    content: bytes
    alt: str = ""  # given for a picture, which is then shown rather than offered for download


class Waiting(NamedTuple):
    """What a card waits for. When the wait ends, the card says so and loses its controls.

    With an `answer`, it waits while the table has a `Wait` with that answer. Without one, it waits
    until one of its `once` controls is used.
    """

    line: str  # shown for as long as it waits: "Waiting for Ann."
    answer: Action | None = None
    ended: str = ""  # shown from then on, in place of the usual words
    news: Sequence[str] = ()  # lines that the engine added, which stay when the card is redrawn


class Offer(NamedTuple):
    """A result's next step. When the `Wait` with this answer ends, only the buttons go."""

    answer: Action


@dataclass(frozen=True)
class Card(Copyable):
    """A reply. The engine adds what changed on any sheet, as "Blood 3 → 2"."""

    title: str  # who did what, and how it went; it stands for the card in /undo and /gm ask
    lines: Sequence[str] = ()
    _: KW_ONLY
    logged_as: str = ""  # what was done, for the log and /undo, if the title does not say
    footnote: str = ""
    accent: int = Accent.PLAIN
    controls: Sequence[Control | Sequence[Button]] = ()  # a list of buttons has a row to itself
    files: Sequence[File] = ()
    portrait: File | None = None  # shown beside the title and the first lines
    private: bool = False  # Discord shows it to the caller alone
    about: Subject | None = None  # the card is private, while that character is secret
    audience: Audience | None = None  # who may read it in the log, if not just those it is shown to
    replace: bool = False  # take the place of the message whose control was used
    leaves_behind: "Card | None" = None  # what that message becomes instead; `DELETED` deletes it
    shows: Action | None = None  # a read-only action that draws this card again after a change
    waiting: Waiting | Offer | None = None
    ping: Sequence[int] = ()
    live: str = ""  # keep this message up to date, as the live card of this name
    channel: int | None = None  # for a further public card: post it there, not as a reply
    also: Sequence["Card"] = ()  # further messages
    # For a further message that tells its own changes: the sheets before them, by character.
    since: Mapping[Any, Any] | None = None

    @property
    def is_private(self) -> bool:
        """Whether the table will not see it: it says so, or is about someone who is secret."""
        return self.private or (self.about is not None and self.about.secret)

    @property
    def text(self) -> str:
        """The title and lines, as the log keeps them."""
        return without_pictures("\n".join([self.title, *self.lines]))

    def plus(
        self,
        *,
        lines: Sequence[str] = (),
        controls: Sequence[Control | Sequence[Button]] = (),
        also: Sequence["Card"] = (),
    ) -> "Card":
        """Return a copy with more lines, controls or further messages after its own."""
        return self.but(
            lines=[*self.lines, *lines],
            controls=[*self.controls, *controls],
            also=[*self.also, *also],
        )

    def flattened(self) -> list["Card"]:
        """Return this card and every one that follows it, in order, each with no `also`."""
        if not self.also:
            return [self]
        return [self.but(also=()), *(each for more in self.also for each in more.flattened())]

    def every_control(self) -> list[Control]:
        """The controls as they were given, whatever rows they fall into."""
        controls: list[Control] = []
        for item in self.controls:
            controls += [item] if isinstance(item, (Button, Select)) else item
        return controls

    def rows(self) -> list[Sequence[Control]]:
        """The controls in rows: a select alone, or up to five buttons."""
        rows: list[Sequence[Control]] = []
        loose: list[Button] = []  # the row that is being filled
        for item in self.controls:
            if isinstance(item, Button):
                if len(loose) % _ROW == 0:
                    rows.append(loose := [])
                loose.append(item)
                continue
            loose = []
            if isinstance(item, Select):
                rows += [[part] for part in item.split()]
            else:
                rows += [item[start : start + _ROW] for start in range(0, len(item), _ROW)]
        return rows


DELETED = Card("")  # for `leaves_behind`


class Field(NamedTuple):
    """A text box in a form. What is typed becomes the argument called `fills`."""

    label: str
    fills: str
    value: str = ""
    hint: str = ""
    limit: int = 200
    required: bool = True
    long: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    """A pop-up of one to five fields. It cannot answer another form."""

    title: str
    action: Action
    fields: Sequence[Field]


@dataclass(frozen=True, slots=True)
class Heavy:
    """A read-only handler's slow part, such as a chart. It runs in a thread, with no context."""

    work: Callable[[], Card]
    # For much reading: it is first called with one context after another, until it gives False.
    gather: Callable[[Any], bool] | None = None


Answer = Card | Form | Heavy
