import pytest

from bot.features.characters import secret_notes
from tests.support.table import SECRET_WORD, attached, print_sheet, secret_npc, vampire


async def test_a_note_is_added_to(world):
    await vampire(world.ann)
    await world.ann.does("character note", text="Owes the Prince")
    await world.gm.does("character note", text="Limps", add=True, character="Vesna")
    await world.ann.submit(await world.ann.does("character note", add=True), text="Sings")
    await world.ann.fails("character note", text="x" * 1490, add=True, because="would make 1,518")
    assert (await world.character("Vesna")).profile.note == "Owes the Prince\nLimps\nSings"


async def test_a_secret_note_reaches_its_tables_gm_and_nobody_else(world):
    gm, ann = world.gm, world.ann
    await vampire(ann)
    await gm.does("character note", text=SECRET_WORD, secret=True, character="Vesna")
    await gm.does("character note", text=f"{SECRET_WORD}!", secret=True, character="Vesna")
    assert SECRET_WORD not in str((await ann.does("character note", secret=True)).form)
    await ann.does("character note", text="I am the spy", secret=True)
    sheet = await gm.does("sheet", character="Vesna")
    assert f"{SECRET_WORD}!\nI am the spy" in sheet.also[0]
    assert b"the spy" in attached(world, await gm.does("character export", character="Vesna"))

    hers = ann.at(world.new_channel())
    await gm.at(hers.channel).does("gm add", member=ann)
    await hers.does("character use", character="Vesna")
    downloads = [
        await hers.does("character export"),
        await hers.does("data export"),
        await print_sheet(hers),
    ]
    await ann.does("log")
    seen = [card.text for card in world.history(ann) + world.history(ann, hers.channel)]
    assert SECRET_WORD not in str(seen + [attached(world, each) for each in downloads])


async def test_an_npcs_secret_note_stays_secret_when_it_is_revealed_or_given(world):
    await secret_npc(world.gm)
    await world.gm.does("character note", text="A traitor", secret=True, character="Stranger")
    await world.gm.does("character reveal")
    await world.gm.does("character give", member=world.ann, character="Stranger")
    assert not (await world.ann.does("sheet")).also
    assert not [card for card in world.history(world.ann) if "traitor" in card]
    assert "A traitor" in (await world.gm.does("sheet", character="Stranger")).also[0]


@pytest.mark.parametrize("length", [0, 10, 1500])
async def test_what_an_owner_is_told_never_depends_on_the_secret_note(world, length):
    gm, ann = world.gm, world.ann
    await vampire(ann)
    if length:
        await gm.does("character note", text="g" * length, secret=True, character="Vesna")
    await ann.fails("character note", text="x" * 1501, secret=True, because="that one has 1,501")
    added = [letter * 1500 for letter in "abcd"]
    for text in added:
        await ann.does("character note", text=text, secret=True)
    await ann.fails("character note", text="More", secret=True, because="Your own additions")
    await gm.does("character note", text="Rewritten", secret=True, character="Vesna")
    assert secret_notes.parts(await world.character("Vesna")) == ["Rewritten", *added]
    shown = "".join(card.text for card in (await gm.does("sheet", character="Vesna")).also)
    assert all(text in shown for text in added)
    file = attached(world, await gm.does("character export", character="Vesna"))
    await gm.does("character import", file=("v.json", file), name="Twin")
    assert secret_notes.parts(await world.character("Twin")) == ["Rewritten", *added]
