"""A tiny game, for testing what the engine does for every card."""

from types import SimpleNamespace

from bot.cards.card import Button, Card, Field, File, Form, Option, Waiting
from bot.engine.core.actions import action
from bot.engine.core.documents import DocumentType
from bot.engine.core.handlers import handles
from bot.engine.live import waits
from bot.engine.live.approvals import require_approval
from rules.model import Model
from rules.refusal import Refusal

MOST = 20
AMOUNTS = [Option(str(amount), str(amount)) for amount in (1, 5, 99)]


class Tally(Model):
    total: int = 0


TALLY = DocumentType("test.tally", Tally)


@action("test.add")
class Add:
    amount: int
    note: str = ""
    ask: bool = False
    roll: bool = False


@action("test.add_all")
class AddAll:
    amounts: list[int]


@action("test.add_typed")
class AddTyped:
    typed: str = ""


@action("test.show")
class Show:
    private: bool = False


@action("test.form")
class OpenForm:
    hint: str = ""


@action("test.offer")
class Offer:
    pass


@action("test.wait")
class WaitForOne:
    """Its card waits for as long as the total is 0."""


@action("test.challenge")
class Challenge:
    pass


@action("test.file")
class SendFile:
    size: int


def total(context):
    return (TALLY.get(context) or Tally()).total


async def press(person, action, **button):
    """Run an action from a button on a card of its own."""
    card = await person.world.show(Card("Test", controls=[Button("Go", action, **button)]))
    return await person.tap(card, "Go")


@handles(Add)
def add(context, action):
    if (new := total(context) + action.amount) > MOST:
        raise Refusal("That is too many.")
    TALLY.put(context, Tally(total=new))
    if action.ask:
        require_approval(context, "May I?", terms={"Just one": {"amount": 1}})
    rolled = f"rolled {context.roll(1, 100)[0]}" if action.roll else action.note
    return Card(f"Now {new}", [rolled])


@handles(AddAll)
def add_all(context, action):
    return add(context, Add(amount=sum(action.amounts)))


@handles(AddTyped)
def add_typed(context, action):
    if not action.typed.isdigit():
        raise Refusal("That is not a number.")
    return add(context, Add(amount=int(action.typed)))


@handles(Show, read_only=True)
def show(context, action):
    controls = [Button("One", Add(amount=1)), Button("Type", OpenForm())]
    return Card(f"Total {total(context)}", controls=controls, private=action.private, shows=action)


@handles(OpenForm, read_only=True)
def open_form(context, action):
    if total(context) == MOST:
        raise Refusal("The tally is full.")
    return Form("Add", AddTyped(), [Field("Amount", "typed", hint=action.hint)])


@handles(Offer)
def offer(_context, _action):
    return Card("Are you sure?", controls=[Button("Yes", Add(amount=1), once="y")], private=True)


@handles(WaitForOne, read_only=True)
def wait_for_one(_context, _action):
    waiting = Waiting("Waiting for one.", answer=Add(amount=1))
    return Card("Your turn", ["Add one."], controls=[Button("One", Add(amount=1))], waiting=waiting)


@handles(Challenge)
def challenge(_context, _action):
    accept = Button("Accept", Add(amount=1), once="c")
    return Card("A challenge", controls=[accept], waiting=Waiting("Waiting for a taker."))


@handles(SendFile, read_only=True)
def send_file(_context, action):
    return Card("A file", files=[File("zeros.bin", bytes(action.size))])


def list_the_wait(monkeypatch):
    def lister(context):
        return [] if total(context) else [SimpleNamespace(answer=Add(amount=1), since=0, draw=None)]

    monkeypatch.setattr(waits, "_SOURCES", {"tally": lister})
