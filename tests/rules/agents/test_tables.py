"""The published tables, written out a second time."""

import pytest

from rules.agents import abilities, creation, derived, origins, reference
from rules.agents.attributes import Attributes, read_attributes
from rules.agents.house_rules import HouseRules
from rules.refusal import Refusal
from tests.support.dice import ScriptedDice

TABLES = {
    "Artificial": (
        (0, 2500, 5000, 10000, 20000, 40000, 80000, 160000, 320000, 640000),
        ("1d6+1", "2d6", "3d6", "4d6", "5d6", "6d6", "7d6", "8d6", "9d6", "10d6"),
        (14, 13, 12, 11, 10, 9, 8, 7, 6, 5),
        (0, 0, 1, 2, 2, 3, 4, 4, 5, 6),
        ("n", "", "nie", "", "nie", "", "nie", "", "nie", ""),
    ),
    "Trained": (
        (0, 1500, 3000, 6000, 12000, 24000, 48000, 96000, 192000, 384000),
        ("1d6", "2d6", "3d6", "3d6+1", "4d6", "5d6", "6d6", "6d6+1", "7d6", "8d6"),
        (14, 13, 12, 11, 10, 9, 8, 7, 6, 5),
        (0, 1, 2, 2, 3, 4, 4, 5, 6, 6),
        ("n", "i", "ni", "i", "ni", "", "ni", "i", "ni", ""),
    ),
    "Transformed": (
        (0, 2000, 4000, 8000, 16000, 32000, 64000, 128000, 256000, 512000),
        ("1d6", "2d6", "2d6+1", "3d6", "4d6", "4d6+1", "5d6", "6d6", "6d6+1", "7d6"),
        (15, 14, 13, 12, 11, 10, 9, 8, 7, 6),
        (0, 0, 0, 1, 2, 2, 3, 4, 4, 5),
        ("n", "", "nie", "", "nie", "", "nie", "", "nie", ""),
    ),
}


@pytest.mark.parametrize("level", range(1, 11))
@pytest.mark.parametrize("origin", TABLES)
def test_a_row(origin, level):
    row = origins.row(origin, level)
    picks = "".join(kind[0] for kind in row.picks)
    printed = tuple(column[level - 1] for column in TABLES[origin])
    assert (row.xp, row.hit_dice, row.save, row.attack, picks) == printed
    assert origins.level_for(origin, row.xp) == level
    assert origins.level_for(origin, row.xp - 1) == level - 1


def test_the_origin_die():
    rolled = [
        creation.recruit(None, Attributes(), HouseRules(), ScriptedDice(face)).sheet.origin
        for face in range(1, 7)
    ]
    assert rolled == ["Artificial", *["Trained"] * 4, "Transformed"]


def test_what_each_origin_can_take():
    assert [len(names) for names in abilities.OPEN_TO.values()] == [20, 14, 13]
    assert len(abilities.ENHANCEMENTS) == 5
    assert set(abilities.EVERY_ABILITY) - set(abilities.OPEN_TO["Artificial"]) == {
        *("Business", "Contacts", "Investigation", "Law", "Occult", "Science", "Material Mimicry")
    }


def test_attribute_modifiers():
    modifiers = [Attributes(wisdom=score).modifier("Wisdom") for score in range(3, 19)]
    assert modifiers == [-1] * 4 + [0] * 8 + [1] * 4


@pytest.mark.parametrize(
    "typed",
    [
        "12 9 15 10 13 8",
        " 12,9, 15;10/13  08",
        "12-9-15-10-13-8",
        "DEX 13, cha: 8, Strength=12, int9, wis 15, con 10",
        "12 str 9 int 15 wis 10 con 13 dex 8 cha",
        "**STR** 12 (+0) | **INT** 9 (0) | **WIS** 15 (+1) | CON 10 | DEX 13 [+0] | CHR 8 (−1)",
        "Str 12 · Int 9 · Wis 15 (+1) Con 10 · Dex 13 · Cha 8",
        "Attributes: Strength - 12, Dexterity - 13, Con 10, Int 9, Wis 15 +1 and Cha 8 -1",
        "\ufeffStats:\t12\t9\t15\t10\t13\t8",
    ],
)
def test_attributes_as_people_type_them(typed):
    assert list(read_attributes(typed).model_dump().values()) == [12, 9, 15, 10, 13, 8]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "six scores"),
        ("dex 9 9 9 9 9 9", "six scores"),
        ("9" * 5000, "six scores"),
        ("12 9 15 10 13 -8", "from 3 to 18"),
        ("str 9 str 9 wis 9 con 9 dex 9 cha 9", "Strength twice"),
    ],
)
def test_unclear_attributes_are_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_attributes(typed)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("combat speciality", ("Combat", None)),
        ("Resistance: FIRE", ("Resistance", "fire")),
        ("element control (Air) ", ("Element Control", "air")),
        ("mimic(Brass)", ("Material Mimicry", "Brass")),
    ],
)
def test_abilities_as_people_type_them(typed, read):
    assert abilities.read_ability(typed) == read


def test_a_foe_follows_from_its_hit_dice():
    foe = creation.foe(3, ScriptedDice(1, 2, 3), plus=1, ac=14)
    numbers = foe.hp, derived.attack_bonus(foe), derived.saving_throw(foe), derived.armor_class(foe)
    assert numbers == (7, 3, 16, 14)
    worth = [creation.worth(creation.foe(hd, ScriptedDice())) for hd in (1, 3, 10, 12, 15)]
    assert worth == [15, 60, 1400, 2000, 2900]


def test_every_table_entry_can_be_looked_up():
    names = [name for name, _kind, _text in reference.entries()]
    assert len(names) == len(set(names))
    assert {*TABLES, *abilities.EVERY_ABILITY, *abilities.ENHANCEMENTS} <= set(names)
    assert max(map(len, reference.SUMMARIES.values())) <= 100
