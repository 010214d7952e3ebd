"""Every select that a scenario shows can be used twice running, with the same option."""

import pkgutil
from importlib import import_module

import pytest

from bot.engine.core.controls import ControlId
from tests import scenarios
from tests.support import sim
from tests.support.shown import SELECT

NAMES = [module.name for module in pkgutil.iter_modules(scenarios.__path__)]


@pytest.fixture
def answers(monkeypatch):
    """Each answer that anyone gets, from now on."""
    seen, init = [], sim.Answer.__init__

    def noting(self, result):
        init(self, result)
        seen.append(self)

    monkeypatch.setattr(sim.Answer, "__init__", noting)
    return seen


@pytest.mark.parametrize("name", NAMES)
async def test_the_same_option_can_be_picked_twice(world, answers, name):
    scenario, people = (
        import_module(f"{scenarios.__name__}.{name}"),
        [world.gm, world.ann, world.bob],
    )
    await scenario.prepare(*people, large=False)
    await scenario.play(*people)
    walked = set()
    for answer in answers:  # picking adds to these, so the selects that it leads to are walked too
        [person] = [each for each in people if each.id == answer.result._interaction.user_id]
        for card in [answer, *answer.also]:
            for select in [each for each in card.first_controls if each["type"] == SELECT]:
                control = ControlId.parse(select["custom_id"])
                kind = (control.action, control.mode[-1], select["placeholder"].split()[0])
                if kind not in walked and world.exists(card):
                    walked.add(kind)
                    await pick_twice(person, card, select)
    assert walked or name in ("speech", "counters", "safety", "sessions")


async def pick_twice(person, card, select):
    """`press` fails unless the message is updated, which is what makes a client forget a pick."""
    values = [option["value"] for option in select["options"][: select["min_values"] or 1]]
    for _ in range(2):
        person.world.wait(60)
        assert (await person.press(card, select, values=values)).message
        if select["max_values"] > 1:
            offered = [o["value"] for each in card.controls for o in each.get("options", [])]
            assert values[0] not in offered, f"{select['placeholder']} keeps its ticks"
