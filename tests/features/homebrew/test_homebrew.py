"""A table's own clans, specialties, powers, roles, moves and Abilities, as people use them."""

from string import ascii_uppercase

import pytest

from bot.engine.cast import characters
from bot.engine.play import gains
from bot.engine.play.homebrew import MOST_OF_A_KIND
from bot.features.homebrew import state
from rules.agents import derived
from rules.homebrew import LONGEST_NAME
from rules.refusal import Refusal
from rules.risus.clans import OwnClan
from rules.risus.sheet import Sheet
from rules.sparks import creation

CLICHES = "Healer (4), Nomad (3), Cook (2), Poet (1)"
SALUBRI = ("clan", "Salubri", "auspex, Fortitude and obeah")
CHASE = ("move", "Quick Getaway", "You lose them; You lose a wheel; Boxed in")


async def brew(gm, kind, name, details):
    return await gm.does("gm homebrew", kind=kind, name=name, details=details)


async def written(world):
    return [(e.kind, e.name, e.details) for e in await world.look(state.entries)]


async def test_the_gm_adds_changes_and_removes_by_tapping(world):
    gm = world.gm
    form = await gm.tap(await gm.does("gm homebrew"), "+ Power")
    added = await gm.submit(form, name="invisibility", details="Nobody sees you")
    assert await written(world) == [("power", "Invisibility", "Nobody sees you")]
    assert "+ Power" not in (await world.ann.does("gm homebrew")).labels
    assert (await world.ann.tap(added, "Remove")).refused_because("Only this table's GM")
    opened = await gm.pick(await gm.does("gm homebrew"), "Change or remove", "Invisibility")
    form = await gm.tap(opened, "Change")
    changed = await gm.submit(form, details="Nobody sees you", second="tough")
    assert await written(world) == [("power", "Invisibility", "Nobody sees you | Toughness")]
    await gm.tap(changed, "Remove")
    assert await written(world) == []
    await gm.does("undo")
    assert len(await written(world)) == 1


@pytest.mark.parametrize(
    ("kind", "name", "details", "because"),
    [
        ("clan", "brujah", "Auspex", "already means something"),
        ("clan", "Salubri", ",", "1 to 5 Disciplines"),
        ("specialty", "Piloting", "perhaps", "yes or no"),
        ("specialty", "Bait + Switch", "no", "only letters"),
        ("power", "Wings", "Flap | Soaring", "no listed power"),
        ("role", "Driver", "Quick, Quick, Clever", "three different"),
        ("move", "Chase", "Away | Caught", "On a failure"),
        ("move", "Chase", "Full: Full: | B | C", "cannot be blank"),
        ("move", "Volley", "A | B | C", "already means something"),
        ("ability", "Dex", "Skill", "already means something"),
        ("ability", "Ride", "Hobby", "a Talent, a Skill or a Knowledge"),
        ("spell", "Fireball", "Boom", "no kind of homebrew"),
    ],
)
async def test_bad_homebrew_is_refused(world, kind, name, details, because):
    await world.gm.fails("gm homebrew", kind=kind, name=name, details=details, because=because)
    assert await written(world) == []


@pytest.mark.parametrize(
    ("kind", "typed", "details"),
    [
        ("clan", "Obeah (Physical)/auspex/obeah", "Obeah (physical), Auspex"),
        ("specialty", "It can’t be copied", "no"),
        ("power", "Soar. Works like flight", "Soar. | Flight"),
        ("power", "Works like a charm", "Works like a charm"),
        (
            "role",
            "mediocre sneaky, great quick, good flashy",
            "Great Quick, Good Flashy, Mediocre Sneaky",
        ),
        ("move", "Full: Go; on | Partial: Slow | Failure: Stop", "Go; on | Slow | Stop"),
        ("ability", "a knowledge, with wit", "Knowledge | Wits"),
    ],
)
def test_details_are_kept_in_words_that_read_back_the_same(kind, typed, details):
    entry = state.read(kind, "Thing", typed)
    assert entry.details == details
    assert state.read(kind, entry.name, entry.details) == entry


async def test_adding_never_overwrites(world):
    await brew(world.gm, "specialty", "Piloting", "yes")
    for kind in ("specialty", "power"):

        def add(context, kind=kind):
            with pytest.raises(Refusal, match="has the specialty Piloting already"):
                state.add(context, kind, "piloting", "no")

        await world.look(add)


async def test_a_link_brings_homebrew_along(world):
    side = world.new_channel()
    await brew(world.gm, *SALUBRI)
    await brew(world.gm.at(side), "clan", "Salubri", "Potence")
    await brew(world.gm.at(side), "ability", "Ride", "Skill")
    asked = await world.gm.does("table link", channel=side)
    await world.gm.tap(asked, asked.labels[0])
    assert [details for *_, details in await written(world)] == [
        "Auspex, Fortitude, Obeah",
        "Skill | Dexterity",
    ]


