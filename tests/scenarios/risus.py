"""Risus: characters, rolls, blood, contests, and a fight with a team in it.

The dice are real, so a horde of 50 supplies the rounds that the players have to lose.
"""

CLICHES = "Faded Opera Diva (4), Fence (3), Cab Driver (2), Cook (1)"


async def prepare(gm, ann, bob, large):
    for number in range(24 if large else 3):
        owner = (ann, bob)[number % 2]
        await owner.does("risus create", name=f"Extra {number}", cliches=CLICHES, clan="Gangrel")
    await ann.does("risus create", name="Vesna", cliches=CLICHES, clan="Toreador")
    await bob.does("risus create", name="Brannock", cliches="Brawler 4, Poet 4", clan="Brujah")
    await gm.does("risus npc", name="Porter", cliches="Doorman (6), Birdwatcher (2)")
    await gm.does("fight start", foe="Porter")
    for number in range(36 if large else 1):
        await gm.does("risus npc", name=f"Ally {number}", cliches=CLICHES)
        await gm.does("fight join", character=f"Ally {number}", side="party")


async def play(gm, ann, bob):
    await characters(gm, ann, bob)
    await rolls(gm, ann, bob)
    await blood(ann)
    await duel(gm, ann, bob)
    await team(gm, ann, bob)


async def characters(gm, ann, bob):
    await bob.suggestions("risus create", "clan", "cai")
    stray = await bob.does("risus create", name="Stray", cliches=CLICHES, clan="Caitiff")
    await bob.pick(stray, "Choose 3", "Auspex", "Potence", "Protean")
    banker = await bob.does("risus create", name="Banker", cliches="Ventrue Banker (4)", lucky=1)
    await bob.tap(banker, "Make them")
    doubtful = await bob.does("risus create", name="Twin", cliches="Diva, Fence (3)")
    await bob.submit(await bob.tap(doubtful, "separate"), cliches="Diva (3), Fence (3)")
    await bob.does("character use", character="Brannock")
    await gm.suggestions("risus npc", "clan")
    await gm.does("risus npc", name="Rats", cliches="Horde (50)")
    sheet = await ann.does("sheet")
    await ann.tap(sheet, "Cook")


async def rolls(gm, ann, bob):
    await ann.suggestions("risus roll", "cliche", "fen")
    await ann.suggestions("risus roll", "discipline")
    await gm.suggestions("risus roll", "character", "ves")
    rolled = await ann.does("risus roll", cliche="Fence", target=10, discipline="Presence")
    await ann.tap(rolled, "Again")
    await ann.suggestions("risus contest", "opponent", "po")
    await gm.suggestions("risus contest", "against", opponent="Porter")
    await ann.does("risus contest", cliche="Fence", opponent="Porter")
    challenge = await ann.does("risus contest", cliche="Fence", opponent="Brannock")
    await bob.tap(challenge, "Poet")
    challenge = await ann.does("risus contest", cliche="Cook", opponent="Brannock")
    await bob.tap(challenge, "Decline")
    advanced = await ann.does("risus advance")
    if advanced.labels:
        form = await ann.tap(advanced, "New cliché")
        await ann.submit(form, name="Lay Preacher")


async def blood(ann):
    await ann.does("risus roll", cliche="Diva", blood=True, pump=1)
    await ann.does("blood feed")
    await ann.suggestions("blood spend", "cliche")
    choice = await ann.does("blood spend")
    await ann.tap(choice, "Heal")
    await ann.suggestions("blood show", "character")
    pool = await ann.does("blood show")
    await ann.tap(pool, "Feed")
    await ann.does("blood spend", use="boost")


async def duel(gm, ann, bob):
    await ann.suggestions("fight attack", "target", "po")
    await ann.suggestions("fight attack", "cliche")
    await ann.does("fight attack", target="Porter")
    asked = await ann.does("blood feed")
    await gm.tap(asked, "Approve")
    lost = await ann.does("fight attack", target="Rats", cliche="Fence")
    await ann.tap(lost, "Heal")
    lost = await ann.tap(lost, "Attack again")
    waiting = await gm.tap(lost, "hits back")
    await ann.tap(waiting, "Faded Opera Diva")
    await bob.suggestions("fight join", "side")
    await bob.does("fight join")
    await gm.does("fight steer", character="Porter")
    live = await bob.does("fight show")
    planning = await bob.tap(live, "Attack")
    await bob.pick(planning, "Target", "Porter")
    await bob.pick(planning, "Cliché", "Poet")
    waiting = await bob.tap(planning, "Roll")
    await bob.tap(waiting, "Call it off")
    await bob.does("fight attack", target="Porter", cliche="Poet")
    await gm.does("fight defend", cliche="Doorman")
    await gm.does("fight attack", character="Porter", target="Brannock")
    await gm.suggestions("fight skip", "character")
    await gm.does("fight skip")


async def team(gm, ann, bob):
    await gm.does("gm refresh", what="Cliché dice")
    opened = await bob.does("fight team", cliche="Brawler")
    await ann.tap(opened, "Join the team")
    await ann.does("fight attack", target="Rats")
    live = await ann.does("fight show")
    prompt = await ann.tap(live, "Answer")
    await ann.tap(prompt, "Volunteer")
    lost = await bob.does("fight attack", target="Rats", tools=False)
    await gm.pick(lost, "who takes", "Brannock")
    await gm.does("fight disband", character="Brannock")
    await gm.does("fight free")
    await gm.does("fight remove", character="Ally 0")
    await bob.does("fight leave")
    ended = await gm.does("fight end")
    await gm.tap(ended, "restore")
    await ann.does("fight start", foe="Porter")
