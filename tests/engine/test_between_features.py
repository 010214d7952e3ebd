"""Features that each work alone also work together."""

import pytest

from bot.cards.card import Button, Card
from bot.engine.core.actions import ACTIONS
from bot.engine.play import belongings
from tests.features.privacy.test_data import forget
from tests.features.privacy.test_erasure import on_disk
from tests.support import channels
from tests.support.agents import agent
from tests.support.table import SECRET_WORD, attached, print_sheet, secret_npc, set_blood, vampire


async def goon(world):
    await world.gm.does("agent foe", name="Goon", hd=1)


async def held(world, name):
    hero = await world.character(name)
    return await world.look(
        lambda context: [item.name for item in belongings.of(_read(context, hero))]
    )


def _read(context, hero):
    return type(hero).read(context.session, context.session.get(hero.key))


async def test_whoever_is_given_an_npc_gets_nothing_of_its_past_and_not_its_note(world):
    gm = world.gm.at(await channels.prep(world.gm))
    await gm.does("risus npc", name=SECRET_WORD, cliches="Spy (3)")
    await gm.does("character rename", character=SECRET_WORD, name="Porter")
    for note in (f"A {SECRET_WORD} once", f"A {SECRET_WORD} still"):
        await gm.does("character note", character="Porter", text=note)
    await gm.does("character give", character="Porter", member=world.ann)
    assert (await world.character("Porter")).owner == world.ann.id
    assert SECRET_WORD not in attached(world, await world.ann.does("data export")).decode()
    [note] = (await world.gm.does("sheet", character="Porter")).also
    assert note.private
    assert f"A {SECRET_WORD} still" in note


async def test_a_revealed_npcs_note_stays_the_gms(world):
    await world.gm.does("risus npc", name="Porter", cliches="Doorman (3)")
    await world.gm.does("character note", character="Porter", text=SECRET_WORD)
    [note] = (await world.gm.does("character reveal", character="Porter")).also
    assert note.private
    assert SECRET_WORD in note
    await world.gm.does("character note", character="Porter", text=SECRET_WORD, add=True)
    printed = await print_sheet(world.ann, character="Porter")
    manager = world.member("manager", manage_guild=True)
    exported = await manager.does("data export", scope="server")
    await world.ann.does("log")
    seen = [card.text for card in world.history(world.ann)]
    assert SECRET_WORD not in str([*seen, attached(world, printed), attached(world, exported)])


async def test_the_fall_of_an_npc_who_has_never_appeared_is_not_told(world):
    await goon(world)
    await world.gm.does("agent damage", amount=99, character="Goon")
    await world.ann.does("log")
    assert "Goon" not in str(world.history(world.ann))
    assert await world.ann.suggestions("agent attack", "target") == []


async def test_a_request_tells_the_damage_that_was_really_taken(world):
    await agent(world.ann, "Wren", "Transformed", "Resistance", detail="fire")
    full = (await world.sheet("Wren")).hp
    asked = await world.gm.does("gm ask", roll="save", target=99, damage="7 fire")
    world.dice.will_show(2)
    await world.ann.tap(asked, "Roll")
    assert (await world.sheet("Wren")).hp == full - 3
    assert f"HP {full} → {full - 3}" in asked


async def test_the_gm_is_told_when_time_heals_a_secret_npc(world):
    world.dice.will_show(6, 6, 6)
    await world.gm.does("agent foe", name="Goon", hd=3)
    await world.gm.does("agent damage", amount=2, character="Goon")
    hurt = (await world.sheet("Goon")).hp
    passed = await world.gm.does("time", **{"pass": "a week"})
    [told] = passed.also
    assert told.private
    assert f"HP {hurt} → {(await world.sheet('Goon')).hp}" in told
    assert "Goon" not in passed


async def test_a_turn_card_follows_spending_and_a_foe_who_joins(world):
    await world.ann.does("spark create", name="Ottilie", quick=True)
    await world.gm.does("spark foe", name="Goon", dice=1)
    world.dice.will_show(10, 1)
    [turn] = [c for c in (await world.gm.does("encounter start")).also if "Ottilie is up" in c]
    await world.ann.does("daring lower", amount=1)
    sheet = await world.sheet("Ottilie")
    assert f"{sheet.daring_do}/{sheet.daring_do + 1}" in turn
    await world.gm.does("spark foe", name="Latecomer", dice=1)
    await world.gm.does("encounter add", character="Latecomer")
    assert "Latecomer" in str(turn.parts)


