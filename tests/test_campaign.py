"""A week of a campaign across four channels and two threads, with restarts and a moved clock."""

import json

from bot.engine.live import waits
from bot.engine.play import story_time
from bot.engine.play.story_time import DUSK
from bot.features.clocks.state import CLOCK
from bot.games.risus.state import FIGHT
from rules.spans import DAY as STORY_DAY
from tests.support import channels
from tests.support.table import SECRET_WORD, attached, secret_npc, vampire, whole_database

DAY = 86400


async def next_day(world, *, restart=False):
    world.wait(DAY)
    if restart:
        await world.restart()
    await world.run_timers()


async def test_a_week_of_play_by_post(world):
    gm, ann, bob, story = world.gm, world.ann, world.bob, world.channel

    # Monday: the table is set up.
    ooc, dice = await channels.linked(gm, "ooc"), await channels.linked(gm, "dice")
    prep = await channels.prep(gm)
    docks, crypt = await world.new_thread(), await world.new_thread()
    await gm.at(ooc).does("roster pin")
    await gm.at(ooc).does("table reminders", after="24h", skip_after="2 days")
    await vampire(ann.at(ooc), blood=1)
    await vampire(bob.at(dice), "Orlok", blood=2)
    porter = await gm.at(prep).does("risus npc", name="Porter", cliches="Doorman (3)")
    await gm.at(prep).does("risus npc", name="Ghoul", cliches="Gnawer (3)")
    await secret_npc(gm.at(prep), "Prince")
    plot = await gm.at(prep).does("clock", name="Betrayal", segments=4)
    await gm.does("time", **{"pass": "next night"})
    await gm.does("gm ask", roll="Fence")

    # Tuesday: both are reminded, and Ann answers from another channel.
    await next_day(world, restart=True)
    assert channels.pinged(world) == {ann.id, bob.id}
    await ann.at(ooc).tap(await ann.at(ooc).does("todo"), "Roll Fence")
    assert world.history(channel=story)[-1].text.startswith("Vesna")
    await ann.at(dice).does("roll", dice="1d6 eavesdropping", hidden=True)
    assert "eavesdropping" in world.history(gm, prep)[-1]

    # Wednesday: Bob is skipped, and the party splits.
    await next_day(world)
    assert "Skipped" in world.history(channel=story)[-1]
    await gm.at(prep).tap(porter.also[-1], "Bring on")
    await ann.at(docks).does("fight start", foe="Porter")
    await gm.at(crypt).does("fight attack", character="Ghoul", target="Orlok")
    fights = [await world.scene(FIGHT, gm.at(thread)) for thread in (docks, crypt)]
    assert [len(fight.fighters) for fight in fights] == [2, 2]
    assert f"<#{crypt.id}>" in world.pins(ooc)[0]

    # Thursday: each fight goes on, one of them from the dice channel.
    await next_day(world, restart=True)
    assert channels.pinged(world) == {bob.id}
    await bob.at(crypt).tap(await bob.at(crypt).tap(await bob.at(crypt).does("todo"), "1"), "Roll")
    world.dice.will_show(6, 6, 6, 6, 1, 1, 1)
    await ann.at(dice).does("fight attack", target="Porter")
    assert (await world.sheet("Porter")).cliches[0].dice == 2
    assert not await world.look(waits.at_table)

    # Friday: the fights end, and the GM's plot moves on unseen.
    await next_day(world)
    for thread in (docks, crypt):
        await gm.at(thread).does("fight end")
    await gm.at(prep).tap(plot, "Tick")

    # Saturday: three nights pass, and the vampires wake hungry or fed.
    await next_day(world, restart=True)
    night = await gm.does("time", **{"pass": "3 days"})
    world.dice.will_show(4, 3)
    await gm.tap(night, "Blood")
    assert [(await world.sheet(name)).blood for name in ("Vesna", "Orlok")] == [4, 3]
    assert await world.look(story_time.now) == 3 * STORY_DAY + DUSK
    assert "day 4, 20:00" in world.pins(ooc)[0]

    # Sunday: a channel goes and a player leaves. Nothing else is lost, and nothing has leaked.
    await next_day(world)
    await gm.does("table unlink", channel=dice)
    assert "Porter" in await bob.at(ooc).does("recap")
    await bob.does("log")
    seen = str([world.history(bob, each) for each in (story, ooc, dice, docks, crypt)])
    assert not [word for word in ("Prince", SECRET_WORD, "Betrayal", "eavesdrop") if word in seen]
    await bob.tap(await bob.does("table reminders"), "Mute")
    await bob.tap(await bob.does("data forget"), "Erase for good")
    await world.run_timers()
    everything = await whole_database(world)
    assert "Orlok" not in everything
    assert str(bob.id) not in everything
    assert [clock.filled for clock in (await world.look(CLOCK.at_table)).values()] == [1]
    exported = json.dumps(json.loads(attached(world, await gm.does("data export", scope="server"))))
    assert all(word in exported for word in ("Betrayal", "skip_after", "minute", str(prep.id)))
