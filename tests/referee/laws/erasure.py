"""Erasure is exact."""

from tests.referee.laws import Law
from tests.referee.laws.secrets import markers
from tests.referee.server import BYSTANDER, GMS, ID
from tests.referee.state import hero_in

# These put a member's words in another's hands, or in the table's, where they stay.
_SHARING = (
    "item.give",
    "character.give",
    "character.handover",
    "machine.give",
    "machine.copy",
    "machine.share",
    "fudge.",
)


class ErasureIsExact(Law):
    def __init__(self, world):
        super().__init__(world)
        self.author, self.erased = {}, None

    def check(self, turn):
        for marker in markers(str(turn.arguments)) if turn.who else ():
            if self.author.setdefault(marker, turn.who) != turn.who:
                self.author[marker] = None  # what other people typed stays
        if turn.action in ("approve", "undo", "todo.answer") or turn.action.startswith(_SHARING):
            self._note_gifts(turn)
        if turn.action == "data.erase" and not turn.refusal:
            self.erased = turn.who
        if turn.action.startswith("data.erase"):
            yield from self._others_are_whole(turn)
        if turn.action == "wipe" and self.erased:
            yield from self._no_trace(self.erased)
            self.author = {m: None if who == self.erased else who for m, who in self.author.items()}
            self.erased = None

    def _note_gifts(self, turn):
        for _old, new in turn.changed:
            for marker in markers(new.body) if new else ():
                if self.author.get(marker) and ID[self.author[marker]] != new.owner:
                    self.author[marker] = None

    def _others_are_whole(self, turn):
        for old, new in turn.changed:
            was, now = hero_in(old), hero_in(new)
            is_anothers = was and was.owner != self.erased and not was.scene
            if is_anothers and self.erased != BYSTANDER and _outline(was) != _outline(now):
                yield f"an erasure changed another's character: {was.name}"

    def _no_trace(self, who):
        file = self.world.store.file
        files = b"".join(each.read_bytes() for each in file.parent.glob(f"{file.name}*"))
        text = files.decode("latin-1")
        # What a GM makes belongs to the table, and stays.
        theirs = [each for each in markers(text) if self.author.get(each) == who not in GMS]
        for trace in [*theirs, str(ID[who])]:
            if (place := text.lower().find(trace)) >= 0:
                yield f"an erased member is in the files: {text[place - 90 : place + 30]!r}"


def _outline(hero):
    return hero and (hero.pools, hero.name, hero.table)
