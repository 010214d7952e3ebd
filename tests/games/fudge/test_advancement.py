"""Advances, and the stunts with effects that they buy."""

import pytest

from rules.ladder import Level


@pytest.fixture
async def learn(party):
    gm, ann, _bob = party
    await gm.does("fudge advance", grant=5, character="Wren")

    async def learning(*stunts):
        for stunt in stunts:
            await ann.pick(await ann.does("fudge advance"), "Learn a stunt", stunt)

    return learning


async def test_the_gm_grants_advances_and_a_player_spends_them_by_tapping(world, party):
    gm, ann, _bob = party
    await ann.fails("fudge advance", grant=1, because="GM can grant advances")
    card = await ann.tap(await gm.does("fudge advance", grant=2), "Spend advances")
    assert "Quick to Superb" in card.labels
    assert not (await ann.tap(card, "Clever to Good")).private
    assert "Clever to Great" in card.labels
    assert "Quick to Superb" not in card.labels
    assert (await ann.tap(card, "Quick to Superb")).refused_because("takes 2 advances")
    wren, hollis = await world.sheet("Wren"), await world.sheet("Hollis")
    assert (wren.clever, wren.advances, hollis.advances) == (Level.GOOD, 1, 2)


async def test_a_new_character_learns_one_stunt_and_no_more(world, party):
    ann = party[1]
    tree = await ann.does("fudge stunt")
    await ann.pick(tree, "Learn", "Flurry")
    assert not any("Learn" in label for label in tree.labels)
    assert (await ann.pick(tree, "Learn", "Slip Aside")).refused_because("takes an advance")
    assert (await world.sheet("Wren")).role_stunts == ("Flurry",)


async def test_effects_are_named_on_the_roll_and_are_in_its_odds(party, learn, throw, snapshot):
    ann = party[1]
    await learn("Slip Aside", "By a Whisker", "Flurry")
    setup = await ann.tap(await ann.does("sheet"), "Quick")
    throw("----", "0000")
    snapshot(
        setup,
        await ann.tap(setup, "Defend"),
        await ann.does("fudge roll", approach="Forceful", stunt="Flurry"),
    )


@pytest.mark.parametrize(
    ("command", "options"), [("gm refresh", {"what": "scene stunts"}), ("time", {"pass": "1h"})]
)
async def test_a_once_a_scene_stunt_comes_back(party, learn, throw, last_roll, command, options):
    gm, ann, _bob = party
    await learn("Slip Aside", "By a Whisker")

    async def defends():
        throw("---0")
        await ann.does("fudge roll", approach="Clever", stunt="Defend")
        return (await last_roll("Wren")).result

    assert [await defends(), await defends()] == [Level.FAIR, Level.TERRIBLE]
    await gm.does(command, **options)
    assert await defends() is Level.FAIR


async def test_aid_reaches_a_second_ally_and_no_third(world, party, learn, throw):
    _gm, ann, bob = party
    await bob.does("fudge create", name="Odile", role="Smart")
    await learn("Slip Aside", "By a Whisker", "Everywhere at Once")
    throw("0000")
    aided = await ann.does("fudge aid", target="Hollis", approach="Quick")
    await ann.pick(await ann.tap(aided, "Aid a second ally"), "Choose whom", "Odile")
    assert all([(await world.sheet(name)).aided_by for name in ("Hollis", "Odile")])
    assert (await ann.tap(aided, "Aid a second ally")).refused_because("everyone that it can")


async def test_a_tables_own_stunt_has_an_effect_which_follows_a_rewrite(world, party, learn):
    gm = party[0]
    await gm.fails("fudge stunt", name="Dash", role="Fast", effect="fly", because="not an effect")
    [offered] = await gm.suggestions("fudge stunt", "effect", "advantage on clever foc")
    await gm.does("fudge stunt", name="Dash", role="Fast", effect=offered)
    await learn("Dash")

    async def effects():
        return [str(each.effect) for each in (await world.sheet("Wren")).stunt_effects]

    assert await effects() == ["Advantage on Clever Focus"]
    await gm.does("fudge stunt", name="Dash", effect="one more scratch box")
    assert await effects() == ["One more Scratch box"]
    await gm.does("fudge stunt", name="Dash", effect="none")
    assert await effects() == []


async def test_hiding_the_starter_trees_strands_nothing(world, party, learn):
    gm, ann, _bob = party
    await learn("Flurry")
    await gm.does("fudge stunt", name="Blur", requires="Slip Aside")
    await gm.does("gm houserule", rule="fudge.starter_stunts", value="hidden")
    assert (await ann.does("fudge stunt")).options("Read") == ["Slip Aside", "Blur"]
    assert (await world.sheet("Wren")).effect_of("Flurry")


async def test_a_gm_who_names_nobody_sees_the_party_and_grants_by_tapping(world, party):
    gm, _ann, _bob = party
    card = await gm.does("fudge advance")
    await gm.tap(card, "Grant everyone 1")
    assert (await world.sheet("Wren")).advances == 1
    assert "Wren: 1" in card