async def test_a_clan_is_played_follows_a_change_and_outlives_its_removal(world):
    ann, gm = world.ann, world.gm
    added = await brew(gm, *SALUBRI)
    assert "Salubri" in await ann.suggestions("risus create", "clan")
    assert "belongs to Salubri" in await ann.does("rules", topic="obeah")
    await ann.does("risus create", name="Mira", cliches=CLICHES, clan="salu")
    assert "Using Obeah" in await ann.does("risus roll", cliche="Healer", discipline="obe")
    await gm.does("gm homebrew", name="salubri", details="Auspex, Valeren")
    await gm.tap(added, "Remove")
    assert (await world.sheet("Mira")).disciplines == ("Auspex", "Valeren")
    await ann.does("risus roll", cliche="Healer", discipline="Valeren")
    await ann.fails("risus create", name="Late", cliches=CLICHES, clan="Salubri", because="no clan")


async def test_an_edit_takes_up_a_clan_and_lets_go_of_it(world):
    await brew(world.gm, *SALUBRI)
    await world.ann.does("risus create", name="Mira", cliches=CLICHES, clan="Brujah")
    await world.ann.does("character edit", field="clan", value="salubri")
    assert "Obeah" in (await world.sheet("Mira")).disciplines
    await world.ann.does("character edit", field="clan", value="brujah")
    assert (await world.sheet("Mira")).homebrew == ()


async def test_a_caitiff_chooses_among_more_disciplines_than_a_list_holds(world):
    await brew(world.gm, "clan", "First", "Ana, Bel, Cor, Dun, Eld")
    await brew(world.gm, "clan", "Second", "Fen, Gor, Hal, Ith")
    made = await world.ann.does("risus create", name="Mira", cliches=CLICHES, clan="Caitiff")
    rest = await world.ann.pick(made, "Choose 3 Disciplines (2 of 2)", "Ith")
    await world.ann.pick(rest, "Choose 2 more", "Auspex", "Potence")
    sheet = await world.sheet("Mira")
    assert sheet.disciplines == ("Auspex", "Ith", "Potence")
    assert [clan.name for clan in sheet.homebrew] == ["Second"]


@pytest.mark.parametrize(("there", "waits"), [("", True), ("Potence", True), (SALUBRI[2], False)])
async def test_a_character_waits_at_a_table_that_lacks_its_homebrew(world, there, waits):
    side = world.new_channel()
    await brew(world.gm, *SALUBRI)
    if there:
        await brew(world.gm.at(side), "clan", "Salubri", there)
    await world.ann.does("risus create", name="Mira", cliches=CLICHES, clan="Salubri")
    asked = await world.ann.at(side).does("character use", character="Mira")
    assert ((await world.character("Mira")).table_id != side.id) is waits
    if waits:
        assert "homebrew clan Salubri" in asked
        await world.gm.at(side).tap(asked, "Approve")
    moved = await world.character("Mira")
    assert (moved.table_id, moved.sheet.disciplines[-1]) == (side.id, "Obeah")


async def test_homebrew_that_a_sheet_holds_unused_is_shown_to_the_gm_too(world):
    await world.ann.does("risus create", name="Mira", cliches=CLICHES)

    def brought(context):
        [hero] = characters.party(context, Sheet)
        hero.save(hero.sheet.but(homebrew=[OwnClan.read("Salubri", "Obeah")]))
        found = gains.brought(hero)
        context.rewind()
        return found

    assert await world.look(brought) == ["the homebrew clan Salubri (Obeah)"]


async def test_house_rules_set_the_starting_dice_and_the_most_in_one(world):
    big = {"name": "Mira", "cliches": "Healer (5), Nomad (4), Cook (3)"}
    await world.gm.does("gm houserule", rule="most in one cliche", value="5")
    await world.ann.fails("risus create", **big, because="there are 10 to spend")
    await world.gm.does("gm houserule", rule="starting dice", value="12")
    await world.ann.does("risus create", **big)
    assert (await world.sheet("Mira")).best.full == 5
    side = world.ann.at(world.new_channel())
    assert "4 at most" in await side.does("character use", character="Mira")


async def test_a_specialty_is_open_only_to_the_origins_that_can_take_it(world):
    ann = world.ann
    await brew(world.gm, "specialty", "Piloting", "no")
    await ann.fails(
        "agent create", name="Bot", origin="Artificial", ability="Piloting", because="cannot take"
    )
    made = await ann.does("agent create", name="Dex", origin="Trained")
    await ann.pick(made, "A new specialty", "Piloting")
    assert (await world.sheet("Dex")).bonus_of("Piloting") == 2
    assert "Piloting" in await ann.does("agent check", attribute="Dexterity", ability="pilot")


async def test_a_power_works_like_a_listed_one(world):
    await brew(world.gm, "power", "Will Power", "Mind over pain | Toughness")
    await brew(world.gm, "power", "Ward", "A sigil | Resistance")
    await world.ann.does("agent create", name="Juno", origin="Transformed", ability="will power")
    await world.bob.does("agent create", name="Kit", origin="Transformed", ability="Ward (fire)")
    kit = await world.sheet("Kit")
    assert [each.label for each in derived.protections(kit, "fire")] == ["Ward (fire)"]
    assert "stops 2 of any damage" in await world.ann.does("sheet")
    await brew(world.gm, "power", "Will Power", "Mind over gravity | Flight")
    assert derived.movement(await world.sheet("Juno")).fly
    assert "illegal for Kit" in await brew(world.gm, "power", "Ward", "A plain sigil")
    assert await world.sheet("Kit") == kit


async def test_a_role_has_a_quick_build_and_a_tree_whose_stunts_can_name_a_move(world):
    ann, gm = world.ann, world.gm
    await brew(gm, "role", "Driver", "Flashy, Careful, Clever")
    added = await brew(gm, *CHASE)
    await ann.pick(await ann.does("fudge create", name="Wren"), "Choose a role", "Driver")
    effect = "Advantage on Flashy Quick Getaway"
    stunt = await gm.does("fudge stunt", name="Handbrake", role="driver", effect=effect)
    await ann.tap(stunt, "Learn it")
    await gm.tap(added, "Remove")
    sheet = await world.sheet("Wren")
    assert (sheet.flashy, sheet.careful, sheet.clever) == (2, 1, -1)
    assert [each.name for each in sheet.homebrew] == ["Driver", "Quick Getaway"]
    world.dice.will_show(1, 2, 2, 2)
    rolled = await ann.does("fudge roll", approach="Flashy", stunt="Quick Getaway")
    assert "You lose them" in rolled
    assert (await world.sheet("Wren")).last_roll.result == 2


async def test_everyone_has_a_move_and_can_be_asked_for_it(world):
    await world.ann.does("fudge create", name="Wren", role="Fast")
    await brew(world.gm, *CHASE)
    await world.gm.does("gm ask", roll="Clever Quick Getaway", character="Wren")
    world.dice.will_show(2, 2, 2, 2)
    assert "You lose a wheel" in await world.ann.does("roll", dice="Clever Quick Getaway")
    sheet = await world.sheet("Wren")
    assert (sheet.last_roll.stunt, sheet.homebrew) == ("Quick Getaway", ())
    assert "Getaway" not in await world.ann.does("todo")


async def test_an_ability_is_untrained_until_bought_and_is_billed_with_its_group(world):
    ann = world.ann
    added = await brew(world.gm, "ability", "Social Riding", "Skill")
    await ann.does("spark create", name="Otti", quick=True)
    assert "untrained" in await ann.does("spark roll", pool="Dexterity + Social Riding")
    assert (await world.sheet("Otti")).homebrew == ()
    assert "Dexterity + Social Riding" in await ann.suggestions("spark roll", "pool")
    await world.bob.does(
        "spark create", name="Cas", dots="social riding 3, melee 3, drive 3, crafts 3, stealth 2"
    )
    sheet = await world.sheet("Cas")
    assert (sheet.abilities["Social Riding"], sheet.backgrounds) == (3, {})
    assert sheet.spark_points == creation.STARTING_POINTS - 1  # 14 dots in Skills, and 13 are free
    await world.gm.tap(added, "Remove")
    await world.bob.does("spark buy", dots="social riding +1")
    assert (await world.sheet("Cas")).rating("Social Riding") == 4
    await ann.fails("spark roll", pool="Dexterity + Riding", because="no trait")


async def test_menus_hold_the_most_homebrew_that_a_table_can_have(world):
    ann, gm = world.ann, world.gm
    long = "word " * 40
    most = {"power": long, "move": "|".join([long] * 4), "role": "qui cle sne", "ability": "Skill"}
    for kind, details in most.items():
        for letter in ascii_uppercase[:MOST_OF_A_KIND]:
            await brew(gm, kind, f"{letter}{kind}".ljust(LONGEST_NAME, "o"), details)
    await gm.fails(
        "gm homebrew", kind="ability", name="More", details="Skill", because="15 of each"
    )
    assert "Page 2 of 10" in await gm.tap(await gm.does("gm homebrew"), "Next")
    last = "Opower".ljust(LONGEST_NAME, "o")
    await ann.pick(
        await ann.does("agent create", name="Bot", origin="Artificial"), "A new aug", last
    )
    assert (await world.sheet("Bot")).abilities[0].name == last
    await ann.does("fudge create", name="Wren", role="Orole")
    builder = await ann.tap(await ann.does("sheet", character="Wren"), "Quick")
    await ann.pick(builder, "Another stunt", "Omove".ljust(LONGEST_NAME, "o"))
    assert (await world.sheet("Wren")).last_roll.stunt.startswith("Omove")
    abilities = await ann.tap(await ann.does("spark create", name="Otti"), "Abilities")
    last = "Oability".ljust(LONGEST_NAME, "o")
    await ann.pick(abilities, "+1 to Talents and Skills (2 of 2)", f"{last} 0 → 1")
    assert (await world.sheet("Otti")).abilities == {last: 1}
