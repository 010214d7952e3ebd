"""What is done with a character of any game: notes, owners, conditions and belongings."""

import orjson

from rules.belongings import Item
from tests.referee.moves import (
    FORM_FIELDS,
    anyone,
    gm,
    gm_for,
    is_npc,
    is_played,
    maybe,
    move,
    one_of,
    own_name,
    player,
    playing,
    someone,
    sometimes,
    word,
)
from tests.referee.server import ID, PLAYERS


def _note(c):
    return word(c) + " and so on" * c.pick([0, 0, 80])


def _condition(c):
    return c.pick(c.hero.conditions)["name"]


def _counter(c):
    return c.pick((c.state.json(f"counters:{c.hero.key}") or {}).get("counters", []))["name"]


def _item(c):
    return Item.model_validate(c.pick(c.state.items(c.hero))).ref


def _pool(c):
    return {"agents": "hp", "risus": "blood", "fudge": "fudge points"}.get(c.hero.game, "willpower")


def _a_player(c):
    return ID[c.pick(PLAYERS)]


def _elsewhere(c):
    playing(fits=is_played)(c)
    c.where = c.pick(["story", "story", "story", "other"])


def _file_sheet(_c):
    return orjson.dumps({"cliches": [{"name": "Fence", "full": 4, "dice": 4}]}).decode()


move("sheet", playing(), weight=4)
move("sheet", anyone, character=someone)
move("character.list", anyone)
move("character.note", playing(), weight=3, text=_note, secret=sometimes, add=sometimes)
move("character.note", gm_for(), text=_note, secret=True)
move("character.note.form", playing(), weight=0.3, secret=sometimes)
move("character.portrait", playing(), weight=0.3, webp=one_of("AAAA", ""))
move("character.reveal", gm_for(fits=is_npc), target=own_name, secret=sometimes)
move("edit.browse", playing(), weight=0.5)
move("edit", playing(), field=_pool, value=one_of("0", "1", "3"))
move("character.use", _elsewhere, weight=1.5, character=own_name)
move("character.leave", playing(fits=is_played), weight=0.5)
move("character.rename", playing(), weight=0.6, name=word)
move("character.give", playing(), weight=0.6, to=_a_player)
move("character.retire", playing(), weight=0.5)
move("character.restore", player)
move("character.restore", gm, weight=0.4)
move("character.export", playing(), weight=0.3)
move(
    "character.import",
    player,
    weight=0.2,
    game="risus",
    name=word,
    note="",
    sheet=_file_sheet,
    npc=False,
)

_BRIEF = ("2 rounds", "1d4 rounds", "my next turn", "30 seconds", "the scene")
_LASTING = one_of(None, *_BRIEF, "2 days", "1:30", "the end of the session")
move("condition", gm_for(), weight=2, name=word, modifier=maybe("-1", "+1"), until=_LASTING)
move("condition", playing(), name=word, modifier=maybe("-1", "+1"), until=_LASTING)
move("condition", playing(), weight=0.5, name=_condition, until=_LASTING)
move("condition.lift", playing(), name=_condition)
move("condition.show", playing(), weight=0.3, character=own_name, name=_condition)
move("condition.list", playing(), weight=0.4)

_VALUE, _RESETS = one_of("-1", "+1", "+3", "2"), maybe("scene", "day", "session")
move("counter", playing(), name=word, value=maybe("0", "3"), most=maybe(4, 20), resets=_RESETS)
move("counter", gm, weight=0.4, character="party", name=word, value="2", most=5, resets=_RESETS)
move("counter", playing(), name=_counter, value=_VALUE)
move("counter.adjust", gm_for(), weight=0.5, character=own_name, name=_counter, gm_raises=True)
move("counter.show", playing(), weight=0.3, character=own_name, name=_counter, more=sometimes)
move("counter.remove", playing(), weight=0.3, name=_counter)

move("item.add", playing(), weight=0.3, name=lambda c: f"3 {word(c)}")
move("item.add", playing(), weight=2, name=word, count=one_of(1, 1, 3))
move("item.add", gm_for(), name=word, count=2, roll="2d6")
move("item.add", playing(), weight=0.5, name=word, bonus=1)
move("item.add", gm, character=None, name=word, count=2, loot=True)
move("item.list", playing(), weight=1.5)
move("item.use", playing(), character=own_name, item=_item)
move("item.give", playing(), weight=2, character=own_name, item=_item, recipient=someone)

FORM_FIELDS.update(name=word, count=one_of("1", "all"), description=word, value=one_of("1", "2"))
