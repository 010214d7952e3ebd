"""Agents of OS: creation, an encounter, and advancement."""

STRONG = "16 12 15 16 15 9"
PAST_HARM = 20  # armor that no foe here can hit, so that every step is legal on any roll


async def prepare(gm, ann, bob, large):
    for number in range(47 if large else 2):
        extra = {"name": f"Extra {number}", "origin": "Trained", "ability": "Stealth"}
        await (ann, bob)[number % 2].does("agent create", **extra)
    await ann.does("agent create", name="Mercy", origin="Transformed", ability="Healing")
    await gm.does("agent xp", amount=20_000, character="Mercy")
    for enhancement in ("Affects Others", "Burst"):
        await ann.does("agent levelup")
        await ann.pick(await ann.does("agent levelup"), "enhancement", enhancement)
    await ann.does("agent gear", armor=PAST_HARM)
    await gm.does("agent foe", name="Goon", hd=8, plus=60, count=34 if large else 2)
    await gm.does("agent foe", name="Dummy", hd=1, plus=-5, ac=0)


async def play(gm, ann, bob):
    await _creation(gm, ann, bob)
    await _rolls(gm, ann, bob)
    await _encounter(gm, ann, bob)
    await _advancement(gm, ann, bob)


async def _creation(gm, ann, bob):
    await gm.suggestions("agent create", "ability", "con", origin="Artificial")
    await gm.suggestions("agent create", "detail", ability="Energy Control")
    await gm.suggestions("agent create", "weakness")
    draft = await gm.does("agent create", name="Tin", origin="Artificial", attributes=STRONG)
    which = await gm.pick(draft, "augmentation", "Energy Control")
    form = await gm.tap(which, "Type another")
    draft = await gm.submit(form, detail="gravity")
    form = await gm.tap(draft, "Type a weakness")
    await gm.submit(form, weakness="Rust")
    await bob.does("agent create", name="Rook", origin="Trained", ability="Combat")
    await bob.does("agent gear", armor=PAST_HARM, weapon="heavy")
    await gm.suggestions("agent foe", "ability", "res")


async def _rolls(gm, ann, bob):
    await bob.suggestions("agent check", "ability")
    await bob.suggestions("agent check", "character")
    checked = await bob.does("agent check", attribute="Wisdom", ability="Combat")
    await bob.tap(checked, "Again")
    await bob.does("agent save", hidden=True)
    sheet = await bob.does("sheet")
    await bob.tap(sheet, "Saving throw")
    await bob.pick(sheet, "Check", "Strength")
    await bob.tap(sheet, "Offensive")
    aiming = await bob.tap(sheet, "Attack")
    aiming = await bob.tap(aiming, "At range")
    await bob.tap(aiming, "no target")
    exposed = await gm.does("agent weakness")
    await gm.tap(exposed, "It is gone")
    await ann.suggestions("agent damage", "type")
    await ann.does("agent damage", amount=1, type="fire")
    await ann.does("agent heal", amount=1)
    await ann.does("agent rest", days=2)


async def _encounter(gm, ann, bob):
    await gm.suggestions("encounter start", "foes", "go")
    await gm.suggestions("encounter start", "agents", "Mercy, ro")
    live = await gm.does("encounter start", agents="Mercy, Rook", foes="Goon, Dummy")
    boosting = await ann.tap(live, "Boost initiative")
    await ann.pick(boosting, "ability", "Healing")
    await gm.tap(live, "Foes")
    await gm.suggestions("gm forecast", "foes", "du")
    await gm.tap(await gm.does("gm forecast", foes="Dummy"), "One foe more")
    made = await gm.does("agent foe", name="Hound", hd=2, count=2, ability="Toughness")
    await gm.tap(made, "Add")
    await gm.suggestions("encounter add", "character")
    await gm.does("encounter add", character="Tin")
    await gm.suggestions("encounter remove", "character", "ho")
    await gm.does("encounter remove", character="Hound 1")
    leaving = await gm.does("encounter remove")
    await gm.pick(
        leaving, "Choose", "Hound 2" if "Hound 2" in leaving.options("Choose") else "Goon"
    )
    await bob.does("agent stance", stance="Defensive")
    await bob.suggestions("agent attack", "target", "du")
    await bob.suggestions("agent attack", "type")
    await bob.does("agent attack", target="Dummy", ability="Combat", modifier=5)
    await gm.does("agent attack", character="Goon 2", target="Rook")
    turn = await gm.does("encounter next")
    while "End the foes' turns" not in turn.labels:
        turn = await gm.tap(turn, "End turn")
    await gm.tap(turn, "Sheet")
    await gm.pick(turn, "Attack", "Mercy")
    turn = await gm.tap(turn, "End the foes' turns")
    while "End the foes' turns" not in turn.labels:
        turn = await gm.does("encounter next")
    await gm.pick(turn, "All attack", "Mercy", "Rook")
    await ann.suggestions("agent use", "ability")
    await ann.suggestions("agent attack", "others", "Goon 1, go")
    await ann.does("agent damage", amount=1)
    menu = await ann.pick(await ann.does("sheet"), "ability", "Healing")
    menu = await ann.tap(menu, "Extra Effort")
    await ann.tap(await ann.pick(menu, "Use it for an ally", "Mercy", "Rook"), "(once)")
    await ann.does("agent use", ability="Healing", on="AC", target="Rook")
    await ann.does("encounter show")
    ended = await gm.does("encounter end")
    for spoils in ended.also:
        await gm.tap(spoils, "Clear away")


async def _advancement(gm, ann, bob):
    await gm.does("agent xp", amount=100)
    awarded = await gm.does("agent xp", amount=3000, character="Rook")
    gained = await bob.tap(awarded, "Level up")
    await bob.pick(gained, "Increase", "Combat")
    gained = await bob.does("agent levelup")
    await bob.pick(gained, "new specialty", "Law")
    await gm.does("agent rest", days=7, party=True)
