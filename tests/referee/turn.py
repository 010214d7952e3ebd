"""What one step did, for the laws to judge."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.cards.card import Form
from bot.cards.markup import plain
from tests.referee.server import PLACES
from tests.referee.state import BOOKKEEPING, State, hero_in


@dataclass
class Message:
    """A card or form in the simulated Discord. Its id says which step sent it."""

    id: int
    where: str
    private_to: str | None
    card: object
    ids: list
    author: str | None = None
    reports_roll: bool = False

    @property
    def readers(self):
        return {self.private_to} if self.private_to else PLACES[self.where].viewers

    @cached_property
    def controls(self):
        """Each control that can be used, with its id, by its label. No select of channels is."""
        if isinstance(self.card, Form):
            return {self.card.title: (self.card, self.ids[0])}
        every = [control for row in self.card.rows() for control in row]
        return {
            plain(getattr(control, "label", None) or control.placeholder): (control, custom_id)
            for control, custom_id in zip(every, self.ids, strict=False)
            if not (getattr(control, "disabled", False) or getattr(control, "of_channels", False))
        }

    @cached_property
    def text(self):
        if isinstance(self.card, Form):
            return "\n".join([self.card.title, *(each.value for each in self.card.fields)])
        return plain("\n".join([self.card.title, *self.card.lines, self.card.footnote]))

    @cached_property
    def files(self):
        return [file.content.decode(errors="ignore") for file in getattr(self.card, "files", ())]

    @cached_property
    def labels(self):
        found = list(self.controls)
        for control, _id in self.controls.values():
            found += [f"{o.label} {o.description}" for o in getattr(control, "options", ())]
        return plain("\n".join(found))

    @property
    def everything(self):
        """All that a reader could find in it."""
        return "\n".join([self.text, self.labels, *self.ids, *self.files])


@dataclass
class Turn:
    step: object
    who: str | None  # nobody, for a timer
    where: str
    before: State
    after: State = None
    action: str = ""
    arguments: dict = field(default_factory=dict)
    pressed: Message | None = None
    refusal: str = ""
    suggestions: list = field(default_factory=list)
    ran: set = field(default_factory=set)  # its action, and any that this one ran
    rolled: bool = False
    written: dict = field(default_factory=dict)  # documents, by key
    sent: list = field(default_factory=list)  # messages, with any that took another's place
    edited: list = field(default_factory=list)  # each message as it was, and as it is

    @cached_property
    def changed(self):
        """Each document that a member would say has changed, as it was and as it is."""
        pairs = ((self.before.documents.get(k), self.after.documents.get(k)) for k in self.written)
        return [
            (old, new)
            for old, new in pairs
            if (old and old[:5]) != (new and new[:5]) and (old or new).kind not in BOOKKEEPING
        ]

    @cached_property
    def heroes(self):
        """Each character that was there before and after, and has changed."""
        pairs = ((hero_in(old), hero_in(new)) for old, new in self.changed)
        return [(old, new) for old, new in pairs if old and new]

    @cached_property
    def moved(self):
        """Each pool that has moved: its character, its label, and its values."""
        return [
            (new, label, old.pools[label], value)
            for old, new in self.heroes
            for label, value in new.pools.items()
            if old.pools.get(label, value) != value
        ]

    @property
    def asked(self):
        """Whether it only asked for someone's approval."""
        return any(key.startswith("request:") and d.body for key, d in self.written.items())

    @property
    def by_gm(self):
        return self.who in ("gm", "gm2")

    @property
    def shown(self):
        return [*self.sent, *(new for _old, new in self.edited)]

    def text_for(self, reader=None):
        """What the reply told one member; or with none, what it said in public."""
        told = (m for m in self.shown if (reader in m.readers if reader else not m.private_to))
        return "\n".join(message.text for message in told)
