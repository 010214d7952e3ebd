import re
from contextlib import suppress

import pytest
from hypothesis import example, given, settings

from rules.dice.notation import could_be_name, parse
from rules.dice.rolling import roll_all
from rules.refusal import Refusal
from tests.support.dice import ScriptedDice
from tests.support.notation import any_text, formulas, near_notation

SPELLINGS = {
    "3d6": [
        "3D6",
        " 3 d 6 ",
        "３ｄ６",
        "03d06",
        "/r 3d6",
        "!roll 3d6",
        "+3d6",
        "3d6;",
        "3d6=",
        "3d6 =",
        "3д6",
        "3К6",
        "(1+2)d6",
        "3d(2*3)",
        "`3d6`",
        "**3d6**",
        "“3d6”",
        ".r 3d6",
    ],
    "1d100": ["d%", "1D%"],
    "4dF - 2": ["4df-2", "4dF.2-2", "4DF − 2", "4dF–2"],
    "4dF + 1 vs Great": [
        "4dF+1 vs 2",
        "4dF+1 vs Great (+2)",
        "4dF+1 vs Good+1",
        "4dF+1 vs Great",
        "4df+1 against great",
    ],
    "4dF vs Fair": ["4dF vs. Fair"],
    "3d6 * 10": ["3d6x10", "3d6 X10", "3d6 x 10", "3d6×10"],
    "3d6 * 2": ["3d6 x 2", "3d6×2"],
    "4d6kh3": ["4d6k3", "4D6KH3", "4d6 k3", "4d6 kh 3"],
    "4d6dl1": ["4d6d1", "4d6pl1", "4d6dl", "4d6 d1"],
    "4d6dh1": ["4d6ph1", "4d6dh"],
    "2d20kh1": ["2d20kh", "2d20k", "d20 adv", "d20adv", "1d20 with Advantage"],
    "2d20kl1 + 5": ["2d20kl+5", "d20+5 dis", "d20 disadvantage + 5"],
    "2d20kh1 + 1d4 vs 15": ["d20+d4 adv vs 15", "d20+d4 vs 15 adv", "d20 adv+d4 >= 15"],
    "3d6!": ["3d6x", "3d6x6", "3d6e", "3d6e6", "3d6 e6", "3d6ie", "3d6!6", "3d6!>5"],
    "3d6!>=5": ["3d6ie5", "3d6!≥5", "3d6x>=5", "3d6!>4"],
    "3d6!5": ["3d6e=5"],
    "4d6ro1": ["4d6r1", "4d6ro<2", "4d6ro"],
    "4d6rr1 + 2": ["4d6rr+2"],
    "6d10!t8": ["6d10>=8!"],
    "4d6rr<=2": ["4d6ir2", "4d6 rr<3"],
    "4d6ro1!kh3": ["4d6kh3!r1", "4d6! k3 ro1"],
    "6d10t8": ["6d10cs>=8", "6d10cs>7", "6d10 t8", "6d10t>=8"],
    "6d10t8f1": ["6d10>=8f1", "6d10 >= 8 f1", "6d10cs>=8df=1", "6d10t8df1", "6d10f1t8"],
    "6d10t8f<=2": ["6d10t8df<=2", "6d10t8f<3"],
    "4d6 vs 15": ["4d6>=15", "4d6 VS. 15", "4d6vs15", "4d6 DC 15", "4d6 vs AC 15", "4d6 ≥ 15"],
    "3d6! vs 15": ["3d6! >= 15"],
    "4dF vs Mediocre": ["4df>=-1", "4dF DC -1"],
    "4dF vs Superb+1": ["4dF vs 4", "4dF vs Fantastic (+4)"],
    "4dF + Good": ["4dF Good", "4dF+good", "4dF at Good", "4dF Good (+1)"],
    "4dF adv + Good - 1 vs Great": ["4dF Good-1 vs Great adv", "4dF adv good - 1 vs great"],
    "Poor + 4dF": ["poor+4df"],
    "6d10t7": ["6d10 diff 7", "6d10 difficulty: 7", "6d10 TN 7", "6d10tn7", "6d10 vs diff 7"],
    "6d10!t7f1": ["6d10! diff 7 f1"],
    "1d20 + 5 vs 8": ["d20+5 tn 8", "d20+5 AC 8", "d20+5 difficulty 8"],
    "2d10 vs 15": ["2d10 tn 15"],
    "2d20kh1 + 5": ["1d20+5 [adv]", "1d20+5 (advantage)", "d20[ADV]+5"],
    "5d10!!kh3": ["5d10!!k3", "5d10!!10k3", "5d10k3!!"],
    "2d6!p": ["2d6!p6", "2d6!P>5"],
    "2d6!!p>=5": ["2d6!!p>4"],
    "3d6!dl1": ["3d6!pl1"],
    "{1d8!, 1d6!}kh1": ["{d8!,d6!}k1", "(1d8e, 1d6e)kh", "{ d8!, d6! } kh1"],
    "{1d20 + 2, 2d20kh1, 10}t12f<=3": ["{d20+2, d20 adv, 10}>=12f<4"],
    "8d6min2": ["8d6mi2", "8d6 min2"],
    "4d6min2max5": ["4d6ma5mi2"],
    "5d6dl1dh1": ["5d6d1dh", "5d6pl1ph1"],
    "4d6ro<>3": ["4d6ro!=3", "4d6r≠3"],
    "4d6t2": ["4d6t<>1"],
    "1d6 <> 3": ["d6 != 3", "d6<>3"],
    "ceil(3d6 / 2) % 3 // 2": ["CEIL (3d6/2)%3//2"],
    "max(1d8, 1d6 + 1, 3)": ["max(d8,d6+1,3)"],
    "(1d4)d6!": ["(d4)d6e"],
    "2d(1d6)kh1": ["2d(d6)k"],
    "4d6dl1sd": ["4d6sddl1", "4d6dl1 sd"],
    "4d6sa": ["4d6s"],
}


