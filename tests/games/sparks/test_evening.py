"""Three evenings of Sparks. Once they have their Sparks, the players type only /sheet."""

from bot.games.sparks.state import ENCOUNTER
from rules.sparks.health import Wounds
from tests.support.sparks import HIT, MISS, card_in, dial, machine, wounds


async def design(person, sheet, sample, *changes):
    quote = await dial(person, await person.tap(sheet, "Workshop"), "sample", sample)
    for menu, option in changes:
        quote = await dial(person, quote, menu, option)
    return await person.tap(quote, "Build")


async def look_at(person, name):
    return await person.pick(
        await person.tap(await person.does("sheet"), "Machines"), "Look at", name
    )


async def test_three_evenings_by_tapping(world):
    ann, bob, gm, dice = world.ann, world.bob, world.gm, world.dice

    # The first evening: two Sparks design machines, and the week goes by.
    ottilie = await ann.tap(await ann.does("spark create", name="Ottilie"), "Quick build")
    draft = await bob.does("spark create", name="Ilse")
    ilse = await bob.pick(draft, "archetype", "Mad doctor")
    await gm.does("time", **{"pass": "1h"})
    await design(ann, ottilie, "Lightning gun", ("Dice", "2 dice"), ("Difficulty", "Difficulty 6"))
    await design(ann, ottilie, "Stun pistol", ("Dice", "1 die"), ("Time", "build 1 day"))
    await design(bob, ilse, "Healing engine", ("Dice", "2 dice"))
    await gm.does("time", **{"pass": "2 days"})
    assert "Lightning gun: day 3 of 8" in await ann.does("roster show")
    await gm.does("time", **{"pass": "8 days"})
    assert all(each.state == "working" for each in (await world.sheet("Ottilie")).machines)

    # The second: three goons, and the Margrave's Clank.
    await world.restart()
    await ann.tap(await look_at(ann, "Stun pistol"), "Deploy")
    margrave = await gm.does("spark create", name="Margrave", npc=True, quick=True)
    clank = await design(gm, margrave, "Shock gauntlet", ("Dice", "1 die"))
    await gm.tap(await gm.tap(clank, "finish it now"), "Deploy")
    goons = await gm.does("spark foe", name="Goon", dice=2, health=2, count=3)
    dice.will_show(10, 10, 10, 10, 1)
    live = await gm.tap(goons, "Start an encounter")
    dice.will_show(1)
    await gm.does("encounter add", character="Margrave")

    turn = card_in(live, "is up")
    while "Ottilie is up" not in turn:
        turn = await gm.tap(turn, "End turn")
    dice.will_show(HIT, HIT, MISS, MISS, HIT, MISS, MISS, MISS)
    shot = await ann.pick(
        await ann.pick(turn, "Use a machine", "Lightning gun"), "target", "Goon 1"
    )
    assert "Goon 1 is Incapacitated" in shot
    shot = await ann.tap(shot, "End turn")
    assert card_in(shot, "Ottilie's Stun pistol attacks Goon 2: 2 bashing")

    turn = card_in(shot, "is up")
    while "Margrave is up" not in turn:
        turn = await gm.tap(turn, "End turn")
    attacked = await gm.tap(turn, "End turn")
    victim, player = ("Ottilie", ann) if "Ottilie" in attacked else ("Ilse", bob)
    dice.will_show(HIT)
    await player.tap(attacked, "Take it")
    assert await wounds(world, victim) == Wounds(lethal=4)

    turn = card_in(attacked, "is up")
    for target in ("Margrave's Shock gauntlet", "Goon 3", "Margrave", "Margrave"):
        while "Ottilie is up" not in turn:
            dice.will_show(MISS) if "Margrave is up" in turn and "turn ends" in turn else None
            turn = card_in(await gm.tap(turn, "End turn"), "is up")
        dodge = {"Goon 3": 2, "Margrave": 5 - (await wounds(world, "Margrave")).penalty}
        dice.queued.clear()
        dice.will_show(HIT, HIT, *[MISS] * dodge.get(target, 0), MISS)
        aim = await ann.pick(turn, "Use a machine", "Lightning gun")
        shot = await ann.pick(aim, "target", target)
        if not (await wounds(world, "Margrave")).incapacitated:
            turn = card_in(await ann.tap(shot, "End turn"), "is up")
    dice.queued.clear()
    assert "No foe is left standing" in shot
    await gm.tap(shot, "End encounter")
    assert await world.scene(ENCOUNTER) is None

    # The third: healing and repair.
    engine = await look_at(bob, "Healing engine")
    dice.will_show(HIT, HIT)
    await bob.pick(await bob.tap(engine, "Use"), "target", victim)
    assert await wounds(world, victim) == Wounds()
    assert (await machine(world, "Lightning gun")).state == "needs repair"
    await gm.tap(await ann.tap(await look_at(ann, "Lightning gun"), "Repair"), "Approve")
    assert (await machine(world, "Lightning gun")).uses_left == 5
