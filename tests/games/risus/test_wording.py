async def test_a_sheet_and_a_roll(table, snapshot):
    sheet = await table.bob.does("sheet")
    table.dice.will_show(6, 3, 2, 1)
    snapshot(sheet, await table.bob.does("risus roll", cliche="Brawler", target=10, blood=True))


async def test_a_round_against_a_secret_npc(table, snapshot):
    waiting = await table.gm.does("fight attack", target="Vesna")
    table.dice.will_show(6, 6, 6, 1, 1, 1, 1)
    result = await table.gm.does("fight defend")
    snapshot(*waiting.also, result, *result.also)
