import asyncio
import io
import re

import discord
import pytest
from PIL import Image

from bot.cards import faces
from bot.cards.markdown import EMOJI
from bot.cards.markup import PICTURE
from bot.discord_io.emoji import upload
from bot.discord_io.emoji.shapes import png


@pytest.fixture(autouse=True)
def undrawn(monkeypatch):
    monkeypatch.setattr(upload, "png", lambda _picture: b"\x89PNG\r\n\x1a\n")


def stored(world):
    return [emoji.name for emoji in world.env.backend.application_emojis.values()]


def pictures_in(card):
    return re.findall(r"<:(\w+)_[0-9a-f]{4}:\d+>", card.markdown)


def test_every_face_and_pip_has_a_picture_that_discord_takes():
    every = [
        *(
            faces.dice([*range(1, n + 1)], n, out)
            for n in faces.DRAWN_SIDES
            for out in ([], range(n))
        ),
        *map(faces.blood_die, range(1, 7)),
        *(faces.fudge_die(face, out) for face in (-1, 0, 1) for out in (False, True)),
        *(faces.scored_d10(face, worth) for face in range(1, 11) for worth in (-1, 0, 1)),
        *(faces.pips(1, full, pip) for pip in faces.Pip for full in (2, 20)),
    ]
    used = set(re.findall(f"{PICTURE}([-0-9a-z]+)", "".join(every)))
    assert used == {name for name, _ in upload.wanted().values()}
    assert all(re.fullmatch(r"\w{2,32}", name) for name in upload.wanted())
    drawn = {png(picture) for _, picture in upload.wanted().values()}
    assert len(drawn) == len(used)
    assert {Image.open(io.BytesIO(image)).size for image in drawn} == {(128, 128)}


async def test_dice_are_text_until_the_upload_and_in_the_log(world):
    world.dice.will_show(1, 3, 5, 6, 1, 3, 5, 6)
    assert "(~~1~~ 3 5 6)" in await world.ann.does("roll", dice="4d6kh3")
    await upload.sync(world.bot)
    rolled = await world.ann.does("roll", dice="4d6kh3")
    assert pictures_in(rolled) == ["d6_1_out", "d6_3", "d6_5", "d6_6"]
    assert "(" not in rolled
    assert pictures_in(await world.ann.does("log")) == []


async def test_a_hidden_roll_is_revealed_with_its_pictures(world):
    await upload.sync(world.bot)
    hidden = await world.ann.does("roll", dice="4dF", hidden=True)
    assert pictures_in(await world.ann.tap(hidden, "Reveal")) == pictures_in(hidden) != []
    assert pictures_in(await world.ann.does("log")) == []


@pytest.mark.parametrize("dice", ["31d6", "20x 30d20", "d100"])
async def test_what_is_too_large_for_pictures_is_text(world, dice):
    await upload.sync(world.bot)
    rolled = await world.ann.does("roll", dice=dice)
    assert pictures_in(rolled) == []
    assert "whole text" not in rolled


async def test_only_what_is_missing_or_changed_is_uploaded(world, monkeypatch):
    backend = world.env.backend
    for name in ("mascot_0001", "d6_2_0000", "d6_1_0000"):
        backend.create_application_emoji(name)
    await upload.sync(world.bot)
    assert stored(world)[3:] == list(upload.wanted())
    backend.delete_application_emoji(max(backend.application_emojis))
    monkeypatch.setattr(upload, "MOST_EMOJI", len(stored(world)))
    before = max(backend.application_emojis)
    await upload.sync(world.bot)
    assert len([each for each in backend.application_emojis if each > before]) == 1
    assert stored(world) == ["mascot_0001", "d6_1_0000", *upload.wanted()]


async def test_another_process_waits_for_the_one_that_uploads(world):
    assert not await upload.sync(world.bot, uploads=False)
    assert (stored(world), EMOJI) == ([], {})
    await upload.sync(world.bot)
    EMOJI.clear()
    assert await upload.sync(world.bot, uploads=False)
    assert len(EMOJI) == len(upload.wanted())


async def test_after_a_refusal_dice_stay_text_and_the_upload_goes_on_later(world, monkeypatch):
    create, seen = world.bot.create_application_emoji, []

    async def refusing_the_third(**emoji):
        seen.append(dict(EMOJI))
        if len(seen) == 3:
            raise discord.Forbidden(type("Response", (), {"status": 403, "reason": ""}), "No")
        return await create(**emoji)

    monkeypatch.setattr(world.bot, "create_application_emoji", refusing_the_third)
    monkeypatch.setattr(upload, "_FIRST_PAUSE", 0)
    await asyncio.wait_for(upload.keep_up(world.bot, uploads=True), 30)
    assert not any(seen)
    assert stored(world) == list(upload.wanted())
