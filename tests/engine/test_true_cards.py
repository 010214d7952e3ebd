"""A card stays true: it stops waiting, shows its new value, and gives a form's text back."""

import pytest

from bot.cards.card import Card, Option, Select
from tests.support.tally import (
    MOST,
    Add,
    Challenge,
    OpenForm,
    Show,
    WaitForOne,
    list_the_wait,
    press,
    total,
)


@pytest.fixture
async def turn(world, monkeypatch):
    list_the_wait(monkeypatch)
    card = await press(world.gm, WaitForOne())
    assert card.text == "Your turn\nAdd one.\nWaiting for one."
    return card


async def test_a_waiting_card_says_who_answered_it(world, turn):
    assert "Now 1" in await world.ann.tap(turn, "One")
    assert turn.text == f"Your turn\nAdd one.\nAnswered by <@{world.ann.id}>"
    assert not turn.labels


async def test_a_waiting_card_ends_when_overtaken_even_after_a_restart(world, turn):
    await press(world.ann, Add(amount=0))
    assert turn.labels
    await world.restart()
    await press(world.ann, Add(amount=5))
    assert turn.text == f"Your turn\nAdd one.\nSettled by <@{world.ann.id}>: Now 5"
    assert not turn.labels


async def test_a_waiting_card_ends_when_what_began_it_is_undone(world, monkeypatch):
    list_the_wait(monkeypatch)
    await press(world.ann, Add(amount=1))
    await press(world.ann, Add(amount=-1))
    card = await press(world.gm, WaitForOne())
    assert card.labels
    await world.ann.does("undo")
    assert not card.labels


async def test_a_challenge_waits_until_one_of_its_controls_is_used(world):
    card = await press(world.ann, Challenge())
    await press(world.ann, Add(amount=1))
    assert "Waiting for a taker" in card
    await world.bob.tap(card, "Accept")
    assert "Waiting" not in card
    assert not card.labels


@pytest.mark.parametrize("private", [False, True])
async def test_a_card_shows_what_its_own_controls_and_forms_change(world, private):
    card = await press(world.ann, Show(private=private))
    result = await world.ann.tap(card, "One")
    assert (card.text, card.private, result.private) == ("Total 1", private, False)
    assert (await world.ann.tap(card, "One")).refused_because("wait a moment")
    await world.restart()
    await world.ann.submit(await world.ann.tap(card, "Type"), typed="4")
    assert card.text == "Total 5"


@pytest.mark.parametrize("hint", ["", "so long that it is stored " * 9])
async def test_a_refused_form_comes_back_with_its_text_however_often(world, hint):
    form = await press(world.ann, OpenForm(hint=hint))
    for typo in ("fuor", "foru"):
        refused = await world.ann.submit(form, typed=typo)
        assert refused.refused_because("not a number")
        form = await world.ann.tap(refused, "Correct it")
        assert form.form["components"][0]["component"]["value"] == typo
    await world.ann.submit(form, typed="4")
    assert await world.look(total) == 4


async def test_the_text_of_a_form_that_has_closed_can_still_be_copied(world):
    refused = await world.ann.submit(await press(world.ann, OpenForm()), typed="my long build")
    await press(world.bob, Add(amount=MOST))
    assert (await world.ann.tap(refused, "Correct it")).refused_because("my long build")


async def test_a_select_leads_to_a_form_by_way_of_a_button(world):
    select = Select("Which", OpenForm(), "hint", [Option("This", "this")])
    offered = await world.ann.pick(
        await world.show(Card("Menu", controls=[select])), "Which", "This"
    )
    assert (await world.ann.tap(offered, "Open the form")).form
