"""Who may read what: audiences, secrets on cards, and the log. These run without a Discord."""

from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from bot.cards import markup
from bot.cards.audience import GMS, TABLE, Audience
from bot.cards.card import Button, Card, Option, Select, Waiting
from bot.cards.markup import member, named, secret
from bot.engine.core import audiences
from bot.engine.core.actions import ACTIONS, action
from bot.engine.core.character import CHARACTER, Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.core.sheets import RECENT
from bot.engine.live import redaction
from bot.engine.live.approvals.state import APPROVAL, card_name
from bot.engine.live.redaction import GM_ONLY
from bot.engine.pipeline import history
from bot.features.history import reading
from rules.refusal import Refusal
from storage import journal
from storage.documents import Document
from tests.referee import server
from tests.referee.server import EVERYONE, GUILD, ID, PLACES, START
from tests.referee.steps import Tap, Type
from tests.referee.world import World

STORY, DICE, PREP, DEN = (PLACES[name].id for name in ("story", "dice", "prep", "den"))
GONE = 404  # a channel that Discord does not list
OGRE, FRIEND = SimpleNamespace(secret=True), SimpleNamespace(secret=False)
ANY_ACTION = history.Reveal(interaction=1)
WOUND = Card("A hit", ["Ouch", secret(OGRE, "HP 3", "hurt")])


@action("test.wound")
class Wound:
    """A roll whose card is private even if the roll is not hidden."""


@handles(Wound)
def wound(context, _asked):
    context.roll(1, 6)
    return replace(WOUND, private=True)


class Game:
    """A table with one GM, in the story channel."""

    def __init__(self, world):
        self.world, self._seconds = world, count(1)

    async def _take(self, step):
        turns = [turn async for turn in self.world.take(step)]
        assert not turns[0].refusal
        return turns[0]

    async def type(self, who, action, *, hidden=False, **arguments):
        return await self._take(Type(next(self._seconds), who, "story", action, arguments, hidden))

    async def tap(self, who, turn, label):
        return await self._take(Tap(next(self._seconds), who, turn.sent[0].id, label))

    async def run(self, who, work, where="story"):
        """Call `work` with a context at the table, as a command. A timer has no `who`."""
        at = next(self._seconds)
        caller = server.caller(at, who or "eve", where)
        caller = caller if who else replace(caller, user=0)
        return await self.world.store.write(
            GUILD,
            (),
            lambda session: work(Context(session, caller, self.world, START + at, STORY)),
            caller.interaction,
        )

    async def set_table(self, **fields):
        await self.run("gm", lambda context: context.set_table(context.table.but(**fields)))

    async def record(self, who, *cards, where="story", first=lambda _context: None):
        """Log a reply, after calling `first`. Return its entry, with its links."""

        def work(context):
            first(context)
            history.record(context, list(cards))
            entry = context.session.entry
            return entry and SimpleNamespace(**entry._asdict(), links=context.session.links)

        return await self.run(who, work, where)

    async def entries(self):
        return await self.run("gm", lambda context: context.session.entries(journal.ENTRIES))

    async def readers_of(self, text):
        """Return who finds this text in the log."""
        logs = {who: await self.run(who, lambda c: reading.search(c, 50)) for who in EVERYONE}
        return {who for who, found in logs.items() if text in str(found.entries)}

    async def included(self, audience, where="story"):
        return {
            who
            for who in EVERYONE
            if await self.run(who, lambda context: audiences.includes(context, audience), where)
        }

    async def address(self, who, *cards, **options):
        return await self.run(who, lambda c: redaction.address(c, list(cards), **options))

    async def create(self, who, name):
        action = "risus.npc" if who == "gm" else "risus.create"
        await self.type(who, action, name=name, cliches="Brawler (4), Cook (3), Poet (2), Spy (1)")
        return next(hero.key for hero in self.world.state.heroes if hero.name == name)


@pytest.fixture
async def game():
    game = Game(World(":memory:", seed=1))
    await game.type("gm", "gm.add", user=ID["gm"])
    yield game
    game.world.store.close()
    RECENT.kept.clear()


def character(context, key):
    return Character.read(context.session, context.session.get(key))


def change(key):
    return lambda context: character(context, key).amend(note="Changed")


def roll(context):
    context.count_as_roll()


def subject(who):
    return journal.member_subject(ID[who])


async def test_a_gms_hidden_roll_against_a_secret_npc_reveals_no_secret(game):
    await game.create("ann", "Mira")
    await game.type("gm", "risus.npc", name="Ogre", cliches="Bonecruncher (5)")
    contest = {"character": "Mira", "cliche": "Brawler", "opponent": "Ogre"}
    rolled = await game.type("gm", "risus.contest", hidden=True, **contest)
    assert "Bonecruncher" in rolled.text_for("gm")
    assert not rolled.text_for()
    assert rolled.sent[0].controls["Reveal"][0].once
    revealed = (await game.tap("gm", rolled, "Reveal")).text_for()
    assert "Ogre" in revealed
    assert "Bonecruncher" not in revealed


