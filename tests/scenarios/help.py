"""A newcomer's first minute, in every game."""

from bot.engine.play.games import games


async def prepare(gm, ann, bob, large):
    pass


async def play(gm, ann, bob):
    await ann.does("help", topic="story time")
    await ann.does("rules", topic="daring do")
    await ann.tap(await ann.tap(await ann.does("rules", topic="Trained"), "Next"), "Share")
    for game in games().values():
        page = await ann.does("help", topic=game.title)
        choices = await ann.tap(page, "Make me a character")
        form = await ann.tap(choices, game.guide.archetypes[-1].title)
        made = await ann.submit(form, name=f"A {game.title} newcomer")
        lesson = await ann.tap(made, "Practice scene")
        await ann.tap(lesson, lesson.labels[0])
