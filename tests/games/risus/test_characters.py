"""Creation, rolls, contests and advancement, through the real cogs."""

import pytest

from tests.support.risus import blood, dice_left


async def test_a_new_vampire_shows_its_d4_its_cap_and_its_disciplines(world):
    world.dice.will_show(4)
    made = await world.ann.does("risus create", name="Ida", cliches="Spy 3, Cook 3", clan="tremere")
    for words in ("showed 4, held to the cap of 3", "Blood ●●● 3/3", "Thaumaturgy", "4 dice left"):
        assert words in made
    assert "Ida rolls" in await world.ann.tap(made, "Spy")


async def test_hooks_tales_and_lucky_shots(world):
    options = {"name": "Ida", "cliches": "Spy (4), Witch [3], Cook (1)", "lucky": 1, "hook": "Vain"}
    await world.ann.fails("risus create", **options, because="costs 12 dice")
    made = await world.ann.does("risus create", tale="Born in a trunk.", **options)
    for words in ("Hook: Vain", "Tale: Born", "Lucky Shots ●●● 3/3", "Witch [double-pump]"):
        assert words in made
    assert "Blood" not in made
    await world.ann.fails("blood feed", because="Only a vampire")


async def test_the_gm_waives_the_limits(world):
    await world.ann.fails("risus create", name="Ida", cliches="Elder (6)", because="4 at most")
    asked = await world.ann.does("risus create", name="Ida", cliches="Elder (6)", waive=True)
    await world.ann.fails("sheet", because="You have no character")
    assert (await world.ann.tap(asked, "Approve")).refused_because("Only the GM can answer")
    assert "waived" in await world.gm.tap(asked, "Approve")
    assert await dice_left(world, "Ida", "Elder") == 6


async def test_a_caitiff_picks_three_disciplines(world):
    made = await world.ann.does("risus create", name="Ida", cliches="Stray (4)", clan="Caitiff")
    await world.ann.fails("risus roll", cliche="Stray", discipline="Auspex", because="outside")
    assert (await world.bob.pick(made, "Choose 3", "Auspex", "Potence", "Protean")).refused_because(
        "can play Ida"
    )
    picked = await world.ann.pick(made, "Choose 3", "Protean", "Auspex", "Potence")
    assert "Auspex, Potence, Protean" in picked
    assert "Using Auspex" in await world.ann.does("risus roll", cliche="Stray", discipline="auspex")


async def test_a_clan_named_only_in_a_cliche_is_one_tap_away(world):
    made = await world.ann.does("risus create", name="Ida", cliches="Haughty Ventrue Banker (3)")
    await world.ann.tap(made, "Make them a Ventrue")
    assert (await world.sheet("Ida")).clan == "Ventrue"


async def test_npcs_are_the_gms_and_private(table):
    await table.ann.fails(
        "risus npc", name="Rats", cliches="Horde (7)", because="Only this table's GM"
    )
    made = await table.gm.does("risus npc", name="Rats", cliches="Horde (7)")
    assert made.private
    table.dice.will_show(*[2] * 7)
    rolled = await table.gm.does("risus roll", cliche="Horde", target=10, character="Rats")
    assert rolled.text == "Rats rolls 14 against 10: success"
    assert [(more.private, "7 dice" in more) for more in rolled.also] == [(True, True)]
    assert await table.ann.suggestions("risus roll", "cliche", character="Rats") == []
    assert await table.ann.suggestions("risus contest", "against", opponent="Rats") == []
    assert await table.gm.suggestions("risus contest", "against", opponent="Rats") == ["Horde"]


@pytest.mark.parametrize(("faces", "outcome"), [((3, 3, 4), "success"), ((3, 3, 3), "failure")])
async def test_matching_the_target_is_enough(table, faces, outcome):
    table.dice.will_show(*faces)
    rolled = await table.ann.does("risus roll", cliche="fen", target=10)
    assert f"Vesna rolls {sum(faces)} against 10: {outcome}" in rolled
    assert "Chance of success: 62.5%" in rolled


async def test_every_source_of_dice_is_shown_and_again_spends_nothing(table):
    rolled = await table.bob.does(
        "risus roll", cliche="Brawler", blood=True, pump=1, lucky=True, bonus=2, tools=False
    )
    assert "7 dice (3, halved without tools + 1 pump + luck + 2 bonus + blood)" in rolled
    assert await dice_left(table, "Brannock", "Brawler") == 2
    assert await blood(table, "Brannock") == 2
    assert (await table.sheet("Brannock")).lucky_shots == 2
    again = await table.bob.tap(rolled, "Again")
    assert "3 dice (2, halved without tools + 2 bonus)" in again
    assert "→" not in again


async def test_a_discipline_outside_the_clan_needs_the_gms_override(table):
    for own in ("Obfuscate", "Potence", "Animalism"):
        await table.ann.does("risus roll", cliche="Diva", discipline=own, target=20)
    for foreign in ("Presence", "Dominate"):
        await table.ann.fails("risus roll", cliche="Diva", discipline=foreign, because="outside")
    asked = await table.ann.does("risus roll", cliche="Diva", discipline="Presence", override=True)
    assert "rolls" not in asked
    assert "as the GM allows" in await table.gm.tap(asked, "Approve")


