from unittest import mock

import discord
import pytest

from bot.engine.play import seating
from tests.support.table import CLICHES, SECRET_WORD, secret_npc, vampire


async def test_the_list_says_where_each_character_is_and_shows_npcs_to_the_gm_alone(world):
    await vampire(world.ann, "Old")
    await world.ann.does("character retire")
    await vampire(world.ann.at(world.new_channel()), "Away")
    await vampire(world.ann)
    await secret_npc(world.gm)
    mine = await world.ann.does("character list")
    assert mine.private
    for state in ("Retired", "Seated in <#", "Active here"):
        assert state in mine
    assert "Stranger" not in mine
    assert "Fence" in await world.ann.pick(mine, "Show a sheet", "Away")
    assert "Secret NPC" in await world.gm.does("character list")


async def test_a_long_list_is_paged(world):
    for number in range(13):
        await secret_npc(world.gm, f"Goon {number}")
    first = await world.gm.does("character list")
    assert "Goon 12" not in first
    assert "Goon 12" in await world.gm.tap(first, "Next")


async def test_leaving_keeps_the_sheet_and_frees_the_seat(world):
    await vampire(world.ann)
    await world.ann.does("character leave")
    assert (await world.character("Vesna")).table_id is None
    await world.gm.fails("sheet", character="Vesna", because="no character here")
    await world.ann.fails("character leave", because="not seated")
    await world.ann.does("character use", character="vesna")
    assert (await world.character("Vesna")).table_id == world.channel.id


async def test_a_rename_keeps_old_buttons_working_and_names_unique(world):
    await vampire(world.ann, "Orlok")
    sheet = await vampire(world.ann)
    await world.ann.fails("character rename", name="ORLOK", because="already")
    await world.ann.fails("character rename", name="x" * 61, because="60 characters at most")
    assert "Vesna is now called Mira" in await world.ann.does("character rename", name=" Mira ")
    assert "Mira" in await world.ann.tap(sheet, "Fence")


async def test_a_note_is_announced_shown_edited_and_removed(world):
    await vampire(world.ann)
    assert not (await world.ann.does("character note", text="Owes the Prince")).private
    assert "Owes the Prince" in await world.bob.does("sheet", character="Vesna")
    await world.ann.fails("character note", text="x" * 1501, because="1,500")
    assert "removed" in await world.ann.submit(await world.ann.does("character note"), text="")
    assert "Prince" not in await world.ann.does("sheet")


async def test_a_gift_waits_for_its_new_owner(world):
    await vampire(world.ann)
    offer = await world.ann.does("character give", member=world.bob)
    assert "acted for" not in offer
    assert (await world.ann.tap(offer, "Accept")).refused_because("can answer")
    assert (await world.character("Vesna")).owner == world.ann.id
    await world.restart()
    assert "new owner" in await world.bob.tap(offer, "Accept")
    assert (await world.character("Vesna")).owner == world.bob.id
    await world.ann.fails(
        "character rename", name="Mine", character="Vesna", because="can rename Vesna"
    )


async def test_a_gift_cannot_repeat_a_name(world):
    await vampire(world.ann)
    await vampire(world.bob)
    await world.ann.fails("character give", member=world.bob, because="already")


async def test_retiring_frees_the_name_and_restoring_loses_nothing(world):
    await vampire(world.ann, blood=2)
    await world.ann.does("character retire")
    await world.ann.fails("sheet", because="no character")
    await vampire(world.ann, blood=4)
    assert await world.ann.suggestions("character restore", "character") == ["Vesna"]
    await world.ann.fails("character restore", because="name option")
    await world.ann.does("character restore", character="vesna", name="Elder")
    assert (await world.sheet("Elder")).blood == 2


async def test_retired_characters_use_up_no_limit(world, monkeypatch):
    for limit in ("MOST_OWNED", "MOST_SEATED", "MOST_NPCS"):
        monkeypatch.setattr(seating, limit, 1)
    await vampire(world.ann)
    await secret_npc(world.gm)
    await world.bob.fails("risus create", name="Al", cliches=CLICHES, because="seats 1")
    await world.gm.fails("risus npc", name="Al", cliches=CLICHES, because="1 NPCs")
    await world.ann.does("character retire")
    await world.gm.does("roster remove", character="Stranger")
    await vampire(world.ann, "Orlok")
    await secret_npc(world.gm, "Second")
    await world.gm.fails("character restore", character="Stranger", because="at most")


async def test_revealing_makes_an_npcs_numbers_public_until_hidden_again(world):
    await secret_npc(world.gm)
    revealed = await world.gm.does("character reveal")
    assert not revealed.private
    assert SECRET_WORD in revealed
    assert SECRET_WORD in await world.ann.does("roster show")
    await world.gm.does("character reveal", character="Stranger", secret=True)
    await world.ann.fails("sheet", character="Stranger", because="secret")


async def test_a_server_manager_tidies_up_only_after_a_member_has_left(world):
    await vampire(world.ann)
    await world.gm.does("roster pin")
    await world.gm.fails(
        "character give", member=world.bob, character="Vesna", because="can give away Vesna"
    )
    world.guild.remove_member(world.ann.actor)
    assert "Vesna" in await world.bob.does("roster show")
    assert "acted for" in await world.gm.does("blood feed", character="Vesna")
    await world.bob.fails("character retire", character="Vesna", because="can retire Vesna")
    await world.gm.does("character give", member=world.bob, character="Vesna")
    vesna = await world.character("Vesna")
    assert (vesna.owner, vesna.sheet.blood) == (world.bob.id, 4)


@pytest.mark.parametrize(("status", "code"), [(404, 10004), (403, 50001)])
async def test_a_server_without_the_bot_user_is_not_taken_for_an_owner_who_left(
    world, status, code
):
    await vampire(world.ann)
    kind = discord.NotFound if status == 404 else discord.Forbidden
    error = kind(mock.Mock(status=status), {"code": code})
    with mock.patch.object(world.bot.http, "get_member", side_effect=error):
        await world.gm.fails(
            "character give", member=world.gm, character="Vesna", because="not a member"
        )
    assert (await world.character("Vesna")).owner == world.ann.id


async def test_retired_characters_have_a_cap_and_deleting_one_makes_room(world, monkeypatch):
    monkeypatch.setattr(seating, "MOST_RETIRED", 1)
    await vampire(world.ann, "Old")
    await world.ann.does("character retire")
    await vampire(world.ann)
    await world.ann.fails("character retire", because="1 retired characters at most")
    asked = await world.ann.pick(await world.ann.does("character list"), "Delete", "Old")
    assert await world.ann.suggestions("character restore", "character") == ["Old"]
    await world.ann.tap(asked, "Delete for good")
    await world.ann.does("character retire")
    assert await world.ann.suggestions("character restore", "character") == ["Vesna"]


async def test_a_manager_who_types_a_name_that_two_share_is_asked_which(world):
    for player in (world.ann, world.bob):
        await vampire(player)
    asked = await world.gm.does("character retire", character="Vesna")
    assert len(asked.options("Choose a character")) == 2
