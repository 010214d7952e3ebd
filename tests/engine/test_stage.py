"""What players may know of a table: its NPCs, and anything at all once they cannot view it."""

import pytest

from bot.games.risus.state import FIGHT
from tests.support import channels
from tests.support.agents import agent, goons, order
from tests.support.table import SECRET_WORD, secret_npc, vampire


async def targets(person):
    return await person.suggestions("risus contest", "opponent")


async def test_an_npc_is_named_to_players_only_once_it_has_appeared(world):
    await vampire(world.ann)
    await secret_npc(world.gm)
    assert "Stranger" in await targets(world.gm)
    assert "Stranger" not in await targets(world.ann)
    for typed in ("Str", "Strangler", "x"):
        refusal = await world.ann.fails(
            "risus contest", cliche="Fence", opponent=typed, because="There is no"
        )
        assert "Stranger" not in refusal
    await world.ann.does("risus contest", cliche="Fence", opponent="stranger")
    assert "Stranger" in await targets(world.bob)


async def test_what_happens_in_private_is_no_appearance_and_undo_takes_none_back(world):
    await secret_npc(world.gm)
    await world.gm.at(await channels.private_thread(world, world.gm)).does(
        "gm ask", character="Stranger"
    )
    await world.gm.does("sheet", character="Stranger")
    assert not await targets(world.ann)
    await world.gm.does("gm ask", character="Stranger")
    await world.gm.does("undo")
    assert await targets(world.ann) == ["Stranger"]


async def test_a_public_card_of_the_gms_offers_no_npc_that_has_yet_to_appear(world):
    await world.ann.does("agent create", name="Wren")
    for name in ("Goon", "Lurker"):
        await world.gm.does("agent foe", name=name, hd=1)
    await world.gm.does("encounter start", foes="Goon")
    assert "Goon" in str([card.parts for card in world.history()])
    assert "Lurker" not in str([card.parts for card in world.history()])


async def test_an_offstage_npc_does_not_exist_for_players_until_it_is_brought_on(world):
    await vampire(world.ann)
    in_prep = world.gm.at(await channels.prep(world.gm))
    made = await secret_npc(in_prep)
    await in_prep.does("gm ask", character="Stranger")
    for typed in ("Stranger", (await world.character("Stranger")).ref):
        answer = await world.ann.slash("risus contest", cliche="Fence", opponent=typed)
        assert answer.refused_because("There is no") or answer.refused_because("no longer")
    assert "Stranger" not in await world.ann.does("log")
    offer = made.also[-1]
    await in_prep.tap(offer, "Bring on")
    assert "is on stage" in offer
    assert not offer.labels
    assert "Stranger" in await targets(world.ann)
    await world.gm.does("undo")
    assert "Stranger" not in await targets(world.ann)
    await world.gm.pick(await world.gm.does("table show"), "Bring on", "Stranger")
    assert not (await world.character("Stranger")).offstage


async def test_a_scene_brings_an_npc_on_only_if_it_is_named_and_not_in_prep(world):
    in_prep = world.gm.at(await channels.prep(world.gm))
    await world.ann.does("agent create", name="Wren")
    await world.gm.does("agent foe", name="Guard", hd=1)
    await in_prep.does("agent foe", name="Lurker", hd=1)
    await world.gm.does("encounter start")
    assert not (await world.character("Lurker")).profile.scene
    await secret_npc(in_prep)
    await in_prep.does("fight start", foe="Stranger")
    assert "Stranger" not in await world.ann.does("fight show")
    await in_prep.does("fight end")
    assert (await world.character("Stranger")).offstage
    await world.gm.does("fight start", foe="Stranger")
    assert not (await world.character("Stranger")).offstage


@pytest.fixture
async def den(world):
    """A private channel with a fight on, to which Ann has lost access."""
    den = channels.private_channel(world, world.gm, world.ann, world.bob)
    await vampire(world.ann.at(den))
    await vampire(world.bob.at(den), "Orlok")
    await secret_npc(world.gm.at(den))
    await world.bob.at(den).does("fight start", foe="Stranger")
    await world.ann.does("risus contest", cliche="Fence", opponent="Orlok")  # while she can
    return den


async def test_a_member_who_cannot_view_a_table_reaches_only_their_own_sheet(world, den):
    ann = world.ann
    await channels.shut_out(world, ann, den)
    assert "Fence" in await ann.does("sheet")
    await ann.does("blood spend", use="boost")
    await ann.fails("fight attack", target="Stranger", because="cannot view")
    await ann.fails("risus contest", cliche="Fence", opponent="Orlok", because="cannot view")
    seen = [await ann.slash(command) for command in ("fight join", "fight show", "todo")]
    seen += [await ann.slash("log", character="Vesna"), await ann.slash("undo")]
    seen = str([seen, await ann.suggestions("fight attack", "target"), await targets(ann)])
    assert "Stranger" not in seen
    assert "Orlok" not in seen
    assert not (await world.character("Vesna")).profile.scene


async def test_a_fight_that_is_out_of_reach_does_not_hold_a_character(world, den):
    await world.ann.at(den).does("fight join")
    await channels.shut_out(world, world.ann, den)
    await world.ann.fails("blood spend", use="boost", because="cannot view")
    await world.ann.does("character use", character="Vesna")
    vesna = await world.character("Vesna")
    assert (vesna.table_id, vesna.profile.scene) == (world.channel.id, "")
    assert vesna.ref not in (await world.scene(FIGHT, world.gm.at(den))).fighters


async def test_a_fight_in_a_linked_channel_is_for_those_who_can_view_it(world):
    den = channels.private_channel(world, world.gm, world.bob)
    await world.gm.does("table link", channel=den)
    await vampire(world.ann)
    await secret_npc(world.gm)
    await world.gm.at(den).does("fight start", foe="Stranger")
    await world.ann.fails("fight show", because="No fight is on")
    assert "Stranger" in await world.bob.does("fight show")


async def test_nothing_in_prep_can_wait_on_a_player(world):
    in_prep = world.gm.at(await channels.prep(world.gm))
    await vampire(world.ann)
    await secret_npc(in_prep)
    unseen = {"because": "Vesna's player cannot see this channel"}
    await in_prep.fails("gm ask", roll="Fence", **unseen)
    await in_prep.fails("fight attack", character="Stranger", target="Vesna", **unseen)
    contest = {"character": "Stranger", "cliche": SECRET_WORD, "opponent": "Vesna"}
    await in_prep.fails("risus contest", **contest, **unseen)
    await in_prep.does("fight start", foe="Stranger")
    await in_prep.fails("fight join", character="Vesna", **unseen)


async def test_an_encounter_that_is_started_from_prep_begins_where_its_players_are(world):
    in_prep = world.gm.at(await channels.prep(world.gm))
    await agent(world.bob, "Rook", "Trained", "Combat")
    await in_prep.does("agent foe", name="Mastermind", hd=5)
    await in_prep.tap(await goons(in_prep), "Start an encounter")
    assert (await order(world)).foes == ["Goon"]
    await world.gm.does("encounter end")
    assert any("The encounter is over" in card for card in world.history())
    assert not (await world.character("Goon")).offstage
    await in_prep.does("encounter start")
    assert (await world.character("Mastermind")).offstage
    await in_prep.fails("encounter start", because="Rook is in an encounter in")
    await agent(world.ann, "Wren", "Trained", "Combat")
    await in_prep.fails("encounter start", because=f"is on in <#{world.channel.id}> already")
