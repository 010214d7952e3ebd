from tests.support.fence import fence_and_blood, hurt
from tests.support.table import (
    SECRET_WORD,
    attached,
    secret_npc,
    vampire,
)


async def house_rules(world, person=None):
    return await world.look(lambda context: context.table.house_rules, person)


async def test_every_house_rule_takes_each_value_that_it_suggests(world):
    rules = await world.ann.suggestions("gm houserule", "rule")
    assert rules
    for rule in rules:
        for value in await world.ann.suggestions("gm houserule", "value", rule=rule):
            await world.gm.does("gm houserule", rule=rule, value=value)
            assert f"{rule} is {value}" in await world.ann.does("gm houserule", rule=rule)


async def test_the_games_at_the_table_come_first_and_in_words(world):
    await vampire(world.ann)
    listed = await world.ann.does("gm houserule")
    assert "Hit points at a new level: reroll" in listed
    assert listed.text.splitlines()[1:3] == ["RISUS", "Heal at zero: off"]
    assert "_" not in listed.text
    assert listed.options("Explain")[0] == "Risus: heal at zero"
    assert (await world.ann.suggestions("gm houserule", "rule"))[0] == "Risus: heal at zero"


async def test_a_house_rule_is_still_found_by_its_key_and_its_card_follows_it(world):
    explained = await world.gm.does("gm houserule", rule="risus.heal_at_zero")
    await world.gm.tap(explained, "Set to on")
    assert await house_rules(world) == {"risus": {"heal_at_zero": "on"}}
    assert explained.labels == ["Set to off", "Share"]


async def test_a_house_rule_is_read_by_anyone_and_set_for_one_table(world):
    explained = await world.ann.does("gm houserule", rule="Heal at zero")
    assert explained.private
    assert not (await world.ann.tap(explained, "Share")).private
    await world.ann.fails("gm houserule", rule="Heal at zero", value="on", because="table's GM")
    assert "off → on" in await world.gm.does("gm houserule", rule="heal-at-zero", value=" Yes")
    assert "on (usually off)" in await world.ann.does("gm houserule")
    assert not await house_rules(world, world.ann.at(world.new_channel()))
    await world.gm.fails("gm houserule", rule="heal_at_zero", value="maybe", because="Choose")
    await world.gm.fails("gm houserule", value="on", because="which house rule")
    await world.gm.does("undo")
    assert not await house_rules(world)


async def test_undo_names_a_private_change_to_the_gm_alone(world):
    await secret_npc(world.gm)
    undone = await world.gm.does("undo")
    assert "Stranger" not in undone
    assert undone.also[0].private
    assert "Stranger" in undone.also[0]


async def test_what_only_a_gm_grants_cannot_be_edited_or_imported_by_its_owner(world):
    await world.ann.does("fudge create", name="Wren", role="Fast")
    await world.ann.fails(
        "character edit", field="fudge points", value="9", because="GM can change"
    )
    await world.gm.does("character edit", field="fudge points", value="9", character="Wren")
    file = ("c.json", attached(world, await world.ann.does("character export")))
    asked = await world.bob.does("character import", file=file)
    assert "fudge points: 9" in asked
    await world.bob.fails("sheet", because="You have no character")
    assert (await world.bob.tap(asked, "Approve")).refused_because("Only the GM")
    await world.gm.tap(asked, "Approve")
    assert attached(world, await world.bob.does("character export")) == file[1]


async def test_undoing_the_end_of_a_fight_posts_its_card_again(world):
    await vampire(world.ann)
    await secret_npc(world.gm)
    await world.ann.does("fight start", foe="Stranger")
    await world.gm.does("fight end")
    [again] = (await world.gm.does("undo")).also
    assert "Vesna" in again
    assert SECRET_WORD not in again
    assert not (await world.gm.does("undo")).also
    assert not again.labels


async def test_a_gm_undoes_the_later_of_the_tables_change_and_their_own_made_here(world):
    await vampire(world.gm.at(world.new_channel()), "Orlok")
    await vampire(world.ann)
    await hurt(world.gm)
    await hurt(world.ann)
    await world.gm.does("undo")
    assert [await fence_and_blood(world, name) for name in ("Vesna", "Orlok")] == [(3, 3), (1, 3)]
    await world.gm.does("undo")
    assert await fence_and_blood(world, "Orlok") == (3, 3)


async def test_a_former_gm_cannot_undo_what_only_a_gm_could_do(world):
    gm, ann, bob = world.gm, world.ann, world.bob
    await gm.does("gm add", member=bob)
    await vampire(ann)
    await hurt(ann)
    await secret_npc(bob)
    await gm.does("gm remove", member=bob)
    await bob.fails("undo", because="only the GM")
    await ann.does("undo")
    assert await fence_and_blood(world) == (3, 3)
    await gm.does("gm add", member=bob)
    await bob.does("gm remove", member=bob)
    await bob.fails("undo", because="only the GM")


async def test_a_table_whose_last_gm_has_gone_must_be_taken_in_public(world):
    manager, bob = world.gm, world.bob
    await manager.does("gm add", member=bob)
    await secret_npc(bob)
    await bob.does("gm remove", member=bob)
    await manager.fails("sheet", character="Stranger", because="Stranger")
    await manager.fails("character export", character="Stranger", because="Stranger")
    await manager.fails("gm ask", because="/gm add")
    assert SECRET_WORD not in await manager.does("log")
    assert not (await manager.does("gm add", member=manager)).private
    assert SECRET_WORD in await manager.does("sheet", character="Stranger")


async def test_a_table_has_only_so_many_gms(world, monkeypatch):
    monkeypatch.setattr("bot.features.tables.handlers.gm.MOST_GMS", 2)
    await world.gm.does("gm add", member=world.gm)
    await world.gm.does("gm add", member=world.ann)
    await world.gm.fails("gm add", member=world.bob, because="2 GMs at most")
