import json

from bot.features.privacy import export_file
from bot.features.privacy.handlers import export
from tests.support.channels import private_channel, shut_out
from tests.support.sim import Answer
from tests.support.table import (
    SECRET_WORD,
    attached,
    blood_of,
    secret_npc,
    set_blood,
    vampire,
    whole_database,
)


async def exported(person, **options):
    answer = await person.does("data export", **options)
    assert answer.private
    return attached(person.world, answer).decode()


async def forget(person, **options):
    done = await person.tap(await person.does("data forget", **options), "Erase for good")
    assert "is erased" in done


async def test_a_member_gets_their_own_data_and_nobody_elses(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    await world.gm.does("gm add", member=world.ann)
    await world.ann.does("roll", dice="1d1+776", hidden=True)
    text = await exported(world.ann)
    held = json.loads(text)
    assert held["characters"][0]["contents"]["name"] == "Vesna"
    assert held["gm_of"] == [str(world.channel.id)]
    assert "777" in held["log"][-1]["hidden"]
    assert "Orlok" not in text


async def test_a_long_export_comes_in_parts_and_a_large_one_zipped(world, monkeypatch):
    monkeypatch.setattr(export, "PART", 2)
    for number in (1, 2, 3):
        await world.ann.does("roll", dice=f"1d1+77{number}")
    first = await world.ann.does("data export")
    assert "2 log entries" in first
    monkeypatch.setattr(export_file, "_ZIP_FROM_BYTES", 1)
    rest = await world.ann.tap(first, "Older")
    assert "1 log entry" in rest
    assert attached(world, rest).startswith(b"PK")


async def test_a_server_export_keeps_the_secrets_of_tables_that_others_run(world):
    await world.gm.does("gm add", member=world.bob)
    await secret_npc(world.bob)
    await vampire(world.ann)
    await world.ann.does("roll", dice="1d1 + 776", hidden=True)
    await world.bob.fails("data export", scope="server", because="with Manage Server can export")
    text = await exported(world.gm, scope="server")
    assert "Vesna" in text
    assert SECRET_WORD not in text
    assert not [entry for entry in json.loads(text)["log"] if entry["hidden"]]
    await world.gm.does("gm add", member=world.gm)
    assert SECRET_WORD in await exported(world.gm, scope="server")


async def test_a_server_export_has_nothing_from_a_channel_that_the_manager_cannot_view(world):
    den = private_channel(world, world.ann)
    await world.env.settle()
    for name in ("Unseated", "Seated"):
        await vampire(world.ann.at(den), name)
        await world.ann.at(den).does("character note", text="Secretdiary")
    await world.ann.at(den).does("character leave", character="Unseated")
    await vampire(world.bob, "Orlok")
    text = await exported(world.gm, scope="server")
    assert "Orlok" in text
    for secret in ("Secretdiary", "Seated", "Unseated"):
        assert secret not in text


async def test_of_a_table_that_they_are_shut_out_of_a_member_exports_only_their_own_part(world):
    await vampire(world.ann, blood=1)
    await vampire(world.bob, "Orlok", blood=2)
    await shut_out(world, world.ann, world.channel)
    await world.gm.does("gm refresh", what="blood")
    text = await exported(world.ann.at(world.new_channel()))
    assert "Vesna: Blood 1 →" in text
    assert "Orlok" not in text


async def test_no_export_gives_a_player_the_gms_notes_on_their_character(world):
    await vampire(world.ann)
    for text in ("Formersecret", "Latestsecret"):
        await world.gm.does("character note", character="Vesna", text=text, secret=True)
    await world.ann.does("character retire")
    assert "secret" not in (await exported(world.ann)).replace("secret note", "")


async def test_forgetting_leaves_no_trace_in_any_row(world):
    ann, bob, gm = world.ann, world.bob, world.gm
    await gm.does("roster pin")
    await vampire(bob, "Orlok")
    await vampire(ann, "Formername")
    await ann.does("character rename", name="Vesna")
    await ann.does("character note", text="Secretdiary")
    await set_blood(gm, 1, character="Vesna")
    await gm.does("undo")
    await gm.does("gm ask", character="Vesna")
    await vampire(ann, "Retiree")
    await ann.does("character retire")
    await vampire(ann, "Stillborn")
    await gm.does("undo")
    await ann.does("roll", dice="+".join(["1d1"] * 60), hidden=True)
    await ann.does("character give", member=bob)
    await bob.does("character give", member=ann)
    await gm.does("gm add", member=gm)
    await gm.does("gm add", member=ann)

    await forget(ann)
    everything = await whole_database(world)
    for trace in (ann.id, "Vesna", "Formername", "Secretdiary", "Retiree", "Stillborn", "+1d1"):
        assert str(trace) not in everything
    assert "Vesna" not in world.pins()[0]
    assert await blood_of(bob) == 3
    assert "Orlok" in await bob.does("log")


async def test_no_undo_brings_erased_data_back(world):
    await vampire(world.ann)
    await set_blood(world.gm, 1, character="Vesna")
    await world.gm.does("roster remove", character="Vesna")
    await forget(world.ann)
    await world.gm.fails("undo", because="nothing here for you to undo")
    await world.ann.fails("undo", because="nothing here for you to undo")
    assert "Vesna" not in await whole_database(world)


async def test_a_character_that_was_given_away_stays_with_its_new_owner(world):
    await vampire(world.ann)
    await world.bob.tap(await world.ann.does("character give", member=world.bob), "Accept")
    await forget(world.ann)
    assert await blood_of(world.bob) == 3
    assert str(world.ann.id) not in await whole_database(world)


async def test_erasing_needs_a_fresh_confirmation(world):
    await vampire(world.ann)
    asked = await world.ann.does("data forget")
    assert "1 character" in asked
    world.wait(3600)
    assert "lapsed" in await world.ann.tap(asked, "Erase")
    assert "Nothing was erased" in await world.ann.tap(asked, "Cancel")
    assert await blood_of(world.ann) == 3


async def test_direct_messages_are_erased_by_themselves(world):
    await vampire(world.ann)
    user = world.ann.actor.user
    await user.slash("roll", dice="1d1+776776")
    assert "1 log entry" in Answer(await user.slash("data export"))
    assert Answer(await user.slash("data forget", scope="server")).refused_because("from inside it")
    asked = Answer(await user.slash("data forget"))
    await user.click(asked.message, label="Erase for good")
    assert "776776" not in (await whole_database(world)).replace(",", "")
    assert await blood_of(world.ann) == 3


async def test_a_manager_erases_one_server_and_its_roster_comes_down(world):
    abroad = world.ann.at(world.new_channel(server=world.env.create_guild()))
    await vampire(abroad, "Traveller")
    await vampire(world.ann)
    await secret_npc(world.gm)
    await world.gm.does("roster pin")
    await world.ann.fails("data forget", scope="server", because="with Manage Server can erase")
    await forget(world.gm, scope="server")
    everything = await whole_database(world)
    for trace in ("Vesna", SECRET_WORD, world.gm.id):
        assert str(trace) not in everything
    assert not world.pins()
    assert await blood_of(abroad) == 3
