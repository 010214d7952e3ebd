import io
import re
import zipfile

from bot.cards.card import Card
from bot.engine.core.actions import action
from bot.engine.core.handlers import handles
from bot.engine.pipeline import history
from bot.features.history.handlers import recap
from bot.features.history.views import story, transcript
from tests.support.channels import private_thread
from tests.support.table import (
    SECRET_WORD,
    attached,
    directly,
    quick_start,
    secret_npc,
    set_blood,
    vampire,
)


@action("test.speak")
class Speak:
    words: str | None
    amends: int | None = None


@handles(Speak)
def speak(context, asked):
    card = Card("The Innkeeper", asked.words.split("\n")) if asked.words else None
    if asked.amends:
        history.amend(context, asked.amends, card)
        return Card("Amended", private=True)
    context.spoken = True
    return card


def numbers_said(*pages):
    return "".join(part[0] for page in pages for part in page.text.split("Line ")[1:])


async def an_evening(world):
    await vampire(world.bob, "Orlok")
    await vampire(world.ann)
    await directly(world.gm, Speak(words="We are closed.\nGo home."))
    world.dice.will_show(2, 3, 4)
    await world.bob.does("risus roll", cliche="Fence")
    for blood in (1, 4, 2):
        await set_blood(world.gm, blood, character="Orlok")
    await set_blood(world.gm, 0, character="Vesna")
    await world.gm.does("undo")


async def whole_transcript(world):
    return await world.gm.tap(await world.gm.does("recap"), "Whole transcript")


async def test_a_recap_has_speech_outcomes_and_net_changes_that_were_not_yet_shown(world, snapshot):
    await world.gm.does("roll", dice="1d1")
    await world.ann.does("recap")
    await an_evening(world)
    shown = await world.ann.does("recap")
    assert shown.markdown.count("https://discord.com/channels/") == 1
    snapshot(shown)
    await world.ann.does("roll", dice="1d6")
    assert "Nothing has happened" in (nothing := await world.ann.does("recap"))
    assert "We are closed" in await world.ann.tap(nothing, "Earlier")
    await set_blood(world.gm, 1, character="Orlok")
    assert (await world.ann.does("recap")).text.endswith("In all\nOrlok: Blood 2 → 1")


async def test_a_recap_keeps_what_is_hidden_from_the_caller(world):
    await secret_npc(world.gm)
    await world.gm.does("gm add", member=world.gm)
    other_gm = world.member("second")
    await world.gm.does("gm add", member=other_gm)
    for person in (world.ann, other_gm):
        await person.does("recap")
    edit = {"character": "Stranger", "field": f"{SECRET_WORD} dice", "value": "9"}
    await world.gm.does("character edit", **edit)
    await world.bob.does("roll", dice="1d1+776", hidden=True)
    players, gms = await world.ann.does("recap"), await other_gm.does("recap")
    for secret in ("Stranger", "777", "→ 9"):
        assert secret not in players
        assert secret in gms
    assert players.labels == ["Earlier"]


async def test_a_long_absence_comes_in_pages_that_miss_nothing(world, monkeypatch):
    monkeypatch.setattr(story, "MOST_PASSAGES", 3)
    await world.ann.does("roll", dice="1d6")
    await world.ann.does("recap")
    for number in range(8):
        await directly(world.gm, Speak(words=f"Line {number}"))
    pages = [await world.ann.does("recap"), await world.ann.does("recap")]
    pages.append(await world.ann.tap(pages[-1], "What came next"))
    assert numbers_said(*pages) == "01234567"
    assert "Nothing has happened" in await world.ann.does("recap")

    pages = [await world.bob.does("recap")]
    assert numbers_said(*pages) == "567"
    while "Earlier" in pages[0].labels:
        pages.insert(0, await world.bob.tap(pages[0], "Earlier"))
    assert numbers_said(*pages) == "01234567"


async def test_a_missed_fight_is_one_passage_even_after_acting(world):
    await vampire(world.ann)
    await world.gm.does("risus npc", name="Porter", cliches="Doorman (3)")
    await world.bob.does("recap")
    await world.gm.does("table reminders", after="1d")
    await world.gm.does("gm add", member=world.gm)
    for dice in (3, 2, 1):
        world.dice.will_show(*[6] * 4, *[1] * dice)
        await world.ann.does("fight attack", target="Porter")
        await world.ann.does("say", text=f"Take {dice}!")
    await world.bob.does("roll", dice="1d1")
    lines = (await world.bob.does("recap")).text.split("\n")[2:]
    assert lines[0].startswith("A fight · Vesna and Porter · 3 rolls")
    assert lines[1].endswith("Vesna wins the fight.")
    assert lines[2:5] == ["💬 Vesna: Take 3!", "💬 Vesna: Take 2!", "💬 Vesna: Take 1!"]
    assert len(lines) == 6


async def test_a_request_says_whom_it_is_for_why_and_what_failing_costs(world):
    await quick_start(world.ann, "agents")
    await world.ann.does("character rename", name="Kit")
    await world.gm.does("gm ask", roll="save", reason="The floor gives way", damage="3")
    for command in ("recap", "todo"):
        [line] = [x for x in (await world.ann.does(command)).text.split("\n") if "floor" in x]
        assert "Kit" in line
        assert "failing costs 3 damage" in line


