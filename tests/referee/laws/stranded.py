"""Nothing is stranded."""

from tests.referee.laws import Law
from tests.referee.server import PLACES
from tests.referee.state import SCENES, hero_in, place_of
from tests.referee.steps import Tap, Type

_AT_A_TABLE = ("character", "loot", "clock", *SCENES)


class NothingIsStranded(Law):
    def check(self, turn):
        if turn.written and turn.changed:
            yield from self._all_can_be_reached(turn.after)
            yield from self._scenes_are_whole(turn.after)
            yield from self._notes_follow_their_table(turn)
        for message in turn.sent if turn.asked else ():
            now = self.world.messages.get(message.id)
            if message.card.waiting and message.controls and not (now and now.controls):
                yield f"a request can never be answered: {now and now.text}"

    def _all_can_be_reached(self, state):
        # What a prep channel had stays with its former table, and is back if it is unlinked.
        former = [state.json(link.key)["former"] for link in state.of_kind("channel")]
        for key, document in state.documents.items():
            reached = (None, *state.places, *(former if document.kind == "loot" else ()))
            if document.kind in _AT_A_TABLE and document.table_id not in reached:
                yield f"no channel leads to a {document.kind}: {key}"
            if hero := hero_in(document):
                for kind in hero.json["parts"]:
                    part = state.documents.get(f"{kind}:{key}")
                    if not part or part[3:5] != document[3:5]:
                        yield f"a character has lost a part: {hero.name}'s {kind}"

    def _notes_follow_their_table(self, turn):
        """When a table ends, as by a link, its GM's notes are at one that a channel leads to."""
        ended = turn.before.places.keys() - turn.after.places.keys()
        for document in turn.after.of_kind("character", "retired") if ended else ():
            notes = hero_in(document).json["secret_notes"] if document.owner else ()
            kept = "\n".join(n["text"] for n in notes if n["table_id"] in turn.after.places)
            if turn.action != "undo" and any(
                n["table_id"] in ended and n["text"] not in kept for n in notes
            ):
                yield f"no GM can reach a secret note: on {hero_in(document).name}"

    def _scenes_are_whole(self, state):
        scenes = state.of_kind(*SCENES)
        for scene in scenes:
            sides = state.sides(scene.key)
            if state.table_of(place_of(scene.key)) != scene.table_id:
                yield f"a scene is in another table's channel: {scene.key}"
            if gone := [ref for ref in sides if not state.hero(ref) and _stands(state, scene, ref)]:
                yield f"a scene holds someone who is erased: {gone}"
        on = {scene.key: state.sides(scene.key) for scene in scenes}
        for hero in state.heroes:
            if hero.scene and hero.ref not in on.get(hero.scene, ()):
                yield f"a character is held by a scene that lacks it: {hero.name}"

    async def probe(self, turn):
        """See that the GM can grant a new request, and now and then that each scene can end."""
        for message in turn.sent if turn.asked and not turn.by_gm else ():
            gms = turn.after.gms(turn.after.table_of(message.where))
            for label in {"Approve", "Accept"} & message.controls.keys() if gms else ():
                with self.world.trial():
                    granted = await self.world.play(
                        Tap(turn.step.at + 1, gms[0], message.id, label)
                    )
                if granted and granted.refusal and "Only" not in granted.refusal:
                    yield f"a request cannot be granted: {message.text!r} {granted.refusal}"
        if turn.step.at % 50 or not turn.who:
            return
        for scene in turn.after.of_kind(*SCENES):
            where, gms = place_of(scene.key), turn.after.gms(scene.table_id)
            if not gms:
                continue
            action = "fight.end" if scene.kind == "fight" else "encounter.end"
            with self.world.trial():
                ended = await self.world.play(Type(turn.step.at + 1, gms[0], where, action, {}))
            if ended.refusal and gms[0] in PLACES[where].viewers:
                yield f"a scene cannot end: {ended.refusal}"


def _stands(state, scene, ref):
    """A fight goes on listing those who are out of it."""
    fighter = state.json(scene.key)["state"].get("fighters", {}).get(ref)
    return fighter is None or fighter["state"] == "up"
