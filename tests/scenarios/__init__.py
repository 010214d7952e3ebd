"""Scenes: scripts that use every command, control and autocomplete of one part of the bot.

Each module has `prepare(gm, ann, bob, large)`, which fills a fresh table and is not timed, and
`play(gm, ann, bob)`, each step of which is. The dice are real, so a scene must cope with any
roll. The tests play the same scenes, and check that together they reach every command.
"""
