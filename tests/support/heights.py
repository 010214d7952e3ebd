"""Print the tallest cards that the scenarios show, as measured in Chromium at a phone's width.

python -m tests.support.heights [--large] [--most 30] [scenario ...]
"""

import argparse
import asyncio
import shutil
import sys
import tempfile

import pytest
from playwright.async_api import BrowserType, Page

from bot.app.simulated_emoji import preview_assets
from bot.cards.markup import plain
from tests.support import steps
from tests.support.sim import World, correct_simcord

_PHONE = (390, 640)
_ON_A_PAGE = 50  # messages, in simcord's preview
_HEIGHTS = """() => Object.fromEntries([...document.querySelectorAll(".component-container")].map(
    card => [card.closest("[data-message-id]")?.dataset.messageId, card.offsetHeight]
))"""


async def collect(names, folder, *, large):
    """Return the wordiest card for each action and each number of rows that it shows."""
    found = []
    for name in names:
        with pytest.MonkeyPatch.context() as patch:
            correct_simcord(patch)
            async with World(f"sqlite:///{folder}/{name}.db").running() as world:
                played = await steps.play(world, name, patch, large=large)
        found += [(step.action, card) for step in played for card in step.cards]
    found.sort(key=lambda each: len(each[1].text) + 20 * each[1].text.count("\n"))
    return list({(action, len(card.rows())): (action, card) for action, card in found}.values())


async def measure(cards, folder, patch):
    """Return each card's height in pixels, without the author's line above it."""
    heights, launch, screenshot = {}, BrowserType.launch, Page.screenshot

    async def measuring(page, **options):
        heights.update(await page.evaluate(_HEIGHTS))
        return await screenshot(page, **options)

    chromium = {"executable_path": shutil.which("chromium")}
    patch.setattr(BrowserType, "launch", lambda self, **more: launch(self, **more | chromium))
    patch.setattr(Page, "screenshot", measuring)
    async with World(f"sqlite:///{folder}/heights.db").running() as world:
        await world.upload_emoji()
        shown, assets = [], await preview_assets(world.bot)
        async with world.env.preview(
            world.channel, viewers=[world.gm.actor], layout="channel", assets=assets
        ) as preview:
            for start in range(0, len(cards), _ON_A_PAGE):
                batch = cards[start : start + _ON_A_PAGE]
                shown += [(await world.show(card)).message for card in batch]
                await preview.refresh()
                await preview.screenshot(
                    target=shown[-1].id, viewport=_PHONE, mode="viewport", allow_incomplete=True
                )
    return [heights[str(message.id)] for message in shown]


async def main(options):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        found = await collect(options.scenarios, folder, large=options.large)
        heights = await measure([card for _, card in found], folder, patch)
    tallest = sorted(zip(heights, found, strict=True), key=lambda each: -each[0])
    for height, (action, card) in tallest[: options.most]:
        title = card.text.partition("\n")[0]
        sys.stdout.write(f"{height:5} px  {len(card.rows())} rows  {action:22} {plain(title)}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=steps.SCENARIOS)
    parser.add_argument("--large", action="store_true", help="play at a crowded table")
    parser.add_argument("--most", type=int, default=30, help="how many cards to list")
    asyncio.run(main(parser.parse_args()))
