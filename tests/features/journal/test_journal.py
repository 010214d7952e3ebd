"""Pages, who may read them, links to them, and random tables."""

import io
from functools import partial

import pytest
from PIL import Image

from bot.cards.audience import TABLE
from bot.engine.core.controls import packed
from bot.features.dice.actions import RollDice
from bot.features.journal import pages, state, tables
from bot.features.journal.actions import RollTable
from storage.documents import at_table
from tests.support.table import attached, secret_npc, vampire, whole_database

MAP = "The Old Map"


@pytest.fixture
async def page(world):
    await vampire(world.ann)
    await vampire(world.bob, "Boris")
    return await world.gm.does("journal write", title=MAP, text="Dig hère", gm_text="Forged")


async def titles(world, person):
    return await world.look(lambda c: [each.title for each in pages.listed(c, 99)], person)


async def test_a_search_finds_the_beginnings_of_words_in_any_script(world):
    await world.ann.does("journal write", title="Keep", text="A dragon, 12 Ящеров")
    await world.ann.does("journal write", title="Moat", text="A snapdragon, 312 *")
    for words, found in {"DRAG": 1, "12 ящер": 1, "ragon": 0, "a": 2, "snap keep": 0}.items():
        assert len(await world.look(partial(pages.listed, most=9, words=words), world.ann)) == found


async def test_an_unreadable_page_behaves_as_one_that_does_not_exist(world, page):
    async def answers():
        ann = world.ann
        asked = [
            await ann.slash("journal show"),
            await ann.slash("journal show", page=MAP),
            await ann.slash("journal show", page="dig"),
            await ann.slash("journal reveal", page="The Old Mop"),
            await ann.slash("say", text=f"[[{MAP}]]"),
        ]
        return [each.text for each in asked], await ann.suggestions("journal show", "page")

    with_it = await answers()
    await world.gm.tap(page, "Delete")
    assert await answers() == with_it


async def test_a_page_is_revealed_to_one_who_shares_it_on(world, page):
    [call] = (await world.gm.pick(page, "Show it to…", "Vesna")).also
    assert MAP not in call
    assert (await world.bob.tap(call, "Read")).refused_because("not in your journal")
    assert MAP not in await world.bob.does("recap")
    assert MAP in await world.ann.does("recap")
    hers = await world.ann.tap(call, "Read")
    assert hers.labels[:2] == ["Share with all", "My note"]
    shown = await world.ann.tap(hers, "Share with all")
    assert not shown.private
    assert await titles(world, world.bob) == [MAP]
    assert MAP in await world.bob.does("journal show", page="HERE di")
    assert MAP not in await world.bob.does("journal show", page="forged")
    for card in (hers, shown, await world.ann.does("log")):
        assert "Forged" not in card
    assert b"Forged" not in attached(world, await world.ann.does("data export"))


async def test_undo_takes_back_a_deletion_a_reveal_and_an_edit(world, page):
    await world.gm.submit(await world.gm.tap(page, "Edit"), title="Chart", text="Swim")
    await world.gm.does("journal reveal", page="chart")
    await world.gm.tap(await world.gm.does("journal show", page="Chart"), "Delete")
    for expected in (["Chart"], []):
        await world.gm.does("undo")
        assert await titles(world, world.ann) == expected
    await world.gm.does("undo")
    assert "Dig hère" in await world.gm.does("journal show", page=MAP)


async def test_a_players_page_and_notes_are_theirs_to_export_and_erase(world, page):
    await world.ann.does("journal write", title=MAP, text="Mine alone")
    await world.ann.fails("journal write", title=MAP, text="Again", because="already")
    await world.ann.fails("journal write", title="X", text="Y", gm_text="Z", because="GM")
    assert await titles(world, world.bob) == []
    shown = await world.ann.does("journal reveal", page=MAP)
    his = await world.bob.tap(shown, "Open")
    await world.bob.submit(await world.bob.tap(his, "My note"), text="Doubtful")
    assert "Doubtful" in his
    assert "Doubtful" not in await world.ann.tap(shown, "Open")
    assert b"Mine alone" in attached(world, await world.ann.does("data export"))
    asked = await world.ann.does("data forget")
    await world.ann.tap(asked, asked.labels[0])
    await world.run_timers()
    assert "mine alone" not in (await whole_database(world)).lower()


async def test_an_npc_is_a_person_once_the_party_has_met_it(world):
    await secret_npc(world.gm)
    assert await titles(world, world.ann) == []
    await world.gm.does("say", character="Stranger", text="Hello")
    person = await world.gm.does("journal show", page="Stranger")
    await world.gm.submit(await world.gm.tap(person, "Edit"), text="Limps", gm_text="Fakes it")
    assert "Stranger" in await world.ann.does("journal show", page="limps")
    hers = await world.ann.does("journal show", page="stranger")
    assert ("Limps" in hers, "Fakes" in hers, hers.labels) == (True, False, ["My note"])


