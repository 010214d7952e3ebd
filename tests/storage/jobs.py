"""Small jobs for the store."""

import asyncio

from storage.documents import Document, keyed
from storage.journal import Entry

GUILD = 2**62 + 7  # ids need all 64 bits


def put(store, key, body="{}", *, guild=GUILD, interaction=0, **columns):
    document = Document(key, columns.pop("kind", "thing"), body, **columns)
    return store.write(guild, (), lambda session: session.put(document), interaction)


async def body_of(store, key, guild=GUILD):
    found = await store.read(guild, [keyed(key)], lambda session: session.get(key))
    return found and found.body


def add_one(store, interaction, *, guild=GUILD, at=0):
    """Read, change, write and journal a counter, and give its new value."""

    def work(session):
        old = session.before("count")
        count = int(old.body or 0) + 1
        session.put(Document("count", "count", str(count), table_id=1))
        session.entry = Entry(guild, interaction, at, 5, 1, 1, f"now {count}")
        session.links["count"] = False
        return count

    return store.write(guild, [keyed("count")], work, interaction)


async def outcomes(*jobs):
    """Each job's result, or the type of its error."""
    ended = await asyncio.gather(*jobs, return_exceptions=True)
    return [type(each) if isinstance(each, Exception) else each for each in ended]
