"""Reading a random table."""

import re

import pytest

from rules.random_tables import read
from rules.refusal import Refusal


class Showing:
    def __init__(self, total):
        self.total = total

    def roll(self, _count, _sides):
        return [self.total]


@pytest.mark.parametrize(
    ("text", "dice", "total", "entry"),
    [
        ("Rain; Fog; Sun", "d3", 2, "Fog"),
        ("Rain; heavy\nFog", "d2", 1, "Rain; heavy"),
        ("1-3 Rain\n04\u201310 Fog\n11+ Sun", "d12", 12, "Sun"),
        ("01-50 Rain\n51-00 Fog", "d100", 100, "Fog"),
        ("2-6 No\n7-9 Maybe\n10-12 Yes", "2d6", 7, "Maybe"),
        ("d20\n1-10 Rain\n11+ Fog", "d20", 10, "Rain"),
        ("1. Rain\n2. Fog", "d2", 2, "Fog"),
        ("3 goblins; 8 rats", "d2", 2, "8 rats"),
        ("2d6 wolves; [[d4+1]] bears", "d2", 1, "[[2d6]] wolves"),
    ],
)
def test_tables_are_read_as_books_print_them(text, dice, total, entry):
    table = read(text)
    assert (table.dice, table.roll(Showing(total))[1].text) == (dice, entry)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1-3 Rain\n\n5-6 Fog", "Line 3 of the table leaves a gap: nothing has 4"),
        ("1-3 Rain; 3-6 Fog", "Line 2 of the table overlaps line 1"),
        ("1+ Rain; 3-6 Fog", "overlaps"),
        ("5-6 Rain; 7-8 Fog", "Line 1 of the table leaves a gap"),
        ("d8\n1-3 Rain\n4-6 Fog", "nothing has 7"),
        ("1-3 Rain; Fog; 4-6 Sun", "Line 2 of the table has no number"),
        ("3-1 Rain; 4 Fog", "backwards"),
        ("Rain", "two entries"),
    ],
)
def test_a_fault_is_refused_with_its_line(text, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        read(text)
