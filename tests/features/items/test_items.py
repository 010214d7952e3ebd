import pytest

from bot.engine.play.games import games
from rules.belongings import Item
from tests.support.items import item_card, items_of
from tests.support.table import SECRET_WORD, quick_start, secret_npc, vampire, whole_database


async def test_a_plain_item_is_added_at_once_stacks_and_is_undone(world, snapshot):
    await vampire(world.ann)
    assert not (await world.ann.does("item add", name="Torch", count=2)).private
    snapshot(await world.ann.does("item add", name="torch", count=3))
    assert await items_of(world) == [Item(name="Torch", count=5)]
    assert "Torch ×5" in await world.bob.does("sheet", character="Vesna")
    await world.ann.does("undo")
    assert await items_of(world) == [Item(name="Torch", count=2)]
    await world.ann.does("undo", character="Vesna")
    assert await items_of(world) == []


async def test_a_players_item_with_an_effect_waits_for_the_gm_and_then_counts(world):
    await vampire(world.ann)
    asked = await world.ann.does("item add", name="Loupe", bonus=1, applies_to="fence")
    assert await items_of(world) == []
    await world.gm.tap(asked, "Approve")
    assert await items_of(world) == [Item(name="Loupe", bonus=1, applies_to="Fence", equipped=True)]
    assert "4 dice (3 + 1 Loupe)" in await world.ann.does("risus roll", cliche="Fence")
    card = await item_card(world.ann, "Loupe")
    await world.ann.tap(card, "Put away")
    assert "Equip" in card.labels
    assert "Loupe" not in await world.ann.does("risus roll", cliche="Fence")


async def test_more_of_an_item_with_an_effect_waits_too(world):
    await vampire(world.ann)
    await world.gm.does("item add", name="Potion", roll="1d6", character="Vesna")
    await world.gm.tap(await world.ann.does("item add", name="potion", count=2), "Approve")
    assert await items_of(world) == [Item(name="Potion", count=3, roll="1d6")]


async def test_a_namesake_never_lends_its_effect_to_a_stack(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    await world.ann.does("item add", name="Potion", count=99)
    await world.gm.does("item add", name="Potion", roll="1d6", character="Orlok")
    whom = await world.bob.tap(await item_card(world.bob, "Potion"), "Give")
    await world.bob.pick(whom, "To whom", "Vesna")
    assert await items_of(world) == [
        Item(name="Potion", count=99),
        Item(name="Potion (2)", roll="1d6"),
    ]


async def test_using_rolls_and_uses_up_a_count_or_a_charge(world):
    await vampire(world.ann)
    await world.gm.does("item add", name="Wand", charges=1, roll="2d6+1", character="Vesna")
    await world.ann.does("item add", name="Flare")
    wand = await item_card(world.ann, "Wand")
    world.dice.will_show(3, 4)
    assert "uses Wand: 8" in await world.ann.tap(wand, "Use")
    assert "Use" not in wand.labels
    world.wait(5)
    assert (await world.ann.tap(wand, "Use")).refused_because("no charges left")
    await world.ann.fails("undo", because="rolled dice")
    await world.ann.tap(await item_card(world.ann, "Flare"), "Use")
    assert await items_of(world) == [Item(name="Wand", charges=0, roll="2d6+1")]


async def test_some_of_a_stack_is_given_and_dropped(world):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    await secret_npc(world.gm)
    await world.ann.does("item add", name="Coin", count=1500)
    form = await world.ann.tap(await item_card(world.ann, "Coin"), "Give")
    whom = await world.ann.submit(form, count="1,000")
    assert whom.options("To whom") == ["Orlok"]
    await world.ann.pick(whom, "To whom", "Orlok")
    assert (await world.ann.pick(whom, "To whom", "Orlok")).refused_because("already done")
    form = await world.ann.tap(await item_card(world.ann, "Coin"), "Drop")
    assert (await world.ann.submit(form, count="501")).refused_because("from 1 to 500")
    form = await world.ann.tap(await item_card(world.ann, "Coin"), "Drop")
    await world.ann.submit(form, count="100")
    assert await items_of(world) == [Item(name="Coin", count=400)]
    assert await items_of(world, "Orlok") == [Item(name="Coin", count=1000)]


async def test_a_correction_waits_only_if_it_gains_an_effect(world):
    await vampire(world.ann)
    await world.gm.does("item add", name="Wnad", charges=3, roll="1d6", character="Vesna")

    async def correct(**typed):
        form = await world.ann.tap(await item_card(world.ann, "W"), "Correct")
        fields = {"name": "Wand", "amount": "2 charges", "description": "", "effect": "roll: 1d6"}
        return await world.ann.submit(form, **fields | typed)

    await correct()
    wand = Item(name="Wand", charges=2, roll="1d6")
    assert (await correct(effect="colour: red")).refused_because("part of an effect")
    assert "Approve" in (await correct(amount="9 charges")).labels
    asked = await correct(effect="Roll: 1d6, bonus: +1\napplies to: cook")
    assert await items_of(world) == [wand]
    await world.gm.tap(asked, "Approve")
    assert await items_of(world) == [wand.but(bonus=1, applies_to="Cook")]


async def test_another_player_can_look_but_not_touch(world):
    await vampire(world.ann)
    await secret_npc(world.gm)
    await world.ann.does("item add", name="Rope")
    assert (await world.gm.does("item add", name=SECRET_WORD, character="Stranger")).private
    assert (await item_card(world.bob, "Rope", character="Vesna")).labels == ["All items"]
    await world.bob.fails("item add", name="Rock", character="Vesna", because="can play")
    await world.bob.fails("item list", character="Stranger", because="secret")


async def test_belongings_follow_a_gift_and_are_erased_with_their_owner(world):
    await vampire(world.ann)
    await world.ann.does("item add", name=SECRET_WORD)
    await world.bob.tap(await world.ann.does("character give", member=world.bob), "Accept")
    await world.ann.tap(await world.ann.does("data forget"), "Erase for good")
    await world.run_timers()
    assert await items_of(world) == [Item(name=SECRET_WORD)]
    await world.bob.does("condition", name=f"{SECRET_WORD}'s cough")
    await world.bob.tap(await world.bob.does("data forget"), "Erase for good")
    await world.run_timers()
    assert SECRET_WORD not in await whole_database(world)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"count": 0}, "from 1 to"),
        ({"count": 2, "charges": 3}, "not both"),
        ({"damage": "1d6"}, "no weapon damage"),
        ({"armour": 1}, "no armour"),
        ({"bonus": 11}, "to 10"),
        ({"applies_to": "Fence"}, "Give a bonus too"),
        ({"bonus": 1, "applies_to": "Astronaut"}, "no trait"),
        ({"roll": "1d"}, "how many sides"),
        ({"description": "x" * 201}, "200 characters"),
        ({"loot": True}, "GM"),
    ],
)
async def test_a_bad_item_gets_its_reason(world, options, reason):
    await vampire(world.ann)
    await world.ann.fails("item add", name="Thing", **options, because=reason)
    assert await items_of(world) == []