async def test_a_hidden_roll_whose_card_was_private_anyway_reveals_no_secret(game):
    rolled = await game.type("gm", "test.wound", hidden=True)
    assert "HP 3" in rolled.text_for("gm")
    revealed = (await game.tap("gm", rolled, "Reveal")).text_for()
    assert "Ouch\nhurt" in revealed
    assert "HP 3" not in revealed


async def test_control_codes_that_are_typed_do_not_pass_for_markup(game):
    forged = ACTIONS["log"].build({"target": f"{markup.bold('Loud')} {member(7)}"})
    with pytest.raises(Refusal, match="Loud 7") as refused:
        await game.world.engine.run(server.caller(9, "ann", "story"), forged)
    assert markup.MEMBER not in str(refused.value)


async def test_a_card_for_some_members_is_logged_for_them_until_they_are_erased(game):
    whisper = Card("A whisper", private=True, audience=Audience(members=(ID["bob"], ID["cy"])))
    await game.record("ann", whisper, first=roll)
    assert await game.readers_of("A whisper") == {"ann", "bob", "cy", "gm"}
    await game.tap("bob", await game.type("bob", "data.forget", scope="me"), "Erase for good")
    [entry] = [each for each in await game.entries() if each.hidden == "A whisper"]
    assert entry.readers.split() == [str(ID["cy"])]
    assert await game.readers_of("A whisper") == {"ann", "cy", "gm"}


@pytest.mark.parametrize(
    ("audience", "expected"),
    [
        (GMS, {"gm"}),
        (TABLE, EVERYONE),
        (Audience(members=(ID["ann"],)), {"gm", "ann"}),
        (Audience(channel=DEN), PLACES["den"].viewers),
        (Audience(channel=STORY, secluded=True), EVERYONE),
        (Audience(channel=DICE, secluded=True), {"gm"}),
        (audiences.of_play_in(DEN), PLACES["den"].viewers),
        (audiences.of_play_in(GONE), EVERYONE),
        (audiences.of_play_in(GONE, secluded=True), {"gm"}),
    ],
)
async def test_an_audience_includes(game, audience, expected):
    await game.set_table(was_open={GONE: False})
    assert await game.included(audience) == expected


async def test_the_table_is_those_who_can_view_one_of_its_channels(game):
    await game.set_table(channels=(DEN,))
    assert await game.included(TABLE, "other") == PLACES["den"].viewers


async def test_a_private_channel_that_is_gone_counts_only_those_who_played_there(game):
    assert await game.included(Audience(channel=GONE)) == EVERYONE
    await game.set_table(was_open={GONE: False})
    await game.record("ann", Card("Hello"), first=lambda context: context.reply_in(GONE))
    assert await game.included(Audience(channel=GONE)) == {"gm", "ann"}


async def test_revealing_an_npc_opens_its_numbers_but_not_its_note(game):
    mira, ogre = await game.create("ann", "Mira"), await game.create("gm", "Ogre")

    async def numbers_and_note(key):
        found = await game.run("gm", lambda context: character(context, key))
        return audiences.of_numbers(found), audiences.of_note(found)

    assert await numbers_and_note(mira) == (Audience(members=(ID["ann"],), table=True),) * 2
    assert await numbers_and_note(ogre) == (GMS, GMS)
    await game.type("gm", "character.reveal", target="Ogre")
    assert await numbers_and_note(ogre) == (TABLE, GMS)


def test_an_earlier_copy_is_for_whoever_owned_it():
    assert audiences.of_copy(SimpleNamespace(owner=7)) == Audience(members=(7,))
    assert audiences.of_copy(SimpleNamespace(owner=None)) == GMS


@pytest.mark.parametrize("private", [False, True])
async def test_a_player_gets_no_secret(game, private):
    [card] = await game.address("ann", replace(WOUND, private=private))
    assert (card.lines, card.private) == (["Ouch", "hurt"], private)


@pytest.mark.parametrize(
    ("card", "options"),
    [
        (WOUND, {}),
        (replace(WOUND, private=True), {"may_be_revealed": True}),
        (replace(WOUND, private=True, audience=TABLE), {}),
    ],
)
async def test_the_gm_gets_secrets_apart_from_a_card_that_others_may_read(game, card, options):
    shown, secrets = await game.address("gm", replace(card, accent=5), **options)
    assert shown.lines == ["Ouch", "hurt"]
    assert secrets == Card(GM_ONLY, ["HP 3"], accent=5, controls=[], private=True)


