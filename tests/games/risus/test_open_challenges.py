"""A table holds only as many challenges as its players can answer."""

from bot.games.risus.handlers import rolls
from bot.games.risus.state import CHALLENGE
from tests.support.table import vampire


async def test_a_player_has_only_so_many_and_they_go_with_their_character(world, monkeypatch):
    monkeypatch.setattr(rolls, "MOST_CHALLENGES", 2)
    await vampire(world.bob, "Orlok")
    challenge = {"opponent": "Orlok", "cliche": "Cook"}
    for name in ("Vesna", "Mina"):
        await vampire(world.ann, name)
        await world.ann.does("risus contest", **challenge)
    await world.ann.does("risus contest", **challenge)
    await vampire(world.ann, "Lucy")
    await world.ann.fails("risus contest", **challenge, because="2 challenges waiting")
    await world.ann.does("character retire", character="Mina")
    await world.ann.does("risus contest", **challenge)
    assert len(await world.look(CHALLENGE.at_table)) == 2