async def test_a_contest_with_an_npc_is_settled_at_once_and_costs_no_dice(table):
    table.dice.will_show(2, 2, 2, 2, 2, 2, 5, 5, 5, 1, 1, 1)
    won = await table.ann.does("risus contest", cliche="Fence", opponent="Porter")
    assert "Vesna beats Porter, 15 to 3" in won
    assert "after 1 tie" in won
    for secret in ("%", "1 1 1", "→", "Doorman"):
        assert secret not in won
    await table.ann.fails(
        "risus contest",
        cliche="Fence",
        opponent="Porter",
        against="Bird",
        because="not yours to choose",
    )


async def test_a_contest_with_a_player_waits_for_their_choice(table):
    asked = await table.ann.does("risus contest", cliche="Cab", opponent="Brannock", blood=True)
    assert await blood(table) == 3
    assert (await table.ann.tap(asked, "Poet")).refused_because("can play Brannock")
    await table.restart()
    table.dice.will_show(1, 1, 1, 1, 1, 6, 6)
    settled = await table.bob.tap(asked, "No fitting")
    for words in ("Brannock beats Vesna, 12 to 5", "(2 + 2 free + blood)", "No cliché, 2 dice"):
        assert words in settled
    assert await blood(table, "Vesna") == 2
    assert "over" in await table.bob.tap(asked, "Brawler")


async def test_a_contest_can_be_declined_or_answered_with_more_options(table):
    asked = await table.ann.does("risus contest", cliche="Fence", opponent="Brannock")
    assert "is off" in await table.bob.tap(asked, "Decline")
    asked = await table.ann.does("risus contest", cliche="Fence", opponent="Brannock")
    planning = await table.bob.pick(await table.bob.tap(asked, "More"), "Blood, luck", "Lucky")
    await table.bob.tap(planning, "Roll")
    assert (await table.sheet("Brannock")).lucky_shots == 2


async def test_advancement_and_a_new_cliche_instead(table):
    await table.ann.fails("risus advance", because="No cliché under")
    await table.ann.does("risus roll", cliche="Cab")
    table.dice.will_show(2, 6)
    gained = await table.ann.does("risus advance")
    assert "now rated 3" in gained
    assert "25.0%" in gained
    await table.ann.submit(await table.ann.tap(gained, "New cliché"), name="Poet")
    sheet = await table.sheet("Vesna")
    assert (sheet.cliche("Cab").full, sheet.cliche("Poet").full) == (2, 1)
    await table.ann.does("risus roll", cliche="Cook")
    await table.ann.fails("risus advance", because="refreshes")
    asked = await table.ann.does("risus advance", extra="Cook")
    assert "rolls to advance" in await table.gm.tap(asked, "Approve")


async def test_an_old_button_never_rolls_another_cliche(table):
    sheet = await table.ann.does("sheet")
    await table.ann.does("character edit", field="cliches Fence", value="none")
    assert "have been edited" in await table.ann.tap(sheet, "Fence")
    assert "Faded Opera Diva, 4 dice" in await table.ann.tap(sheet, "Faded")


@pytest.mark.parametrize("letter", ["x", "語"])
async def test_the_longest_sheet_fits_in_a_message(world, letter):
    cliches = "; ".join(f"{first}{letter * 199} (1)" for first in "abcdefghijkl")
    texts = {"name": letter * 60, "hook": letter * 200, "tale": letter * 1500}
    made = await world.ann.does("risus create", cliches=cliches, clan="Tzimisce", **texts)
    assert texts["tale"] in made
    assert "in the file" not in made


async def test_a_line_that_reads_two_ways_is_refused_unless_the_budget_settles_it(world):
    await world.gm.fails("risus npc", name="R", cliches="Rats 12, King (10)", because="or several")
    line = "Survivor of Apollo 13, Retired (4), Fence 3, Cook: 3"
    await world.ann.fails("risus create", name="Jim", cliches=line, because="13 dice")
    line = "Survivor of Apollo 13, Retired (4), Fence (3), Cook (3)"
    assert "Apollo 13, Retired" in await world.ann.does("risus create", name="Jim", cliches=line)


async def test_an_approval_is_not_carried_out_on_a_cliche_renamed_since(table):
    asked = await table.ann.does("risus advance", extra="Cook")
    await table.ann.does("character edit", field="cliches Cook name", value="Chef")
    await table.ann.does("character edit", field="cliches Fence name", value="Cook")
    assert (await table.gm.tap(asked, "Approve")).refused_because("no longer open")
    assert (await table.sheet("Vesna")).cliche("Cook").full == 3


async def test_a_comma_without_a_rating_is_one_cliche_and_the_other_reading_is_offered(world):
    made = await world.ann.does("risus create", name="Ida", cliches="Diva, Fence (3), Cook (1)")
    assert "Read as one cliché: “Diva, Fence”" in made
    form = await world.ann.tap(made, "separate")
    over = await world.ann.submit(form, cliches="Diva (6), Fence (3), Cook (1)")
    assert over.refused_because("4 at most")
    await world.ann.submit(await world.ann.tap(made, "separate"), cliches="Diva (4), Fence (3)")
    assert (await world.sheet("Ida")).cliche_names == ["Diva", "Fence"]
    await world.ann.does("risus roll", cliche="Diva")
    late = await world.ann.submit(await world.ann.tap(made, "separate"), cliches="Spy (4)")
    assert late.refused_because("have been played")


async def test_a_pasted_description_becomes_the_note(world):
    pasted = "Name: Ida Description: Tall, loud. Clichés: Viking (4), Poet (2) Clan: Gangrel"
    await world.ann.does("risus create", name="Ida", cliches=pasted)
    ida = await world.character("Ida")
    assert (ida.profile.note, ida.sheet.clan) == ("Tall, loud.", "Gangrel")
