"""A new character's card says what became of a pasted name or description."""

import pytest


@pytest.mark.parametrize(
    ("name", "cliches", "told"),
    [
        ("Jo", "Mara Quill Smuggler (4)", "with a name: “Mara Quill Smuggler”"),
        ("Mara", "Mara Quill Smuggler (4)", "with a name: “Quill Smuggler”"),
        ("Jo", "Description: A tall woman. Smuggler (4)", "Moved to the note: “A tall woman.”"),
    ],
)
async def test_the_card_says_how_it_was_read(world, name, cliches, told):
    card = await world.ann.does("risus create", name=name, cliches=cliches)
    assert told in card
    assert "Correct the clichés" in card.labels


async def test_a_describing_word_is_not_taken_for_a_name(world):
    assert "a name" not in await world.ann.does(
        "risus create", name="Jo", cliches="Faded Opera Diva (4)"
    )
