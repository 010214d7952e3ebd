"""The real bot at a simulated Discord. This is the only test module that knows simcord."""

import contextlib
import functools
import shutil

import discord
import simcord
from simcord import interactions
from simcord.actors import _component_interaction, _visible_message
from simcord.http.router import RequestContext

from bot.app.client import Derring
from bot.app.simulated_emoji import preview_assets
from bot.discord_io import answer as edge
from bot.discord_io import render
from bot.discord_io.emoji import upload
from bot.engine.cast.characters import by_ref
from bot.engine.core.character import CHARACTER
from bot.engine.core.tables import Caller
from rules.model import Model
from storage.schema import documents
from tests.support.dice import ScriptedDice
from tests.support.shown import Shown

_REPLACING = set()  # interactions that were answered in place of the card that was pressed


def correct_simcord(monkeypatch):
    """Poll faster, and require Pin Messages for pinning, as Discord does.

    Text that is too long for its option gets through, as from a client with stale commands, so that
    the handlers' own limits are tested.
    """
    validate = interactions.validate_option_value

    def at_any_length(command, option, value):
        return validate(command, {k: v for k, v in option.items() if k != "max_length"}, value)

    monkeypatch.setattr(interactions, "validate_option_value", at_any_length)
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
    require = RequestContext.require_channel_permissions

    def corrected(self, channel_id, *names):
        names = ("pin_messages",) if "/messages/pins/" in self.path else names
        return require(self, channel_id, *names)

    monkeypatch.setattr(RequestContext, "require_channel_permissions", corrected)
    replace = edge.Answer.replace

    def noting(self, *args):
        _REPLACING.add(self._interaction.token)
        return replace(self, *args)

    _REPLACING.clear()
    monkeypatch.setattr(edge.Answer, "replace", noting)


class Answer(Shown):
    """The first message in answer to an interaction, with any that followed it."""

    def __init__(self, result):
        assert result.acknowledged, "the bot did not answer"
        record = result._interaction
        redrawn = record.message_id == record.source_message_id and record.token not in _REPLACING
        messages = [*([] if redrawn else [result.response]), *result.followups]
        first, *rest = [message for message in messages if message] or [None]
        super().__init__(first)
        self.result, self.form = result, result.modal
        self.also = [Shown(message) for message in rest]
        for shown in [self, *self.also] if self.message else []:
            assert len(shown.markdown.encode()) <= 9000


class Person:
    """A member in a channel."""

    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel, self.id = world, actor, channel, actor.id

    def at(self, channel):
        """The same person in another channel, thread or server."""
        guild = channel.guild
        known = self.id in guild.member_ids()
        actor = simcord.MemberActor(self.world.env, guild, self.actor.user)
        return Person(self.world, actor if known else guild.add_member(self.actor.user), channel)

    async def new_channel(self):
        return self.channel.guild.create_text_channel("elsewhere")

    async def slash(self, command, /, **options):
        options = {k: v.actor if isinstance(v, Person) else v for k, v in options.items()}
        return Answer(await self.actor.slash(self.channel, command, **options))

    async def does(self, command, /, **options):
        """A command that must be accepted."""
        answer = await self.slash(command, **options)
        assert answer.form or not answer.refused, answer
        return answer

    async def fails(self, command, /, *, because, **options):
        """A command that must be refused, with these words in the reason."""
        answer = await self.slash(command, **options)
        assert answer.refused_because(because), answer
        return answer

    async def tap(self, shown, label):
        return await self.press(shown, shown.pressable(label))

    async def pick(self, shown, placeholder, *labels):
        select, values = shown.pressable(placeholder), shown.values(placeholder, labels)
        assert select["min_values"] <= len(set(values)) <= select["max_values"]
        return await self.press(shown, select, values=values)

    async def submit(self, answer, /, **fields):
        if not answer.form:  # it was reached from a select
            answer = await self.tap(answer, "Open the form")
        return Answer(await self.actor.submit_modal(answer.result, fields))

    async def press(self, shown, control, **chosen):
        assert not control.get("disabled")
        message = _visible_message(self.actor, shown.message)
        data = {"custom_id": control["custom_id"], "component_type": control["type"], **chosen}
        result = await _component_interaction(self.actor, message, data)
        if chosen:
            assert result._interaction.message_id == message.id, "the select still holds its pick"
        return Answer(result)

    async def suggestions(self, command, option, typed="", /, **options):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **options)
        assert len(choices) <= 25
        assert all(1 <= len(choice["name"]) <= 100 for choice in choices)
        return [choice["name"] for choice in choices]

    def payload(self, command, /, **options):
        """A command's gateway event, for `World.deliver`."""
        backend, (top, *below) = self.world.env.backend, command.split()
        kinds = {str: 3, int: 4, bool: 5}
        given = [{"name": k, "type": kinds[type(v)], "value": v} for k, v in options.items()]
        for name in below:
            given = [{"name": name, "type": 1, "options": given}]
        data = {"id": backend.find_command(top, None)["id"], "name": top, "type": 1}
        place = {"channel_id": self.channel.id, "guild_id": self.channel.guild.id}
        return simcord.interactions.base_payload(
            backend, type=2, user_id=self.id, data=data | {"options": given}, **place
        )


