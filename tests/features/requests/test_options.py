"""Typed rolls that may not be answers, hidden results, lists of characters, and clocks."""

import pytest

from bot.engine.play.roll_requests import ROLL_REQUEST
from bot.features.clocks.state import CLOCK
from tests.support.agents import agent
from tests.support.table import quick_start, secret_npc, undo_roll


@pytest.fixture(autouse=True)
async def party(world):
    await world.ann.does("risus create", name="Mara", cliches="Cook (4), Sailor (3)")
    await agent(world.bob, "Rook", "Trained", "Technology")


async def latest(world):
    return [*(await world.look(ROLL_REQUEST.at_table)).values()][-1]


async def filled(world):
    [clock] = (await world.look(CLOCK.at_table)).values()
    return clock.filled


async def test_another_roll_is_not_taken_for_the_one_that_was_asked(world):
    await world.gm.does("gm ask", roll="Burglar", target=20, damage="2")
    question = await world.ann.does("risus roll", cliche="Cook", target=5)
    assert question.private
    assert "failing costs 2 damage" in question
    world.dice.will_show(2, 2, 2, 2)
    assert "against 5" in await world.ann.tap(question, "No")
    assert (await world.sheet("Mara")).cliche("Cook").dice == 4
    assert not (await latest(world)).rolls
    assert (await world.ann.tap(question, "Yes")).refused_because("already")


async def test_a_player_may_say_that_it_is_the_answer_but_only_once(world):
    await world.gm.does("gm ask", roll="Burglar", target=25, damage="2")
    first, second = [await world.ann.does("roll", dice="Cook") for _ in range(2)]
    assert "against 25" in await world.ann.tap(first, "Yes")
    assert (await world.ann.tap(second, "Yes")).refused_because("already")
    assert (await world.sheet("Mara")).cliche("Cook").dice == 2


async def test_a_typed_target_is_never_replaced_unasked(world):
    await world.gm.does("gm ask", roll="Cook", target=20)
    question = await world.ann.does("risus roll", cliche="Cook", target=5)
    assert "against 5" in await world.ann.tap(question, "No, against 5")
    assert not (await latest(world)).rolls
    await world.ann.does("risus roll", cliche="Cook", target=20)
    assert (await latest(world)).rolls


async def test_in_speech_the_answer_is_the_roll_that_was_asked_about(world):
    await world.gm.does("gm ask", roll="Cook", target=20)
    question = await world.ann.does("say", text="Ahoy [[Sailor]] and [[Cook vs 5]]")
    assert "Ahoy" in await world.ann.tap(question, "Yes")
    assert [each.what for each in (await latest(world)).rolls.values()] == ["Cook"]


@pytest.mark.parametrize("how", ["tapped", "typed", "spoken", "by the GM"])
async def test_a_hidden_result_is_for_its_player_and_the_gm(world, how):
    asked = await world.gm.does("gm ask", roll="Wisdom", character="Rook", target=19, hidden=True)
    world.dice.will_show(17)
    if how == "tapped":
        await world.bob.tap(asked, "Roll")
    elif how == "typed":
        await world.bob.does("agent check", attribute="Wisdom")
    elif how == "spoken":
        assert not (await world.bob.does("say", text="Hm [[Wisdom]]")).private
    else:
        await world.gm.pick(await world.gm.tap(asked, "Roll"), "Choose", "Rook")
    assert "Rook rolled in private" in asked
    for person in (world.gm, world.bob):
        assert "17 against 19" in await person.tap(asked, "Results")
    await world.ann.tap(asked, "Results")
    await world.ann.does("log")
    await world.ann.does("recap")
    assert "17 against" not in repr(world.history(world.ann))


async def test_a_hidden_roll_that_a_timer_makes_stays_hidden(world):
    await world.gm.does("gm add", member=world.gm)
    await world.gm.does("table reminders", after="1h", skip_after="3h")
    await world.gm.does("clock", name="Doom", secret=True)
    await secret_npc(world.gm)
    options = {"character": "Stranger", "target": 2, "damage": "1", "clock": "Doom"}
    await world.gm.does("gm ask", hidden=True, **options)
    for _ in range(3):
        world.wait(4 * 3600)
        await world.run_timers()
    assert await filled(world)
    await world.ann.does("log")
    seen = repr(world.history(world.ann))
    assert "against 2: success" not in seen
    assert "Doom" not in seen


