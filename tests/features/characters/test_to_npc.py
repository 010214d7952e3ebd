import pytest

from tests.support.table import SECRET_WORD, secret_npc, vampire


@pytest.fixture(autouse=True)
async def vesna(world):
    await vampire(world.ann)


async def is_npc(world, name="Vesna"):
    return (await world.character(name)).is_npc


async def test_a_gm_takes_over_a_departed_players_character_in_one_step(world):
    await world.gm.does("gm add", member=world.bob)
    world.guild.remove_member(world.ann.actor)
    await world.member("cy").fails("character give", character="Vesna", npc=True, because="Only")
    await world.bob.does("character give", character="Vesna", npc=True)
    assert await is_npc(world)
    assert (await world.sheet("Vesna")).blood == 3
    await world.bob.does("undo")
    assert (await world.character("Vesna")).owner == world.ann.id


async def test_an_owner_who_is_here_must_agree_and_the_gm_cannot_for_them(world):
    offer = await world.gm.does("character give", character="Vesna", npc=True)
    assert (await world.gm.tap(offer, "Agree")).refused_because("can agree")
    assert (await world.bob.tap(offer, "Decline")).refused
    await world.ann.tap(offer, "Decline")
    assert (await world.ann.tap(offer, "Agree")).refused
    assert not await is_npc(world)
    await world.ann.tap(await world.gm.does("character give", character="Vesna", npc=True), "Agree")
    assert await is_npc(world)


async def test_an_owners_offer_waits_for_the_gm_and_a_taken_name_gets_a_number(world):
    await secret_npc(world.gm, "Vesna")
    offer = await world.ann.does("character give", npc=True)
    await world.gm.tap(offer, "Approve")
    assert await is_npc(world, "Vesna 2")


async def test_another_tables_secret_note_does_not_come_along(world):
    await world.gm.does("character note", character="Vesna", text=SECRET_WORD, secret=True)
    other = world.new_channel()
    ann, gm = world.ann.at(other), world.gm.at(other)
    await ann.does("character use", character="Vesna")
    await ann.tap(await gm.does("character give", character="Vesna", npc=True), "Agree")
    assert not (await world.character("Vesna")).profile.secret_notes


async def test_it_takes_a_member_or_npc(world):
    await world.ann.fails("character give", because="or else set npc")
    await world.ann.fails("character give", member=world.bob, npc=True, because="or else set npc")


@pytest.mark.parametrize("choice", ["Agree", "Decline"])
async def test_the_offer_is_in_its_owners_todo_until_it_is_answered(world, choice):
    offer = await world.gm.does("character give", character="Vesna", npc=True)
    assert "Vesna" not in await world.bob.does("todo")
    review = await world.ann.tap(await world.ann.does("todo"), "1 · Answer")
    assert not (await world.ann.tap(review, choice)).refused
    assert await is_npc(world) == (choice == "Agree")
    assert "Nothing is waiting" in await world.ann.does("todo")
    assert not offer.labels
    assert (await world.ann.tap(offer, "Agree")).refused


async def test_an_offer_is_not_awaited_once_it_is_undone_or_its_character_has_left(world):
    await world.gm.does("character give", character="Vesna", npc=True)
    await world.gm.does("undo")
    assert "Nothing is waiting" in await world.ann.does("todo")
    await world.gm.does("character give", character="Vesna", npc=True)
    await world.ann.at(world.new_channel()).does("character use", character="Vesna")
    assert "Nothing is waiting" in await world.ann.does("todo")