async def test_the_news_of_an_item_opens_it_in_private_and_stays_as_it_is(world):
    await vampire(world.ann)
    news = await world.ann.does("item add", name="Rope")
    opened = await world.ann.tap(news, "Open")
    assert opened.private
    assert "Drop" in opened.labels
    assert "gains Rope" in news


@pytest.mark.parametrize("game", [key for key, game in games().items() if game.equipment.ordinary])
async def test_ordinary_items_are_offered_and_taken_by_name_and_as_loot(world, game):
    await quick_start(world.ann, game)
    [hero], ordinary = await world.characters(), games()[game].equipment.ordinary
    assert ordinary[0].name in await world.ann.suggestions("item add", "name")
    await world.gm.tap(await world.ann.does("item add", name=ordinary[0].name.lower()), "Approve")
    for item in ordinary[1:]:
        await world.ann.tap(await world.gm.does("item add", name=item.name, loot=True), "Claim")
    held = await items_of(world, hero.plain_name)
    assert {item.but(equipped=False) for item in held} == set(ordinary)
    assert sum(item.equipped for item in held if item.damage) == 1


@pytest.mark.parametrize("typed", ["Arrows x20", "Arrows ×20", "20x Arrows", "20 x Arrows"])
async def test_a_count_may_be_typed_with_the_name(world, typed):
    await vampire(world.ann)
    await world.ann.fails("item add", name=typed, count=5, because="given twice")
    await world.ann.does("item add", name=typed)
    await world.ann.does("item add", name="2 x 4 plank")
    assert await items_of(world) == [Item(name="Arrows", count=20), Item(name="2 x 4 plank")]


async def test_an_item_that_rolls_is_used_straight_from_the_list(world):
    await vampire(world.ann)
    await world.gm.does("item add", name="Potion", count=2, roll="1d6", character="Vesna")
    assert "Use Potion" not in (await world.bob.does("item list", character="Vesna")).labels
    listed = await world.ann.does("item list")
    assert not (await world.ann.tap(listed, "Use Potion")).private
    assert await items_of(world) == [Item(name="Potion", roll="1d6")]
    assert "×2" not in listed


async def test_a_gift_is_offered_only_to_those_whose_game_has_its_effect(world):
    await world.ann.does("spark create", name="Otto", quick=True)
    await vampire(world.bob)
    await world.gm.does("item add", name="Pistol", character="Otto")
    refused = await world.ann.tap(await item_card(world.ann, "Pistol"), "Give")
    assert refused.refused_because("Nobody else here plays a game")
    await world.bob.does("spark create", name="Ilse", quick=True)
    whom = await world.ann.tap(await item_card(world.ann, "Pistol"), "Give")
    assert whom.options("To whom") == ["Ilse"]


@pytest.mark.parametrize(
    ("bonus", "taker", "equipped"), [(1, "Orlok", True), (-2, "Orlok", False), (1, "Rats", False)]
)
async def test_a_gift_equips_itself_only_where_that_can_do_no_harm(world, bonus, taker, equipped):
    await vampire(world.ann)
    await vampire(world.bob, "Orlok")
    await world.gm.does("risus npc", name="Rats", cliches="Horde (3)")
    await world.gm.does("character reveal")
    await world.gm.does("item add", name="Ring", bonus=bonus, character="Vesna")
    whom = await world.ann.tap(await item_card(world.ann, "Ring"), "Give")
    await world.ann.pick(whom, "To whom", taker)
    assert await items_of(world, taker) == [Item(name="Ring", bonus=bonus, equipped=equipped)]