async def test_a_card_that_only_the_gm_will_read_keeps_its_secrets(game):
    about_ogre, greeting = replace(WOUND, private=True), Card("Hello")
    [alone] = await game.address("gm", about_ogre)
    assert (alone.lines, alone.private) == (["Ouch", "HP 3"], True)
    assert await game.address("gm", greeting, about_ogre, may_be_revealed=True) == [greeting, alone]


async def test_secret_controls_go_to_the_gm(game):
    mine, theirs = Button("A", ANY_ACTION, about=OGRE), Button("B", ANY_ACTION, about=FRIEND)
    select = Select("C", ANY_ACTION, "interaction", [Option("1", "1")], about=OGRE)
    free = Button("D", ANY_ACTION)
    card = Card("Next", controls=[[mine, theirs], [mine], select, free])
    shown, secrets = await game.address("gm", card)
    assert shown.controls == [[theirs], free]
    assert secrets.controls == [[mine], [mine], select]


async def test_a_secret_footnote_goes_to_the_gm_once(game):
    card = Card("A hit", footnote=secret(OGRE, "AC 4"))
    *shown, secrets = await game.address("gm", card, card)
    assert [each.footnote for each in (*shown, secrets)] == ["", "", "AC 4"]


async def test_the_gm_gets_no_empty_card(game):
    [shown] = await game.address("gm", Card("A hit", [secret(OGRE, "", "hurt")]))
    assert shown.lines == ["hurt"]


def test_a_line_that_was_all_secret_goes_and_a_blank_one_stays():
    card = Card(secret(OGRE, "3 damage", "A hit"), ["One", "", secret(OGRE, "HP 3"), "Two"])
    assert redaction.for_everyone(card).text == "A hit\nOne\n\nTwo"
    assert redaction.for_everyone(Card("Hello")) == Card("Hello")


@pytest.mark.parametrize("last", [Card("Hi"), Card("Hi", private=True), Card(GM_ONLY)])
def test_lines_for_the_gm_gather_on_one_private_card(last):
    cards = redaction.tell_gm(redaction.tell_gm([last], ["One"]), ["One", "Two"])
    assert cards == [last, Card(GM_ONLY, ["One", "Two"], private=True)]


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("story", EVERYONE),
        ("thread", EVERYONE),
        ("den", PLACES["den"].viewers),
        ("aside", {"cy", "gm"}),
    ],
)
async def test_a_public_card_is_logged_for_those_who_can_view_its_place(game, where, expected):
    await game.record("cy", Card("Hello"), where=where)
    assert await game.readers_of("Hello") == expected


async def test_an_entry_says_who_did_what_and_where(game):
    entry = await game.record("ann", Card("Hi", ["All"], logged_as="A greeting"), where="thread")
    assert (entry.public, entry.hidden, entry.readers) == ("A greeting\nHi\nAll", "", "")
    assert (entry.actor, entry.channel, entry.parent) == (ID["ann"], PLACES["thread"].id, STORY)
    assert not any([entry.rolled, entry.waited, entry.spoken])
    moved = await game.record("ann", Card("Hi"), where="thread", first=lambda c: c.reply_in(DEN))
    assert (moved.channel, moved.parent) == (DEN, None)


async def test_a_private_answer_or_a_reminder_is_logged_only_if_something_happened(game):
    answer, key = Card("Psst", private=True), await game.create("ann", "Mira")
    assert await game.record("ann", answer) is None
    assert await game.record(None, Card("Your turn")) is None
    assert (await game.record(None, Card("A roll"), first=roll)).actor is None
    for happening in (roll, change(key)):
        entry = await game.record("ann", answer, first=happening)
        assert (entry.public, entry.hidden, entry.readers) == ("", "Psst", "")


async def test_further_cards_are_logged_unless_private_live_or_secluded(game):
    further = [
        Card("News"),
        Card("Private", private=True),
        Card("Live", live="clock"),
        Card("Prep", audience=Audience(channel=PREP, secluded=True)),
        Card("Table", audience=TABLE),
    ]
    entry = await game.record("ann", Card("Psst", private=True), *further)
    assert (entry.public, entry.hidden) == ("News\nTable", "Psst")
    assert (await game.record("ann", Card("Hello"), *further)).public == "Hello\nNews\nTable"


async def test_from_a_private_thread_only_what_is_posted_outside_is_public(game):
    cards = Card("Plot"), Card("More"), Card("News", channel=STORY)
    entry = await game.record("ann", *cards, where="aside")
    assert (entry.public, entry.hidden) == ("News", "Plot\nMore\nNews")


async def test_only_a_hidden_roll_keeps_its_pictures(game):
    card = Card("A roll", [markup.picture("d6", "4")], private=True)
    assert (await game.record("ann", card, first=roll)).hidden == "A roll\n4"
    hidden = await game.record("ann", card, first=lambda c: (roll(c), c.hide_rolls()))
    assert hidden.hidden == f"A roll\n{card.lines[0]}"