@pytest.mark.parametrize(
    ("typed", "taught"), [(typed, taught) for taught, some in SPELLINGS.items() for typed in some]
)
def test_other_spellings_mean_the_one_that_we_teach(typed, taught):
    [roll], label = parse(typed).rolls, parse(typed).label
    assert (str(roll), roll.times, label) == (taught, 1, "")


@pytest.mark.parametrize("typed", ["6x 3d6", "6x3d6", "6#3d6", "6 3d6", "6 X 3D6", "6 # 3d6"])
def test_repeats(typed):
    [roll], label = parse(typed).rolls, parse(typed).label
    assert (roll.times, str(roll), label) == (6, "3d6", "")


@pytest.mark.parametrize(
    "typed", ["d20+5 to hit; 2x 2d6 fire # Bite", "d20+5 to hit, 2#2d6[fire] ! Bite"]
)
def test_several_rolls_each_have_a_label(typed):
    rolls, label = parse(typed).rolls, parse(typed).label
    read = [(roll.times, str(roll), roll.label) for roll in rolls]
    assert (read, label) == ([(1, "1d20 + 5", "to hit"), (2, "2d6", "fire")], "Bite")


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("3d6 ! ouch", "ouch"),
        ("3d6 !Ouch", "Ouch"),
        ("3d6#x", "x"),
        ("3d6 # 2d6 goons; run!", "2d6 goons; run!"),
        ("3d6 [Fire]", "Fire"),
        ("3d6 <:d20:123456789012345678>", ":d20:"),
        ("3d6<a:fire_1:123456789012345678> hot", ":fire_1: hot"),
        ("(attack) 3d6", "attack"),
        ("3d6 (attack)", "attack"),
        ("3d6, Zoë’s go — again", "Zoë’s go — again"),
        *[
            (f"3d6 {words}", words)
            for words in [
                *["fire", "damage", "disarm", "kick", "explosion", "adventure", "T-rex", "🔥"],
                *["high jump", "half dragon", "over the wall", "top hat", "Count Orlok", "to hit"],
                *["climb over 3 walls", "double axe", "room 3", "hit points"],
                *["save vs poison", "goblin #2", "goblin 2", "2nd try", "keep watch", "I'm off!"],
            ]
        ],
    ],
)
def test_a_label_is_kept_as_typed(typed, label):
    expression = parse(typed)
    assert (str(expression.rolls[0]), expression.label) == ("3d6", label)


