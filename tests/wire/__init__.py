"""A stand-in for Discord on loopback, for testing and measuring the bot as a real process.

    async with Discord() as discord:
        channel = discord.add_channel()
        async with Bot(discord, folder):
            await Person(discord, channel).does("roll", dice="4dF")

It covers transport and installs: shards, resumes, deadlines, faults, held selects, attachments that
an edit keeps, forums, and the channels, threads and servers that the bot cannot reach. simcord
checks what messages hold.
"""

from tests.wire.faults import Fault
from tests.wire.person import Answer, Person
from tests.wire.process import Bot
from tests.wire.server import Discord
from tests.wire.things import Channel, Exchange, Json

__all__ = ["Answer", "Bot", "Channel", "Discord", "Exchange", "Fault", "Json", "Person"]
