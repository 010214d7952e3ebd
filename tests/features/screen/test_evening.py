"""An evening of each game, from an empty channel to the awards, with only six commands."""

import pytest

from bot.engine.live import waits
from bot.engine.play import story_time
from bot.engine.play.games import games
from bot.features.sessions.state import SESSION
from tests.support.screen import about, part, send
from tests.support.sim import Person
from tests.support.table import quick_start

SIX = {"help", "sheet", "roll", "say", "todo", "gm screen"}

HEALTH = {
    "agents": lambda sheet: sheet.hp,
    "risus": lambda sheet: sum(cliche.dice for cliche in sheet.cliches),
    "fudge": lambda sheet: -len(sheet.wounds),
    "sparks": lambda sheet: -sheet.wounds.total,
}
EARNED = {
    "agents": lambda sheet: sheet.xp,
    "fudge": lambda sheet: sheet.fudge_points,
    "sparks": lambda sheet: sheet.spark_points,
}


@pytest.fixture
def typed(monkeypatch):
    commands, slash = set(), Person.slash

    async def noting(person, command, /, **options):
        commands.add(command)
        return await slash(person, command, **options)

    monkeypatch.setattr(Person, "slash", noting)
    return commands


@pytest.mark.parametrize("key", HEALTH)
async def test_an_evening(world, typed, key):
    hero = await set_up(world, key)
    await tell_a_story(world, hero)
    await harm_and_heal(world, key, hero)
    await fight(world, key, hero)
    await award(world, key, hero)
    assert typed == SIX


async def set_up(world, key):
    gm = world.gm
    screen = await gm.does("gm screen")
    await gm.tap(screen, "Take the table")
    await gm.tap(screen, "Pin the roster")
    table = await world.look(lambda context: context.table)
    assert (table.gms, table.roster) == ((gm.id,), world.channel.id)
    await quick_start(world.ann, key)
    await part(gm, "More", "Start a session")
    [hero] = await world.characters()
    return hero.plain_name


async def tell_a_story(world, hero):
    gm, ann = world.gm, world.ann
    told = await send(gm, await part(gm, "Narrate"), text="The vault door hangs open.")
    assert "Narrator" in told
    assert not told.private
    await ann.does("say", text="I go in.")
    await ann.does("roll", dice="2d6")

    roll = games()[(await world.character(hero)).profile.game].ask.choices(await world.sheet(hero))
    await send(gm, await part(gm, "Ask for a roll"), roll=roll[0], number="6", reason="A tripwire")
    await ann.tap(await ann.does("todo"), "1 ·")
    assert not await world.look(waits.at_table)

    loot = await send(gm, await part(gm, "Loot"), name="Brass key")
    await ann.tap(loot, loot.labels[0])
    menu = await ann.tap(await ann.does("sheet"), "More")
    assert "Brass key" in await ann.tap(menu, "Items")

    await gm.pick(await part(gm, "Time"), "Pass time", "1 hour")
    assert await world.look(story_time.now) == story_time.START + 60


async def harm_and_heal(world, key, hero):
    gm, health = world.gm, HEALTH[key]
    before, card = health(await world.sheet(hero)), await about(gm, hero)
    assert "Heal" not in card.labels
    await send(gm, await gm.tap(card, "Harm"), amount="1")
    assert health(await world.sheet(hero)) == before - 1
    if (healing := await gm.tap(card, "Heal")).form:
        await send(gm, healing, amount="1")
    assert health(await world.sheet(hero)) == before

    await send(gm, await gm.tap(card, "Add a condition"), name="Soaked")
    assert [each.name for each in (await world.character(hero)).profile.conditions] == ["Soaked"]
    await part(gm, "Undo")
    assert not (await world.character(hero)).profile.conditions


async def fight(world, key, hero):
    gm, ann = world.gm, world.ann
    await send(gm, await part(gm, "New NPC"), name="Guard", how_many="2")
    started = await part(gm, "Fight", "Start the fight")
    assert not started.private
    everyone = await world.characters()
    assert [each.plain_name for each in everyone] == [hero, "Guard 1", "Guard 2"]
    if key == "fudge":
        await ann.tap(await ann.does("todo"), "1 ·")
        return
    assert all(each.profile.scene for each in everyone)
    await end_the_foes_turns(world)
    aiming = await ann.tap(await ann.does("sheet"), "Attack")
    if key == "risus":
        attack = await ann.tap(await ann.pick(aiming, "Target", "Guard 1"), "Roll")
    else:
        attack = await ann.pick(aiming, "Choose a target", "Guard 1")
    assert "Guard 1" in attack
    assert not attack.private
    if any(each.profile.scene for each in await world.characters()):
        await part(gm, "Fight", "End it")
    assert not any(each.profile.scene for each in await world.characters())


async def end_the_foes_turns(world):
    while any(wait.character.is_npc for wait in await world.look(waits.at_table)):
        await world.gm.tap(await part(world.gm, "Waiting", "1 ·"), "End turn")


async def award(world, key, hero):
    gm = world.gm
    before, awarding = await world.sheet(hero), await part(gm, "Award")
    if key == "risus":
        await world.ann.tap(awarding, "Roll to advance")
        assert (await world.sheet(hero)).advanced
    else:
        await send(gm, awarding, amount="2")
        assert EARNED[key](await world.sheet(hero)) == EARNED[key](before) + 2
    await part(gm, "More", "End the session", "End the session")
    assert (await world.look(SESSION.get)).ended
