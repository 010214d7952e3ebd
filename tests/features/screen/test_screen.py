"""The GM's screen, and the menu of a sheet."""

import pytest

from bot.engine.cast import characters
from bot.engine.play import counters, story_time
from bot.features.clocks.state import CLOCK
from bot.features.items import state as loot
from rules.model import Model
from tests.support import channels
from tests.support.risus import dice_left
from tests.support.screen import about, part, send
from tests.support.table import SECRET_WORD, quick_start, seat_samples, secret_npc, vampire


async def test_only_the_gm_has_a_screen(world):
    await world.ann.fails("gm screen", because="Only this table's GM")
    assert (await world.gm.does("gm screen")).private


async def test_a_manager_can_take_a_table_whose_gm_has_gone(world):
    await world.gm.does("gm add", member=world.bob)
    await secret_npc(world.bob)
    await world.gm.fails("gm screen", because="Only this table's GM")
    await world.bob.does("gm remove", member=world.bob)
    card = await world.gm.does("gm screen")
    assert "Stranger" not in card
    await world.gm.tap(card, "Take the table")
    assert "Stranger" in card


async def test_it_shows_the_table_and_follows_its_own_controls(world):
    gm = world.gm
    await vampire(world.ann)
    await gm.does("clock", name="Ambush", secret=True)
    screen = await gm.does("gm screen")
    assert "Vesna" in screen
    assert "Ambush 0/6" in screen
    await send(gm, await gm.tap(screen, "New NPC"), name="Porter", strength=f"{SECRET_WORD} (3)")
    await send(gm, await gm.tap(screen, "Ask for a roll"), roll="Fence")
    assert "Porter" in screen
    assert "⏳ Vesna" in screen
    assert not [card for card in world.history(world.ann) if "Porter" in card]
    await world.ann.does("risus roll", cliche="Fence")
    assert "⏳" not in await gm.tap(screen, "Refresh")


@pytest.mark.parametrize("typed", ["lots", "0", "21", "2.5"])
async def test_a_bad_number_is_refused_and_the_form_comes_back(world, typed):
    await vampire(world.ann)
    form = await part(world.gm, "New NPC")
    refused = await send(world.gm, form, name="Goon", how_many=typed)
    assert refused.refused_because("How many must be a whole number from 1 to 20")
    assert len(await world.characters()) == 1
    await send(world.gm, await world.gm.tap(refused, "Correct it"), how_many="2")
    assert [each.plain_name for each in await world.characters()] == ["Vesna", "Goon 1", "Goon 2"]


async def test_a_form_that_outlives_its_gm_does_nothing(world):
    await world.gm.does("gm add", member=world.ann)
    await vampire(world.ann)
    harm = await world.ann.tap(await about(world.ann, "Vesna"), "Harm")
    await world.gm.does("gm remove", member=world.ann)
    assert (await send(world.ann, harm)).refused_because("Only this table's GM")
    assert not (await world.sheet("Vesna")).hurt


async def test_risus_dice_stay_between_none_and_the_rating(world):
    gm = world.gm
    await vampire(world.ann)
    card = await about(gm, "Vesna")
    await send(gm, await gm.tap(card, "Harm"), amount="9", detail="fence")
    assert await dice_left(world, "Vesna", "Fence") == 0
    await send(gm, await gm.tap(card, "Heal"), amount="9")
    assert await dice_left(world, "Vesna", "Fence") == 3


async def test_harming_an_unseen_npc_is_private(world):
    await secret_npc(world.gm)
    await send(world.gm, await world.gm.tap(await about(world.gm, "Stranger"), "Harm"))
    assert (await world.sheet("Stranger")).hurt
    assert not world.history(world.ann)


async def test_an_npc_from_prep_is_brought_on(world):
    await secret_npc(world.gm.at(await channels.prep(world.gm)))
    assert "1 offstage" in await world.gm.does("gm screen")
    await world.gm.tap(await about(world.gm, "Stranger"), "Bring on")
    assert not (await world.character("Stranger")).offstage


