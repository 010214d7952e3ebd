import io
import json
import struct
import zlib

import pytest
from PIL import Image, ImageCms

from bot.features.pictures.shrink import shrunk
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


def swapping_red_and_blue():
    """A colour profile by which what is stored as red is meant as blue."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"_XYZ").replace(b"bXYZ", b"rXYZ").replace(b"_XYZ", b"bXYZ")


def linear_grey():
    """A colour profile by which a stored 128 is half of the light, and so 188 in sRGB."""
    header = bytearray(swapping_red_and_blue()[:128])
    header[:4], header[16:20] = struct.pack(">I", 156), b"GRAY"
    return bytes(header) + struct.pack(">I4sII4s8x", 1, b"kTRC", 144, 12, b"curv")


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
        (picture("GIF"), (255, 0, 0, 255)),
        (picture("JPEG", icc_profile=swapping_red_and_blue()), (0, 0, 255, 255)),
        (picture("WEBP"), (255, 0, 0, 255)),
        (picture("JPEG", mode="CMYK", colour=(0, 255, 255, 0)), (255, 0, 0, 255)),
        (picture(mode="I;16", colour=32896), (128, 128, 128, 255)),
        (picture(mode="P", size=(1, 1), colour=0, transparency=0), (0, 0, 0, 0)),
    ],
    ids=["GIF", "colour profile", "WebP", "CMYK", "16-bit grey", "see-through"],
)
async def test_each_kind_of_picture_keeps_its_colours(world, image, colour):
    await secret_npc(world.gm)
    assert (await world.gm.does("character portrait", image=image, character="Stranger")).private
    kept = Image.open(io.BytesIO(await shown(world.gm, character="Stranger")))
    assert kept.convert("RGBA").getpixel((0, 0)) == pytest.approx(colour, abs=6)


RED, BLUE, GLASS = (255, 0, 0, 255), (0, 0, 255, 255), (255, 0, 0, 128)
SWAPPED = {"icc_profile": swapping_red_and_blue()}
SECOND_FRAME = {"save_all": True, "append_images": [Image.new("RGB", (600, 400), "blue")]}


@pytest.mark.parametrize(
    ("options", "colour"),
    [
        *(({"kind": kind}, RED) for kind in ("AVIF", "BMP", "TIFF", "ICO", "JPEG2000", "TGA")),
        *(({"kind": kind, **SECOND_FRAME}, RED) for kind in ("GIF", "PNG", "WEBP", "MPO")),
        *(({"kind": kind, **SWAPPED}, BLUE) for kind in ("PNG", "WEBP", "TIFF")),
        ({"mode": "P", **SWAPPED}, BLUE),
        ({"mode": "RGBA", "colour": GLASS, **SWAPPED}, (0, 0, 255, 128)),
        ({"mode": "LA", "colour": (128, 128), "icc_profile": linear_grey()}, (188, 188, 188, 128)),
        ({"mode": "1", "colour": 1}, (255, 255, 255, 255)),
        ({"kind": "TIFF", "mode": "I;16B", "colour": 32896}, (128, 128, 128, 255)),
        ({"icc_profile": b"damaged"}, RED),
        ({"icc_profile": linear_grey()}, RED),
    ],
)
def test_formats_animations_and_profiles_give_the_colour_that_was_meant(options, colour):
    kept = Image.open(io.BytesIO(shrunk(picture(**options)[1])))
    assert kept.convert("RGBA").getpixel((0, 0)) == pytest.approx(colour, abs=6)
    assert "icc_profile" not in kept.info


async def test_a_progressive_jpeg_of_72_megapixels_is_taken(world):
    await vampire(world.ann)
    photo = picture("JPEG", (10_400, 6930), progressive=True, subsampling=0)
    await world.ann.does("character portrait", image=photo)
    assert Image.open(io.BytesIO(await shown(world.ann))).size == (256, 171)


async def test_a_huge_or_broken_picture_is_refused(world):
    await vampire(world.ann)
    for image, reason in [
        (claiming(7000, 6000), "too large"),
        (claiming(60_000, 60_000), "too large"),
        (("me.png", picture()[1][:200]), "cut short"),
        (picture("EPS"), "cannot open that kind"),
        (("me.png", b"Only some words."), "cannot open that kind"),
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
