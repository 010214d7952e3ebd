from hypothesis import given
from hypothesis import strategies as st

from rules import turn_order
from rules.agents import encounter
from tests.support.dice import ScriptedDice


def sides(refs):
    return {ref: "agents" if ref.isupper() else "foes" for ref in refs}


def everyone(_ref):
    return True


def begun(refs, *faces):
    rolled = encounter.start(sides(refs), ScriptedDice(*faces))
    return turn_order.advance(rolled, everyone)


def test_sides_roll_again_on_a_tie():
    fight = begun("ABxy", 3, 3, 2, 5)
    assert (fight.refs, fight.up) == (list("xyAB"), "x")


def test_a_bonus_of_four_goes_first_33_times_in_36():
    fights = [
        encounter.join(encounter.Encounter(agents_roll=a, foes_roll=f), sides("xA"))
        for a in range(1, 7)
        for f in range(1, 7)
    ]
    assert (
        sum(encounter.hasten(each, "A", 4, up_has_acted=False).up == "A" for each in fights) == 33
    )


def test_a_late_bonus_goes_next_and_nobody_acts_twice():
    fight = encounter.hasten(
        turn_order.advance(begun("ABxyz", 2, 5), everyone), "B", 4, up_has_acted=False
    )
    turns = []
    for _ in range(6):
        turns.append(f"{fight.round}{fight.up}")
        fight = turn_order.advance(fight, everyone)
    assert turns == ["1y", "1B", "1z", "1A", "2B", "2x"]


def test_the_fallen_are_passed_over():
    fight = turn_order.advance(begun("ABx", 6, 1), lambda ref: ref == "A")
    assert (fight.round, fight.up) == (2, "A")
    assert turn_order.advance(fight, lambda _ref: False).up is None


@given(st.lists(st.sampled_from([*"ABCxyz", *["next"] * 6]), max_size=40))
def test_comings_and_goings_keep_the_order_and_give_nobody_two_turns_in_a_round(steps):
    fight = begun("ABDxy", 2, 5)
    turns = [(fight.round, fight.up)]
    for step in steps:
        before = fight
        if step in fight.refs:
            fight = turn_order.remove(fight, [step])
        elif step != "next":
            fight = encounter.join(fight, sides(step))
        if step in ("next", before.up):
            fight = turn_order.advance(fight, everyone)
            turns.append((fight.round, fight.up))
        else:
            assert (fight.round, fight.up) == (before.round, before.up)
        assert [r for r in fight.refs if r != step] == [r for r in before.refs if r != step]
    assert len(set(turns)) == len(turns)
