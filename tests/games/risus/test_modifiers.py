"""Conditions and gear add dice, or take them."""

import pytest


@pytest.mark.parametrize(
    ("modifier", "dice", "chance"),
    [("+1", 4, "90.3%"), ("advantage", 4, "90.3%"), ("-1", 2, "16.7%"), ("-5", 1, "0%")],
)
async def test_a_condition_changes_the_dice_and_the_odds(table, modifier, dice, chance):
    await table.gm.does("condition", name="Cursed", character="Vesna", modifier=modifier)
    table.dice.will_show(*[1] * dice)
    rolled = await table.ann.does("risus roll", cliche="Fence", target=10)
    assert f"rolls {dice} against" in rolled
    assert "Cursed" in rolled
    assert f"success: {chance}" in rolled


async def test_a_condition_for_fights_lasts_its_rounds_and_touches_nothing_else(table):
    options = {"modifier": "-2", "applies_to": "fights", "until": "1 round"}
    await table.gm.does("condition", name="Dazed", character="Vesna", **options)
    assert "Dazed" not in await table.ann.does("risus roll", cliche="Diva")
    table.dice.will_show(6, 6, 1, 1, 1)
    assert "12 to 3" in await table.ann.does("fight attack", target="Porter")
    assert not (await table.character("Vesna")).profile.conditions


async def test_the_working_adds_up_to_the_dice_that_are_rolled(table):
    for name, modifier in (("Drunk", "disadvantage"), ("Lame", "disadvantage"), ("Bold", "+2")):
        await table.gm.does("condition", name=name, character="Vesna", modifier=modifier)
    rolled = await table.ann.does("risus roll", cliche="Fence")
    assert "Fence, 4 dice (3 + 2 Bold − 1 Drunk and Lame)" in rolled
