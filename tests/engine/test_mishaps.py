"""Faults that other bots have shipped, where no other test of the table covers them."""

import re

import pytest

from tests.support.agents import agent
from tests.support.sim import World
from tests.support.table import secret_npc, vampire, whole_database


def mentions_allowed(world):
    """What each message that the bot sent or edited was allowed to ping."""
    bodies = [request.json for request in world.env.http_requests if request.json]
    messages = [body.get("data", body) for body in bodies if isinstance(body, dict)]
    return [message.get("allowed_mentions") for message in messages if "components" in message]


async def test_user_text_pings_nobody_on_a_send_or_an_edit(world):
    await world.gm.does("roster pin")
    cliches = f"<@&1234> (4), <@{world.bob.id}> (3), @here (3)"
    await world.ann.does("risus create", name="@everyone", cliches=cliches)
    await world.ann.does("character note", text="@everyone")
    await world.ann.does("log")
    assert "@everyone" in world.pins()[0]
    assert "\\@everyone" in world.pins()[0].markdown
    allowed = mentions_allowed(world)
    assert len(allowed) >= 6
    assert all(each == {"parse": []} for each in allowed)


async def test_a_request_pings_only_those_asked_and_only_once(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    asked = await world.gm.does("gm ask", roll="Fence", character="Vesna", reason="@everyone")
    await world.ann.tap(asked, "Roll")
    pinging = [each for each in mentions_allowed(world) if each != {"parse": []}]
    assert pinging == [{"parse": [], "users": [world.ann.id]}]


@pytest.mark.parametrize("name", ["_Zero_", "`a` ||b||", "{0} %s", "# Big\n> one", "**", "[a](b)"])
async def test_markdown_in_a_name_is_shown_literally_and_spares_other_rows(world, name):
    await vampire(world.ann, name)
    await vampire(world.bob, "Orlok")
    for command in ("roster show", "log", "character list"):
        assert " ".join(name.split()) in await world.ann.does(command)
    assert "\n**Orlok** · <@" in (await world.ann.does("roster show")).markdown


async def test_autocomplete_gives_the_best_25_each_short_enough(world):
    for number in range(1, 41):
        await secret_npc(world.gm, f"Goon {number}")
    assert len(await world.gm.suggestions("roster remove", "character")) == 25
    assert await world.gm.suggestions("roster remove", "character", "40") == ["Goon 40"]
    long = f"{'Fen' * 66}ce (4), Cook (3), Poet (3)"
    await world.ann.does("risus create", name="Al", cliches=long)
    [offered] = await world.ann.suggestions("risus roll", "cliche", "fenfen")
    await world.ann.does("risus roll", cliche=offered)
    for field in await world.ann.suggestions("character edit", "field", "fenfen"):
        await world.ann.does("character edit", field=field)


async def test_a_player_who_left_mid_fight_is_played_or_removed_by_the_gm(world):
    await world.gm.does("roster pin")
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    await secret_npc(world.gm)
    for person in (world.ann, world.bob):
        await person.does("fight attack", target="Stranger", cliche="Fence")
    await world.ann.fails("character retire", because="Finish it first")
    world.guild.remove_member(world.ann.actor)
    assert "acted for" in await world.gm.does("blood spend", use="boost", character="Vesna")
    assert "Vesna" in world.pins()[0]
    await world.gm.does("roster remove", character="Vesna")
    assert "Vesna" not in world.pins()[0]
    assert "Vesna" not in await world.bob.does("fight show")


async def test_forgetting_mid_fight_leaves_the_fight_whole_and_no_trace(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    await secret_npc(world.gm)
    await world.ann.does("character edit", field="cliches Fence name", value="Forger")
    await world.bob.does("fight attack", target="Stranger", cliche="Fence")
    await world.ann.does("fight attack", target="Stranger", cliche="Forger")
    await world.ann.does("macro save", name="Backstab", dice="3d6")
    await world.ann.tap(await world.ann.does("data forget"), "Erase")
    everything = await whole_database(world)
    for trace in (world.ann.id, "Vesna", "Forger", "Backstab"):
        assert str(trace) not in everything
    assert "Orlok" in await world.bob.does("fight show")


async def test_a_double_tap_on_heal_spends_one_die(world):
    await vampire(world.ann, blood=2)
    await world.ann.does("character edit", field="cliches Fence dice", value="1")
    choice = await world.ann.does("blood spend")
    assert "Blood 2 → 1" in await world.ann.tap(choice, "Heal")
    assert (await world.ann.tap(choice, "Heal")).refused_because("already done")
    assert (await world.sheet("Vesna")).blood == 1


async def test_a_double_tap_on_level_up_rolls_hit_points_once(world):
    await agent(world.ann, "Cinder", "Trained", "Law")
    await world.gm.does("agent xp", amount=50_000)
    sheet = await world.ann.does("sheet")
    await world.ann.tap(sheet, "Level up")
    assert (await world.ann.tap(sheet, "Level up")).refused_because("already done")
    assert (await world.sheet("Cinder")).level == 2


async def test_a_spend_in_a_thread_counts_at_its_channels_table(world):
    await vampire(world.ann)
    await world.gm.does("roster pin")
    await world.ann.at(await world.new_thread()).does("blood spend", use="boost")
    assert re.search(r"Blood \S+ 2/4", world.pins()[0].text)
    assert "Blood 3 → 2" in await world.bob.does("log")


async def test_the_database_is_ready_before_any_command_can_arrive(tmp_path, monkeypatch):
    world, answers = World(f"sqlite:///{tmp_path / 'new.db'}"), []
    set_up = world.bot.setup_hook

    async def noting():  # discord.py connects only when this has returned
        await set_up()
        answers.append(await world.bot.engine.store.due())

    monkeypatch.setattr(world.bot, "setup_hook", noting)
    async with world.running():
        await world.ann.does("agent create", name="Early")
    assert answers == [[]]
