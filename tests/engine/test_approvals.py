"""Requests, and the cards that ask about them."""

from bot.cards.card import Button, Card
from bot.engine.live.approvals.asking import ASK_AGAIN_AFTER_SECONDS, MOST_OPEN
from bot.engine.live.approvals.state import APPROVAL
from tests.support.tally import MOST, Add, press, total

NINE = Add(amount=9, ask=True)


async def requests_of(person):
    return await person.world.look(APPROVAL.of_member, person)


async def test_a_request_changes_nothing_until_the_gm_approves_it_once(world):
    asked = await press(world.ann, NINE)
    assert "Waiting for the GM" in asked
    assert (await world.ann.tap(asked, "Approve")).refused_because("Only the GM")
    assert await world.look(total) == 0
    result = await world.gm.pick(asked, "other terms", "Just one")
    assert "Now 1" in result
    assert asked.text == f"May I?\nApproved by <@{world.gm.id}>."
    assert not asked.labels
    assert (await world.gm.tap(asked, "Approve")).refused_because("already done")
    assert await world.look(total) == 1


async def test_a_declined_request_says_so_for_good(world):
    asked = await press(world.ann, NINE)
    await world.gm.tap(asked, "Decline")
    await press(world.ann, Add(amount=1))
    assert "Declined" in asked
    assert not asked.labels


async def test_an_overtaken_request_is_closed_and_can_be_made_afresh(world):
    asked = await press(world.ann, NINE)
    await press(world.bob, Add(amount=1))
    assert asked.labels
    await press(world.bob, Add(amount=MOST - 1))
    assert "No longer waiting" in asked
    assert "Waiting for" not in asked
    assert not asked.labels
    assert not await requests_of(world.ann)
    await world.bob.does("undo")
    assert (await press(world.ann, NINE)).labels


async def test_asking_twice_makes_one_request(world):
    first = await press(world.ann, NINE)
    world.wait(60)
    assert (await press(world.ann, NINE)).refused_because("already asked")
    assert (await press(world.bob, NINE)).labels
    world.wait(ASK_AGAIN_AFTER_SECONDS)
    again = await press(world.ann, NINE)
    assert again.labels
    assert not first.labels
    assert len(await requests_of(world.ann)) == 1


async def test_a_member_has_only_so_many_requests_open(world):
    cards = [await press(world.ann, Add(amount=n, ask=True)) for n in range(MOST_OPEN + 1)]
    assert len(await requests_of(world.ann)) == MOST_OPEN
    assert [bool(card.labels) for card in cards] == [False] + [True] * MOST_OPEN


async def test_a_control_that_asks_is_used_up_only_by_approval(world):
    card = await world.show(Card("Broken", controls=[Button("Repair", NINE, once="r")]))
    await world.gm.tap(await world.ann.tap(card, "Repair"), "Decline")
    anns, bobs = await world.ann.tap(card, "Repair"), await world.bob.tap(card, "Repair")
    await world.gm.tap(anns, "Approve")
    assert (await world.ann.tap(card, "Repair")).refused_because("already done")
    assert not bobs.labels
    assert await world.look(total) == 9


async def test_a_hidden_roll_that_needed_approval_reaches_its_player_alone(world):
    asked = await press(world.ann, Add(amount=1, ask=True, roll=True), hidden=True)
    granted = await world.gm.tap(asked, "Approve")
    assert not asked.labels
    assert (await world.gm.tap(granted, "Go ahead")).refused_because("can make that roll")
    world.dice.will_show(77)
    rolled = await world.ann.tap(granted, "Go ahead")
    assert rolled.private
    assert "rolled 77" in rolled
    assert not granted.labels
    assert not any("rolled 77" in card for card in world.history(world.bob))
    assert "rolled 77" not in await world.bob.does("log")
    assert "rolled 77" in await world.ann.tap(rolled, "Reveal")
