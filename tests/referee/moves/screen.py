"""The GM's screen, with what its forms send, and the menu of a sheet."""

from tests.referee.moves import (
    FORM_FIELDS,
    gm,
    gm_for,
    is_played,
    move,
    npc,
    one_of,
    own_name,
    playing,
    someone,
    word,
)


def _game(c):
    return c.pick(c.games)


def _own_game(c):
    return c.hero.game


_DEED = one_of("harm", "heal")
_PART = one_of("table", "table", "npc", "fight", "award", "loot", "time", "more")
_TABLE_FORM = one_of("ask", "loot", "time", "clock", "secret clock")
_SHEET_FORM = one_of("item", "condition", "counter")

move("screen", gm, part=_PART)
move("screen.character", gm, weight=0.5, target=someone)
move("screen.npcs.form", gm, weight=0.3, game=_game)
move("screen.npcs", gm, weight=0.1, game="risus", name=word, strength="Thug (2)", only_in="risus")
move("screen.tend.form", gm_for(), weight=0.5, character=own_name, deed=_DEED)
move("screen.tend", gm_for(), weight=0.2, character=own_name, deed=_DEED, amount="1")
move("screen.award.form", gm_for("fudge"), weight=0.2, game="fudge", only_in="fudge")
move("screen.award", gm_for(fits=is_played), weight=0.2, game=_own_game, amount="1")
move("screen.fight", gm, weight=0.3, picked=lambda c: [npc()(c)])
move("screen.form", gm, weight=0.4, form=_TABLE_FORM)
move("screen.ask", gm, weight=0.1, reason=word)
move("screen.clock", gm, weight=0.1, name=word, segments="4")
move("screen.loot", gm, weight=0.1)
move("sheet", playing(), weight=0.5, character=own_name, private=True)
move("sheet.menu", playing(), weight=0.3, character=own_name)
move("sheet.form", playing(), weight=0.3, character=own_name, form=_SHEET_FORM)

FORM_FIELDS.update(amount=one_of("1", "2"), span="1 hour")