async def test_since_takes_a_span_or_a_session_and_the_transcript_has_their_headings(world):
    await world.ann.fails("recap", since="last session", because="no /session start")
    await world.ann.fails("recap", since="soon", because="how far back")
    for number in (1, 2, 3):
        world.wait(2 * 86_400)
        await world.gm.does("session start")
        await directly(world.gm, Speak(words=f"Line {number}"))
        if number < 3:
            await world.gm.tap(await world.gm.does("session end"), "End the session")
    asked = {"last session": "23", "This session": "3", "3 days ago": "23", "1h": "3", "1y": "123"}
    for since, said in asked.items():
        shown = await world.ann.does("recap", since=since)
        assert numbers_said(shown) == said
        assert f"Session {said[0]}" in shown
    text = attached(world, await whole_transcript(world)).decode()
    assert re.findall(r"\n(.+)\n-+\n", text) == [f"Session {n}" for n in (1, 2, 3)]
    await world.gm.tap(await world.gm.does("session end"), "End the session")
    assert numbers_said(await world.ann.does("recap", since="last session")) == "3"


async def test_those_in_a_private_thread_read_there_what_was_done_openly_in_it(world):
    thread = await private_thread(world, world.ann, world.bob)
    await world.ann.at(thread).does("roll", dice="1d1+554")
    await world.ann.at(thread).does("roll", dice="1d1+776", hidden=True)
    await world.ann.does("roll", dice="1d1")
    other = await private_thread(world, world.bob)
    for command in ("log", "recap"):
        for elsewhere in (world.bob, world.bob.at(other)):
            assert " 555" not in await elsewhere.does(command)
        shown = await world.bob.at(thread).does(command)
        assert " 555" in shown
        assert " 777" not in shown


async def test_a_recap_of_speech_has_its_words_and_results_without_the_working(world):
    await vampire(world.ann)
    await world.bob.does("roll", dice="1d6")
    world.dice.will_show(3, 4)
    await world.ann.does("say", text="I pay [[2d6]] crowns.")
    assert "\n💬 Vesna: I pay 🎲 7 crowns.\n" in await world.bob.does("recap")


async def test_a_card_that_only_waited_is_listed_until_it_is_answered(world):
    await vampire(world.ann)
    await world.gm.does("roll", dice="1d6")
    offer = await world.ann.does("character give", member=world.bob)
    assert "is offered" in await world.gm.does("recap")
    world.wait(60)
    await world.bob.tap(offer, "Accept")
    assert "is offered" not in await world.gm.does("recap", since="1 day")


async def test_a_change_made_in_private_shows_only_as_a_net_change(world):
    await vampire(world.ann)
    await world.ann.does("recap")
    await set_blood(world.gm.at(await private_thread(world, world.gm)), 1, character="Vesna")
    shown = await world.ann.does("recap")
    assert "Vesna: Blood 3 → 1" in shown
    assert "Nothing has happened" not in shown
    assert "Nothing has happened" in await world.ann.does("recap")


async def test_speech_that_is_edited_or_deleted_is_so_in_the_log(world):
    await directly(world.gm, Speak(words="First draft"))
    [entry] = (await world.look(lambda context: recap.reading.search(context, 1))).entries
    await directly(world.gm, Speak(words="Second draft", amends=entry.interaction))
    assert "The Innkeeper: Second draft" in await world.ann.does("recap")
    await directly(world.gm, Speak(words=None, amends=entry.interaction))
    assert "draft" not in await world.ann.does("log")


async def test_the_transcript_reads_day_by_day_without_what_was_undone(world):
    await an_evening(world)
    world.wait(86_400)
    await world.bob.does("roll", dice="1d1+776", hidden=True)
    text = attached(world, await whole_transcript(world)).decode()
    assert text.startswith(
        "Friday 15 January 2027\n======================\n\n08:00  Orlok is ready"
    )
    assert "08:00  The Innkeeper:\n       We are closed.\n       Go home.\n" in text
    assert "777" in text.partition("Saturday 16 January 2027")[2].partition("[hidden]")[0]
    assert "Undone" not in text
    assert "Blood 3 → 0" not in text


async def test_only_the_gm_gets_the_transcript(world):
    await world.ann.does("roll", dice="1d6")
    offer = await world.gm.does("recap")
    await world.gm.does("gm add", member=world.bob)
    assert (await world.gm.tap(offer, "Whole transcript")).refused_because("Only this table's GM")


async def test_a_long_transcript_is_read_in_steps_and_comes_in_zipped_parts(world, monkeypatch):
    monkeypatch.setattr(recap, "READ_AT_ONCE", 2)
    monkeypatch.setattr(recap, "PART", 4)
    monkeypatch.setattr(transcript, "FILE_BYTES", 1)
    for number in range(7):
        await directly(world.gm, Speak(words=f"Line {number}"))
    first = await whole_transcript(world)
    second = await world.gm.tap(first, "Next part")
    files = [zipfile.ZipFile(io.BytesIO(attached(world, part))) for part in (first, second)]
    text = "".join(file.read("transcript.txt").decode() for file in files)
    assert [part[0] for part in text.split("Line ")[1:]] == list("0123456")
    assert second.labels == []
