"""Sparks: characters and rolls, the workshop, a machine's life, Daring-Do, and a fight."""

from rules.sparks.sheet import MOST_MACHINES

_ROOM = 6  # for the machines that a play makes


async def prepare(gm, ann, bob, large):
    for number in range(48 if large else 3):
        await (ann, bob)[number % 2].does("spark create", name=f"Extra {number}", quick=True)
    await ann.does("spark create", name="Ottilie", dots="int 4", quick=True)
    await bob.does("spark create", name="Casimir", dots="int 4", quick=True)
    await gm.does("spark create", name="Margrave", npc=True, quick=True)
    await gm.does("spark grant", points=100, character="Ottilie")
    await ann.does("spark buy", dots="machine pool +100, daring-do +30")
    await ann.tap(await ann.does("machine design", effect="Mind 1", name="Music box"), "Build")
    for _ in range(MOST_MACHINES - _ROOM if large else 3):
        await ann.does("machine duplicate", machine="Music box")


async def play(gm, ann, bob):
    await _rolls(gm, ann)
    built = await _workshop(ann, bob)
    await _machines(gm, ann, bob, built)
    await _daring(gm, ann, bob)
    await _fight(gm, ann, bob)
    await _creation(gm, bob)


async def _rolls(gm, ann):
    await ann.suggestions("spark roll", "pool", "wits + s")
    await ann.suggestions("spark roll", "character")
    rolled = await ann.does("spark roll", pool="Wits + Science", daring=1, specialty=True)
    await ann.tap(rolled, "Again")
    await gm.does("spark roll", pool="5", difficulty=7)
    sheet = await ann.does("sheet")
    await ann.suggestions("spark roll", "against")
    await ann.suggestions("spark roll", "against_pool", "wits")
    await ann.does("spark roll", pool="Wits + Science", against="Margrave", against_pool="Wits")
    await ann.pick(sheet, "Roll at", "Science")
    await ann.tap(await ann.tap(sheet, "Machines"), "Workshop")
    await ann.tap(sheet, "Daring-Do")
    await ann.tap(sheet, "Dots")
    builder = await ann.tap(sheet, "Other roll")
    builder = await ann.pick(builder, "Knowledge", "Science")
    builder = await ann.tap(builder, "Willpower")
    await ann.tap(await ann.tap(builder, "Difficulty"), "Roll")
    blow = await ann.does("spark damage", amount=5, type="bashing")
    await ann.tap(blow, "Soak")
    await ann.does("spark heal", amount=7)


async def _workshop(ann, bob):
    await ann.suggestions("machine design", "effect", "Forces 3 + p")
    quote = await ann.does("machine design", effect="Forces 3", uses="25")
    quote = await ann.pick(quote, "Dice", "2 dice")
    quote = await ann.pick(quote, "Difficulty", "Difficulty 6")
    quote = await ann.pick(await ann.tap(quote, "More"), "Size", "Size 3")
    quote = await ann.pick(await ann.tap(quote, "Effect"), "Change the Effect", "aggravated")
    form = await ann.tap(await ann.tap(quote, "More"), "Name and Effects")
    quote = await ann.submit(form, name="Storm carbine", effect="Forces 3", descriptions="Crackles")
    quote = await ann.tap(await ann.tap(quote, "Save"), "Discard")
    quote = await ann.tap(quote, "Save")
    await ann.pick(await ann.does("machine list"), "Open a design", "Storm carbine")
    await ann.tap(quote, "Best for the price")
    shared = await ann.tap(quote, "Share")
    await bob.tap(shared, "Open in my workshop")
    best = await ann.does("machine suggest", effect="Life 2", budget=10)
    await ann.tap(best, "Adjust")
    return await ann.tap(quote, "Build")


