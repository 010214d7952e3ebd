import io
import json
import struct
import zlib

import pytest
from PIL import Image

from bot.features.characters.shrink import shrunk
from tests.support.table import attached, secret_npc, vampire, whole_database

ORIENTATION, MAKE = 0x0112, 0x010F


def picture(kind="PNG", size=(600, 400), mode="RGB", colour="red", **options):
    content = io.BytesIO()
    Image.new(mode, size, colour).save(content, kind, **options)
    return "me.img", content.getvalue()


def claiming(width, height):
    """A small PNG whose header claims a size."""
    png = picture()[1]
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return "me.png", png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


async def shown(person, **which):
    sheet = await person.does("sheet", **which)
    return attached(person.world, sheet) if sheet.message.attachments else None


async def test_a_phones_photo_is_shrunk_turned_upright_and_stripped(world):
    await vampire(world.ann)
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, MAKE: "Telltale"})
    await world.ann.does("character portrait", image=picture("JPEG", (4000, 3000), exif=exif))
    await world.restart()
    kept = await shown(world.bob, character="Vesna")
    assert Image.open(io.BytesIO(kept)).size == (192, 256)
    assert b"Telltale" not in kept


@pytest.mark.parametrize(
    ("image", "colour"),
    [
        (picture("WEBP"), (255, 0, 0, 255)),
        (picture("JPEG", mode="CMYK", colour=(0, 255, 255, 0)), (255, 0, 0, 255)),
        (picture(mode="I;16", colour=32896), (128, 128, 128, 255)),
        (picture(mode="P", size=(1, 1), colour=0, transparency=0), (0, 0, 0, 0)),
    ],
    ids=["WebP", "CMYK", "16-bit grey", "see-through"],
)
async def test_each_kind_of_picture_keeps_its_colours(world, image, colour):
    await secret_npc(world.gm)
    assert (await world.gm.does("character portrait", image=image, character="Stranger")).private
    kept = Image.open(io.BytesIO(await shown(world.gm, character="Stranger")))
    assert kept.convert("RGBA").getpixel((0, 0)) == pytest.approx(colour, abs=6)


async def test_a_huge_or_broken_picture_is_refused(world):
    await vampire(world.ann)
    for image, reason in [
        (claiming(6000, 6000), "too large"),
        (claiming(60_000, 60_000), "too large"),
        (("me.png", picture()[1][:200]), "cut short"),
        (picture("GIF"), "not a PNG, JPEG or WebP"),
        (("me.png", bytes(21 * 2**20)), "20 MB"),
    ]:
        await world.ann.fails("character portrait", image=image, because=reason)
    await world.ann.fails("character portrait", because="Attach a picture")
    await world.ann.fails("character portrait", remove=True, because="no portrait")


async def test_a_portrait_is_removed_undone_exported_imported_and_erased(world):
    await vampire(world.ann)
    await world.ann.does("character portrait", image=picture())
    kept = await shown(world.ann)
    await world.ann.does("character portrait", remove=True)
    assert await shown(world.ann) is None
    await world.ann.does("undo")
    file = attached(world, await world.ann.does("character export"))
    encoded = json.loads(file)["portrait"]
    assert encoded.encode() in attached(world, await world.ann.does("data export"))
    await world.ann.tap(await world.ann.does("data forget"), "Erase for good")
    await world.run_timers()
    assert encoded not in await whole_database(world)
    await world.bob.does("character import", file=("c.json", file))
    assert await shown(world.bob) == kept


def test_a_full_length_picture_keeps_its_head_in_the_middle_square():
    figure, content = Image.new("RGB", (600, 1600), "blue"), io.BytesIO()
    figure.paste("red", (0, 200, 600, 400))
    figure.save(content, "PNG")
    kept = Image.open(io.BytesIO(shrunk(content.getvalue())))
    assert kept.size == (192, 256)
    red, _green, blue = kept.getpixel((96, 64))
    assert red > 200 > blue
