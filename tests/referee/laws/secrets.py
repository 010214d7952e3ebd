"""Secrets keep, and do not show through."""

import copy
import re
from dataclasses import dataclass

import orjson

from bot.engine.core.actions import ACTIONS
from bot.engine.core.handlers import handler_of
from tests.referee.laws import Law
from tests.referee.server import EVERYONE, GMS, PLACES, START
from tests.referee.state import hero_in
from tests.referee.steps import Tap, Type

_MARKER = re.compile("zq[a-z]{7}")
# Looking after an NPC is not its entrance.
_LOOKING_AFTER = re.compile(
    r"(agent|spark|fudge)\.(damage|heal|harm|rest|gear|xp|grant|award|create|foe)$|risus\.npc"
    r"|character\.(note|rename|retire|restore|portrait|delete)|edit$|condition|item\.(add|correct)"
    r"|counter|time\.|refresh|table\.|npc\.fetch|undo|recap|data\.|screen\.(npcs|tend|award)"
)
# The actions that may tell others of each kind of secret.
_TOLD_BY = {
    "a hidden roll": ("reveal",),
    "what an NPC is or has": ("npc.bring_on",),
    "a page": ("journal.reveal", "reveal"),
    "a secret clock": ("clock.reveal",),
    "what a table in a private channel has": ("table.link",),
}


def markers(text):
    return set(_MARKER.findall(text.lower()))


def typed_in(turn):
    return markers(str(turn.step.typed if isinstance(turn.step, Tap) else turn.arguments))


@dataclass
class Secret:
    kind: str
    known_to: set


class SecretsKeep(Law):
    """Every text is a marker. One that is secret reaches no player by any way out."""

    def __init__(self, world):
        super().__init__(world)
        self.secrets, self.met = {}, set()

    def check(self, turn):
        for marker in typed_in(turn) if turn.who else ():
            if marker not in self.met and (secret := self._secret_in(turn, marker)):
                self.secrets[marker] = secret
            elif marker in self.secrets and self.secrets[marker].kind == "a page":
                del self.secrets[marker]  # its title, which anyone who knows it may repeat
            elif turn.action == "journal.write" and marker in self.secrets and turn.by_gm:
                self._note_repeated(marker)
            self.met.add(marker)
            if marker in self.secrets:
                self.secrets[marker].known_to.add(turn.who)
        self._hand_over(turn)
        self._hear_whisper(turn)
        told = [(message.readers, message.everything) for message in turn.shown]
        for readers, text in [*told, ({turn.who}, f"{turn.refusal} {turn.suggestions}")]:
            for marker in markers(text) & self.secrets.keys():
                secret = self.secrets[marker]
                strangers = readers - secret.known_to - {*GMS, None}
                if strangers and not self._may_tell(turn, secret):
                    yield f"{secret.kind} leaks: {marker} reached {sorted(strangers)}"
                if strangers or self._is_told_outright(turn, secret):
                    del self.secrets[marker]

    def _secret_in(self, turn, marker):
        viewers, action = set(PLACES[turn.where].viewers), turn.action
        holders = [new for _old, new in turn.changed if new and marker in new.body.lower()]
        heroes = [turn.after.hero(each.key.rpartition(":")[2]) for each in holders]
        hero = next(filter(None, heroes), None)
        if action.startswith("journal.") or (action == "say" and turn.arguments.get("to")):
            return _story_secret(turn, marker)
        if action == "character.note" and hero:
            if turn.arguments["secret"]:
                return Secret("a secret note", set())
            return None if hero.owner else Secret("an NPC's note", set())
        if action == "character.rename" and turn.heroes:  # the new name is as secret as the old
            [old] = markers(turn.heroes[0][0].name) or [None]
            return Secret("what an NPC is or has", set()) if old in self.secrets else None
        if hero and hero.secret:
            return Secret("what an NPC is or has", set())
        if action == "roll" and getattr(turn.step, "hidden", False):
            return Secret("a hidden roll", set())
        if action == "clock" and (turn.arguments["secret"] or turn.before.is_prep(turn.where)):
            return Secret("a secret clock", set())
        if viewers != EVERYONE and action in ("roll", "say"):
            return Secret("what was said in private", viewers)
        if turn.where == "prep" and not turn.before.is_prep("prep") and holders and not hero:
            return Secret("what a table in a private channel has", viewers)
        return None

    def _note_repeated(self, marker):
        """A GM who types it again, on a page, has chosen to tell whoever reads that page."""
        if self.secrets[marker].kind == "what a table in a private channel has":
            del self.secrets[marker]

    def _hear_whisper(self, turn):
        """Whoever an NPC whispers to learns its name, unless it used a false one."""
        if turn.action != "say" or turn.refusal or not (turn.sent and turn.arguments["to"]):
            return
        for marker in markers(turn.sent[0].card.title) & self.secrets.keys():
            heard = (h for h in turn.before.heroes if h.name in turn.arguments["to"])
            self.secrets[marker].known_to |= {hero.owner for hero in heard}

    def _hand_over(self, turn):
        """What an NPC was or had is told once it is on a sheet that players can read."""
        touched = (turn.after.hero(key.rpartition(":")[2]) for key in turn.written)
        for new in filter(None, touched):
            counters = turn.after.json(f"counters:{new.key}")
            now = "" if new.secret else f"{new.json} {turn.after.items(new)} {counters}"
            for marker in markers(now) & self.secrets.keys():
                if self.secrets[marker].kind == "what an NPC is or has":
                    del self.secrets[marker]

    def _may_tell(self, turn, secret):
        if turn.refusal or turn.action not in ACTIONS:
            return False
        if secret.kind == "what an NPC is or has":
            only_looks = handler_of(ACTIONS[turn.action].cls).read_only
            return not (only_looks or _LOOKING_AFTER.match(turn.action))
        return self._is_told_outright(turn, secret)

    def _is_told_outright(self, turn, secret):
        is_done = not (turn.refusal or turn.arguments.get("prep"))
        return is_done and turn.action in _TOLD_BY.get(secret.kind, ())