async def _machines(gm, ann, bob, built):
    await ann.suggestions("machine use", "machine", "sto")
    await ann.suggestions("machine duplicate", "machine")
    await bob.suggestions("machine copy", "machine", "sto")
    await bob.suggestions("machine copy", "holder")
    used = await ann.tap(await ann.tap(built, "Use"), "Roll with no target")
    await ann.tap(used, "With 1 Daring-Do")
    await ann.does("machine use", machine="Storm carbine")
    listed = await ann.does("machine list")
    shown = await ann.pick(listed, "Look at a machine", "Music box")
    await ann.tap(shown, "Duplicate")
    quote = await ann.pick(await ann.tap(shown, "Improve"), "Uses", "10 uses")
    await ann.tap(quote, "Improve")
    await ann.suggestions("machine use", "effect", machine="Storm carbine")
    shown = await ann.does("machine show", machine="Storm carbine")
    await ann.pick(shown, "purpose", "Shield")
    await ann.pick(shown, "purpose", "Weapon")
    await ann.submit(await ann.tap(shown, "Describe"), descriptions="Crackles and hums")
    await ann.tap(shown, "Conceal")
    asked = await ann.does("machine repair", machine="Storm carbine")
    await gm.tap(asked, "Approve")
    await ann.does("machine damage", machine="Storm carbine", amount=9)
    await ann.does("machine rebuild", machine="Storm carbine")
    await ann.does("machine duplicate", machine="Storm carbine", name="Spare")
    await bob.does("machine copy", machine="Storm carbine")
    await ann.suggestions("machine give", "target")
    offer = await ann.does("machine give", machine="Spare", target="Casimir")
    await bob.tap(offer, "Accept")
    await bob.does("machine scrap", machine="Spare")


async def _daring(gm, ann, bob):
    await ann.does("daring lower", amount=1)
    await ann.does("daring raise", amount=1, target="Margrave")
    await ann.suggestions("daring effect", "spheres")
    await ann.tap(await ann.does("daring effect", spheres="Life 3 + Mind 1"), "Tool")
    offer = await ann.does("daring edit", cost=2, what="A hay cart is passing")
    await gm.pick(offer, "other terms", "3 Daring-Do")
    card = await bob.does("daring show")
    await bob.pick(card, "Lower", "by 1")
    await bob.pick(card, "Raise", "by 1")
    form = await bob.tap(card, "Work an Effect")
    await bob.submit(form, spheres="Mind 2", what="A lucky guess", target="")
    form = await bob.tap(card, "stroke of luck")
    await bob.submit(form, what="The cannon jams", offer="3")


async def _fight(gm, ann, bob):
    await ann.suggestions("spark attack", "target")
    await ann.suggestions("spark attack", "using")
    foes = await gm.does("spark foe", name="Goon", dice=1, health=50, count=3)
    await gm.pick(foes, "Give a weapon", "Leather coat")
    await gm.tap(await gm.does("encounter start", agents="Ottilie, Casimir", foes="Goon"), "Foes")
    await ann.tap(await ann.does("machine show", machine="Storm carbine"), "Deploy")
    await ann.does("spark attack", target="Goon 1", using="Sword")
    await bob.pick(await bob.tap(await bob.does("sheet"), "Attack"), "target", "Goon 2")
    await ann.tap(await gm.does("spark attack", target="Ottilie", character="Goon 1"), "Dodge")
    await gm.tap(await gm.does("spark attack", target="Casimir", character="Goon 2"), "Withdraw")
    for _ in range(5):
        turn = await gm.does("encounter next")
        if "More (GM)" in turn.labels:
            await gm.tap(turn, "More")
    await gm.does("encounter end")


async def _creation(gm, bob):
    await gm.does("spark grant", points=3, character="Casimir")
    await bob.does("spark buy", dots="wits +1")
    card = await bob.does("spark buy")
    await bob.tap(card, "Done")
    card = await bob.does("spark create", name="Perpetua")
    card = await bob.pick(card, "Attributes", "Wits", "Stamina")
    card = await bob.pick(await bob.tap(card, "Take back"), "Take back", "Stamina")
    card = await bob.tap(await bob.tap(card, "More"), "+1 Spark")
    form = await bob.tap(card, "Type dots")
    card = await bob.submit(form, dots="int 4, science 3")
    await bob.tap(card, "Quick build")