def test_tags_stay_beside_their_dice():
    assert str(parse("2d6[Fire]+d4[50%s]").rolls[0]) == "2d6 [Fire] + 1d4 [50%s]"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("4d6 kk3", ["4d6 ▸kk3", "kh3"]),
        ("3d6e5", ["!5", "!>=5"]),
        ("3d6x5", ["!5", "!>=5", "*5"]),
        ("1d10x10", ["!10", "*10"]),
        ("4d6r2", ["ro2", "ro<=2"]),
        ("5d10t8f2", ["f=2", "f<=2"]),
        ("4d6p1", ["dl1"]),
        ("1d20cs>19", ["Roll20"]),
        ("5d10t8df", ["▸df", "f1"]),
        ("3d6!=5", ["!5", "<>5"]),
        ("+d20", ["d20 adv", "d20 for one die"]),
        ("-d20+3", ["d20 dis", "-1d20"]),
        ("3d6 exploding dice", ["▸exploding", "3d6!"]),
        ("3d6 [exploding]", ["A tag changes nothing"]),
        ("d20 [+5]", ["A tag changes nothing"]),
        ("[adv] d20", ["A tag changes nothing"]),
        ("d6 mod 2", ["+2", "%2"]),
        ("4d6 irg5", ["rr>=5"]),
        ("4d6 km2", ["dl1dh1"]),
        ("DC 15", ["d20+5 vs 15"]),
        ("4d!6", ["d6!"]),
        ("10d10 t6 b1", ["▸b1", "f1"]),
        ("3d6 min 5", ["3d6min5", "max(3d6, 5)"]),
        ("4d6min5max2", ["above the greatest"]),
        ("4d6 u", ["differ"]),
        ("6d10+2 diff 7", ["t7", "vs 7"]),
        ("5d6kh3kl2", ["dl2dh1"]),
        ("2d20, kh", ["▸kh"]),
        ("4d6k>3", ["by rank"]),
        ("6d10>=7+2", ["6d10t7+2"]),
        ("4d6kh3dl1", ["dl2 or dl1"]),
        ("{4d6+3d8}kh4", ["commas"]),
        ("{d6,d8}!", ["on its dice"]),
        ("{d6,d8}kh3", ["keep 3 of 2 rolls"]),
        ("d(d6)!", ["only be kept or dropped"]),
        ("max(2d20)", ["two values", "kh1"]),
        ("sqrt(d100)", ["functions are"]),
        ("d20+(1,000)", ["no commas"]),
        ("d20+Good", ["Fudge dice"]),
        ("4dF+3 Good", ["Put + before", "#"]),
        ("4dF good luck", ["where the label begins"]),
        ("4dF climb at Good", ["right after the dice"]),
        ("4dF vs Fantastic", ["not on the Fudge ladder"]),
        ("4cod", ["Chronicles of Darkness", "4d10!t8"]),
        ("d20 !; d8 ! Damage", ["right after"]),
        ("sw8", ["Savage Worlds", "{d8!, d6!}kh1"]),
        ("d20+@{dex}", ["scripting"]),
        ("[[2d6]]", ["scripting"]),
        ("3d6 !", ["right after"]),
        ("3d6 !>=5", ["right after"]),
        ("3d6!>=15", ["vs 15"]),
        ("d20 2d6", ["▸2d6", "+", ";"]),
        ("d20 attack 2d6", ["▸2d6"]),
        ("d20 attack +5", ["▸+5"]),
        ("d20 stealth adv", ["▸adv"]),
        ("d20 attack vs 3 goblins", ["▸vs"]),
        ("d20 advatage", ["▸adv"]),
        ("d20 plus 5", ["▸plus"]),
        ("4d6 drop lowest", ["▸drop", "dl1"]),
        ("4d6 drop one", ["▸drop", "dl1"]),
        ("4d6 top 3", ["▸top", "kh1"]),
        ("2d20 higher", ["kh1"]),
        ("2d20 L", ["kh1"]),
        ("d20 plus five", ["▸plus"]),
        ("d20 plus dex", ["▸plus"]),
        ("d20 twice", ["2x d20"]),
        ("8d6 halved", ["/2"]),
        ("8d6 [half]", ["A tag changes nothing"]),
        ("3d6 explodes", ["3d6!"]),
        ("3d6 reroll sixes", ["ro1"]),
        ("6d10 success on 8", ["t8", "vs 8"]),
        ("6d10 8+", ["t8", "vs 8"]),
        ("6d10 successes", ["6d10t8"]),
        ("6d10 difficulty seven", ["one number"]),
        ("d100 roll under 45", ["<=45", "<45"]),
        ("d20 to beat 15", ["vs 15", ">15"]),
        ("3d6 v 12", ["vs 12"]),
        ("d8 slashing + 2d6 fire", ["square brackets"]),
        ("4dF Fantastic", ["not on the Fudge ladder"]),
        ("4dF [Good]", ["right after the dice"]),
        ("d20 ± 5", ["▸±"]),
        ("4d6 reroll ones", ["ro1"]),
        ("3d6 5", ["▸5"]),
        ("d20+", ["missing"]),
        ("(d20", ["missing"]),
        ("1.5d6", ["whole numbers"]),
        ("1,500d6", ["needs dice"]),
        ("3 goblins", ["no dice"]),
        ("3d6 adv", ["4d6kh3"]),
        ("d20 adv dis", ["cancels"]),
        ("d6+d8 adv", ["which dice"]),
        ("4d6kh5", ["keep 5 of 4"]),
        ("d20 d6", ["none of 1 die", "+"]),
        ("2d6dl1dh1", ["none of 2 dice"]),
        ("5d10f1", ["t8"]),
        ("4dF!", ["Fudge"]),
        ("0d6", ["at least one"]),
        ("0x d6", ["at least once"]),
        (" ", ["blank"]),
    ],
)
def test_doubt_is_refused_with_a_hint(typed, said):
    with pytest.raises(Refusal) as refusal:
        parse(typed)
    assert [words for words in said if words not in str(refusal.value)] == []


