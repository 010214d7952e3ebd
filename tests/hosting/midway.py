"""Work for a kill to interrupt: reminders, skips and erasures, on an unaltered process."""

import re
import time
from collections import Counter

import orjson

from storage.address import file_of
from storage.schema import metadata
from tests.hosting.checks import eventually, player
from tests.support.databases import sql
from tests.support.shown import Shown
from tests.wire.things import new_id

MARK = "Zqleaver"  # in every word that a member who will erase their data types

_TASK = re.compile(r"Task\d+x")


async def hurry_reminders(url, gms):
    """Remind after one second and skip after two, which is sooner than a GM may choose."""
    for gm in gms:
        await gm.does("table reminders", after="5m", skip_after="10m")
    settled = "SELECT count(*) FROM documents WHERE key LIKE 'timer:reminders:%' AND until > :soon"

    async def first_checks_are_over():
        return await sql(url, settled, soon=int(time.time()) + 60) == [(len(gms),)]

    await eventually(first_checks_are_over)
    [(body,)] = await sql(url, "SELECT DISTINCT body FROM documents WHERE kind = 'reminders'")
    hurried = orjson.dumps(orjson.loads(body) | {"after": 1, "skip_after": 2}).decode()
    await sql(url, "UPDATE documents SET body = :body WHERE kind = 'reminders'", body=hurried)
    await sql(url, "UPDATE documents SET until = 1 WHERE key LIKE 'timer:reminders:%'")


async def ask(gm, number):
    """Ask for a roll that nobody will make, and give its name."""
    task = f"Task{number}x"
    await gm.does("gm ask", roll=task, character="Sleeper")
    return task


async def member_with_a_past(discord, table):
    member = await player(discord, table, name=f"{MARK}{new_id() % 10**6}")
    await member.does("macro save", name=MARK, dice="3d6")
    await member.does("say", text=f"{MARK} speaks")
    for number in range(5):
        await member.does("character note", text=f"{MARK} {number}")
        await member.does("risus roll", cliche="Diva")
    await member.does("character edit", field="cliches Fence dice", value="1")  # for a refresh
    return member


async def unfinished(url):
    """The kinds of work that the database shows to have been begun."""
    keys = "\n".join(k for (k,) in await sql(url, "SELECT key FROM documents WHERE kind = 'timer'"))
    begun = {"erasure": "timer:erase:", "wipe": "timer:wipe", "reminder": r"reminders:\d+:"}
    return [work for work, pattern in begun.items() if re.search(pattern, keys)]


async def all_done(url, asked):
    return (await logged_skips(url)).keys() == set(asked) and not await unfinished(url)


def count_cards(discord, tables, title):
    """How often each task is named on the cards with this title."""
    texts = [Shown(message).text for table in tables for message in discord.history(table)]
    return Counter(task for t in texts if t.startswith(title) for task in _TASK.findall(t))


async def logged_skips(url):
    entries = await sql(url, "SELECT public FROM journal WHERE public LIKE '%Skipped%'")
    skips = [text.partition("Still waiting")[0] for (text,) in entries]  # a reminder may follow
    return Counter(task for text in skips for task in _TASK.findall(text))


async def assert_no_trace(url, members):
    traces = [MARK, MARK.lower(), *(str(member.id) for member in members)]
    if file := file_of(url):
        for part in file.parent.glob(f"{file.name}*"):
            held = part.read_bytes()
            assert not [trace for trace in traces if trace.encode() in held], part.name
    for table in metadata.tables:
        rows = str(await sql(url, f"SELECT * FROM {table}"))
        assert not [trace for trace in traces if trace in rows], table
