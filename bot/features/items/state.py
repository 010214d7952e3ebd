"""The loot that lies on a table."""

from pydantic import Field

from bot.engine.core.context import Context
from bot.engine.core.documents import DocumentType
from rules.belongings import Items, gain
from rules.model import Model
from rules.refusal import Refusal

MOST_LOOT = 10  # kinds of item; each has buttons of its own


class Loot(Model):
    items: Items = Field(max_length=MOST_LOOT)


def _one_pile(ours: Loot | None, theirs: Loot) -> Loot:
    items = ours.items if ours else ()
    for item in theirs.items:
        items, _held = gain(items, item)
    if len(items) > MOST_LOOT:
        raise Refusal(f"A table can hold {MOST_LOOT} kinds of loot. Let some be claimed first.")
    return Loot(items=items)


LOOT = DocumentType("loot", Loot, pooled=_one_pile)


def on_table(context: Context) -> Items:
    loot = LOOT.get(context)
    return loot.items if loot else ()


def put_on_table(context: Context, items: Items) -> None:
    if items:
        LOOT.put(context, Loot(items=items))
    else:
        LOOT.drop(context)