@pytest.mark.parametrize(
    ("within", "beyond", "limit"),
    [
        ("10000d6", "10001d6", "10,000 dice"),
        ("20x 500d6", "20x 501d6", "10,000 dice"),
        ("d1000000", "d1000001", "1,000,000 sides"),
        ("20x d6", "10x d6; 11x d6", "20 rolls"),
        ("(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21, "20 levels"),
        ("d6" + "+1" * 249, "d6" + "+1" * 249 + "1", "500 characters"),
        ("d6 #" + "a" * 200, "d6 #" + "a" * 201, "200 characters"),
        ("d1*" + "9" * 15, "d1*" + "9" * 15 + "*2", "1,000,000,000,000,000"),
        ("{" * 20 + "d6" + ",1}" * 20, "{" * 21 + "d6" + ",1}" * 21, "20 levels"),
        ("{5000d6, 5000d6}", "{5000d6, 5001d6}", "10,000 dice"),
        ("(d1*10000)d6", "(d1*10001)d6", "10,000"),
        ("(d1-1)d6", "(d1-2)d6", "-1 dice"),
        ("d(d1)", "d(d1-1)", "0 sides"),
        ("2d2!", "2d2rr1!", "without limit"),
        ("d6ro<=6", "d6rr<=6", "without limit"),
        ("10000d6!", "10000d6!>=2", "20,000 dice"),
        ("-" * 497 + "1d6", "d6/(d1-1)", "zero"),
    ],
    ids=lambda text: text[:16],
)
def test_each_limit_is_exact_and_named(within, beyond, limit):
    assert roll_all(parse(within), ScriptedDice())
    with pytest.raises(Refusal, match=limit):
        roll_all(parse(beyond), ScriptedDice())


@settings(max_examples=600, derandomize=True)
@given(any_text)
@example("d20 #\u200d")
@example("d\x00\x006*9")  # this and the next were found by atheris
@example("1d62r" + "8" * 100 + "<6")
def test_any_text_gives_a_result_or_a_short_refusal(typed):
    try:
        expression = parse(typed)
        results = roll_all(expression, ScriptedDice())
    except Refusal as refusal:
        said = str(refusal)
    else:
        said = ""
        assert len(results) == sum(roll.times for roll in expression.rolls)
        assert not could_be_name(typed)
        if not re.search(r"[#!\[]", typed):
            assert not re.search(r"\b\d*d\d", expression.label)
    assert len(said) < 600


@settings(max_examples=500, derandomize=True)
@given(formulas | near_notation)
def test_the_echo_of_a_roll_reads_back_as_the_same_roll(typed):
    with suppress(Refusal):
        roll = parse(typed).rolls[0]
        try:
            [again] = parse(str(roll)).rolls
        except Refusal as refusal:
            pytest.fail(f"{roll}: {refusal}")
        assert (again.formula, again.target) == (roll.formula, roll.target)
        assert again.also_counts == roll.also_counts


def test_a_ladder_word_is_a_target_only_after_fudge_dice_and_alone():
    assert parse("d20 vs Great Dragon").label == "vs Great Dragon"
    assert parse("4dF vs Good # a climb").label == "a climb"
    assert parse("4dF vs goodness").label == "vs goodness"
    with pytest.raises(Refusal, match="where the label begins"):
        parse("4dF vs Great Dragon")


@pytest.mark.parametrize(
    ("typed", "taught", "label"),
    [
        ("1d20+5 Dex save DC 15", "1d20 + 5 vs 15", "Dex save"),
        ("d20 stealth vs 15 # the gate", "1d20 vs 15", "stealth # the gate"),
        ("d20 save vs poison (DC 12)", "1d20 vs 12", "save vs poison"),
        ("d20 (DC 12)", "1d20 vs 12", ""),
        ("d20 hit, vs AC 12 adv", "2d20kh1 vs 12", "hit"),
        ("6d10 Brawl diff 7", "6d10t7", "Brawl"),
        ("4dF climb vs Good", "4dF vs Good", "climb"),
    ],
)
def test_a_target_may_end_the_label(typed, taught, label):
    expression = parse(typed)
    assert (str(expression.rolls[0]), expression.label) == (taught, label)


def test_a_number_beside_a_ladder_word_wins_and_the_roll_says_so():
    [roll] = parse("4dF vs Fair (+2)").rolls
    assert (roll.target.number, roll.notes) == (2, ("Fair (+2) is read by its number: Great",))


def test_a_difficulty_on_other_dice_than_d10s_has_both_readings():
    assert parse("3d6 tn 5").rolls[0].also_counts == range(5, 7)


@pytest.mark.parametrize("name", ["Max", "Max (big)", "Good", "Great Sword", "Dagger", "дверь"])
def test_a_name_may_begin_with_a_word_of_the_notation(name):
    assert could_be_name(name)


@pytest.mark.parametrize(
    ("typed", "read", "label"),
    [
        ("1d20 ! Attack; 1d8 ! Damage", [("1d20", "Attack"), ("1d8", "Damage")], ""),
        ("d20 ! Attack; d8", [("1d20", "Attack"), ("1d8", "")], ""),
        ("d20 ! a, d8 ! b", [("1d20", "a"), ("1d8", "b")], ""),
        ("d20 # a; 2x d8 # b; d6", [("1d20", "a"), ("1d8", "b"), ("1d6", "")], ""),
        ("d20 goblin #1; d20 goblin #2", [("1d20", "goblin #1"), ("1d20", "goblin #2")], ""),
        ("d20 ! duck; then run", [("1d20", "")], "duck; then run"),
        ("d20 # poison; 1d6 a round", [("1d20", "")], "poison; 1d6 a round"),
        ("d20 alien", [("1d20", "")], "alien"),
        ("4d6 alien blaster", [("4d6", "")], "alien blaster"),
        ("4d6 # alien", [("4d6", "")], "alien"),
        ("4dF fudge", [("4dF", "")], "fudge"),
    ],
)
def test_a_label_swallows_no_roll_and_may_still_say_anything(typed, read, label):
    expression = parse(typed)
    assert [(str(roll.formula), roll.label) for roll in expression.rolls] == read
    assert expression.label == label


@pytest.mark.parametrize(
    ("typed", "game", "offered"),
    [
        ("4d6 alien", "Alien", "4d6t6"),
        ("4d3 Fudge ! climb", "Fudge", "4dF"),
        ("d20; 3d6 fitd", "Forged in the Dark", "3d6kh1"),
        ("7d10 wod", "World of Darkness", "7d10t6f1"),
        ("4wod8", "World of Darkness", "4d10t8f1"),
        ("5wod7 + 2", "World of Darkness", "5d10t7f1 + 2"),
        ("4cod9", "Chronicles", "4d10!>=9t8"),
        ("4codr", "Chronicles", "4d10ro<=7!t8"),
        ("3wh5+", "Warhammer", "3d6t5"),
        ("sw10", "Savage Worlds", "{d10!, d6!}kh1"),
        ("dd34", "tens and units", "d3*10 + d4"),
    ],
)
def test_another_games_shorthand_is_refused_by_name_with_the_same_pool(typed, game, offered):
    with pytest.raises(Refusal, match=f"{game}.*{re.escape(offered)}"):
        parse(typed)
    parse(offered)
