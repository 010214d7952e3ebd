"""Agents for tests: as sheets, and made through the real commands."""

from types import SimpleNamespace

from bot.games.agents.state import ENCOUNTER
from rules.agents import origins
from rules.agents.abilities import Ability
from rules.agents.sheet import Sheet

PLAIN = "10 10 10 10 10 10"


def sheet(origin, *abilities, level=1, **fields):
    """An agent with 6 HP. An ability is a name, or an `Ability`."""
    fields = {"hp": 6, "max_hp": 6, "xp": origins.row(origin, level).xp} | fields
    if origin == "Artificial":
        fields.setdefault("weakness", "Salt water")
    known = [Ability(name=each) if isinstance(each, str) else each for each in abilities]
    return Sheet(origin=origin, level=level, abilities=known, **fields)


async def agent(person, name, origin, ability, *, hp=6, attributes=PLAIN, **options):
    person.world.dice.will_show(hp)
    return await person.does(
        "agent create", name=name, origin=origin, ability=ability, attributes=attributes, **options
    )


async def goons(gm, count=1, *, hp=6, **options):
    gm.world.dice.will_show(*[hp] * count)
    return await gm.does("agent foe", name="Goon", hd=1, count=count, **options)


async def encounter(gm, agents=6, foes=1):
    """Start one with these initiative rolls. Its first turn's card is `also[0]`."""
    gm.world.dice.will_show(agents, foes)
    return await gm.does("encounter start")


async def enhance(person, name, *enhancements):
    """Level a Transformed agent until they have these enhancements."""
    xp = origins.row("Transformed", 1 + 2 * len(enhancements)).xp
    await person.world.gm.does("agent xp", amount=xp, character=name)
    for enhancement in enhancements:
        await person.does("agent levelup")
        card = await person.does("agent levelup")
        picked = await person.pick(card, "Add an enhancement", enhancement)
    return picked


async def two_against_two(world):
    """Wren and Rook go first, and then two goons. It gives the live card."""
    await agent(world.ann, "Wren", "Transformed", "Speed")
    await agent(world.bob, "Rook", "Trained", "Combat")
    await goons(world.gm, 2, ac=17, ability="Toughness")
    return await encounter(world.gm)


async def order(world):
    """The names in the encounter, in their order and by side, and the round with who is up."""
    state = await world.scene(ENCOUNTER)
    names = {each.ref: each.plain_name for each in await world.characters()}
    return SimpleNamespace(
        agents=[names[ref] for ref in state.on_side("agents")],
        foes=[names[ref] for ref in state.on_side("foes")],
        up=(state.round, names.get(state.up)),
    )
