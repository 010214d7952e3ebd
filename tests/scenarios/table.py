"""A mixed party, and everything that a GM and its players do around the games themselves."""

import json

CLICHES = "Faded Opera Diva (4), Fence (3), Cab Driver (2), Cook (1)"

_SHEET = {"cliches": [{"name": "Fence", "full": 3, "dice": 3}]}
_ABOUT = {"format": "derring-character", "version": 1, "game": "risus", "name": "Traveller"}
FILE = ("traveller.json", json.dumps(_ABOUT | {"sheet": _SHEET}).encode())


async def prepare(gm, ann, bob, large):
    await gm.slash("gm add", member=gm)
    for number in range(48 if large else 3):
        player, name = (ann, bob)[number % 2], f"Extra {number + 1}"
        if number % 3:
            await player.does("risus create", name=name, cliches=CLICHES, clan="Brujah")
        else:
            await player.does("fudge create", name=name, role="Fast")
    await ann.does("risus create", name="Vesna", cliches=CLICHES, clan="Toreador")
    await bob.does("fudge create", name="Hollis", role="Tough")
    await gm.does("risus npc", name="Stranger", cliches="Bouncer (3)")


async def play(gm, ann, bob):
    await _roster(gm, ann)
    await _sheets(gm, ann)
    await _owning(gm, ann, bob)
    await _gm_tools(gm, ann, bob)
    await _story_time(gm, ann)
    await _campaign(gm, ann)
    await _history(ann)
    await _learning(ann)
    await _data(bob)


async def _roster(gm, ann):
    await gm.does("roster pin")
    roster = await ann.does("roster show")
    if "Everyone in full" in roster.labels:
        page = await ann.tap(roster, "Everyone in full")
        await ann.tap(page, "Next")
    await ann.does("sheet")
    await gm.does("roster unpin")


async def _sheets(gm, ann):
    await ann.suggestions("sheet", "character", "ve")
    listed = await ann.does("character list")
    await ann.pick(listed, "Show a sheet", listed.options("Show a sheet")[0])
    await ann.does("character note", text="Owes the Prince a favour")
    form = await ann.does("character note")
    await ann.submit(form, text="")
    await ann.suggestions("character edit", "field", "fence")
    await ann.suggestions("character edit", "value", field="clan")
    await ann.does("character edit", field="cliches Fence dice", value="1")
    fields = await ann.does("character edit")
    clans = await ann.pick(fields, "Choose a field", "clan")
    await ann.pick(clans, "Choose a value", "Gangrel")
    cook = await ann.does("character edit", field="cliches Cook")
    form = await ann.tap(cook, "Type several")
    await ann.submit(form, value="dice: 0")
    await ann.tap(cook, "Remove")
    await gm.suggestions("character reveal", "character")
    await gm.does("character reveal", character="Stranger")


async def _owning(gm, ann, bob):
    await ann.does("character export")
    await ann.does("character import", file=FILE)
    await ann.does("character rename", name="Wanderer")
    await ann.does("character leave")
    await ann.suggestions("character use", "character", "wa")
    await ann.does("character use", character="Wanderer")
    await ann.does("character retire")
    await ann.suggestions("character restore", "character")
    await ann.does("character restore", character="Wanderer")
    offer = await ann.does("character give", member=bob)
    await bob.tap(offer, "Accept")
    await gm.does("roster remove", character="Wanderer")


async def _gm_tools(gm, ann, bob):
    await gm.does("gm add", member=bob)
    await gm.does("gm remove", member=bob)
    await gm.suggestions("gm ask", "roll")
    await gm.suggestions("gm ask", "character")
    await gm.suggestions("gm ask", "clock")
    asked = await gm.does("gm ask", roll="Quick", character="Hollis")
    await bob.tap(asked, "Roll")
    asked = await gm.does("gm ask", roll="Quick", target=10, reason="The floor gives way")
    who = await ann.tap(asked, "Roll")
    what = await ann.pick(who, "Choose", "Vesna")
    await ann.pick(what, "Choose", "Fence")
    await gm.tap(asked, "Close")
    await gm.suggestions("gm refresh", "what")
    menu = await gm.does("gm refresh")
    await gm.pick(menu, "Tick", menu.options("Tick")[0])
    await gm.does("gm refresh", what="everything")
    await ann.suggestions("gm houserule", "rule", "aid")
    await ann.suggestions("gm houserule", "value", rule="fudge.aid")
    rules = await gm.does("gm houserule")
    await gm.tap(rules, "Next")
    rule = await gm.pick(rules, "Explain", rules.options("Explain")[0])
    await gm.tap(rule, "Set to")
    await gm.does("undo")


async def _story_time(gm, ann):
    await gm.suggestions("time", "pass")
    await gm.does("time", **{"pass": "3 days"})
    await gm.tap(await gm.does("time"), "Next night")
    clock = await gm.does("clock", name="The siege", segments=4, secret=True)
    await gm.tap(clock, "Tick")
    clock = await gm.tap(clock, "Reveal")
    await ann.suggestions("clock", "name")
    await gm.tap(clock, "Remove")


async def _campaign(gm, ann):
    await gm.suggestions("table reminders", "after")
    await gm.does("table reminders", after="24h", skip_after="2 days")
    await ann.tap(await ann.does("table reminders"), "Mute")
    await gm.does("gm ask", roll="Fence", character="Vesna")
    await gm.tap(await gm.does("todo"), "Nudge")
    await ann.tap(await ann.does("todo"), "Roll Fence")
    await gm.does("table reminders", after="off")
    prep = await gm.new_channel()
    await gm.tap(await gm.does("table link", channel=prep, prep=True), "Link it")
    await gm.does("table show")
    await gm.does("table unlink", channel=prep)


async def _history(ann):
    await ann.does("recap")
    log = await ann.does("log")
    older = await ann.tap(log, "Older")
    await ann.tap(older, "Download")
    await ann.does("log", character="Vesna")


async def _learning(ann):
    await ann.suggestions("help", "topic")
    front = await ann.does("help")
    await ann.tap(front, "Risus")
    await ann.suggestions("rules", "topic", "bru")
    await ann.does("rules", topic="Brujah")
    games = await ann.does("rules")
    kinds = await ann.tap(games, "Risus")
    topics = await ann.pick(kinds, "Choose", kinds.options("Choose")[0])
    await ann.pick(topics, "Choose", topics.options("Choose")[0])


async def _data(bob):
    await bob.does("data export")
    asked = await bob.does("data forget")
    await bob.tap(asked, "Cancel")
    asked = await bob.does("data forget")
    await bob.tap(asked, "Erase for good")
