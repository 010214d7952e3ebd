import pytest

from storage.batch import Batch
from tests.support.sim import Answer

MINUS, BLANK, PLUS = 1, 2, 3


async def rolls(person, dice, *faces, **options):
    person.world.dice.will_show(*faces)
    return await person.does("roll", dice=dice, **options)


async def test_fudge_dice_show_faces_total_and_ladder_word_and_roll_again(world):
    rolled = await rolls(world.ann, "4dF", PLUS, PLUS, BLANK, BLANK)
    assert not rolled.private
    assert f"<@{world.ann.id}> rolls Great (+2)" in rolled
    assert "[+] [+] [0] [0]" in rolled
    await world.restart()
    world.dice.will_show(MINUS, MINUS, MINUS, MINUS)
    assert f"<@{world.bob.id}> rolls Terrible−1 (−4)" in await world.bob.tap(rolled, "Again")


EXAMPLES = {
    "4d6k3": [1, 3, 5, 6],
    "4dF adv": [PLUS, MINUS, MINUS, BLANK],
    "3d6!": [6, 2, 3, 6, 1],
    "2d6r1": [1, 4, 2],
    "5d10t8f1": [1, 1, 8, 3, 4],
    "5d10 diff 8 f1": [1, 2, 3, 4, 5],
    "4d6kh3 vs 12": [4, 4, 4, 1],
    "d% <= 40": [41],
    "d6! vs 100": [1],
    "6d10>=7": [7, 9, 6, 5, 4, 3],
    "3d10>7": [7, 8, 1],
    "2x d6+1": [2, 5],
    "d20 hit; d8 cut": [12, 3],
    "d8/2": [7],
    "20": [],
    "4dF Good vs Fair (+2)": [PLUS, BLANK, BLANK, BLANK],
    "2x 4dF": [PLUS] * 4 + [BLANK] * 4,
    "3d10!!k2": [10, 3, 7, 4],
    "2d6!p": [6, 2, 4],
    "3d6mi2sd": [1, 5, 3],
    "5d6dl1dh1": [1, 6, 3, 4, 2],
    "{d8!, d6!}kh1 vs 4": [3, 6, 2],
    "{2d6, 2d6, 9}>=8": [1, 2, 4, 4],
    "(1d4)d6 + round(d6/2)": [2, 5, 6, 3],
    "d20+5 Dex save DC 15": [10],
    # What other bots got wrong.
    "4df-2": [PLUS] * 4,
    "4dF+1 duck the flying kettle": [BLANK] * 4,
    "d20 adv # 2d6 goons; run!": [3, 18],
    "3D6": [1, 2, 3],
    "1d20+-4 [off-hand] + 1": [10],
    "2d6*1d4": [2, 3, 4],
    "1d20+09": [10],
    "3d6>=10": [4, 4, 3],
    "2d10t8": [10, 3],
    "2d6*2*3 # _a_ ||b|| `{0}`": [1, 1],
}


async def test_what_rolls_show(world, snapshot):
    shown = []
    for dice, faces in EXAMPLES.items():
        shown.append(await rolls(world.ann, dice, *faces))
        assert not world.dice.queued
    snapshot(*shown)


@pytest.mark.parametrize(
    ("dice", "reason"),
    [
        ("2d1!", "without limit"),
        ("1d6rr<=6", "without limit"),
        ("88888888d6", "10,000 dice"),
        ("(" * 500, "20 levels"),
        ("?" * 499, "▸???"),
        ("4d6 kk3", "▸kk3"),
        ("DC 15", "after the dice"),
        ("sw8", "Savage Worlds"),
    ],
    ids=lambda text: text[:12],
)
async def test_a_refusal_is_private_short_and_says_why(world, dice, reason):
    refused = await world.ann.fails("roll", dice=dice, because=reason)
    assert len(refused.text) < 300


