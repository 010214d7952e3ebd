"""Undo is exact."""

from tests.referee.laws import Law
from tests.referee.laws.secrets import markers
from tests.referee.server import interaction_at
from tests.referee.steps import Tap

_UNDONE = "SELECT interaction FROM journal WHERE undone"


class UndoIsExact(Law):
    def __init__(self, world):
        super().__init__(world)
        self.standing, self.taken_back = {}, None  # turns, by interaction

    def check(self, turn):
        self.taken_back = None
        if turn.action.startswith("data.erase"):  # it rewrites what undo keeps
            self.standing.clear()
        elif turn.action != "undo" and turn.changed and turn.who:
            self.standing[interaction_at(turn.step.at)] = turn
        elif turn.action == "undo" and turn.changed:
            undone = {each for (each,) in self.world.store.sql(_UNDONE)} & self.standing.keys()
            for interaction in undone:
                self.taken_back = self.standing.pop(interaction)
                yield from self._is_restored(turn, self.taken_back)
            yield from self._brings_no_news(turn)

    def _is_restored(self, turn, undone):
        for old, new in undone.changed:
            key = (old or new).key
            was, now = turn.before.documents.get(key), turn.after.documents.get(key)
            is_touched = key in turn.written and (was and was[:5]) == (new and new[:5])
            if is_touched and turn.after.json(key) != undone.before.json(key):
                yield f"undo did not restore a document: {old} became {now}"

    def _brings_no_news(self, turn):
        """A card that an undo ends must not turn into one about other people."""
        for old, new in turn.edited:
            before, after = markers(old.text), markers(new.text)
            if old.controls and not (new.card.live or new.card.shows) and after - before:
                yield f"an undo turned a card into another: {old.text!r} into {new.text!r}"

    async def probe(self, turn):
        if not self.taken_back:
            return
        for sent in self.taken_back.sent:
            message = self.world.messages.get(sent.id)
            is_own = sent.id // 1000 == self.taken_back.step.at and not (
                sent.card.live or sent.card.shows
            )
            for label, (control, _id) in message.controls.items() if message and is_own else ():
                if getattr(control, "once", "") and not hasattr(control, "options"):
                    with self.world.trial():
                        tap = Tap(turn.step.at + 1, sent.author, sent.id, label)
                        tapped = await self.world.play(tap)
                    if tapped and tapped.changed:
                        yield f"a control still acts on what was undone: {label}"
