"""The printable sheet, as Chromium prints it."""

import re

import pytest
from playwright.async_api import async_playwright

from bot.features.items.actions import AddItem
from tests.support.browser import CHROMIUM
from tests.support.table import attached, directly, print_sheet, quick_start

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the path")


async def test_a_sheet_is_one_page_whether_bare_or_laden(world):
    async def printed():
        card = await print_sheet(world.ann)
        return attached(world, card).decode()

    await quick_start(world.ann, "sparks")
    sheets = [await printed()]
    await world.ann.does("character note", text="A debt\n" * 40)
    for number in range(25):
        item = AddItem(character=None, name=f"Relic {number}", description="Very old. " * 15)
        await directly(world.ann, item)
    sheets.append(await printed())

    async with async_playwright() as playwright:
        page = await (await playwright.chromium.launch(executable_path=CHROMIUM)).new_page()
        for sheet in sheets:
            await page.set_content(sheet)
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type ?/Page\b", await page.pdf(format=paper))) == 1