async def test_speech_cannot_forge_an_entry_in_the_download(world):
    await vampire(world.ann)
    forged = f"2027-01-01 10:00:00 UTC · @{world.gm.id} · #1"
    await world.ann.submit(await world.ann.does("say"), text=f"Hello\n\n{forged}\nVesna wins")
    text = attached(world, await world.ann.tap(await world.ann.does("log"), "Download")).decode()
    bylines = [line for line in text.splitlines() if line and not line.startswith(" ")]
    assert [f"@{world.ann.id}" in line for line in bylines] == [True, True]


@pytest.mark.parametrize("way_out", ["encounter remove", "character leave", "character retire"])
async def test_a_players_own_move_never_ends_a_gms_condition(world, way_out):
    await agent(world.ann, "Wren", "Trained", "Law")
    await world.gm.does("condition", character="Wren", name="Cursed", until="2 rounds")
    await world.ann.does("condition", name="Ready", until="the scene")
    if way_out == "encounter remove":
        await goon(world)
        await world.gm.does("encounter start")
    await world.ann.does(way_out)
    if way_out == "character retire":
        await world.ann.does("character restore")
    assert [c.name for c in (await world.character("Wren")).profile.conditions] == ["Cursed"]


@pytest.mark.parametrize("undone", ["Vesna", "Orlok"])
async def test_an_undo_moves_a_gift_back_or_refuses(world, undone):
    people = {"Vesna": world.ann, "Orlok": world.bob}
    for name, person in people.items():
        await vampire(person, name)
    await world.ann.does("item add", name="Crown")
    menu = await world.ann.pick(await world.ann.does("item list"), "Choose an item", "Crown")
    await world.ann.pick(await world.ann.tap(menu, "Give"), "", "Orlok")
    [other] = people.keys() - {undone}
    await set_blood(people[other], 1)
    await world.gm.slash("undo", character=undone)
    assert [*await held(world, "Vesna"), *await held(world, "Orlok")] == ["Crown"]
    assert (await world.sheet(other)).blood == 1


async def test_the_buttons_of_an_undone_span_of_time_refill_nothing(world):
    await vampire(world.ann, blood=1)
    later = await world.gm.does("time", **{"pass": "3 days"})
    await world.gm.does("undo")
    world.dice.will_show(4)
    assert (await world.gm.tap(later, "Blood")).refused_because("has been undone")
    assert (await world.sheet("Vesna")).blood == 1


async def test_an_undone_tick_leaves_the_clocks_card_right(world):
    clock = await world.gm.does("clock", name="The siege", segments=4)
    await world.gm.tap(clock, "Tick")
    assert "1/4" in clock
    await world.gm.does("undo")
    assert "0/4" in clock
    world.wait(5)
    await world.gm.tap(clock, "Tick")
    assert "1/4" in clock


async def test_a_card_shows_the_restored_value_of_what_it_changed(world):
    await vampire(world.ann)
    pool = await world.ann.does("blood show")
    await world.ann.tap(pool, "Boost")
    assert "2/4" in pool
    await world.ann.does("undo")
    assert "3/4" in pool


async def test_undoing_a_duels_first_attack_shows_no_earlier_fight(world):
    await vampire(world.ann)
    for name in ("Earlier", "Later"):
        await world.gm.does("risus npc", name=name, cliches="Doorman (4)")
    await world.ann.does("fight attack", target="Earlier", cliche="Fence")
    await world.gm.does("fight end")
    attack = await world.ann.does("fight attack", target="Later", cliche="Fence")
    [live] = [card for card in attack.also if "Attack…" in card.labels]
    await world.gm.tap(await world.gm.does("undo"), "Undo 1")
    assert (live.text, live.labels) == ("This has been undone", [])


async def test_an_unanswered_requests_text_leaves_the_file_with_its_member(world):
    await world.ann.does("spark create", name="Ottilie", quick=True)
    await world.ann.does("daring edit", cost=2, what=f"A {SECRET_WORD} passes")
    world.bot.live_cards.refresh_soon = lambda *_: None  # as when the redraw is slow to come
    await forget(world.ann)
    assert SECRET_WORD.encode() not in on_disk(world)


