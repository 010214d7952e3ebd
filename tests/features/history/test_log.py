from tests.support.channels import linked, shut_out
from tests.support.table import attached, secret_npc, set_blood, undo_roll, vampire


async def test_the_log_says_who_when_and_what_changed(world):
    await vampire(world.ann)
    await world.gm.does("blood feed", character="Vesna")
    log = await world.bob.does("log")
    assert log.private
    assert "Blood 3 → 4" in log
    assert f"<@{world.gm.id}> · <t:{world.now}:R>" in log


async def test_an_undone_roll_stays_in_the_log(world):
    await vampire(world.ann)
    world.dice.will_show(6, 6, 6, 5)
    await world.ann.does("risus roll", cliche="Fence", blood=True)
    assert "23" in await undo_roll(world.gm)
    log = await world.bob.does("log")
    assert "undone" in log
    assert "~~Vesna" in log.markdown


async def test_hidden_entries_are_for_their_roller_and_the_gm(world):
    await world.ann.does("roll", dice="1d1+7776", hidden=True)
    thread = await world.new_thread(private=True)
    await world.bot.http.add_user_to_thread(thread.id, world.gm.id)
    await world.gm.at(thread).does("roll", dice="1d1+8887")
    for person, sees in ((world.ann, ["7777"]), (world.gm, ["7777", "8888"]), (world.bob, [])):
        log = await person.does("log")
        texts = [log.text]
        if sees:
            texts.append(attached(world, await person.tap(log, "Download")).decode())
        for text in texts:
            assert [n for n in ("7777", "8888") if f" {n}" in text.replace(",", "")] == sees


async def test_the_log_is_paged_and_downloads_whole(world):
    for number in range(20):
        await world.ann.does("roll", dice=f"1d6+7{number:02}")
    page, seen = await world.bob.does("log"), []
    while True:
        seen += [
            number
            for number in reversed(range(20))
            if f"+7{number:02}" in page.text.replace(" ", "")
        ]
        if "Older" not in page.labels:
            break
        page = await world.bob.tap(page, "Older")
    assert seen == list(reversed(range(20)))
    text = attached(world, await world.bob.tap(page, "Download")).decode().replace(" ", "")
    assert text.index("+700") < text.index("+719")
    assert "719" in await world.bob.tap(page, "Newest")


async def test_the_log_is_filtered_by_character_and_by_member(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    await set_blood(world.gm, 1, character="Vesna")
    assert "Orlok" not in await world.bob.does("log", character="vesna")
    by_gm = await world.bob.does("log", member=world.gm)
    assert "3 → 1" in by_gm
    assert "Orlok" not in by_gm
    await secret_npc(world.gm)
    assert "Nothing to show" in await world.bob.does("log", character="Stranger")


async def test_a_characters_log_has_what_only_names_it_and_nothing_of_a_namesake(world):
    await vampire(world.ann)
    await world.gm.does("gm ask", character="Vesna", reason="Thefloorgivesway")
    await world.bob.does("roll", dice="1d6 # Vesna Notreallyher")
    page = await world.bob.does("log", character="Vesna")
    assert "Thefloorgivesway" in page
    assert "Notreallyher" not in page


async def test_long_entries_never_outgrow_a_page(world):
    await vampire(world.ann)
    for mark in "*_~|😀<@[":
        await world.ann.does("character note", text="\n".join([mark * 200] * 7))
    log = await world.bob.does("log")
    assert "whole text" not in log
    assert "Older" in log.labels


async def test_each_entry_links_to_its_public_card_even_after_a_restart(world):
    thread = await world.new_thread()
    rolled = await world.ann.at(thread).does("roll", dice="1d6 # \x111/2/3\x10")
    await world.bob.does("roll", dice="1d6", hidden=True)
    address = f"https://discord.com/channels/{world.guild.id}/{thread.id}/{rolled.message.id}"
    log = await world.bob.does("log")
    assert f"[Go there]({address})" in log.markdown
    assert log.markdown.count("https") == 1
    latest = await world.ann.does("roll", dice="1d6")
    assert f"/{latest.message.id})" in (await world.bob.does("log")).markdown
    await world.restart()
    assert f"/{latest.message.id})" in (await world.bob.does("log")).markdown
    assert address in attached(world, await world.bob.tap(log, "Download")).decode()


async def test_what_was_played_in_a_channel_that_the_reader_cannot_view_is_left_out(world):
    await world.ann.does("roll", dice="1d6 # Inplainsight")
    backroom = await linked(world.gm)
    await shut_out(world, world.bob, backroom)
    await world.ann.at(backroom).does("roll", dice="1d1+776")
    log = await world.bob.does("log")
    download = attached(world, await world.bob.tap(log, "Download")).decode()
    for text in (log.text, download, (await world.bob.does("recap")).text):
        assert "777" not in text
    assert "Inplainsight" in log
    assert "777" in await world.gm.does("log")
