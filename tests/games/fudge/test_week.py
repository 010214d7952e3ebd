"""A week of play by post in a thread, with a restart on Wednesday."""

DAY = 24 * 60 * 60


async def test_a_week_of_play_by_post(world, throw):
    thread = await world.new_thread()
    gm, ann, bob = (person.at(thread) for person in (world.gm, world.ann, world.bob))

    # Monday. The thread belongs to its channel's table, GM and all.
    await world.gm.does("gm add", member=world.gm)
    await gm.does("roster pin")
    picks = {"great": "Quick", "good": "Sneaky", "mediocre": "Forceful"}
    await ann.does("fudge create", name="Wren", role="Fast", **picks)
    await bob.does("fudge create", name="Hollis", role="Tough")
    await gm.does("fudge create", name="Ogre", role="Strong", scale="Good", npc=True)
    await gm.does("fudge point", grant=2)
    assert "Wren" in await world.bob.does("roster show")
    request = await gm.does("gm ask", roll="Defend", reason="The bridge gives way")

    # Tuesday. Ann plays in another game too, and never has to switch.
    world.wait(DAY)
    elsewhere = ann.at(world.new_channel())
    await elsewhere.does("fudge create", name="Odile", role="Smart")
    await ann.does("risus create", name="Ida", cliches="Cook (4), Fence (3), Spy (2), Poet (1)")
    assert "Odile rolls" in await elsewhere.does("fudge roll", approach="Clever")
    throw("++-0", "++-0")
    plain = await ann.does("fudge roll", approach="Clever", stunt="Investigate")
    assert "Wren rolls Good: partial success" in plain
    assert "Full 18.5% · partial 43.2% · failure 38.3%" in plain
    lucky = await ann.does("fudge roll", approach="Clever", edge="advantage")
    assert "~~[−]~~" in lucky
    assert "Full 33.3% · partial 48.1% · failure 18.5%" in lucky

    throw("++++", "0000", "+000", "0000", "0000")
    wrestling = await ann.does("scale contest", level="Forceful", against_level="Ogre")
    assert "Wren loses to Ogre by 6" in wrestling
    assert "Wren rolled a natural +4" in wrestling
    assert "scale" not in await bob.does("scale contest", level="Forceful", against_level="Good")
    await bob.does("fudge aid", target="Wren", approach="Careful")
    half_made = await bob.at(elsewhere.channel).does("fudge create", name="Perrin")

    # Wednesday. The host reboots, and buttons, drafts, aid and the roster all carry on.
    world.wait(DAY)
    await world.restart()
    assert "Great: Flashy" in await bob.at(elsewhere.channel).pick(half_made, "role", "Charismatic")
    await ann.tap(await ann.tap(wrestling, "Fudge point"), "Spend it anyway")
    assert "aided\nFast · 1 Fudge point" in world.pins(thread)[0]

    # Thursday. Whose go? Monday's button still works, and the GM rolls for an absent player.
    world.wait(DAY)
    assert "Waiting for Wren and Hollis to roll" in world.pins(thread)[0]
    throw("--00", "0000")
    dodge = await ann.pick(await ann.tap(request, "Roll"), "Choose", "Quick Defend")
    assert "Wren rolls Good: partial success" in dodge
    assert "Advantage from Hollis's aid" in dodge
    assert "Great: full success" in await ann.tap(dodge, "Fudge point")
    assert "Waiting for Hollis to roll" in world.pins(thread)[0]
    whose = await gm.pick(await gm.tap(request, "Roll"), "Choose", "Hollis")
    assert "acted for" in await gm.pick(whose, "Choose", "Forceful Defend")
    assert "Everyone has rolled" in request
    assert "Waiting" not in world.pins(thread)[0]

    # Friday. "I had two points": the log outlives a deleted message, and keeps a secret.
    world.wait(DAY)
    await delete(world, thread, dodge)
    throw("----")
    secret = await gm.does("fudge roll", approach="Careful", character="Wren", hidden=True)
    history = await ann.does("log", character="Wren")
    assert "Fudge points 2 → 1" in history
    assert "Fudge points 1 → 0" in history
    assert "Quick (Great) · Defend" in history
    assert "rolls Terrible" not in history
    assert "Wren rolls Terrible" in await gm.does("log", character="Wren")

    # Saturday. The secret is revealed. The roster misses a change while its thread is archived,
    # and later its pin is deleted: each time, the next command repairs it.
    world.wait(DAY)
    assert "Wren rolls Terrible: failure" in await gm.tap(secret, "Reveal")
    world.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083)
    await world.gm.does("fudge point", grant=3, character="Wren")
    assert "\nFast · Great Quick" in world.pins(thread)[0]
    await ann.does("fudge roll", approach="Quick")
    assert "Fast · 3 Fudge points" in world.pins(thread)[0]
    await delete(world, thread, world.pins(thread)[0])
    await ann.does("fudge point", reason="A rope is at hand")
    [roster] = world.pins(thread)
    assert "Fast · 2 Fudge points" in roster


async def delete(world, thread, shown):
    await world.bot.http.delete_message(thread.id, shown.message.id)
    await world.env.settle()