async def test_a_channel_is_not_unlinked_while_a_fight_is_on_in_its_thread(world):
    await channels.linked(world.gm)
    await vampire(world.ann)
    await secret_npc(world.gm)
    await world.ann.at(await world.new_thread()).does("fight start", foe="Stranger")
    await world.gm.fails("table unlink", channel=world.channel, because="Finish it first")


async def test_a_button_whose_action_is_gone_says_that_it_is_out_of_date(world, monkeypatch):
    card = await world.show(Card("Old", controls=[Button("Go", ACTIONS["time.show"].cls())]))
    monkeypatch.delitem(ACTIONS, "time.show")
    assert (await world.ann.tap(card, "Go")).refused_because("out of date")


async def test_a_recap_tells_nothing_of_an_npc_from_before_it_was_revealed(world):
    await world.gm.does("risus npc", name="Porter", cliches="Doorman (3)")
    await world.gm.does("condition", character="Porter", name=SECRET_WORD)
    await world.ann.does("roll", dice="1d6")
    await world.gm.does("condition", character="Porter", name=SECRET_WORD, remove=True)
    await world.gm.does("character reveal", character="Porter")
    assert SECRET_WORD not in await world.ann.does("recap")


async def test_a_hidden_roll_that_is_all_a_secret_npcs_numbers_cannot_be_revealed(world):
    await world.gm.does("risus npc", name="Stranger", cliches=f"{SECRET_WORD} (5)")
    await world.gm.does("risus roll", character="Stranger", cliche=SECRET_WORD)
    advanced = await world.gm.does("risus advance", character="Stranger", hidden=True)
    assert advanced.private
    assert "Reveal" not in advanced.labels


async def test_a_card_that_an_undo_posts_in_prep_brings_no_npc_on(world):
    in_prep = world.gm.at(await channels.prep(world.gm))
    await secret_npc(in_prep)
    await in_prep.tap(await in_prep.does("gm ask", character="Stranger"), "Close")
    await world.gm.does("undo")
    assert (await world.character("Stranger")).offstage


async def test_undoing_one_sheet_twice_does_not_put_it_back_in_an_ended_encounter(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await agent(world.bob, "Rook", "Trained", "Law")
    await world.gm.does("encounter start")
    await world.ann.does("item add", name="Rope")
    await world.gm.does("encounter end")
    await world.bob.does("item add", name="Lamp")
    await world.gm.does("undo", character="Wren")
    await world.gm.does("undo", character="Wren")
    assert await held(world, "Wren") == []
    assert not (await world.character("Wren")).profile.scene


async def test_an_unseen_npc_who_falls_in_a_list_is_not_named_either(world):
    await goon(world)
    await agent(world.ann, "Wren", "Trained", "Law")
    await world.gm.does("agent damage", amount=99, character="Goon, Wren")
    assert (await world.sheet("Goon")).hp == 0
    assert "Goon" not in str(world.history(world.ann))


async def test_an_undo_reopens_no_encounter_in_a_channel_that_has_left_the_table(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    other = await channels.linked(world.gm)
    await world.gm.at(other).does("encounter start")
    await world.gm.at(other).does("encounter end")
    await world.gm.does("table unlink", channel=other)
    await world.gm.fails("undo", character="Wren", because="part of another table")
    assert not (await world.character("Wren")).profile.scene


async def test_a_channel_is_not_unlinked_from_an_encounter_that_everyone_has_left(world):
    await channels.linked(world.gm)
    await goon(world)
    await world.gm.does("encounter start", foes="Goon")
    await world.gm.does("encounter remove", character="Goon")
    await world.gm.fails("table unlink", channel=world.channel, because="Finish it first")


async def test_an_offstage_npc_leaves_its_name_on_no_players_sheet(world):
    in_prep = world.gm.at(await channels.prep(world.gm))
    await world.ann.does("fudge create", name="Wren", role="Fast")
    await in_prep.does("fudge create", name="Ogre", role="Strong", npc=True)
    aiding = {"character": "Ogre", "target": "Wren", "approach": "Superb"}
    await in_prep.fails("fudge aid", **aiding, because="have not met")
    assert (await world.sheet("Wren")).aided_by is None
