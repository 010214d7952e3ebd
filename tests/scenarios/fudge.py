"""Fudge: characters, rolls, aid, role stunts and Fudge points, and then Scale."""

from rules.fudge.traits import Role
from rules.fudge.trees import MOST_PER_ROLE


async def prepare(gm, ann, bob, large):
    for number in range(48 if large else 3):
        role = list(Role)[number % len(Role)]
        await (ann, bob)[number % 2].does("fudge create", name=f"Extra {number}", role=role.value)
    await ann.does("fudge create", name="Wren", role="Fast")
    await bob.does("fudge create", name="Hollis", role="Tough")
    await gm.does("fudge create", name="Ogre", role="Strong", scale="Good", npc=True)
    for role in Role:
        for number in range(MOST_PER_ROLE - 2 if large else 2):
            requires = f"{role} Trick {(number - 1) // 2}" if number else "none"
            stunt = {"name": f"{role} Trick {number}", "role": role.value, "requires": requires}
            await gm.does("fudge stunt", **stunt, text="Turn the tables, once in a scene")


async def play(gm, ann, bob):
    await _stunts(gm, ann)
    await _rolls(gm, ann, bob)
    await _scale(gm, ann, bob)
    await _harm(gm, ann)
    await _advances(gm, ann, bob)
    await _creation(gm, ann)


async def _stunts(gm, ann):
    await gm.suggestions("fudge stunt", "name", "tri")
    await gm.suggestions("fudge stunt", "role")
    await gm.suggestions("fudge stunt", "requires", "Fast Trick 0, f")
    await gm.suggestions("fudge stunt", "character")
    await gm.suggestions("fudge stunt", "effect", "quick")
    written = await gm.does("fudge stunt", name="Dash", role="Fast", text="Cross a room at once")
    learned = await ann.tap(written, "Learn it")
    await ann.tap(written, "Whole tree")
    tree = await ann.tap(learned, "Role stunts")
    await ann.pick(tree, "Learn", "Fast Trick 0")
    form = await ann.tap(tree, "Write a stunt")
    proposed = await ann.submit(form, name="Wall Run", text="Up and along", requires="Dash")
    await gm.tap(proposed, "Approve")
    tree = await ann.does("fudge stunt")
    await ann.pick(await ann.tap(tree, "Forget"), "Forget", "Fast Trick 0")
    stunt = await ann.pick(tree, "Read a stunt", "Fast Trick 0")
    await ann.tap(stunt, "Learn")
    await ann.pick(tree, "Role", "Tough")
    stunt = await gm.does("fudge stunt", name="Wall Run")
    form = await gm.tap(stunt, "Rewrite")
    await gm.submit(form, text="Along any wall", requires="Dash")
    await gm.tap(stunt, "Remove")


async def _rolls(gm, ann, bob):
    await gm.suggestions("fudge point", "character")
    await gm.does("fudge point", grant=1)
    await gm.does("fudge point", grant=5, character="Wren", reason="A fine entrance")
    await ann.does("fudge point", reason="A rope is at hand")
    await ann.suggestions("fudge roll", "approach", "q")
    await ann.suggestions("fudge roll", "stunt")
    await ann.suggestions("fudge roll", "character")
    await bob.suggestions("fudge aid", "target", "w")
    await bob.suggestions("fudge aid", "approach")
    await bob.suggestions("fudge aid", "character")
    aided = await bob.does("fudge aid", target="Wren", approach="Forceful")
    if "Wren's roll" in aided.labels:
        await ann.tap(aided, "Wren's roll")
    rolled = await ann.does("fudge roll", approach="Clever", stunt="Investigate")
    if any(label.startswith("Fudge point") for label in rolled.labels):
        await ann.tap(rolled, "Fudge point")
    await ann.does("fudge roll", approach="Terrible", edge="advantage", d6=True)
    spent = await ann.does("fudge point")
    if "Spend it anyway" in spent.labels:
        await ann.tap(spent, "Spend it anyway")
    await ann.tap(rolled, "Next roll")
    sheet = await ann.does("sheet")
    await ann.tap(sheet, "Role stunts")
    setup = await ann.tap(sheet, "Quick")
    setup = await ann.pick(setup, "Approach", "Sneaky")
    setup = await ann.tap(await ann.tap(setup, "More"), "Advantage")
    await ann.tap(setup, "Defend")
    await ann.pick(await ann.tap(setup, "Other stunts"), "Role stunt", "Dash")
    whom = await ann.tap(setup, "Aid")
    whom = await ann.tap(whom, "Hinder instead")
    await ann.pick(whom, "Choose whom", whom.options("Choose whom")[0])
    await gm.does("fudge roll", approach="Forceful", stunt="Attack", character="Ogre", hidden=True)
    sheetless = await gm.does("fudge roll", approach="Good")
    await gm.tap(sheetless, "Again")


async def _scale(gm, ann, bob):
    for option in ("level", "against_level", "scale", "against_scale", "opponent", "character"):
        await ann.suggestions("scale contest", option)
        await ann.suggestions("scale ladder", option)
    for option in ("level", "difficulty", "scale", "difficulty_scale", "character"):
        await ann.suggestions("scale check", option)
    sides = {"level": "Superb", "against_level": "Terrible", "against_scale": "Good"}
    rolled = await gm.does("scale contest", **sides)
    await gm.tap(rolled, "Again")
    await gm.tap(rolled, "Ladder")
    rolled = await ann.does("scale contest", level="Forceful", against_level="Ogre")
    await ann.tap(rolled, "Fudge point")
    await gm.does("scale contest", level="Ogre", against_level="Hollis")
    challenge = await ann.does(
        "scale contest", level="Quick", against_level="Forceful", opponent="Hollis"
    )
    await bob.tap(challenge, "Accept")
    rolled = await bob.does("scale check", level="Forceful", difficulty="Superb")
    await bob.tap(rolled, "Again")
    await ann.does("scale ladder", **sides)


async def _harm(gm, ann):
    for command in ("fudge harm", "fudge heal"):
        await gm.suggestions(command, "character")
    await ann.does("fudge harm", amount=3)
    await ann.tap(await ann.does("fudge heal"), "Heal more")
    contest = await gm.does("scale contest", level="Superb", scale="Superb", against_level="Wren")
    choice = await gm.pick(await gm.tap(contest, "Harm Wren"), "Choose who", "Ogre")
    await gm.tap(choice, "Scratch")


async def _advances(gm, ann, bob):
    await gm.suggestions("fudge advance", "character")
    granted = await gm.does("fudge advance", grant=3)
    await bob.tap(await bob.tap(granted, "Spend advances"), "Clever")
    advances = await ann.does("fudge advance")
    for stunt in ("Slip Aside", "By a Whisker", "Everywhere at Once"):
        await ann.pick(advances, "Learn a stunt", stunt)
    aided = await ann.does("fudge aid", target="Hollis", approach="Superb", edge="advantage")
    whom = await ann.tap(aided, "Aid a second ally")
    await ann.pick(whom, "Choose whom", whom.options("Choose whom")[0])


async def _creation(gm, ann):
    for option in ("role", "great", "good", "mediocre", "scale"):
        await ann.suggestions("fudge create", option)
    await gm.does("fudge create", name="Imp", great="Sneaky", scale="Poor", npc=True)
    await ann.does("fudge create", name="Odile", role="Smart")
    blank = await ann.does("fudge create", name="Perrin")
    ready = await ann.pick(blank, "Choose a role", "Dedicated")
    arranging = await ann.tap(ready, "Rearrange")
    await ann.pick(arranging, "Great", "Quick")
