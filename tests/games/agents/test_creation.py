import pytest

from tests.support.agents import PLAIN, agent


async def test_an_agent_is_rolled_finished_after_a_restart_and_shown_by_sheet(world):
    world.dice.will_show(6, 5, 5, 3, 3, 3, 1, 2, 2, 5, 5, 5, 4, 4, 4, 2, 3, 3)
    world.dice.will_show(1, 4)
    draft = await world.ann.does("agent create", name="Ironwood")
    assert "Origin d6: 1" in draft
    assert "Origin rolled · Attributes rolled" in draft
    assert len(draft.options("new augmentation")) == 20
    await world.ann.fails("agent save", because="not finished")

    await world.restart()
    which = await world.ann.pick(await world.ann.does("sheet"), "augmentation", "Element Control")
    assert which.options("element") == ["fire", "air", "earth", "water"]
    nearly = await world.ann.pick(which, "element", "water")
    form = await world.ann.tap(nearly, "Type a weakness")
    assert "Ironwood is ready" in await world.ann.submit(form, weakness=" Desert  air ")
    assert "already made" in await world.ann.pick(draft, "augmentation", "Flight")

    shown = await world.bob.does("sheet", character="ironwood")
    for words in (
        "Artificial, level 1 · XP 0/2,500",
        "6/6",
        "AC 9 [10] · Save 14",
        "Attack +0",
        "Str 16 (+1) · Int 9 · Wis 5 (−1)",
        "Con 15 (+1) · Dex 12 · Cha 8",
        "Element Control (water) +4 · stops 4 of any water damage",
        "Weakness: Desert air",
    ):
        assert words in shown
    abroad = world.ann.at(world.new_channel(server=world.env.create_guild()))
    await abroad.fails("sheet", character="Ironwood", because="There is no character")


@pytest.mark.parametrize(
    ("origin", "noun", "choices"), [("Trained", "specialty", 14), ("Transformed", "power", 13)]
)
async def test_only_the_origins_abilities_are_offered(world, origin, noun, choices):
    draft = await world.ann.does("agent create", name="Wren", origin=origin)
    assert len(draft.options(noun)) == choices
    assert len(await world.ann.suggestions("agent create", "ability", origin=origin)) == choices
    assert (await world.bob.pick(draft, noun, draft.options(noun)[0])).refused_because("can play")


async def test_a_full_command_finishes_at_once_with_derived_numbers(world):
    made = await agent(world.ann, "Eel", "Transformed", " AQUATIC power")
    assert "Eel is ready" in made
    assert "Move 12 · Swim 10" in made
    assert "Origin chosen · Attributes chosen" in made
    assert "lifts 40 lb" in await agent(world.ann, "Poltergeist", "Transformed", "tele")
    assert "Wis 10 (+4)" in await agent(world.ann, "Owl", "Transformed", "Smarts", detail="wis")


async def test_a_missing_detail_is_asked_for_and_can_be_typed(world):
    draft = await agent(world.ann, "Dynamo", "Transformed", "Energy Control")
    form = await world.ann.tap(draft, "Type another")
    assert "Energy Control (gravity) +4" in await world.ann.submit(form, detail="gravity")


async def test_an_ability_that_the_rolled_origin_cannot_take_is_no_free_reroll(world):
    world.dice.will_show(3, 4)
    draft = await world.ann.does(
        "agent create", name="Wren", ability="Flight", weakness="Rain", attributes=PLAIN
    )
    assert "Trained agents cannot take Flight" in draft
    assert "It was left out" in draft
    await world.ann.fails("agent create", name="Wren", because="already")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"origin": "Artificial", "ability": "Law"}, "cannot take Law"),
        ({"ability": "Flihgt"}, "Did you mean Flight?"),
        ({"ability": "Flight", "detail": "fire"}, "takes no detail"),
        ({"ability": "Element Control", "detail": "steel"}, "no element"),
        ({"detail": "fire"}, "belongs to an ability"),
        ({"origin": "Trained", "weakness": "Rain"}, "Only Artificial"),
        ({"attributes": "10 10 10"}, "six scores"),
        ({"attributes": "19 10 10 10 10 10"}, "3 to 18"),
        ({"npc": True}, "GM"),
    ],
)
async def test_bad_input_is_refused_and_makes_nobody(world, options, reason):
    await world.ann.fails("agent create", name="Wren", **options, because=reason)
    assert not await world.characters()


async def test_a_table_can_require_rolls(world):
    await world.gm.does("gm houserule", rule="agents.creation", value="rolled")
    await world.ann.fails("agent create", name="Wren", origin="Trained", because="are rolled")
    await world.ann.fails("agent create", name="Wren", attributes=PLAIN, because="are rolled")
    await world.ann.does("agent create", name="Wren")


async def test_edited_attributes_no_longer_count_as_rolled(world):
    world.dice.will_show(*[3] * 18, 2, 4)
    await world.ann.does("agent create", name="Wren", ability="Law")
    await world.ann.does("character edit", field="strength", value="18")
    assert (await world.sheet("Wren")).rolled == ("origin",)
    await world.ann.fails(
        "character edit", field="rolled", value="attributes, origin", because="rolled"
    )
