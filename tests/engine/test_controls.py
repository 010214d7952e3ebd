"""Controls, forms and requests, on actions made for the purpose."""

import os

import pytest

from bot.cards.card import Button, Card, Field, Form, Option, Select
from bot.discord_io.render import draw
from bot.engine.actions import action
from bot.engine.approvals import require_approval
from bot.engine.controls import ID_LIMIT, Press
from bot.engine.dispatch import Engine
from bot.engine.documents import DocumentType
from bot.engine.handlers import handles
from bot.engine.tables import Caller
from rules.dice.source import FairDice
from rules.model import Model
from rules.refusal import Refusal
from storage.store import Store


class Tally(Model):
    total: int = 0


TALLY = DocumentType("test.tally", Tally)


@action("test.add")
class Add:
    amount: int
    note: str = ""
    ask: bool = False


@action("test.menu")
class ShowMenu:
    pass


@action("test.form")
class OpenForm:
    pass


@handles(Add)
def add(context, action):
    tally = Tally(total=(TALLY.get(context) or Tally()).total + action.amount)
    TALLY.put(context, tally)
    if action.ask:
        require_approval(context, "May I?", terms={"Just one": {"amount": 1}})
    return Card(f"{tally.total} {action.note}".strip())


@handles(ShowMenu, read_only=True)
def menu(_context, _action):
    return Card(
        "Menu",
        controls=[
            Button("Two", Add(amount=2), once="a"),
            Button("Three", Add(amount=3), once="a"),
            Button("Long", Add(amount=1, note="é" * 300)),
            Select("Amount", Add(amount=0), "amount", [Option("Five", "5")]),
            Button("Form", OpenForm()),
        ],
    )


@handles(OpenForm, read_only=True)
def form(_context, _action):
    return Form("Note", Add(amount=1), [Field("Note", "note")])


@pytest.fixture
async def use(database_url):
    store, numbers = Store(database_url), iter(range(1, 1000))
    await store.open()
    engine = Engine(store, FairDice(os.urandom))

    async def use(asked, *values, gm=False, **fields):
        caller = Caller(next(numbers), 1, 10, 100 + gm, manages_channel=gm)
        asked = Press(asked, list(values), fields) if isinstance(asked, str) else asked
        message = (await engine.run(caller, asked)).messages[0]
        assert all(len(each) <= ID_LIMIT for each in message.ids)
        return message.content.title, message.ids

    yield use
    await store.close()


async def test_one_choice_of_a_group_works_once(use):
    _, (two, three, *_) = await use(ShowMenu())
    assert (await use(two))[0] == "2"
    with pytest.raises(Refusal, match="already done"):
        await use(three)


async def test_selects_forms_and_long_calls_carry_their_arguments(use):
    _, (*_, long, amount, opens) = await use(ShowMenu())
    assert (await use(amount, "5"))[0] == "5"
    assert (await use(long))[0] == "6 " + "é" * 300
    _, [submit] = await use(opens)
    assert (await use(submit, note="a\x01b"))[0] == "7 ab"


@pytest.mark.parametrize(
    "custom_id", ["", "gone|x|||[]", 'test.add|x|||["a"]', "test.add|x|||call:0"]
)
async def test_an_outdated_control_is_refused(use, custom_id):
    with pytest.raises(Refusal, match="out of date"):
        await use(custom_id)


async def test_a_request_changes_nothing_until_the_gm_approves_it_once(use):
    _, (approve, _decline, terms) = await use(Add(amount=9, ask=True))
    assert (await use(Add(amount=0)))[0] == "0"
    with pytest.raises(Refusal, match="Only the GM"):
        await use(approve)
    assert (await use(terms, "Just one", gm=True))[0] == "1"
    with pytest.raises(Refusal, match="already done"):
        await use(approve, gm=True)


def test_a_card_too_long_for_a_message_loses_nothing():
    lines = [f"{number} {'█' * 90}" for number in range(100)]
    drawn = draw(Card("Long", lines), [])
    text = drawn["view"].to_components()[0]["components"][0]["content"]
    assert len(text.encode()) <= 9000
    assert drawn["files"][0].fp.read().decode().splitlines() == ["Long", *lines]
