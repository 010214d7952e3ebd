"""Campaigns in private channels, private threads and forums. No GM here is an administrator."""

import orjson
import pytest

from bot.discord_io.reach import PERMISSIONS
from tests.hosting.checks import CLICHES, eventually
from tests.support.databases import sql
from tests.support.shown import Shown
from tests.wire import Fault, Person
from tests.wire.process import until
from tests.wire.things import FORUM, PRIVATE_THREAD, THREAD

pytestmark = pytest.mark.asyncio(loop_scope="module")

VIEW, MENTION = "Give the bot View Channel", "@mention the bot once"


class Group:
    """A GM and a player in a server of their own, which has an open channel as well."""

    def __init__(self, discord, url):
        self.discord, self.url, self.lobby = discord, url, discord.add_channel()
        self.gm, self.ann = Person(discord, self.lobby, gm=True), Person(discord, self.lobby)
        self._rejected = self._count_rejected()

    def channel(self, *, bot=True, **about):
        about |= {"viewers": [self.gm.id, self.ann.id], "bot_may": PERMISSIONS.value * bot}
        return self.discord.add_channel(self.lobby.guild, **about)

    def thread(self, parent, kind=THREAD, **about):
        return self.discord.add_channel(parent.guild, kind=kind, parent=parent.id, **about)

    async def sit_in(self, place):
        self.gm, self.ann = self.gm.at(place), self.ann.at(place)
        await self.gm.does("gm add", member=self.gm)
        await self.ann.does("risus create", name="Vesna", cliches=CLICHES, clan="Brujah")

    def cards(self, words, place=None):
        shown = map(Shown, self.discord.history(place or self.gm.channel))
        return [card for card in shown if words in card]

    async def hurry_reminders(self):
        """Remind after one second and skip after two, which is sooner than a GM may choose."""
        ours = f"guild = {self.lobby.guild} AND"
        timers = f"{ours} key LIKE 'timer:reminders:%' AND body IS NOT NULL"
        query = f"SELECT body FROM documents WHERE {ours} kind = 'reminders'"
        [(body,)] = await sql(self.url, query)
        body = orjson.dumps(orjson.loads(body) | {"after": 1, "skip_after": 2}).decode()
        await sql(
            self.url, f"UPDATE documents SET body = :b WHERE {ours} kind = 'reminders'", b=body
        )
        await sql(self.url, f"UPDATE documents SET until = 1 WHERE {timers}")

    async def a_post_has_failed(self):
        query = f"SELECT 1 FROM documents WHERE guild = {self.lobby.guild} AND kind = :kind"
        return await sql(self.url, f"{query} AND body IS NOT NULL", kind="failed_posts")

    @property
    def refused_calls(self):
        return self._count_rejected() - self._rejected

    def _count_rejected(self):
        return sum(self.discord.calls[f"rejected {route}"] for route in ("channels", "webhooks"))


@pytest.fixture
def group(host):
    return Group(host.discord, host.url)


PLACES = {
    "a private channel": (lambda g: g.channel(), ""),
    "a private channel without the bot": (lambda g: g.channel(bot=False), VIEW),
    "a private thread": (lambda g: g.thread(g.channel(), PRIVATE_THREAD, has_bot=True), ""),
    "a private thread without the bot": (lambda g: g.thread(g.channel(), PRIVATE_THREAD), MENTION),
    "a forum": (lambda g: g.thread(g.channel(kind=FORUM)), ""),
}


@pytest.mark.parametrize("place", PLACES)
async def test_everything_works_or_names_its_cure_once(group, place):
    make, cure = PLACES[place]
    discord, prep, here = group.discord, group.channel(), make(group)
    await group.sit_in(here)
    gm, ann = group.gm, group.ann
    await gm.does("table link", channel=prep, prep=True)
    await ann.does("risus roll", cliche="Diva")
    assert "Diva" in await gm.does("log")
    await gm.does("roll", dice="3d6", hidden=True)
    await until(lambda: group.cards("Hidden roll by", prep))
    await gm.does("risus npc", name="Porter", cliches="Doorman (3)")
    await gm.does("fight start", foe="Porter", character="Vesna")
    await until(lambda: group.cards(cure))
    for name in ("Morwen", "Orla"):
        await ann.does("character rename", name=name)
        await until(lambda: any("Porter" in card for card in group.cards(name)))  # noqa: B023
    await gm.does("roll", dice="7d7")
    # Discord does not say who is in a private thread, so its log is for the GM and the roller.
    if here.kind != PRIVATE_THREAD:
        assert "7d7" in await ann.does("log")
        assert "Nothing has happened" not in await ann.does("recap")

    if cure:
        assert len(group.cards(cure)) == 1
        await gm.fails("roster pin", because=cure)
        await gm.slash("table reminders", after="5m")
        await until(lambda: any(cure in card for card in group.cards("cannot post reminders")))
        if here.parent:
            await discord.mention_bot(here)
        else:
            await discord.set_bot_permissions(here, PERMISSIONS.value)
    await gm.does("roster pin")
    await until(lambda: discord.pins(here))
    await gm.does("gm ask", roll="Fence")
    await gm.does("table reminders", after="5m", skip_after="10m")
    await gm.does("sheet", character="Porter")
    await group.hurry_reminders()
    await until(lambda: group.cards("Skipped"))
    assert group.cards("Still waiting")
    assert not group.cards("could not post")
    assert group.refused_calls == 0


