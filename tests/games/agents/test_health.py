from tests.support.agents import agent, encounter, goons


async def test_reduction_is_applied_and_shown_by_type(world):
    await agent(world.ann, "Cinder", "Transformed", "Resistance (fire)")
    burned = await world.ann.does("agent damage", amount=5, type="Fire")
    assert "5 dealt · Resistance (fire) stops 4" in burned
    assert (await world.sheet("Cinder")).hp == 5
    struck = await world.ann.does("agent damage", amount=2)
    assert (await world.sheet("Cinder")).hp == 3
    assert "Not of this damage type: Resistance (fire)" in struck
    assert (await world.ann.suggestions("agent damage", "type"))[0] == "fire"


async def test_simultaneous_damage_and_healing_both_count(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await world.ann.does("agent damage", amount=2)
    await world.deliver(
        world.gm.payload("agent damage", amount=3, character="Wren"),
        world.ann.payload("agent heal", amount=2),
    )
    assert (await world.sheet("Wren")).hp == 3
    await world.bob.fails("agent damage", amount=1, character="Wren", because="can play Wren")


async def test_unconsciousness_and_death_keep_the_sheet(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await world.ann.fails("agent heal", amount=1, because="full HP")
    assert "now unconscious" in await world.ann.does("agent damage", amount=6)
    await world.ann.fails("agent attack", because="unconscious")
    await world.ann.does("agent save")
    died = await world.ann.does("agent damage", amount=1)
    assert "now dead" in died
    assert "no longer" not in died
    assert "Now: dead" in await world.ann.does("sheet")
    await world.ann.fails("agent heal", amount=3, because="is dead")
    await world.ann.fails("agent heal", amount=3, revive=True, because="GM can bring back")
    assert "no longer dead" in await world.gm.does(
        "agent heal", amount=3, revive=True, character="Wren"
    )


async def test_rest_heals_by_the_day_but_not_in_an_encounter(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await world.ann.does("agent damage", amount=5)
    await world.ann.does("agent rest", days=2)
    assert (await world.sheet("Wren")).hp == 3
    await world.ann.fails("agent rest", days=2, party=True, because="GM can rest")
    await world.gm.does("agent rest", days=1, party=True)
    assert (await world.sheet("Wren")).hp == 4
    await encounter(world.gm)
    await world.ann.fails("agent rest", days=1, because="during an encounter")


async def test_a_foes_wounds_are_private_and_its_fall_is_public(world):
    await goons(world.gm)
    await world.gm.does("say", character="Goon", text="Halt")
    hurt = await world.gm.does("agent damage", amount=2, character="Goon")
    assert hurt.private
    assert "HP 6 → 4" in hurt
    assert not hurt.also
    [fall] = (await world.gm.does("agent damage", amount=9, character="Goon")).also
    assert not fall.private
    assert fall.text == "Goon is out of the fight"


async def test_hit_points_that_an_edit_takes_can_kill_or_fell(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await goons(world.gm)
    await world.gm.does("say", character="Goon", text="Halt")
    editing = {"field": "hp", "character": "Wren"}
    assert "now unconscious" in await world.gm.does("character edit", **editing, value="0")
    assert "now dead" in await world.gm.does("character edit", **editing, value="-1")
    felled = await world.gm.does("character edit", field="hp", value="0", character="Goon")
    assert [(card.text, card.private) for card in felled.also] == [
        ("Goon is out of the fight", False)
    ]


async def test_story_time_heals_a_point_a_night_but_not_in_an_encounter_or_the_beaten(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await goons(world.gm)
    await world.ann.does("agent damage", amount=5)
    await world.gm.does("agent damage", amount=9, character="Goon")
    for span, hp in (("3h", 1), ("next morning", 2), ("2 days", 4)):
        await world.gm.does("time", **{"pass": span})
        assert (await world.sheet("Wren")).hp == hp
    assert not (await world.sheet("Goon")).standing
    await encounter(world.gm)
    await world.gm.does("time", **{"pass": "2 days"})
    assert (await world.sheet("Wren")).hp == 4
