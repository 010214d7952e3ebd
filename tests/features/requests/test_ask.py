import pytest

from bot.engine.play.games import games
from bot.engine.play.roll_requests import ROLL_REQUEST
from bot.features.requests.handlers import asking as ask
from tests.support.agents import agent
from tests.support.table import SECRET_WORD, quick_start, secret_npc, undo_roll, vampire


def request(world):
    return next(card for card in reversed(world.history()) if "The GM asks" in card)


@pytest.fixture
async def party(world):
    await world.ann.does("fudge create", name="Wren", role="Fast")
    await world.bob.does("fudge create", name="Hollis", role="Tough")


@pytest.mark.usefixtures("party")
async def test_a_request_collects_results_days_later_and_after_a_restart(world):
    await world.gm.does("roster pin")
    asked = await world.gm.does("gm ask", roll="quick", reason="The floor gives way")
    assert "The floor gives way" in asked
    assert "Waiting for Wren and Hollis" in world.pins()[0]
    world.wait(3 * 86400)
    await world.restart()
    rolled = await world.ann.tap(asked, "Roll")
    assert "Quick" in rolled
    assert rolled.text.splitlines()[0] in request(world)
    assert "Waiting for Hollis" in world.pins()[0]
    world.wait(60)
    assert (await world.ann.tap(asked, "Roll")).refused_because("already")
    await world.bob.tap(asked, "Roll")
    assert "Everyone has rolled" in request(world)
    assert not request(world).labels
    assert "Waiting" not in world.pins()[0]


@pytest.mark.usefixtures("party")
async def test_only_those_asked_answer_and_the_gm_may_roll_for_them(world):
    asked = await world.gm.does("gm ask", roll="Quick", character="Wren")
    assert (await world.bob.tap(asked, "Roll")).refused_because("not for you")
    picker = await world.gm.tap(asked, "Roll")
    assert "acted for" in await world.gm.pick(picker, "Choose", "Wren")
    assert "Everyone has rolled" in request(world)


@pytest.mark.usefixtures("party")
async def test_a_closed_an_undone_and_a_lapsed_request_take_no_rolls(world, monkeypatch):
    closed = await world.gm.does("gm ask", roll="Quick")
    assert (await world.ann.tap(closed, "Close")).refused_because("Only this table's GM")
    await world.gm.tap(closed, "Close")
    assert "Closed by the GM" in request(world)
    await world.gm.does("gm ask", roll="Clever")
    await world.gm.does("undo")
    assert world.history()[-2].text == "This request for a roll is closed"
    monkeypatch.setattr(ask, "MOST_OPEN", 2)
    for roll in ("Flashy", "Sneaky"):
        assert not (await world.gm.does("gm ask", roll=roll)).also
    assert "oldest has closed" in (await world.gm.does("gm ask", roll="Careful")).also[0]
    assert sum("Roll" in card.labels for card in world.history()) == 2


async def test_in_a_mixed_party_whoever_lacks_the_roll_chooses_one(world):
    await vampire(world.ann)
    await world.bob.does("fudge create", name="Hollis", role="Tough")
    assert {"Fence", "Quick"} <= set(await world.gm.suggestions("gm ask", "roll"))
    asked = await world.gm.does("gm ask", roll="Quick", target=10)
    choose = await world.ann.tap(asked, "Roll")
    assert choose.private
    assert "against 10" in await world.ann.pick(choose, "Choose", "Fence")
    assert (await world.ann.pick(choose, "Choose", "Cook")).refused_because("already")


@pytest.mark.parametrize("key", games())
async def test_every_game_answers_a_request(world, key):
    await quick_start(world.ann, key)
    choose = await world.ann.tap(await world.gm.does("gm ask"), "Roll")
    rolled = await world.ann.pick(choose, "Choose", choose.options("Choose")[0])
    assert not rolled.private
    assert "Everyone has rolled" in request(world)


async def test_a_target_that_a_game_cannot_take_does_not_shut_its_characters_out(world):
    await world.ann.does("spark create", name="Ottilie", quick=True)
    asked = await world.gm.does("gm ask", roll="Wits + Science", target=12)
    assert "cannot take a target of 12" in await world.ann.tap(asked, "Roll")
    assert "Everyone has rolled" in request(world)
    asked = await world.gm.does("gm ask", roll="Fence", target=12)
    assert "What does Ottilie roll?" in await world.ann.tap(asked, "Roll")


@pytest.mark.parametrize("ending", ["Roll", "Close"])
async def test_undoing_the_end_of_a_request_posts_it_again(world, ending):
    await agent(world.ann, "Wren", "Trained", "Law")
    asked = await world.gm.does("gm ask", roll="Wisdom", character="Wren")
    await (world.ann if ending == "Roll" else world.gm).tap(asked, ending)
    [again] = (await (undo_roll(world.gm) if ending == "Roll" else world.gm.does("undo"))).also
    assert "Wisdom check" in await world.ann.tap(again, "Roll")
    assert "Everyone has rolled" in request(world)


@pytest.mark.usefixtures("party")
async def test_a_request_does_not_claim_a_roll_from_someone_who_left(world):
    await world.ann.tap(await world.gm.does("gm ask", roll="Quick"), "Roll")
    await world.bob.does("character leave")
    assert "have left the table" in request(world)


@pytest.mark.usefixtures("party")
async def test_a_result_holds_no_name_and_follows_a_rename(world):
    await world.ann.tap(await world.gm.does("gm ask", roll="Quick"), "Roll")
    assert "Wren" not in str(await world.look(ROLL_REQUEST.at_table))
    await world.ann.does("character rename", name="Robin")
    assert "Robin" in request(world)
    assert "Wren" not in request(world)


async def test_a_request_names_its_roll_as_the_sheets_do_unless_one_is_secret(world):
    await agent(world.ann, "Kite", "Trained", "Combat")
    assert "asks for Saving throw" in await world.gm.does("gm ask", roll="save")
    await secret_npc(world.gm)
    assert SECRET_WORD not in await world.gm.does("gm ask", roll="zym", character="Stranger")
