import io
import zipfile

from bot.cards.card import Card
from bot.engine.core.actions import action
from bot.engine.core.handlers import handles
from bot.engine.pipeline import history
from bot.features.history.handlers import recap
from bot.features.history.views import transcript
from tests.support.channels import private_thread
from tests.support.table import SECRET_WORD, attached, directly, secret_npc, set_blood, vampire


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


async def test_a_recap_has_speech_outcomes_and_net_changes_since_the_caller_acted(world, snapshot):
    await an_evening(world)
    shown = await world.ann.does("recap")
    assert "is ready" not in shown
    assert shown.text.endswith("In all\nOrlok: Blood 3 → 2")
    assert shown.markdown.count("https://discord.com/channels/") == 4
    snapshot(shown)
    await world.ann.does("roll", dice="1d6")
    assert "Nothing has happened" in await world.ann.does("recap")


async def test_a_recap_keeps_what_is_hidden_from_the_caller(world):
    await secret_npc(world.gm)
    await world.gm.does("gm add", member=world.gm)
    other_gm = world.member("second")
    await world.gm.does("gm add", member=other_gm)
    for person in (world.ann, other_gm):
        await person.does("roll", dice="1d6")
    edit = {"character": "Stranger", "field": f"{SECRET_WORD} dice", "value": "9"}
    await world.gm.does("character edit", **edit)
    await world.bob.does("roll", dice="1d1+776", hidden=True)
    for secret in ("Stranger", "777", "→ 9"):
        assert secret not in await world.ann.does("recap")
        assert secret in await other_gm.does("recap")
    assert (await world.ann.does("recap")).labels == []


async def test_a_long_absence_comes_in_pages_that_miss_nothing(world, monkeypatch):
    monkeypatch.setattr(recap, "PAGE", 3)
    await world.ann.does("roll", dice="1d6")
    for number in range(8):
        await directly(world.gm, Speak(words=f"Line {number}"))
    pages = [await world.ann.does("recap")]
    while pages[-1].labels:
        pages.append(await world.ann.tap(pages[-1], "What came next"))
    said = [line[-1] for page in pages for line in page.text.split("\n")[1:]]
    assert said == list("01234567")
    newcomer = await world.bob.does("recap")
    assert [line[-1] for line in newcomer.text.split("\n")[1:]] == list("567")


async def test_a_recap_of_speech_has_its_words_and_results_without_the_working(world):
    await vampire(world.ann)
    await world.bob.does("roll", dice="1d6")
    world.dice.will_show(3, 4)
    await world.ann.does("say", text="I pay [[2d6]] crowns.")
    assert "\nVesna: I pay 🎲 7 crowns. · [Go there]" in await world.bob.does("recap")


async def test_a_card_that_only_waited_is_listed_until_it_is_answered(world):
    await vampire(world.ann)
    await world.gm.does("roll", dice="1d6")
    offer = await world.ann.does("character give", member=world.bob)
    waiting = (await world.gm.does("recap")).text.split("\n")[1]
    assert "is offered" in waiting
    world.wait(60)
    await world.bob.tap(offer, "Accept")
    answered = await world.gm.does("recap")
    assert waiting not in answered
    assert answered.text.count("Go there") == 1


async def test_a_change_made_in_private_shows_only_as_a_net_change(world):
    await vampire(world.ann)
    await set_blood(world.gm.at(await private_thread(world, world.gm)), 1, character="Vesna")
    shown = await world.ann.does("recap")
    assert "Vesna: Blood 3 → 1" in shown
    assert "Nothing has happened" not in shown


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
