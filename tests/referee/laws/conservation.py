"""Nothing comes from nowhere, and there is no side door to what only the GM gives."""

from collections import Counter

from tests.referee.laws import Law
from tests.referee.server import ID
from tests.referee.state import hero_in, json_of

_PASSED_ON = ("approve", "approved.go", "todo.answer")  # these carry out another action
_ANY_THING = (*_PASSED_ON, "character.import", "character.delete", "npc.fetch", "data.erase")
_ANY_THING += ("pack.load", "pack.add")
_ITEMS = ("item.add", "item.use", "item.drop", "item.correct", "loot.clear", "spark.arm")
_MACHINES = tuple(f"machine.{verb}" for verb in ("build", "duplicate", "copy", "scrap"))
_NEWCOMERS = ("help.make", ".create", ".finish")


def _things(document):
    body = json_of(document) or {}
    things = Counter()
    for item in (*body.get("equipped", ()), *body.get("items", ())):
        things[item["name"].partition(" (")[0]] += item["charges"] or item["count"]
    if hero := hero_in(document):
        things["machines"] = len(hero.machines)
    return things


class NothingFromNowhere(Law):
    def __init__(self, world):
        super().__init__(world)
        self.made = set()  # each thing and amount that was made or destroyed on purpose
        self.used = set()  # controls on the card of a roll that have given or taken something

    def check(self, turn):
        gained = Counter()
        for old, new in turn.changed:
            gained.update(_things(new))
            gained.subtract(_things(old))
        for thing, amount in gained.items():
            purposes = _MACHINES if thing == "machines" else _ITEMS
            if turn.action in (*purposes, *_ANY_THING) or turn.action.endswith(_NEWCOMERS):
                self.made.add((thing, amount))
            elif amount and not (turn.action == "undo" and (thing, -amount) in self.made):
                yield f"things were made or lost: {thing} {amount:+}"
        yield from self._results_count_once(turn)

    def _results_count_once(self, turn):
        if turn.action == "undo":
            self.used.clear()
        if not (turn.pressed and turn.pressed.reports_roll and turn.heroes) or turn.rolled:
            return
        harmed = [new for old, new in turn.heroes if _harm(new) != _harm(old)]
        gesture = (turn.pressed.id, turn.step.label, str(turn.step.typed))
        if harmed and gesture in self.used:
            yield f"a roll's result was applied twice: {turn.step.label}"
        if harmed:
            self.used.add(gesture)


def _harm(hero):
    return hero.sheet.get("wounds"), hero.sheet.get("hp")


# How a player's own move can raise what is otherwise the GM's to give.
_EARNED_BY = {
    "XP": (),
    "Fudge points": ("fudge.roll", "fudge.aid", "scale.", "ask.answer", "say", "roll"),
    "Advances": ("fudge.forget", "fudge.role"),
    "Spark Points": ("spark.finish", "spark.nudge", "spark.buy", "spark.fill"),
}
_TAKES_A_ROUND = ("encounter.next", "fight.", "spark.", "machine.use", "daring.effect", "todo.")
_ADVANCING = ("risus.advance", "risus.branch")
_DEEDS = ("item.use", "item.give", "loot.claim", "machine.use", "agent.attack", "spark.attack")


class NoSideDoor(Law):
    def check(self, turn):
        if turn.by_gm or not turn.who or turn.action in ("undo", "data.erase"):
            return
        for hero, label, old, new in turn.moved:
            if new > old and label in _EARNED_BY and not turn.action.startswith(_EARNED_BY[label]):
                yield f"a player gained what the GM gives: {hero.name}'s {label}"
        yield from self._counters_stay_down(turn)
        for old, new in turn.heroes:
            yield from self._conditions_stay(turn, old, new)
            if old.scene and turn.action in _ADVANCING:
                yield f"a character advanced in a fight: {old.name}"
            acts = turn.action in _DEEDS and turn.arguments["character"] in (old.name, old.ref)
            if acts and old.has_fallen and old.owner == turn.who:
                yield f"a fallen character acted: {old.name}"
            yield from self._machines_keep_their_price(old, new)

    def _counters_stay_down(self, turn):
        for old, new in turn.changed:
            left = {each["name"]: each for each in (json_of(new) or {}).get("counters", ())}
            for was in (json_of(old) or {}).get("counters", ()):
                now = left.get(was["name"])
                was_reset = was["resets"] == "scene" and (turn.rolled or old.owner != ID[turn.who])
                is_kept = now and now["gm_raises"] and (now["value"] <= was["value"] or was_reset)
                if was["gm_raises"] and not is_kept and turn.action not in _ANY_THING:
                    yield f"a player raised or shed the GM's counter: {was}"

    def _conditions_stay(self, turn, old, new):
        left = {each["name"] for each in new.conditions}
        took_a_round = turn.action.startswith(_TAKES_A_ROUND) and turn.action != "fight.leave"
        took_a_round |= bool(old.scene) and old.owner != turn.who  # leaving passes the turn on
        for condition in old.conditions:
            ran_out = condition["lasts"] and (turn.rolled or took_a_round)
            if condition["by_gm"] and condition["name"] not in left and not ran_out:
                yield f"a player shed the GM's condition: {condition}"

    def _machines_keep_their_price(self, old, new):
        before = {each["name"]: each for each in old.machines}
        for machine in new.machines:
            was = before.get(machine["name"])
            if was and was["used"] and was["paid"] == machine["paid"]:
                added = set(map(str, machine["design"]["purposes"])) - {
                    *map(str, was["design"]["purposes"])
                }
                if any("weapon" in each or "harm" in each for each in added):
                    yield f"a used machine became a weapon for nothing: {added}"
