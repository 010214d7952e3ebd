"""What is announced is so."""

import re

from tests.referee.laws import Law
from tests.referee.server import MEMBER
from tests.referee.state import json_of

_POOLS = "HP|XP|Level|Blood|Lucky Shots|Fudge points|Advances|Health|Willpower|Daring-Do"
_MOVE = re.compile(rf"(?<!Max )\b({_POOLS}|Zq[a-z]{{7}}) (−?[\d,]+) → (−?[\d,]+)")
_DAMAGE = re.compile(r"^(Zq[a-z]{7}(?: \d+)?) .* · (\d+) damage$", re.MULTILINE)
_BYLINE = re.compile(r"^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC · @(\d+)", re.MULTILINE)
_BUYING = ("spark.buy", "spark.nudge")  # these also say how many points are bought
_SHORT = {"Daring-Do": "DP", "Machine Pool": "MP"}


def _number(written):
    return int(written.replace("−", "-").replace(",", ""))


def _written(number):
    return f"{number:,}".replace("-", "−")


def _any_hero(test):
    return lambda turn, **given: any(test(new, **given) for _old, new in turn.heroes)


def _is_linked(turn, channel, **_):
    link = turn.after.json(f"channel:{channel}")
    return link and link["table_id"] == turn.after.table_of(turn.where)


# What each command has stored, if its answer says that it is done.
_PROMISES = {
    "character.give": _any_hero(lambda hero, to, **_: hero.owner == MEMBER[to]),
    "character.rename": _any_hero(lambda hero, name, **_: hero.name == name),
    "character.retire": _any_hero(lambda hero, **_: hero.retired),
    "character.leave": _any_hero(lambda hero, **_: hero.table is None),
    "character.reveal": _any_hero(lambda hero, secret, **_: hero.secret == secret),
    "encounter.add": _any_hero(lambda hero, **_: hero.scene),
    "encounter.remove": _any_hero(lambda hero, **_: not hero.scene),
    "table.link": _is_linked,
}


class AnnouncementsAreTrue(Law):
    def check(self, turn):
        if turn.refusal and turn.changed:
            yield f"a refusal changed something: {turn.changed[0][1]}"
        if turn.refusal or turn.asked or not turn.changed:
            return
        promise = _PROMISES.get(turn.action)
        if promise and not promise(turn, **turn.arguments):
            yield f"it is not stored: {turn.sent[0].text}"
        yield from self._moves_match(turn)
        yield from self._moves_are_told(turn)
        yield from self._table_is_told(turn)

    def _moves_match(self, turn):
        for message in (m for m in turn.sent if not getattr(m.card, "live", "")):  # it recalls more
            for label, *values in _MOVE.findall(message.text):
                old, new = map(_number, values)
                stored = [(a, b) for _hero, name, a, b in turn.moved if name == label]
                is_pool = any(label in hero.pools for _old, hero in turn.heroes)
                is_pool = is_pool and turn.action not in _BUYING
                if is_pool and not any(old == a or new == b for a, b in stored):
                    yield f"a change is misreported: {label} {old} → {new}, not {stored}"
        lost = {hero.name: a - b for hero, label, a, b in turn.moved if label == "HP" and b > 0}
        was_said = {line for old, _new in turn.edited for line in _DAMAGE.findall(old.text)}
        for message in turn.shown:
            for name, amount in set(_DAMAGE.findall(message.text)) - was_said:
                if lost.get(name, int(amount)) != int(amount):
                    yield f"damage is misreported: {amount}, not {lost[name]}"

    def _moves_are_told(self, turn):
        for hero, label, _old, new in turn.moved:
            if hero.secret and not (turn.by_gm and turn.who in turn.after.gms(hero.table)):
                continue
            told = turn.text_for(turn.who if hero.secret else None)
            if not re.search(rf"→ {_written(new)}(?!\d)|and \d+ more", told):
                who = "the GM" if hero.secret else "the table"
                yield f"{who} is not told of a change: {hero.name}'s {label} is now {new}"

    def _table_is_told(self, turn):
        """The table where it was typed has the time, reminders and loot that it was told of."""
        before, after = turn.before, turn.after
        table = before.table_of(turn.where)
        words = {"time": r"day \d|time", "reminders": "remind", "loot": "loot|claim|takes|coin"}
        for kind, word in words.items() if table == after.table_of(turn.where) else ():
            old, new = (state.json(f"{kind}:{table}") for state in (before, after))
            told = "\n".join([turn.text_for(turn.who), turn.pressed.text if turn.pressed else ""])
            if new and not old and turn.who and not re.search(word, told, re.IGNORECASE):
                yield f"the table's {kind} changed in silence: {new}"


class CardsStayTrue(Law):
    """A card that can still be used shows the new value of what its own control changed."""

    def __init__(self, world):
        super().__init__(world)
        self.changed_from = {}  # the message whose control last changed a thing

    def check(self, turn):
        clocks = [
            (json_of(a), json_of(b)) for a, b in turn.changed if a and b and a.kind == "clock"
        ]
        moved = [(b["name"], a["filled"], b["filled"], "") for a, b in clocks]
        moved += [
            (_SHORT.get(label, label), a, b, h.name)
            for h, label, a, b in turn.moved
            if not h.secret
        ]
        for label, old, new, name in moved:
            if turn.action == "undo":
                message = self.world.messages.get(self.changed_from.pop((label, name), None))
                message = None if message and message.private_to else message
            else:
                self.changed_from[label, name] = turn.pressed and turn.pressed.id
                message = self.world.messages.get(self.changed_from[label, name])
            is_in_use = message and _has_lasting_controls(message) and name in message.card.title
            lines = message.text.splitlines() if is_in_use else ()
            showing = [
                line for line in lines if re.search(rf"\b{label}\b", line) or label in lines[0]
            ]
            if old != new and any(re.search(rf"(?<!−)\b{old}/\d", line) for line in showing):
                yield f"a card is stale: {label} is {new} on {message.text!r}"


class RollsFillClocks(Law):
    """A roll moves its request's clock by just what it records, and only a public one is told."""

    def check(self, turn):
        for old, new in turn.changed if turn.rolled else ():
            if not (old and new and new.kind == "ask" and json_of(new)["clock"]):
                continue
            key = f"clock:{json_of(new)['clock']}"
            was, now = turn.before.json(key), turn.after.json(key)
            ticks = [sum(r["ticked"] for r in json_of(d)["rolls"].values()) for d in (old, new)]
            if not (was and now and turn.who):
                continue
            if now["filled"] - was["filled"] != ticks[1] - ticks[0]:
                yield f"a clock is out of step with its request: {was} became {now}"
            move = f"{now['name']}: {was['filled']} → {now['filled']}"
            if now["secret"] and move in turn.text_for("ann"):
                yield f"a secret clock is told: {move}"
            if was != now and not now["secret"] and move not in turn.text_for():
                yield f"a clock moved in silence: {move}"


class DownloadsAreTrue(Law):
    """Each entry in a download of the log is one that its member made."""

    def check(self, turn):
        for file in (file for m in turn.sent if turn.action == "log.download" for file in m.files):
            made = "SELECT count(*) FROM journal WHERE actor = ? AND at = strftime('%s', ?)"
            for byline in _BYLINE.finditer(file):
                if self.world.store.sql(made, (int(byline[1]), byline[0][:19])).fetchone() == (0,):
                    yield f"an entry is forged: {byline[0]}"


def _has_lasting_controls(message):
    """A prompt whose controls work only once loses them when it is answered."""
    return any(not getattr(control, "once", True) for control, _id in message.controls.values())
