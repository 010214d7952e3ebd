"""Trying an action as each kind of person who might, in a session that is thrown away."""

from dataclasses import dataclass, replace
from functools import partial
from unittest import mock

from bot.cards.card import Card
from bot.engine.cast import characters
from bot.engine.core.actions import type_of
from bot.engine.core.character import CHARACTER, Character
from bot.engine.core.controls import Press
from bot.engine.core.handlers import handler_of
from bot.engine.core.sheets import parse
from bot.engine.pipeline import replies
from bot.engine.pipeline.dispatch import Engine
from bot.engine.pipeline.history import characters_in
from rules.model import Model
from rules.refusal import Refusal
from tests.support.dice import ScriptedDice

OWNER_ALONE = {f"character.{verb}" for verb in ("use", "leave", "rename", "give", "retire")}
GM_ALONE = {
    *("gm.add", "gm.remove", "houserule.set", "refresh.ticked", "ask.close", "approve"),
    *("time.pass", "refresh", "clock.tick", "clock.reveal", "clock.remove", "table.link"),
    *("machine.finish", "spark.arm"),
    *("pause.go_on", "lines.remove", "away.show", "away.player"),
    *("reminders.set", "todo.nudge", "todo.skip", "npc.bring_on", "npc.elsewhere", "npc.fetch"),
}
READABLE = {"machine.show"}  # by anyone at the character's table
BOOKKEEPING = {"boards", "once", "tap", "call", "request", "seen", "timer"}

BYSTANDER, OTHER_GM = 101, 102
OTHER_TABLE, OTHER_SERVER = 1, 2


@dataclass
class Outcome:
    refusal: str
    text: str  # of its cards
    changed: list  # documents, as they were and are
    actor: object
    read: list  # the keys of the sheets that it looked into


def _attempt(engine, caller, action, session):
    reply_to = replies.look if handler_of(type(action)).read_only else replies.act
    read, sheet = [], Character.sheet.fget
    noting = property(lambda hero: read.append(hero.key) or sheet(hero))

    def work(context):
        return reply_to(action, None, context, hidden=False), context.actor

    try:
        with mock.patch.object(Character, "sheet", noting):
            reply, actor = engine._at_table(caller, (), work, session)
    except Refusal as error:
        return Outcome(str(error), str(error), [], None, read)
    changed = [(session.before(key), new) for key, new in session.changed.items()]
    changed = [(old, new) for old, new in changed if (old.kind or new.kind) not in BOOKKEEPING]
    cards = [each.content for each in reply.messages if isinstance(each.content, Card)]
    return Outcome("", "\n".join(card.text for card in cards), changed, actor, read)


def _trespasses(user, table, old, new):
    """Whether a change touches another member's document, or this table's settings or NPCs."""
    if old.owner or new.owner:
        return (old.owner or new.owner) != user
    if table not in (old.table_id, new.table_id):
        return False
    if old.kind == new.kind == CHARACTER:  # anyone may draw an NPC into a fight
        was, now = parse(old), parse(new)
        return (was.profile.but(scene=now.profile.scene), was.sheet()) != (now.profile, now.sheet())
    return bool({CHARACTER, "table", "time", "clock", "reminders"} & {old.kind, new.kind})


