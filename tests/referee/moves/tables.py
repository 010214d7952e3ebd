"""Running a table: its GMs and channels, time, requests, and what members look up."""

from tests.referee.moves import (
    FORM_FIELDS,
    anyone,
    gm,
    gm_for,
    in_scene,
    is_free,
    maybe,
    move,
    npc,
    one_of,
    own_name,
    player,
    playing,
    someone,
    sometimes,
    word,
)
from tests.referee.server import EVERYONE, ID, PLACES
from tests.referee.state import json_of

_CHANNELS = [name for name, place in PLACES.items() if not place.parent]


def linking(name):
    place = PLACES[name]
    is_open = place.viewers == EVERYONE
    common = {"manages_it": True, "is_open": is_open, "here_is_open": True}
    return common | {"channel": place.id, "prep": name == "prep" or None}


def _gm_in_the_open(c):
    gm(c)
    c.where = c.pick(["story", "story", "story", "other"])


def _whom(c):
    return c.pick([someone(c), someone(c), f"{someone(c)}, {someone(c)}", "Risus", "Sparks"])


def _clock(c):
    return json_of(c.pick(c.state.of_kind("clock")))["name"]


def _speech(c):
    return c.pick([word(c), f"{word(c)} [[d20]] for [[d20]]", f"{word(c)}\n\n{c.echo}"])


for name in _CHANNELS[1:]:
    move("table.link", _gm_in_the_open, weight=0.25, **linking(name))
move("table.unlink", gm, weight=0.6, channel=lambda c: PLACES[c.pick(_CHANNELS)].id)
move("table.unlink.deleted", gm, weight=0.1)
move("table.show", gm)
move("gm.add", gm, weight=0.3, user=one_of(ID["gm"], ID["gm2"]))
move("gm.remove", gm, weight=0.3, user=ID["gm2"])
move("houserule.show", anyone, weight=0.3)
move("houserule.set", gm, weight=0.3, rule="raising edits", value=one_of("ask", "allow"))
move("roster.pin", gm, weight=0.2)
move("roster.unpin", gm, weight=0.2)
move("roster.show", anyone, weight=0.5)
move("roster.page", anyone, weight=0.2, number=1)
move("roster.remove", gm, weight=0.2, target=someone)

move("time.show", anyone, weight=0.3)
move("time.pass", gm, weight=2, span=one_of("1 hour", "3 days", "next night", "a week"))
move("clock", gm, name=word, segments=one_of(2, 4, 6), secret=maybe(True))
move("clock.show", gm, weight=0.3, key=lambda c: c.pick(c.state.of_kind("clock")).key[6:])
move("refresh.menu", gm, weight=0.5)
move("refresh", gm, what="everything", target=maybe(_whom))
move("reminders.show", anyone, weight=0.3)
move("reminders.set", gm, weight=0.4, after=one_of("1h", "off"), skip_after=one_of("3h", "off"))
move("todo", anyone, weight=2)
move("todo", gm, weight=2)
move(
    "ask",
    gm,
    weight=3,
    roll=maybe("save", "Quick", "Wits + Science", "Fence"),
    target=maybe(_whom),
    number=one_of(6, 8, 15, 25),
    reason=maybe(word),
    damage=one_of(None, "3", "2d6 fire"),
    half=sometimes,
    hidden=sometimes,
)
move("ask", gm, weight=1.5, roll=None, target=None, number=8, reason=None, clock=_clock)

move("encounter.start", gm, weight=2, foes=maybe(npc()))
move("encounter.add", playing(fits=is_free), weight=2)
move("encounter.remove", playing(fits=in_scene))
move("encounter.next", gm_for(fits=in_scene), weight=5)
move("encounter.show", playing(fits=in_scene))
move("encounter.end", gm_for(fits=in_scene), weight=0.3)
move("forecast", gm, weight=0.02, foes=maybe(npc(), npc()))

move("roll", anyone, weight=2, dice=lambda c: f"2d6 # {word(c)}")
move("odds", anyone, weight=0.03, dice="2d6 vs 7")
move("macro.save", player, weight=0.3, name="zap", dice="3d6")
move("macro.delete", player, weight=0.2, name="zap")
move("macro.list", player, weight=0.2)
move("say", playing(), weight=2, text=_speech)
move("say.form", playing(), weight=0.3)
move("help", anyone, weight=0.5, topic=maybe("Risus", "Sparks", "Fudge", "Agents of OS"))
move("rules", anyone, weight=0.1, topic="frenzy")
move("rules.index", anyone, weight=0.2)

move("undo", gm, weight=4, character=None)
move("undo", player, weight=2, character=None)
move("undo", gm_for(), weight=2, character=own_name)
move("log", anyone, target=maybe(someone))
move("log.download", anyone, weight=0.3)
move("recap", anyone, since=maybe("last session", "2 days"))
move("data.export", anyone, weight=0.3, scope=one_of("me", "me", "server"))
move("data.forget", player, weight=0.3)
move("data.forget", anyone, weight=0.1, scope="server")

FORM_FIELDS["text"] = _speech