async def test_a_link_is_only_words_until_the_page_may_be_read_and_a_sheet_wins(world, page):
    said = await world.gm.does("say", text=f"You see [[{MAP}]].")
    assert (f"You see {MAP}." in said, said.labels) == (True, ["Edit", "Delete"])
    await world.gm.does("journal reveal", page=MAP)
    await world.ann.does("journal write", title="Fence", text="A post")
    said = await world.ann.does("say", text=f"[[{MAP}]] [[Fence]]")
    assert said.labels == [f"📖 {MAP}", "Edit", "Delete"]
    assert "Dig hère" in await world.bob.tap(said, f"📖 {MAP}")


async def test_a_long_page_comes_in_parts(world):
    page = await world.gm.does("journal write", title="Saga", text="*_ " * 1330 + "End")
    while "Next" in page.labels:
        await world.gm.tap(page, "Next")
    assert "End" in page


async def test_a_map_stays_large_and_a_server_has_a_quota(world, monkeypatch):
    picture = io.BytesIO()
    Image.new("RGB", (3000, 1500), "tan").save(picture, "PNG")
    image = ("map.png", picture.getvalue())
    page = await world.gm.does("journal write", title="Coast", image=image)
    assert Image.open(io.BytesIO(attached(world, page))).size == (2048, 1024)
    await world.gm.fails("journal write", title="B", image=("a.png", b"no"), because="kind of file")
    monkeypatch.setattr(state, "MOST_PICTURES", 1)
    await world.gm.fails("journal write", title="B", image=image, because="pictures at most")
    assert (await world.gm.does("journal show")).text == "Journal\nCoast · handout 🔒"


@pytest.mark.parametrize(("prep", "read"), [(False, ["Lore"]), (True, [])])
async def test_pages_move_with_a_linked_channel(world, prep, read):
    other = world.new_channel()
    await world.gm.at(other).does("journal write", title="Lore", text="Old")
    await world.gm.at(other).does("journal reveal", page="Lore")
    await world.gm.tap(await world.gm.does("table link", channel=other, prep=prep), "Link it")
    assert await titles(world, world.gm) == ["Lore"]
    assert await titles(world, world.ann) == read


async def test_tables_roll_dice_and_other_tables_and_secret_ones_in_private(world):
    write = {"kind": "table", "title": "Beasts", "text": "2d6 wolves; a bear"}
    await world.gm.does("journal write", **write)
    write |= {"title": "Road", "text": "1-3 Quiet; 4-6 Ambush by [[Beasts]]"}
    await world.gm.does("journal write", **write)
    assert await world.look(lambda c: tables.named(c, "road"), world.ann) is None
    road = await world.gm.does("journal reveal", page="Road")
    action = await world.look(lambda c: tables.named(c, "road +2"), world.ann)
    assert (type(action), action.bonus) == (RollTable, 2)
    world.dice.will_show(5, 1, 3, 4, 5)
    secret = await world.gm.tap(road, "Roll")
    assert (secret.private, "Ambush by 🎲 7 wolves" in secret) == (True, True)
    hers = await world.ann.tap(road, "Roll")
    assert (hers.private, "Ambush by Beasts" in hers) == (False, True)
    form = await world.gm.tap(await world.gm.does("journal show", page="Beasts"), "Edit")
    looped = await world.gm.submit(form, text="a bear\n[[Road]]")
    assert looped.refused_because("Line 2 of the table makes a loop")


async def test_a_page_carries_further_buttons_for_the_gm(world, monkeypatch):
    buttons = [state.PageButton(label="Start", action=packed(RollDice(dice="d6")))]
    make = partial(pages.make, audience=TABLE, buttons=buttons)
    monkeypatch.setattr(pages, "make", make)
    await world.gm.does("journal write", title="Scene 1", text="A gate")
    assert "Start" not in (await world.ann.does("journal show", page="Scene 1")).labels
    world.dice.will_show(4)
    page = await world.gm.does("journal show", page="Scene 1")
    assert "rolls 4" in await world.gm.tap(page, "Start")


async def test_a_search_follows_a_reveal_an_edit_and_their_undoing(world, page):
    async def found():
        searches = [partial(pages.listed, most=9, words=word) for word in ("dig", "swim")]
        return [len(await world.look(search, world.ann)) for search in searches]

    await world.gm.does("journal reveal", page=MAP, character="Vesna")
    assert await found() == [1, 0]
    await world.gm.submit(await world.gm.tap(page, "Edit"), text="Swim")
    assert await found() == [0, 1]
    for expected in ([1, 0], [0, 0]):
        await world.gm.does("undo")
        assert await found() == expected


async def test_sharing_a_page_on_leaves_its_words_untouched_for_undo(world, page):
    await world.gm.does("journal reveal", page=MAP, character="Vesna")
    await world.gm.submit(await world.gm.tap(page, "Edit"), text="Swim")
    before = await world.look(lambda c: c.session.find(at_table(c.table_id, state.WORDS.kind)))
    await world.ann.does("journal reveal", page=MAP)
    after = await world.look(lambda c: c.session.find(at_table(c.table_id, state.WORDS.kind)))
    assert after == before
