import pytest

from rules import belongings
from rules.belongings import MOST_EQUIPPED, MOST_ITEMS, Item
from rules.conditions import Duration, read_duration, read_modifier
from rules.modifiers import Modifier, Modifiers
from rules.refusal import Refusal


def test_a_weapon_takes_the_place_of_the_one_in_hand():
    knife, vest = Item(name="Knife", damage="1", equipped=True), Item(name="Vest", armour=1)
    axe = Item(name="Axe", damage="2")
    items = belongings.equip(belongings.equip((knife, vest, axe), vest), axe)
    assert [item.name for item in items if item.equipped] == ["Vest", "Axe"]


def test_equipment_and_belongings_stop_at_their_limits():
    rings = [Item(name=f"Ring {n}", bonus=1, equipped=n < MOST_EQUIPPED) for n in range(MOST_ITEMS)]
    with pytest.raises(Refusal, match="10 things equipped"):
        belongings.equip(tuple(rings), rings[-1])
    with pytest.raises(Refusal, match="200 kinds"):
        belongings.gain(tuple(rings), Item(name="Rope"))
    assert belongings.gain(tuple(rings), rings[-1])[1].count == 2


def test_numbers_add_up_and_one_of_each_edge_cancels():
    values = [2, -3, "advantage", "advantage"]
    helped = Modifiers(tuple(Modifier("", value) for value in values))
    assert (helped.total, helped.edge) == (-1, 1)
    assert Modifiers((*helped.parts, Modifier("", "disadvantage"))).edge == 0


@pytest.mark.parametrize(
    ("typed", "modifier"),
    [("−2", -2), ("– 2", -2), ("+1 die", 1), ("2", 2), ("0", None), (" Adv ", "advantage")],
)
def test_a_modifier_is_read_as_people_type_it(typed, modifier):
    assert read_modifier(typed) == modifier


@pytest.mark.parametrize(
    ("typed", "lasts"),
    [
        ("3r", Duration(unit="rounds", left=3)),
        ("for 2 Turns", Duration(unit="rounds", left=2)),
        ("two rounds", Duration(unit="rounds", left=2)),
        ("end of the round", Duration(unit="rounds", left=1)),
        ("next round", Duration(unit="rounds", left=1)),
        ("until my next turn", Duration(unit="turn")),
        ("the start of her next turn", Duration(unit="turn")),
        ("the end of my next turn", Duration(unit="rounds", left=1)),
        ("the end of the session", Duration(unit="session")),
        ("for 10 minutes", Duration(unit="minutes", left=10)),
        ("30 seconds", Duration(unit="seconds", left=30)),
        ("until the scene ends", Duration(unit="scene")),
        ("until removed", None),
    ],
)
def test_a_duration_is_read_as_people_type_it(typed, lasts):
    assert read_duration(typed, now=0) == lasts
