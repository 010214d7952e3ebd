"""Channels that not everyone can view, and tables of several channels."""

import discord

_HIDDEN = discord.PermissionOverwrite(view_channel=False)
_VISIBLE = discord.PermissionOverwrite(view_channel=True)


def private_channel(world, *members, name="private", server=None):
    guild = server or world.guild
    allowed = dict.fromkeys([world.env.bot.user, *(each.actor for each in members)], _VISIBLE)
    return guild.create_text_channel(name, overwrites={guild.default_role: _HIDDEN} | allowed)


async def shut_out(world, person, channel):
    """Take away someone's access to a channel."""
    await world.bot.http.edit_channel_permissions(channel.id, person.id, "0", "1024", 1)
    await world.env.settle()


async def make_private(world, channel, *members):
    for each in (world.env.bot.user, *members):
        await world.bot.http.edit_channel_permissions(channel.id, each.id, "1024", "0", 1)
    await world.bot.http.edit_channel_permissions(channel.id, channel.guild.id, "0", "1024", 0)
    await world.env.settle()


async def linked(gm, name="ooc"):
    channel = gm.channel.guild.create_text_channel(name)
    await gm.does("table link", channel=channel)
    return channel


async def prep(gm):
    channel = private_channel(gm.world, gm, name="prep", server=gm.channel.guild)
    await gm.does("table link", channel=channel, prep=True)
    return channel


async def private_thread(world, *members):
    thread = await world.new_thread(private=True)
    for each in members:
        await world.bot.http.add_user_to_thread(thread.id, each.id)
    return thread


def pinged(world):
    """Whom the last card that the bot posted by itself may notify."""
    posts = [r for r in world.env.http_requests if r.method == "POST" and "/messages" in r.path]
    return {int(user) for user in posts[-1].json["allowed_mentions"].get("users", [])}