async def test_a_label_pings_nobody(world):
    rolled = await rolls(world.ann, f"d6 # @everyone <@{world.bob.id}>")
    assert rolled.markdown.count("\\@") == 2
    [sent] = [r.json for r in world.env.http_requests if r.path.endswith("/callback")]
    assert sent["data"]["allowed_mentions"] == {"parse": []}


@pytest.mark.parametrize(
    "dice",
    [
        "20x 50d100 # " + "_" * 200,
        "20x 500d1000000!>=900000dl250 # " + "🎲" * 200,
        "20x " + "*".join(["d1"] * 165),
        "20x 400dF adv vs 3",
        ";".join(f"{n}0d10ro1!kh9>7 ____" for n in range(1, 21)),
    ],
    ids=lambda text: text[:20],
)
async def test_a_huge_roll_keeps_its_totals_and_fits_even_when_revealed(world, dice):
    hidden = await rolls(world.ann, dice, hidden=True)
    for card in (hidden, await world.ann.tap(hidden, "Reveal")):
        assert card.text.count(" = ") == 20
        assert "whole text" not in card


async def test_faces_are_shortened_only_when_they_must_be(world):
    assert "more" not in await rolls(world.ann, "1000d6")
    shortened = await rolls(world.ann, "10000d1")
    assert "1 1 … 9,800 more)" in shortened
    assert "rolls 10000" in shortened


async def test_a_hidden_roll_is_revealed_days_later_and_rolls_again_in_private(world):
    hidden = await rolls(world.ann, "4d6kh3 # stealth", 1, 3, 5, 6, hidden=True)
    assert hidden.private
    assert (await world.ann.tap(hidden, "Again")).private
    assert not world.history(world.bob)
    world.wait(5 * 24 * 3600)
    await world.restart()
    shown = await world.ann.tap(hidden, "Reveal")
    assert not shown.private
    assert "rolls 14\nstealth\n(~~1~~ 3 5 6)\n4d6kh3 · Keep highest 3" in shown
    assert (await world.ann.tap(hidden, "Reveal")).refused_because("already done")


async def test_a_hidden_sum_with_no_dice_is_hidden_too(world):
    assert (await rolls(world.ann, "2+2", hidden=True)).private


async def test_r_works_in_a_thread_and_in_a_dm(world):
    world.dice.will_show(5, 6, 3)
    assert "rolls 5" in await world.ann.at(await world.new_thread()).does("r", dice="d6")
    user = world.ann.actor.user
    assert "rolls 6" in Answer(await user.slash("r", dice="d6"))
    await user.slash("macro save", name="Axe", dice="d8+1")
    assert "rolls 4" in Answer(await user.slash("roll", dice="axe"))


@pytest.mark.parametrize("name", ["roll", "r", "odds", "macro"])
async def test_dice_can_be_installed_by_a_user_and_used_anywhere(world, name):
    command = world.bot.tree.get_command(name).to_dict(world.bot.tree)
    assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])


async def test_plain_dice_load_no_macros_or_characters(world, monkeypatch):
    wanted, load, kinds = [], Batch.load, ("macros", "character")

    def recording(batch, requests, *more):
        requests = [(guild, list(wants)) for guild, wants in requests]
        wanted.extend(t for _, wants in requests for *_, t in wants if t.startswith(kinds))
        return load(batch, requests, *more)

    monkeypatch.setattr(Batch, "load", recording)
    await rolls(world.ann, "d20+5 vs 12 # stealth")
    await world.ann.suggestions("roll", "dice", "d2")
    assert not wanted
    await world.ann.fails("roll", dice="stealth", because="no macro")
    assert wanted


async def test_a_random_table_is_rolled_by_its_name_by_those_who_may_read_it(world):
    await world.gm.does("journal write", title="Rumours", kind="table", text="Rain; Wolves")
    world.dice.will_show(2)
    rolled = await world.gm.does("roll", dice="rumours")
    assert rolled.private
    assert "Wolves" in rolled
    missing = (await world.ann.slash("roll", dice="Portents")).text
    assert (await world.ann.slash("roll", dice="Rumours")).text == missing.replace(
        "Portents", "Rumours"
    )