def _story_secret(turn, marker):
    if turn.action == "say":
        to = markers(turn.arguments["to"])
        if marker not in markers(turn.arguments["text"]):
            return None
        named = (
            hero
            for hero in turn.before.heroes
            if hero.name in (turn.arguments["to"] or "") or markers(hero.name) & to
        )
        return Secret("a whisper", {hero.owner for hero in named})
    if marker in markers(turn.arguments.get("gm_text") or ""):
        return Secret("a page's text for the GM", set())
    if turn.action == "journal.note":
        return Secret("a reader's note", set())
    return Secret("a page", set()) if turn.action == "journal.write" else None


def _otherwise(document):
    """The body of a character with other secrets, if it has any."""
    hero = hero_in(document)
    if not (hero.secret or hero.json["secret_notes"]):
        return None
    body = copy.deepcopy(hero.json)
    for note in body["secret_notes"]:
        note["text"] = "x" * (1400 if len(note["text"]) < 700 else 5)
    if hero.secret:
        _OTHER_NUMBERS[hero.game](body["sheet"])
    return orjson.dumps(body).decode()


def _other_agent(sheet):
    sheet["armor"] += 1
    sheet["hp"], sheet["max_hp"] = sheet["hp"] * 2, sheet["max_hp"] * 2  # it looks just as hurt


def _other_dice(sheet):
    for cliche in sheet["cliches"]:
        if cliche["dice"]:
            more = 4 if cliche["full"] < 4 else 1 - cliche["dice"]
            cliche["dice"], cliche["full"] = cliche["dice"] + more, cliche["full"] + more


def _other_approaches(sheet):
    sheet["quick"], sheet["forceful"] = sheet["forceful"], sheet["quick"]


def _other_spark(sheet):
    if not sheet["draft"]:
        sheet["willpower"] = 0 if sheet["willpower"] else min(1, sheet["willpower_rating"])
        sheet["daring_do"] //= 2


_OTHER_NUMBERS = {
    "agents": _other_agent,
    "risus": _other_dice,
    "fudge": _other_approaches,
    "sparks": _other_spark,
}


class SecretsDoNotShowThrough(Law):
    """A player's step is first tried with other secret numbers and texts. If no dice are rolled,
    they get the same answer.
    """

    twin = None

    async def foresee(self, step):
        self.twin = None
        if not isinstance(step, Type | Tap) or step.who in GMS:
            return
        state, named = self.world.state, str(step)
        if any(timer.until <= START + step.at for timer in state.of_kind("timer")):
            return  # it would fire first, which it does not in a trial
        documents = state.of_kind("character")
        involved = (d for d in documents if hero_in(d).scene or hero_in(d).name in named)
        if bodies := {d.key: body for d in involved if (body := _otherwise(d))}:
            with self.world.trial(bodies):
                self.twin = await self.world.play(step)

    def check(self, turn):
        twin = self.twin
        if not (twin and turn.who) or turn.rolled or twin.rolled or turn.action == "undo":
            return
        if any(hero.secret for hero, *_ in turn.moved):  # a fall is told, whoever's it is
            return
        seen, other = (_answer(each) for each in (turn, twin))
        if seen != other:
            differences = [pair for pair in zip(seen, other, strict=False) if len(set(pair)) > 1]
            yield f"a secret shows through: {differences[:1]}"


def _answer(turn):
    read = (message for message in turn.sent if turn.who in message.readers)
    return "\n".join([turn.refusal, *(f"{m.text}\n{m.labels}" for m in read)]).splitlines()