class World:
    """A server with one table. `gm` has Manage Channels; `ann` and `bob` are players."""

    def __init__(self, url):
        self.url, self.dice, self.now = url, ScriptedDice(), 1_800_000_000
        self.bot = self._new_bot()

    def _new_bot(self):
        bot = Derring(self.url, shard_count=1, dice=self.dice, edit_gap=0)
        bot.engine.clock = lambda: self.now
        return bot

    @contextlib.asynccontextmanager
    async def running(self):
        self.env = simcord.Env(self.bot, settle_timeout=60)
        await self.env.start()
        try:
            self.guild = self.env.create_guild()
            self.channel = self.guild.create_text_channel("table")
            self.gm = self.member("gm", manage_channels=True, manage_guild=True)
            self.ann, self.bob = self.member("ann"), self.member("bob")
            yield self
        finally:
            await self.env.shutdown()
            await self.bot.engine.store.close()
        self.env.raise_errors()

    def member(self, name, **permissions):
        role = self.guild.create_role(name, permissions=discord.Permissions(**permissions))
        actor = self.guild.add_member(self.env.create_user(name), roles=[role])
        return Person(self, actor, self.channel)

    def new_channel(self, *, server=None):
        return (server or self.guild).create_text_channel("elsewhere")

    async def new_thread(self, *, private=False):
        await self.env.settle()
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        made = await self.bot.get_channel(self.channel.id).create_thread(name="aside", type=kind)
        await self.env.settle()
        return next(thread for thread in self.channel.threads if thread.id == made.id)

    async def look(self, work, person=None):
        """What a function finds in the database, given a context for that person, or the GM."""
        person = person or self.gm
        place = person.channel
        stored = self.env.backend.get_channel(place.id)
        parent = stored.parent_id if stored.is_thread else None
        caller = Caller(0, place.guild.id, place.id, person.id, parent)
        return await self.bot.engine.look(caller, work)

    async def characters(self):
        """Every character in the server that is not retired, oldest first."""
        query = documents.select().where(documents.c.kind == CHARACTER).order_by("key")
        rows = await self.bot.engine.store.query(lambda link: link.execute(query).all())
        refs = [row.key for row in rows if row.guild == self.guild.id]
        found = await self.look(lambda context: [by_ref(context, Model, ref) for ref in refs])
        return list(filter(None, found))

    async def character(self, name):
        [found] = [each for each in await self.characters() if each.plain_name == name]
        return found

    async def sheet(self, name):
        return (await self.character(name)).sheet

    async def scene(self, scene_type, person=None):
        """The state of the fight that is on, if one is."""
        scene = await self.look(scene_type.find, person)
        return scene and scene.state

    def wait(self, seconds):
        """Move the bot's clock on, so that a second tap is no longer a double tap."""
        self.now += seconds

    async def show(self, card):
        """Put any card in the channel, so that its controls can be used."""
        await self.env.settle()
        ids = await self.bot.engine.bind(self.guild.id, card)
        sent = await self.bot.get_partial_messageable(self.channel.id).send(
            **render.draw(card, ids)
        )
        stored = self.env.backend.get_message(self.channel.id, sent.id)
        return Shown(simcord.ResponseMessage(self.env, stored))

    async def run_timers(self):
        """Fire the timers that are due by the bot's clock, as its loop would."""
        await self.bot.timers.run_soon()
        await self.env.settle()

    async def restart(self):
        await self.bot.engine.store.close()
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)

    async def deliver(self, *events):
        """Deliver several events at once. Each gives its answer, or None if it got none."""
        for _record, payload in events:
            self.env.backend.emit("INTERACTION_CREATE", payload)
        await self.env.settle()
        results = [simcord.InteractionResult(self.env, record) for record, _payload in events]
        return [Answer(result) if result.acknowledged else None for result in results]

    def exists(self, shown):
        stored = self.env.backend.messages.get(shown.message.channel_id, {})
        return shown.message.id in stored

    def pins(self, channel=None):
        return [Shown(message) for message in (channel or self.channel).pinned_messages()]

    def history(self, viewer=None, channel=None):
        """The bot's cards in a channel, oldest first, as that person sees them."""
        messages = (channel or self.channel).history(viewer=(viewer or self.bob).actor)
        return [Shown(message) for message in messages if message.components]

    async def upload_emoji(self):
        """From now on, cards show dice and pips as pictures."""
        await upload.sync(self.bot)

    async def screenshot(self, path, viewer=None, *, width=390, height=1400):
        """Save a picture of the end of the channel. It needs Chromium on the path."""
        from playwright.async_api import BrowserType

        launch, viewers = BrowserType.launch, [(viewer or self.ann).actor]
        BrowserType.launch = functools.partialmethod(
            launch, executable_path=shutil.which("chromium")
        )
        try:
            async with self.env.preview(
                viewer.channel if viewer else self.channel,
                viewers=viewers,
                layout="channel",
                assets=await preview_assets(self.bot),
            ) as page:
                await page.screenshot(str(path), viewport=(width, height), mode="viewport")
        finally:
            BrowserType.launch = launch
