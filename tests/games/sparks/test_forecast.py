"""An NPC that chooses for itself fights in play as it does in a forecast."""

from collections import Counter
from dataclasses import replace

from bot.engine.cast import characters
from bot.engine.core.handlers import run
from bot.engine.play.encounters import controls, turns
from bot.games.sparks.actions.combat import MakeAttack
from bot.games.sparks.handlers.encounters import FORECASTING
from bot.games.sparks.state import ENCOUNTER
from rules.forecast import Forecast, Outcome, forecast
from rules.refusal import Refusal
from rules.sparks.sheet import Sheet
from tests.support.dice import ScriptedDice
from tests.support.sparks import HIT, MISS, build, card_in, machine, spark, wounds

FIGHTS = 200


async def test_an_npc_chooses_its_best_attack_and_the_most_hurt_foe(world):
    await spark(world.ann)
    await spark(world.bob, "Casimir")
    await spark(world.gm, "Margrave", npc=True)
    await build(world.gm, "Organ", character="Margrave", activation=2, difficulty=4)
    await world.bob.does("spark damage", amount=1)
    world.dice.will_show(1, 1, 10)
    turn = card_in(await world.gm.does("encounter start"), "Margrave is up")
    assert (await world.ann.tap(turn, "Let it choose")).refused_because("can play")
    attacked = await world.gm.tap(turn, "Let it choose")
    world.dice.will_show(HIT, MISS)
    await world.bob.tap(attacked, "Take it")
    assert (await wounds(world, "Casimir")).lethal == 5
    assert (await machine(world, "Organ", "Margrave")).used == 1


async def test_a_forecast_agrees_with_fights_that_are_played_through_the_engine(world):
    gm = world.gm
    await spark(gm, "Margrave", npc=True, dots="int 5, science 5, dex 2, dodge 1, spark 3")
    await build(gm, "Organ", character="Margrave", activation=2, difficulty=6)
    for name, effect in (("Nurse", "Life 2 (healing)"), ("Turret", "Mind 2 (weapon)")):
        await gm.tap(await build(gm, name, effect, character="Margrave", difficulty=6), "Deploy")
    await gm.does("spark foe", name="Goon", dice=3, health=3, count=2)
    for name in ("Goon 1", "Goon 2"):
        await gm.does("item add", name="Pistol", character=name)
    await gm.does("encounter start", agents="Margrave", foes="Goon")

    def play_all(looking):
        context = looking.at(looking.table_id, replace(looking.caller, manages_channel=True))
        everyone = sorted(characters.on_stage(context, Sheet), key=lambda each: each.sheet.is_foe)
        fight = FORECASTING.prepare(context, everyone[:1], everyone[1:])
        sheets = {each: each.sheet for each in everyone}
        played = Counter(play_once(context, sheets) for _ in range(FIGHTS))
        return Forecast(played), forecast(fight, ScriptedDice())

    slowly, quickly = await world.look(play_all)
    assert 0.2 < slowly.win < 0.8
    for holds in (lambda o: o.party_won, lambda o: o.someone_fell, lambda o: o.rounds <= 2):
        share = slowly.share(holds)
        assert abs(quickly.share(holds) - share) < 1.25 * slowly.error(share)


def play_once(context, sheets):
    """Put everyone back as they were, roll initiative, and let each choose until a side is out."""
    for hero, sheet in sheets.items():
        hero.save(sheet)
    sides = {hero: "foes" if sheet.is_foe else "agents" for hero, sheet in sheets.items()}
    scene, margrave, fell = ENCOUNTER.require(context), next(iter(sheets)), False
    turns.pass_turn(scene, turns.rules_of(turns.game_in(scene)).begin(context, sides))
    while not (beaten := turns.beaten_side(scene := ENCOUNTER.require(context))):
        rounds, hero = scene.state.round, turns.who_is_up(scene)
        attack = MakeAttack(character=hero.ref, target="", during=scene.round_token())
        try:
            run(context, attack)
        except Refusal:  # they are down, or have no dice left
            run(context, controls.end_turn(scene).action)
        fell = fell or bool(margrave.unable)
    return Outcome(beaten == "foes", fell, rounds)