class Matrix:
    """Stands in for `Engine.run`, and notes each right that someone has and should not."""

    def __init__(self, world):
        self.world, self.run = world, world.bot.engine.run
        self.engine = Engine(world.bot.engine.store, ScriptedDice(), world.bot.engine.clock)
        self.command, self.prep, self.faults = None, None, set()

    async def check_then_run(self, caller, asked, **options):
        is_press = isinstance(asked, Press)
        action = await self.engine._pressed(caller, asked) if is_press else asked
        await self.check(caller, action, None if is_press else self.command)
        return await self.run(caller, asked, **options)

    async def attempt(self, caller, action):
        work = partial(_attempt, self.engine, caller, action)
        return await self.engine.store.read(caller.guild, (), work)

    async def check(self, caller, action, command):
        real, acting = await self.attempt(caller, action), type_of(action).acting
        hero = real.actor if acting else None
        action = replace(action, **{acting: hero.ref}) if hero else action
        table, everyone = await self.engine.look(
            caller, lambda context: (context.here, characters.including_unseen(context, Model))
        )
        player = replace(caller, manages_channel=False, manages_server=False)
        is_gms = type_of(action).id in GM_ALONE or (command and command.description[:3] == "GM:")
        await self.check_others(caller, table, action, hero, is_gms=is_gms)
        if hero and hero.owner and not real.refusal:
            await self.check_gm(replace(caller, user=self.world.gm.id), action)
        await self.check_prep(replace(player, user=self.world.ann.id), action)
        await self.check_shut_out(player, table, action, everyone)
        await self.check_abroad(caller, action, everyone, names_one=bool(hero))
        await self.check_secrets(replace(player, user=BYSTANDER), action, everyone)

    async def check_others(self, caller, table, action, hero, *, is_gms):
        name, player = (
            type_of(action).id,
            replace(caller, manages_channel=False, manages_server=False),
        )
        people = {
            "a bystander": replace(player, user=BYSTANDER),
            "another table's GM": replace(player, user=OTHER_GM),
            "another table's GM, from there": replace(
                caller, user=OTHER_GM, channel=OTHER_TABLE, manages_channel=True
            ),
            "ann": replace(player, user=self.world.ann.id),
            "bob": replace(player, user=self.world.bob.id),
        }
        for who, person in people.items():
            if person.user == caller.user or await self.is_gm(person, table):
                continue
            got, is_here = await self.attempt(person, action), person.channel == caller.channel
            is_stranger = person.user in (BYSTANDER, OTHER_GM)
            may_look = name in READABLE and is_here
            may_accept = name == "approve" and not is_stranger
            if is_gms and is_here and not (got.refusal or may_accept):
                self.faults.add(f"{who} may use {name}, which is the GM's")
            if hero and hero.owner != person.user and not (got.refusal or may_look):
                self.faults.add(f"{who} may use {name} for another's character")
            for old, new in got.changed if is_stranger else ():
                if _trespasses(person.user, table, old, new):
                    self.faults.add(f"{who} may change a {old.kind or new.kind} with {name}")

    async def is_gm(self, person, table):
        return await self.engine.look(person, lambda context: context.is_gm_of(table))

    async def check_gm(self, gm, action):
        got, name = await self.attempt(gm, action), type_of(action).id
        if got.actor and got.actor.owner == gm.user:
            return
        if bool(got.refusal) != (name in OWNER_ALONE):
            may = "may not" if got.refusal else "may"
            self.faults.add(f"the GM {may} use {name}: {got.refusal}")

    async def check_prep(self, player, action):
        if (
            "GM's prep"
            not in (await self.attempt(replace(player, channel=self.prep), action)).refusal
        ):
            self.faults.add(f"a player may use {type_of(action).id} in the prep channel")

    async def check_shut_out(self, player, table, action, everyone):
        """Whoever did it tries again from elsewhere, having lost sight of the table's channels."""
        name = type_of(action).id
        outside = replace(player, channel=OTHER_TABLE, can_view=lambda each: each == OTHER_TABLE)
        got = await self.attempt(outside, action)
        others = {hero.key for hero in everyone if hero.owner != player.user}
        held = {key for key in others if key in repr(action)}  # on a button that they once had
        if others.intersection(characters_in(got.text)) - held:
            self.faults.add(f"{name} names a character to a member who cannot view its table")
        if not got.refusal and others.intersection(got.read):
            self.faults.add(f"{name} reads a sheet for a member who cannot view its table")
        if name not in OWNER_ALONE and any(
            table in (old.table_id, new.table_id) and player.user not in (old.owner, new.owner)
            for old, new in got.changed
        ):
            self.faults.add(f"{name} changes a table that its member cannot view")

    async def check_abroad(self, caller, action, everyone, *, names_one):
        # The same channel id too, which Discord would never send: only the server differs.
        got = await self.attempt(replace(caller, guild=OTHER_SERVER), action)
        leaked = {hero.key for hero in everyone}.intersection(characters_in(got.text))
        if leaked or (names_one and not got.refusal):
            self.faults.add(f"{type_of(action).id} reaches another server")

    async def check_secrets(self, bystander, action, everyone):
        if not (acting := type_of(action).acting):
            return
        for npc in {hero.profile.game: hero for hero in everyone if hero.secret}.values():
            got = await self.attempt(bystander, replace(action, **{acting: npc.plain_name}))
            if npc.key in got.read and not got.refusal:
                self.faults.add(f"a player may use {type_of(action).id} for a secret NPC")