async def test_a_mixed_table_is_asked_which_game(world):
    gm = world.gm
    await seat_samples(world)
    await send(gm, await part(gm, "Award", "Agents of OS"), amount="1,000")
    assert [(await world.sheet(name)).xp for name in ("Juno Kestrel", "Dex Okafor")] == [1000] * 2
    mixed = await gm.pick(await part(gm, "Fight"), "Choose the foes", "Porter", "Drone 1")
    assert mixed.refused_because("one game")
    await gm.pick(await part(gm, "Fight"), "Choose the foes", "Drone 1")
    await gm.pick(await part(gm, "Fight"), "Bring in", "Drone 2")
    fighting = {each.plain_name for each in await world.characters() if each.profile.scene}
    assert fighting == {"Juno Kestrel", "Dex Okafor", "Security Drone 1", "Security Drone 2"}


async def test_one_character_is_awarded_alone(world):
    await seat_samples(world)
    form = await world.gm.tap(await about(world.gm, "Wren"), "Award")
    await send(world.gm, form, detail="1")
    assert [(await world.sheet(name)).advances for name in ("Wren", "Hollis")] == [1, 0]


async def test_everyone_in_a_crowd_can_be_chosen(world):
    await world.gm.does("agent foe", name="Drone", hd=1, count=30)
    first = await world.gm.does("gm screen")
    offered = first.options("choose who")
    assert len(first.text.splitlines()) < 14
    offered += (await world.gm.tap(first, "Others")).options("choose who")
    assert len(set(offered)) == 30


async def test_time_clocks_and_loot(world):
    gm = world.gm
    await vampire(world.ann)
    await send(gm, await part(gm, "Time", "Other span"), span="2 hours")
    assert await world.look(story_time.now) == story_time.START + 120
    await send(gm, await part(gm, "Time", "Secret clock"), name="Doom", segments="4")
    await gm.pick(await part(gm, "Time"), "Tick a clock", "Doom")
    [clock] = (await world.look(CLOCK.at_table)).values()
    assert (clock.filled, clock.segments, clock.secret) == (1, 4, True)
    await send(gm, await part(gm, "Loot"), name="3 torches")
    shown = await part(gm, "Loot", "Show it to the table")
    assert [item.count for item in await world.look(loot.on_table)] == [3]
    await world.ann.tap(shown, shown.labels[-2])
    assert not await world.look(loot.on_table)


async def test_a_sheet_leads_to_everything_of_its_owners(world):
    ann = world.ann
    await vampire(ann)
    menu = await ann.tap(await ann.does("sheet"), "More")
    await send(ann, await ann.tap(menu, "+ Item"), name="Rope")
    await send(ann, await ann.tap(menu, "+ Condition"), name="Soaked", modifier="-1")
    await send(ann, await ann.tap(menu, "+ Counter"), name="Ammo", value="6")
    assert "1 item · 1 condition · 1 counter" in menu
    await ann.tap(await ann.pick(menu, "Open a counter", "Ammo"), "−1")
    [ammo] = await world.look(lambda context: counters.of(characters.party(context, Model)[0]))
    assert ammo.value == 5
    assert "Journal" in await ann.tap(menu, "Journal")


async def test_anothers_menu_only_looks(world):
    await vampire(world.ann)
    menu = await world.bob.tap(await world.bob.does("sheet", character="Vesna"), "More")
    assert menu.labels == ["Items", "Conditions", "Journal", "Print"]


@pytest.mark.parametrize("key", ["agents", "risus", "fudge", "sparks"])
async def test_a_sheet_is_private_until_it_is_shared(world, key):
    await quick_start(world.ann, key)
    seen, sheet = len(world.history(world.bob)), await world.ann.does("sheet")
    assert sheet.private
    assert len(world.history(world.bob)) == seen
    text = sheet.text
    shared = await world.ann.tap(sheet, "Share")
    assert not shared.private
    assert shared.text.startswith(text)


async def test_a_secret_sheet_has_no_share(world):
    await secret_npc(world.gm)
    assert "Share" not in (await world.gm.does("sheet", character="Stranger")).labels