async def test_a_prep_channel_without_the_bot_is_linked_and_names_its_cure_once(group):
    prep = group.channel(bot=False)
    await group.sit_in(group.lobby)
    assert VIEW in await group.gm.does("table link", channel=prep, prep=True)
    await group.gm.at(prep).does("risus npc", name="Porter", cliches="Doorman (3)")
    await group.gm.does("roll", dice="3d6", hidden=True)
    shown = await group.gm.does("table show")
    assert "Forget deleted channels" not in shown.labels
    assert "Porter" not in await group.ann.does("log")
    assert not group.cards("could not post")
    await group.discord.set_bot_permissions(prep, PERMISSIONS.value)
    await group.gm.does("roll", dice="3d6", hidden=True)
    await until(lambda: group.cards("Hidden roll by", prep))
    assert group.refused_calls == 0


async def test_a_hidden_channel_is_known_only_to_those_who_play_in_it(group):
    den, bob = group.channel(bot=False), Person(group.discord, group.lobby)
    await group.sit_in(den)
    await group.gm.does("table link", channel=group.lobby)
    await group.gm.does("gm ask", roll="Burgle")
    for command in ("log", "roster show"):
        assert "Burgle" not in await bob.does(command)
    assert "Burgle" in await group.ann.at(group.lobby).does("log")

    assert "Burgle" in await group.ann.at(group.lobby).does("todo")
    gm = group.gm.at(group.lobby)
    await gm.tap(await gm.does("todo"), "Nudge")
    await until(lambda: group.cards("That was not posted", group.lobby))
    assert group.refused_calls == 0


async def test_a_forum_for_prep_gets_its_copies_in_the_post_that_the_gm_picks(group):
    forum = group.channel(kind=FORUM)
    post = group.thread(forum)
    await group.sit_in(group.lobby)
    linked = await group.gm.does("table link", channel=forum, prep=True)
    assert "in one of its posts" in linked
    await group.gm.does("roll", dice="2d6", hidden=True)
    gm = group.gm.at(post)
    chosen = await gm.tap(await gm.does("table show"), "Copy hidden rolls here")
    assert f"copied to <#{post.id}>" in chosen
    await group.ann.does("roll", dice="3d6", hidden=True)
    await until(lambda: group.cards("Hidden roll by", post))
    assert group.refused_calls == 0


async def test_a_change_made_in_a_forums_post_is_undone_in_that_post(group):
    forum = group.channel(kind=FORUM)
    post = group.thread(forum)
    await group.sit_in(group.lobby)
    await group.gm.does("table link", channel=forum)
    await group.ann.at(post).does("character rename", name="Morwen")
    await group.gm.does("undo")
    await until(lambda: group.cards("Undone", post))
    assert group.refused_calls == 0


async def test_nobody_is_skipped_until_their_reminder_arrives_and_the_gm_is_told(group, host):
    await group.sit_in(here := group.channel())
    await group.gm.does("table reminders", after="5m", skip_after="10m")
    await group.gm.does("gm ask", roll="Fence")
    await group.discord.set_bot_permissions(here, 0)
    await group.hurry_reminders()
    await eventually(group.a_post_has_failed)
    await host.bot.kill()
    await host.bot.start()
    assert "Fence" in await group.ann.does("todo")
    assert not group.cards("could not post")
    await group.gm.does("todo")
    await until(lambda: group.cards("could not post"))
    assert VIEW in group.cards("could not post")[0]
    await group.discord.set_bot_permissions(here, PERMISSIONS.value)
    await until(lambda: group.cards("Skipped"))
    assert len(group.cards("Still waiting")) == len(group.cards("could not post")) == 1


@pytest.mark.parametrize("arrived", [False, True])
async def test_a_kill_while_a_reminder_is_posted_neither_loses_nor_repeats_it(group, host, arrived):
    await group.sit_in(here := group.channel())
    await group.gm.does("table reminders", after="5m", skip_after="10m")
    await group.gm.does("gm ask", roll="Fence")
    stuck = Fault(f"POST channels/{here.id}/messages", delay=30, drop=True, applied=arrived)
    group.discord.faults.append(stuck)
    await group.hurry_reminders()
    await until(lambda: not stuck.times)
    await host.bot.kill()
    await host.bot.start()
    await until(lambda: group.cards("Skipped"))
    assert len(group.cards("Still waiting")) == 1