async def test_a_roll_and_speech_are_logged_as_such(game):
    assert (await game.record("ann", Card("A roll"), first=roll)).rolled
    assert (await game.record("ann", Card("Hello"), first=Context.log_as_speech)).spoken


async def test_authors_may_read_what_they_wrote_or_were_told(game):
    await game.record("ann", Card("Hello"), first=lambda context: context.reply_in(DEN))
    assert await game.readers_of("Hello") == {"ann", *PLACES["den"].viewers}
    told = await game.run("ann", lambda c: audiences.of_card(c, Card("Psst", private=True)))
    assert told == Audience(members=(ID["ann"],))


async def test_a_wait_and_a_request_are_logged_as_waiting(game):
    for card in (Card("Dodge?", waiting=Waiting("Waiting")), Card("May I?", live=card_name("1"))):
        assert (await game.record("ann", card)).waited


async def test_the_lines_of_a_waiting_or_further_card_go_with_its_one_character(game):
    mira, ogre = named("m", "Mira"), named("o", "Ogre")
    turn, both = Card(mira, ["HP 3", "", ogre]), Card(mira + ogre, ["HP 3"])
    marked = f"{mira}\nHP 3{named('m', '')}\n\n{ogre}"
    entry = await game.record("ann", turn, turn, both)
    assert entry.public == "\n".join([turn.text, marked, both.text])
    assert (await game.record("ann", replace(turn, waiting=Waiting("Waiting")))).public == marked


async def test_an_entry_is_linked_to_those_whom_it_names_or_changes(game):
    key = await game.create("ann", "Mira")
    card = Card(named("o", "Ogre"), [member(ID["ann"]), member(ID["bob"])])
    entry = await game.record("ann", card, first=change(key))
    assert entry.links == {key: False, "o": False, subject("bob"): False}


@pytest.mark.parametrize(
    ("who", "owner", "whole"), [("gm", "ann", True), ("ann", "ann", False), ("gm", "gm", False)]
)
async def test_what_is_done_for_anothers_character_is_wholly_about_it(game, who, owner, whole):
    key = await game.create(owner, "Mira")
    acted = await game.record(who, Card("Done"), first=lambda c: c.act_as(character(c, key)))
    changed = await game.record(who, Card(named(key, "Mira")), first=change(key))
    assert acted.links == changed.links == {key: whole}


@pytest.mark.parametrize(("title", "line"), [("Done", "{}"), ("{}", named("o", "Ogre"))])
async def test_a_change_is_not_wholly_about_one_who_is_not_its_only_subject(game, title, line):
    key = await game.create("ann", "Mira")
    name = named(key, "Mira")
    entry = await game.record(
        "gm", Card(title.format(name), [line.format(name)]), first=change(key)
    )
    assert not any(entry.links.values())


@pytest.mark.parametrize(
    ("kind", "who", "links"),
    [
        (APPROVAL.kind, "gm", {subject("ann"): True}),
        (APPROVAL.kind, "ann", {}),
        (CHARACTER, "gm", {"k": False}),
        ("clock", "gm", {}),
    ],
)
async def test_deleting_a_request_links_its_asker_and_a_character_itself(game, kind, who, links):
    await game.run("ann", lambda c: c.session.put(Document("k", kind, b"{}", ID["ann"])))
    entry = await game.record(who, Card("Done"), first=lambda c: c.session.delete("k"))
    assert entry.links == links


async def test_a_change_to_two_characters_is_wholly_about_neither(game):
    keys = [await game.create("ann", "Mira"), await game.create("bob", "Tom")]
    card = Card(" and ".join(named(key, "Someone") for key in keys))
    entry = await game.record("gm", card, first=lambda c: [change(key)(c) for key in keys])
    assert entry.links == dict.fromkeys(keys, False)


async def test_quoting_nobody_links_nobody(game):
    entry = await game.record("ann", Card("Done"), first=lambda c: history.quotes(c, None))
    assert entry.links == {}


async def test_amending_an_entry_keeps_its_audience(game):
    told = await game.record("ann", Card("Old"))
    kept = await game.record("ann", Card("Old", private=True), first=roll)
    await game.run("gm", lambda c: history.amend(c, told.interaction, Card("Told")))
    await game.run("gm", lambda c: history.amend(c, kept.interaction, Card("Kept")))
    assert await game.readers_of("Old") == set()
    assert await game.readers_of("Told") == EVERYONE
    assert await game.readers_of("Kept") == {"ann", "gm"}
    await game.run("gm", lambda c: history.amend(c, told.interaction, None))
    await game.run("gm", lambda c: history.amend(c, told.interaction, Card("Told again")))
    assert not any("Told" in entry.public for entry in await game.entries())
