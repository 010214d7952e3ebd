import json

import pytest

from bot.games.agents.state import ENCOUNTER, SHEET
from rules.agents.derived import armor_class
from storage.documents import Document
from tests.support.agents import agent, encounter, enhance, goons, order, two_against_two
from tests.support.table import attached


@pytest.fixture
async def live(world):
    return await two_against_two(world)


async def end_turns(world, count):
    for _ in range(count):
        turn = await world.gm.does("encounter next")
    return turn


async def test_only_the_gm_makes_foes_and_awards_xp(world, live):
    await world.ann.fails("agent foe", name="Imp", hd=1, because="GM can make foes")
    await world.ann.fails("agent xp", amount=5, character="Wren", because="GM can award XP")


async def test_a_foes_numbers_stay_secret(world, live):
    world.dice.will_show(20, 4)
    hit = await world.ann.does("agent attack", target="Goon 1")
    assert not hit.also
    assert "%" not in hit
    world.dice.will_show(5)
    saved = await world.gm.does("agent save", character="Goon 1", ability="Toughness")
    assert saved.text == "Goon 1 fails: 9\nSaving throw"
    assert saved.also[0].private
    assert "Toughness +4" in saved.also[0]
    turn = await end_turns(world, 2)
    assert (await world.ann.tap(turn, "Sheet")).refused_because("Only the GM can play")
    assert (await world.ann.tap(live, "Foes")).refused_because("GM can see the foes")
    assert "Goon 1: HP 4/6 · AC 2 [17]" in await world.gm.tap(live, "Foes")
    assert await world.ann.suggestions("agent attack", "ability", character="Goon 1") == []
    await world.ann.does("log")
    seen = repr(world.history(world.ann))
    assert not [secret for secret in ("[17]", "Toughness", "4/6") if secret in seen]


async def test_players_see_how_hurt_a_foe_looks(world, live):
    assert "Goon 1 · unhurt" in live
    for looks in ("hurt", "hurt", "badly hurt"):
        await world.gm.does("agent damage", amount=3, character="Goon 1")
        assert f"Goon 1 · {looks}" in live


async def test_a_new_round_resets_uses_and_values_but_not_tiredness(world, live):
    await world.ann.does("agent use", ability="Speed", on="AC", effort=True)
    assert armor_class(await world.sheet("Wren")) == 18
    assert "AC 1 [18] · tired" in live
    await world.bob.tap(await world.bob.does("agent attack"), "Roll with no target")
    await world.bob.does("agent stance", stance="Defensive")
    assert (await world.sheet("Rook")).stance == "Normal"
    await end_turns(world, 4)
    assert armor_class(await world.sheet("Wren")) == 10
    assert (await world.sheet("Rook")).stance == "Defensive"
    await world.ann.fails("agent use", ability="Speed", on="initiative", because="in round 1")
    assert "Speed +4 · Tired −1" in await world.ann.does("agent save", ability="Speed")


async def test_a_bonus_taken_by_whoever_acts_last_lasts_until_their_next_turn(world):
    await agent(world.bob, "Rook", "Trained", "Law")
    await agent(world.ann, "Wren", "Transformed", "Speed")
    await enhance(world.ann, "Wren", "Affects Others", "Burst")
    await goons(world.gm)
    await encounter(world.gm, agents=1, foes=6)
    await end_turns(world, 2)
    await world.ann.does("agent use", ability="Speed", on="AC", target="Wren", others="Rook")
    for up, ac in (("Goon", 14), ("Rook", 14), ("Wren", 10)):
        await end_turns(world, 1)
        assert (await order(world)).up == (2, up)
        assert [armor_class(await world.sheet(name)) for name in ("Wren", "Rook")] == [ac, ac]


async def test_beaten_foes_give_xp_once_and_can_be_cleared_away(world, live):
    await world.gm.does("agent damage", amount=20, character="Goon 1")
    await world.ann.fails("agent attack", target="Goon 1", because="out of the fight")
    [spoils] = (await world.gm.does("encounter end")).also
    assert spoils.private
    await world.gm.tap(spoils, "Award")
    world.wait(60)
    assert (await world.gm.tap(spoils, "Award")).refused_because("already done")
    assert (await world.sheet("Wren")).xp == 15
    await world.gm.tap(spoils, "Clear away")
    assert await world.ann.suggestions("agent attack", "target", "goon") == ["Goon 2"]