async def test_a_list_or_a_game_says_whom_to_ask(world):
    mara, rook = [(await world.character(name)).ref for name in ("Mara", "Rook")]
    await world.member("cy").does("risus create", name="Sam", cliches="Spy (4)")
    await world.gm.does("gm ask", character="mara, Rook")
    assert (await latest(world)).asked == (mara, rook)
    await world.gm.fails("gm ask", roll="save", damage="3d6", because="or their game")
    await world.gm.does("gm ask", roll="save", damage="3d6", character="Agents")
    assert (await latest(world)).asked == (rook,)
    await world.gm.fails("gm ask", character="Sparks", because="no Sparks character")
    await world.gm.fails("gm ask", character="Mara, Rok", because="Did you mean Rook")
    assert "Mara, Agents of OS" in await world.gm.suggestions("gm ask", "character", "Mara, Ag")


async def test_a_list_is_refilled_and_a_secret_npc_in_it_stays_secret(world):
    await secret_npc(world.gm)
    await world.bob.does("agent damage", amount=2)
    menu = await world.gm.does("gm refresh", character="Agents, Stranger")
    assert (await world.gm.tap(menu, "Everything")).private
    assert (await world.sheet("Rook")).hp == 6
    assert "Stranger" not in repr(world.history(world.ann))


async def test_todo_says_why_and_what_failing_costs(world):
    await world.gm.does("gm ask", roll="Cook", target=9, reason="The stew", damage="3 fire")
    todo = await world.ann.does("todo")
    assert "Mara to roll Cook against 9: The stew · failing costs 3 fire damage" in todo


async def test_results_fill_a_clock_and_undo_empties_it(world):
    clock = await world.gm.does("clock", name="The chase", segments=3)
    asked = await world.gm.does("gm ask", roll="Cook", target=4, clock="chase")
    assert "The chase: 0 → 2 of 3" in await world.ann.tap(asked, "Roll")
    assert "2/3" in clock
    world.dice.will_show(20)
    full = await world.bob.pick(await world.bob.tap(asked, "Roll"), "Choose", "Wisdom")
    assert "The chase is full" in full.also[0]
    await world.gm.fails("gm ask", target=4, clock="chase", because="full already")
    await undo_roll(world.gm)
    assert await filled(world) == 2
    await world.gm.fails("gm ask", clock="chase", because="Give a target")
    await world.gm.fails("gm ask", target=4, clock="chase", hidden=True, because="away")


async def test_a_secret_clock_fills_unseen(world):
    await world.gm.does("clock", name="Doom", secret=True)
    asked = await world.gm.does("gm ask", roll="Cook", target=4, clock="Doom")
    await world.ann.tap(asked, "Roll")
    assert await filled(world) == 2
    assert await world.ann.suggestions("gm ask", "clock") == []
    await undo_roll(world.gm)
    assert await filled(world) == 0
    for looking in ("todo", "log", "recap"):
        await world.ann.does(looking)
    assert "Doom" not in repr(world.history(world.ann))


@pytest.mark.parametrize("undone", [False, True])
async def test_the_gms_todo_tells_of_a_secret_clock_that_a_player_filled(world, undone):
    await world.gm.does("roster pin")
    await world.gm.does("table reminders", after="1h")
    await world.gm.does("clock", name="Doom", segments=2, secret=True)
    asked = await world.gm.does("gm ask", roll="Cook", target=4, clock="Doom", character="Mara")
    await world.ann.tap(asked, "Roll")
    world.wait(3600)
    await world.run_timers()
    await world.ann.does("todo")
    assert "clock" not in repr([world.history(world.ann), world.pins()])
    todo = await world.gm.does("todo")
    assert "full clock: Doom" in todo
    if undone:
        await undo_roll(world.gm)
    else:
        seen = await world.gm.tap(todo, "1 · See")
        assert seen.private
        assert "2/2" in seen
    assert "Doom" not in await world.gm.does("todo")
    for looking in ("log", "recap"):
        assert "Doom" not in await world.ann.does(looking)


async def test_a_clock_follows_a_fudge_point_and_its_undoing_after_a_later_roll(world):
    cy = world.member("cy")
    await quick_start(cy, "fudge")
    hero = next(each for each in await world.characters() if each.owner == cy.id)
    await world.gm.does("character edit", character=hero.ref, field="fudge points", value="1")
    await world.gm.does("character edit", character=hero.ref, field="Quick", value="-1")
    await world.gm.does("clock", name="The chase", segments=8)
    asked = await world.gm.does("gm ask", roll="Quick", target=4, clock="chase")
    world.dice.will_show(2, 2, 2, 2)
    await cy.tap(asked, "Roll")
    rolled = await filled(world)
    await cy.does("fudge point")
    assert await filled(world) == rolled + 1
    await world.ann.pick(await world.ann.tap(asked, "Roll"), "Choose", "Cook")
    await world.gm.does("undo", character=hero.ref)
    assert await filled(world) == rolled + 2
    assert "Fudge point" not in asked
