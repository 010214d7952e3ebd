"""Sparks, foes and machines for tests."""

from rules.sparks import creation
from rules.sparks.dot_lines import read_dots
from rules.sparks.house_rules import HouseRules

HIT, MISS = 9, 2  # faces of a d10 at any usual difficulty


def sheet_with(dots):
    blank = creation.new_sheet(draft=False)
    return creation.buy(blank, read_dots(blank, dots), HouseRules(), free=True)


async def spark(person, name="Ottilie", dots="int 4, science 3, wits 3", **options):
    """With the usual dots it has Spark 2, 36 MP and 7 Daring-Do."""
    draft = await person.does("spark create", name=name, dots=dots, **options)
    return await person.tap(draft, "Done")


async def build(person, name="Rifle", effect="Forces 3", **options):
    quote = await person.does("machine design", effect=effect, name=name, **options)
    built = await person.tap(quote, "Build")
    assert not built.refused, built
    return built


async def untargeted(person, asked):
    """Answer a question about the target with nobody."""
    return await person.tap(asked, "Roll with no target")


async def fire(person, machine="Rifle", **options):
    return await untargeted(person, await person.does("machine use", machine=machine, **options))


_PAGES = {"Size": "More", "Time": "More", "Change the Effect": "Effect", "sample": "Effect"}


async def dial(person, quote, menu, option):
    """Pick from one of the workshop's menus, on whichever page it is."""
    if (page := _PAGES.get(menu, "Odds")) in quote.labels:
        quote = await person.tap(quote, page)
    return await person.pick(quote, menu, option)


async def machine(world, name="Rifle", holder="Ottilie"):
    return next(each for each in (await world.sheet(holder)).machines if each.name == name)


async def machine_points(world, name="Ottilie"):
    return (await world.sheet(name)).machine_points


async def daring_do(world, name="Ottilie"):
    return (await world.sheet(name)).daring_do


async def wounds(world, name="Ottilie"):
    return (await world.sheet(name)).wounds


def card_in(answer, words):
    """The last of an answer's messages whose title holds these words."""
    found = [each for each in [answer, *answer.also] if words in each.text.splitlines()[0]]
    assert found, [answer, *answer.also]
    return found[-1]
