"""The loot that lies on a table."""

from pydantic import Field

from bot.engine.context import Context
from bot.engine.documents import DocumentType
from rules.belongings import Items
from rules.model import Model

MOST_LOOT = 10  # kinds of item; each has buttons of its own


class Loot(Model):
    items: Items = Field(max_length=MOST_LOOT)


LOOT = DocumentType("loot", Loot)


def on_table(context: Context) -> Items:
    loot = LOOT.get(context)
    return loot.items if loot else ()


def put_on_table(context: Context, items: Items) -> None:
    if items:
        LOOT.put(context, Loot(items=items))
    else:
        LOOT.drop(context)
