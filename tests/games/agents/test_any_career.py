"""Any run of offered choices gives a legal sheet, on cards that Discord can show."""

from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from bot.cards.markup import RULE
from bot.discord_io import render
from bot.engine.core.profile import Profile
from bot.games.agents.views.advancement import selects
from bot.games.agents.views.sheet import sheet_card
from rules.agents import advancement, creation
from rules.agents.house_rules import HouseRules
from rules.agents.sheet import Sheet
from rules.text import NAME_LIMIT, PHRASE_LIMIT
from tests.support.dice import ScriptedDice

HOUSE_RULES = st.builds(
    HouseRules,
    specialty_increase=st.sampled_from([1, 2]),
    hp_method=st.sampled_from(["reroll", "add"]),
)


def assert_fits(sheet, rules):
    context = SimpleNamespace(house_rules=lambda _game, _model: rules)
    agent = SimpleNamespace(
        table_id=0, name="_" * NAME_LIMIT, ref="#" + "0" * 14, sheet=sheet, secret=False
    )
    agent.profile = Profile(name=agent.name, game="agents")
    card = sheet_card(context, agent)
    [container] = render.draw(card, ["id"] * 40)["view"].to_components()
    assert "The whole text is in the file" not in str(container)
    for_the_frame, rules_and_texts = 6, 2 * card.lines.count(RULE)
    assert 2 + rules_and_texts + sum(1 + len(row) for row in card.rows()) <= 40 - for_the_frame
    assert all(1 <= len(select.options) <= 25 for select in selects(context, agent))


@given(st.data(), HOUSE_RULES, st.integers(0, 10**6))
def test_from_level_one_to_ten(data, rules, seed):
    dice = ScriptedDice(seed=seed)
    origin = data.draw(st.sampled_from(["Artificial", "Trained", "Transformed"]))
    sheet = advancement.award(creation.recruit(origin, None, rules, dice).sheet, 640_000)
    assert_fits(sheet, rules)
    if sheet.needs_weakness:
        sheet = creation.with_weakness(sheet, "*" * PHRASE_LIMIT)
    while advancement.open_kinds(sheet) or advancement.levels_waiting(sheet):
        if advancement.open_kinds(sheet):
            pick = data.draw(st.sampled_from(advancement.offered(sheet)))
            detail = None
            if wanted := advancement.detail_for(sheet, pick):
                longest = [] if wanted.closed else [str(sheet.level).rjust(NAME_LIMIT, "*")]
                detail = data.draw(st.sampled_from([*longest, *wanted.examples]))
            sheet, _ = advancement.take(sheet, pick, detail, rules)
        else:
            before = sheet.max_hp
            sheet, _ = advancement.level_up(sheet, rules, dice)
            assert sheet.hp == sheet.max_hp >= before
        assert_fits(sheet, rules)
    assert (sheet.level, sheet.picks_made) == (10, 8 if origin == "Trained" else 5)
    assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet
