"""A control holds its action, and works as often as meant."""

import pytest

from bot.cards.card import Button, Card, Select
from bot.engine.core.controls import ID_LIMIT, Press
from bot.engine.live.repeats import TAP
from rules.refusal import Refusal
from storage.documents import Document
from tests.support.table import directly
from tests.support.tally import AMOUNTS, Add, Offer, Show, press, total


def card_with(*controls, **more):
    return Card("Menu", controls=controls, **more)


async def test_one_choice_of_a_group_works_once(world):
    two, three = Button("Two", Add(amount=2), once="a"), Button("Three", Add(amount=3), once="a")
    card = await world.show(card_with(two, three, Button("One", Add(amount=1))))
    await world.ann.tap(card, "Two")
    assert card.greyed == ["Two", "Three"]
    assert (await world.bob.tap(card, "Three")).refused_because("already done")
    assert await world.look(total) == 2
    await world.ann.does("undo")
    assert not card.greyed
    await world.bob.tap(card, "Three")
    assert await world.look(total) == 3


async def test_a_control_that_works_once_is_not_used_up_by_a_refusal_or_an_offer(world):
    most, offer = Button("Most", Add(amount=20), once="a"), Button("Offer", Offer(), once="a")
    card = await world.show(card_with(most, offer))
    await press(world.ann, Add(amount=1))
    assert (await world.ann.tap(card, "Most")).refused_because("too many")
    for _ in range(2):
        assert "Are you sure?" in await world.ann.tap(card, "Offer")
    await world.ann.does("undo")
    await world.ann.tap(card, "Most")
    assert await world.look(total) == 20


async def test_a_private_prompt_loses_its_controls_once_it_is_answered(world):
    prompt = await press(world.ann, Offer())
    await world.ann.tap(prompt, "Yes")
    assert (prompt.text, prompt.labels) == ("Are you sure?", [])


async def test_a_control_that_works_once_expires_before_its_mark_does(world):
    card = await world.show(card_with(Button("Two", Add(amount=2), once="a")))
    await world.env.advance_time(365 * 86_400)
    assert (await world.ann.tap(card, "Two")).refused_because("out of date")


async def test_selects_and_long_actions_carry_their_arguments(world):
    select = Select("Amount", Add(amount=0), "amount", AMOUNTS)
    long = Button("Long", Add(amount=1, note="é|" * 150))
    card = await world.show(card_with(select, long, shows=Show()))
    assert all(len(control["custom_id"]) <= ID_LIMIT for control in card.controls)
    assert "é|" * 150 in await world.ann.tap(card, "Long")
    await world.ann.pick(card, "Amount", "5")
    assert await world.look(total) == 6


@pytest.mark.parametrize(
    "custom_id", ["", "gone|x|||[]", 'test.add|x|||["a"]', "test.add|x|||call:0"]
)
async def test_an_outdated_control_is_refused(world, custom_id):
    with pytest.raises(Refusal, match="out of date"):
        await directly(world.ann, Press(custom_id, [], {}))


def test_the_released_forms_of_a_tap_and_of_stored_arguments_are_read():
    tap = TAP.shape.read(Document("tap:1", body='["abc0", 5]'))
    assert (tap.gesture, tap.at) == ("abc0", 5)
    stored = Document("call:1", body='[2, "long"]')
    assert Press("test.add|x|||call:1", [], {}).action(stored) == Add(amount=2, note="long")