async def test_xp_counts_a_retired_foe_and_goes_to_those_who_were_there(world, live):
    await agent(world.member("cy"), "Latecomer", "Trained", "Law")
    for name in ("Goon 1", "Goon 2"):
        await world.gm.does("agent damage", amount=20, character=name)
    await world.gm.does("character retire", character="Goon 1")
    await world.bob.does("encounter remove")
    await world.gm.tap((await world.gm.does("encounter end")).also[0], "Award")
    assert [(await world.sheet(name)).xp for name in ("Wren", "Rook", "Latecomer")] == [30, 30, 0]


async def test_a_hidden_attack_that_ends_the_fight_is_told_to_the_table(world, live):
    await world.gm.does("agent damage", amount=20, character="Goon 1")
    world.dice.will_show(20, 6)
    struck = await world.bob.does("agent attack", target="Goon 2", ability="Combat", hidden=True)
    assert struck.private
    [end] = [card for card in struck.also if not card.private]
    assert end.text == "Goon 2 is out of the fight\nNo foe is left standing"
    assert end.labels == ["End encounter"]


async def test_a_group_attacks_on_one_card_and_passes_the_turn(world, live):
    await world.gm.tap(await goons(world.gm), "Add to the encounter")
    turn = await end_turns(world, 2)
    assert (await world.ann.pick(turn, "All attack", "Rook")).refused_because("Only the GM")
    world.dice.will_show(15, 2, 1, 15, 3)
    struck = await world.gm.pick(turn, "All attack (3)", "Wren", "Rook")
    assert [(await world.sheet(name)).hp for name in ("Wren", "Rook")] == [1, 6]
    assert (await order(world)).up == (2, "Wren")
    assert [card.text.split("\n")[0] for card in struck.also if not card.private] == [
        "Round 2: Wren is up"
    ]
    world.wait(60)
    assert (await world.gm.pick(turn, "All attack", "Rook")).refused_because("is over")


async def test_those_of_a_group_who_have_nobody_left_to_attack_keep_their_turn(world, live):
    turn = await end_turns(world, 2)
    world.dice.will_show(15, 6)
    await world.gm.pick(turn, "All attack", "Wren")
    assert (await world.sheet("Wren")).fallen == "unconscious"
    assert (await order(world)).up == (1, "Goon 2")


