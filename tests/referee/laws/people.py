"""A pause has no author and holds reminders, the away are left in peace, and companions follow."""

from tests.referee.laws import Law
from tests.referee.server import ID, interaction_at

_ANONYMOUS = ("pause", "lines.add")
_AWARDS = ("XP", "Advances", "Fudge points", "Spark Points")


class NobodyKnowsWho(Law):
    def check(self, turn):
        if turn.action not in _ANONYMOUS:
            return
        user, interaction = ID[turn.who], interaction_at(turn.step.at)
        for document in turn.written.values():
            was = turn.before.documents.get(document.key)
            is_new = str(user) in str(document) and str(user) not in str(was)
            is_a_ping = document.kind == "boards" and turn.by_gm
            if (is_new and not is_a_ping) or document.stamp == interaction:
                yield f"an anonymous action left a trace: {document}"
        logged = "SELECT count(*) FROM journal WHERE interaction = ?"
        if self.world.store.sql(logged, (interaction,)).fetchone() != (0,):
            yield "an anonymous action was logged"
        replies = [m for m in turn.sent if not (m.private_to or m.card.channel)]
        if replies and not turn.arguments.get("openly"):
            yield f"an anonymous action was answered in public: {replies[0].text}"


class APauseHolds(Law):
    def check(self, turn):
        paused = {each.table_id for each in turn.before.of_kind("paused")}
        if turn.action == "reminders.send" and turn.before.table_of(turn.where) in paused:
            for message in turn.sent:
                yield f"a reminder or a skip came during a pause: {message.text}"


class TheAwayAreNotPinged(Law):
    def check(self, turn):
        away = {(each.table_id, each.owner) for each in turn.after.of_kind("away")}
        for message in turn.sent if turn.action != "pause" else ():
            table = turn.after.table_of(message.where)
            is_tables = all(new.table == table for _old, new in turn.heroes)
            pinged = getattr(message.card, "ping", ()) if is_tables else ()
            if any((table, user) in away for user in pinged):
                yield f"someone who is away was pinged: {message.text}"


class CompanionsFollow(Law):
    def check(self, turn):
        if turn.action.startswith(("undo", "data.erase")):
            return
        for old, new in turn.heroes:
            for each in (
                turn.after.heroes if (old.table, old.owner) != (new.table, new.owner) else ()
            ):
                strayed = each.owner != new.owner or each.table not in (None, new.table)
                if each.json["companion_of"] == new.ref and strayed:
                    yield f"a companion was left behind: {each.name}"
        to_all = turn.by_gm and "amount" in turn.arguments and not turn.arguments.get("character")
        for hero, label, old, new in turn.moved if to_all else ():
            if hero.json["companion_of"] and label in _AWARDS and new > old:
                yield f"a companion took a share: {hero.name}'s {label}"
