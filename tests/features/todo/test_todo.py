import pytest

from bot.engine.live import waits
from storage.documents import Document
from tests.support import channels
from tests.support.table import secret_npc, vampire


@pytest.fixture(autouse=True)
async def party(world):
    await world.gm.does("gm add", member=world.gm)
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")


async def awaited(world):
    return [
        wait.character and wait.character.plain_name for wait in await world.look(waits.at_table)
    ]


async def answers(world):
    return [wait.answer for wait in await world.look(waits.at_table)]


async def test_it_lists_every_table_oldest_first_and_answers_where_it_was_asked(world, snapshot):
    gm, ann, side = world.gm, world.ann, world.new_channel()
    await ann.at(side).does("fudge create", name="Wren", role="Fast")
    await gm.at(side).does("gm ask", roll="Quick")
    world.wait(60)
    await gm.does("gm ask", roll="Fence")
    world.wait(60)
    await world.bob.does("character give", member=ann)
    todo = await ann.does("todo")
    snapshot(todo)
    told = await ann.tap(todo, "1 ·")
    assert told.private
    assert world.history(channel=side)[-1].text.startswith("Wren")
    assert "Wren" not in todo
    await ann.tap(todo, "Roll Fence")
    assert await awaited(world) == ["Orlok", None]
    await ann.tap(await ann.tap(todo, "Answer"), "Accept")
    assert (await world.character("Orlok")).owner == ann.id


async def test_a_defence_and_a_turn_each_have_a_working_control(world):
    await secret_npc(world.gm)
    await world.gm.does("fight attack", character="Stranger", target="Vesna")
    choice = await world.ann.tap(await world.ann.does("todo"), "Answer Stranger")
    await world.ann.tap(choice, "Roll")
    assert not await awaited(world)
    await world.bob.does("agent create", name="Rook")
    await world.gm.does("agent foe", name="Goon", hd=1)
    await world.gm.does("encounter start")
    [up], before = await awaited(world), await answers(world)
    person = world.bob if up == "Rook" else world.gm
    await person.tap(await person.tap(await person.does("todo"), "Take a turn"), "End turn")
    assert await answers(world) != before


async def test_the_gm_approves_from_prep_and_the_table_is_told(world):
    in_prep = world.gm.at(await channels.prep(world.gm))
    asked = await world.ann.does("risus roll", cliche="Fence", discipline="Potence", override=True)
    review = await in_prep.tap(await in_prep.does("todo"), "Answer")
    await in_prep.tap(review, "Approve")
    assert "Potence" in world.history()[-1]
    assert "Approved by" in world.history()[-1]
    assert "Approved by" in await world.bob.does("log")
    assert not asked.labels


async def test_the_gm_sees_who_is_holding_things_up_and_nudges_or_skips_them(world, snapshot):
    await world.gm.does("gm ask", roll="Fence")
    todo = await world.gm.does("todo")
    nudge = await world.gm.tap(todo, "2 · Nudge")
    snapshot(todo, nudge)
    assert "Orlok" not in await world.ann.does("todo")
    afar = world.gm.at(await channels.linked(world.gm))
    await afar.tap(await afar.does("todo"), "2 · Nudge")
    assert channels.pinged(world) == {world.bob.id}
    await world.gm.tap(todo, "1 · Skip")
    assert await awaited(world) == ["Orlok"]


async def test_a_control_for_what_is_no_longer_awaited_says_so(world):
    asked = await world.gm.does("gm ask", roll="Fence")
    todo = await world.ann.does("todo")
    await world.ann.tap(asked, "Roll")
    assert (await world.ann.tap(todo, "Roll")).refused_because("no longer awaited")


async def test_what_was_asked_in_private_stays_there(world):
    in_prep, thread = (
        world.gm.at(await channels.prep(world.gm)),
        await channels.private_thread(world, world.gm),
    )
    await secret_npc(in_prep)
    await in_prep.does("gm ask", roll="Cook", character="Stranger")
    await world.gm.at(thread).does("gm ask", roll="Fence")
    todo = await world.ann.does("todo")
    assert "Cook" not in todo
    assert "Fence" not in todo
    assert "Fence" in await world.gm.does("todo")
    assert "Only in" in todo
    assert todo.labels == ["Away"]
    assert "Waiting" not in await world.ann.does("roster show")


async def test_a_long_list_is_paged(world):
    for _ in range(10):
        await world.gm.does("gm ask", roll="Fence")
    todo = await world.gm.does("todo")
    for _ in range(2):
        await world.gm.tap(todo, "Next")
    assert todo.labels[-4:] == ["20 · Skip", "Previous", "Away", "Who is away"]


async def test_a_sheet_with_choices_left_is_listed_for_its_owner_alone(world):
    await world.ann.does("fudge create", name="Wren")
    todo = await world.ann.does("todo")
    assert "Wren has a sheet to finish" in todo
    assert (await world.ann.tap(todo, "Open the sheet")).labels
    assert "Wren" not in await world.gm.does("todo")


async def test_a_move_that_the_gm_makes_from_prep_is_posted_in_its_fight(world):
    prep = await channels.prep(world.gm)
    in_prep = world.gm.at(prep)
    await secret_npc(world.gm)
    await world.ann.does("fight start", foe="Stranger")
    await in_prep.does("fight attack", character="Stranger", target="Orlok")
    assert "Orlok" in world.history()[-1]
    assert "Stranger attacks Orlok" in await world.bob.does("log")
    assert not [card for card in world.history(world.gm, prep) if not card.private]
    assert await awaited(world) == ["Orlok"]


async def test_a_damaged_table_does_not_stop_its_gms_list_at_another(world):
    damaged = Document("table:1", "table", f'{{"gms":[{world.gm.id}],"lost":1}}', table_id=1)
    await world.bot.engine.store.write(world.guild.id, (), lambda session: session.put(damaged))
    await world.gm.does("gm ask", roll="Fence")
    assert "Vesna" in await world.gm.does("todo")