async def test_a_boss_has_several_abilities_and_attacks_and_adds_each_bonus_once(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    powers = "combat, Toughness + Resistance (fire)"
    await world.gm.does("agent foe", name="Boss", hd=4, attacks=3, ability=powers)
    assert len((await world.sheet("Boss")).abilities) == 3
    turn = (await encounter(world.gm, agents=1, foes=6)).also[0]
    world.dice.will_show(4, 1, 4, 6, 1)
    await world.gm.pick(turn, "All attack", "Wren")
    assert (await world.sheet("Wren")).hp == 6 - (1 + 2) - 1
    many = "Law, Combat, Speed, Flight, Stealth, Tactics"
    await world.gm.fails("agent foe", name="X", hd=1, ability=many, because="5 abilities at most")
    typed = await world.gm.suggestions("agent foe", "ability", "Combat + tou")
    assert typed == ["Combat + Toughness"]


async def test_the_largest_group_fits_one_card(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await world.ann.does("agent gear", armor=20)
    await world.gm.does("agent foe", name="_" * 56, hd=1, count=39, attacks=6)
    turn = (await encounter(world.gm, agents=1, foes=6)).also[0]
    assert "0 of 234 hit" in await world.gm.pick(turn, "All attack", "Wren")


async def test_an_agent_exported_mid_round_arrives_without_the_round(world, live):
    await world.ann.does("agent use", ability="Speed", on="AC")
    exported = await world.ann.does("character export")
    elsewhere = world.bob.at(world.new_channel())
    await elsewhere.does("character import", file=("wren.json", attached(world, exported)))
    arrived = (await world.characters())[-1].sheet
    assert (arrived.round, arrived.effects) == (None, ())


async def test_a_roll_from_another_channel_offers_no_button_that_cannot_work(world, live):
    assert "End turn" in (await world.ann.does("agent save")).labels
    assert not (await world.ann.at(world.new_channel()).does("agent save")).labels
    assert "End turn" in (await world.ann.at(await world.new_thread()).does("agent save")).labels


async def test_a_turn_offers_an_attack_at_range(world, live):
    await world.gm.does("character edit", field="dexterity", value="16", character="Wren")
    aiming = await world.ann.tap(live.also[0], "Attack at range")
    assert "Dex +1" in await world.ann.pick(aiming, "target", "Goon 1")


async def test_someone_outside_the_encounter_is_told_how_to_join(world, live):
    await world.bob.does("encounter remove")
    assert (await world.bob.tap(live, "Boost initiative")).refused_because("not in the encounter")


async def test_leaving_and_returning_regains_nothing(world, live):
    await world.ann.does("agent save", effort=True)
    await world.bob.does("agent save", ability="Combat")
    for player in (world.ann, world.bob):
        await player.does("encounter remove")
        await player.does("encounter add")
    await world.ann.fails("agent save", effort=True, because="Extra Effort has been used")
    await world.bob.fails("agent save", ability="Combat", because="used this round")
    await world.bob.does("encounter remove")
    await end_turns(world, 3)
    await world.bob.does("encounter add")
    await world.bob.does("agent save", ability="Combat")


async def test_two_targets_with_one_name_can_be_told_apart(world):
    await agent(world.ann, "Wren", "Trained", "Law")
    await agent(world.bob, "Wren", "Trained", "Law")
    await goons(world.gm)
    live = await encounter(world.gm, agents=1, foes=6)
    assert len(set(live.also[0].options("Attack"))) == 2


def test_a_released_encounter_keeps_its_order_and_the_tokens_of_its_buttons():
    quick, slow = {"ref": "#a", "side": "agents", "bonus": 4}, {"ref": "#x", "side": "foes"}
    body = {"agents_roll": 2, "foes_roll": 5, "order": [quick, slow], "round": 3, "serial": 77}
    record = ENCOUNTER.shape.read(Document("encounter:1", "encounter", json.dumps(body)))
    assert (record.token, record.rounds) == ("77", {"": "77.3"})
    assert [fighter.initiative for fighter in record.state.order] == [6, 5]
    assert record.state.bonus_of("#a") == 4


@pytest.mark.parametrize(
    ("source", "upgraded"),
    [
        ("Mercy's Healing", "Ally's Healing"),
        ("Devil's Own's Extra Effort", "Ally's Extra Effort"),
        ("Resistance (witch's Speed)", "Resistance (witch's Speed)"),
    ],
)
def test_a_released_sheet_loses_the_name_of_whoever_lent_a_bonus(source, upgraded):
    body = SHEET.shape.upgraded({"sheet": {"effects": [{"source": source}]}}, 1)
    assert body["sheet"]["effects"] == [{"source": upgraded}]


async def test_a_roll_loses_its_end_turn_however_the_turn_ends(world, live):
    saved = await world.ann.does("agent save")
    attacked = await world.ann.does("agent attack", target="Goon 1")
    said = [(each.markdown, each.parts[0]["accent_color"]) for each in (saved, attacked)]
    assert saved.labels == attacked.labels == ["End turn"]
    await world.ann.tap(live.also[0], "End turn")
    assert saved.labels == attacked.labels == []
    assert [(each.markdown, each.parts[0]["accent_color"]) for each in (saved, attacked)] == said

    saved = await world.bob.does("agent save")
    await world.bob.tap(saved, "End turn")
    assert (saved.labels, (await order(world)).up) == ([], (1, "Goon 1"))


async def test_an_attack_with_a_fighting_ability_is_one_tap(world, live):
    turn = await end_turns(world, 1)
    world.dice.will_show(15, 3)
    hit = await world.bob.pick(turn, "Attack with Combat +2", "Goon 1")
    assert "Combat +2 = 17" in hit
    assert (await world.sheet("Goon 1")).hp == 6 - (3 + 2 - 2)
    foes_turn = await world.bob.tap(hit, "End turn")
    assert not [label for label in foes_turn.labels if "Attack with" in label]


async def test_a_foes_negative_numbers_read_as_such(world):
    made = await world.gm.does("agent foe", name="Wisp", hd=1, plus=-5, ac=22)
    assert "1 HD, less 5 HP · AC −3 [22]" in made
