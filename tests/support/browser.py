"""`derring try` as a process, played in Chromium as a person would."""

import contextlib
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
LAUNCHER = [sys.executable, str(Path(__file__).parents[2] / "derring.py")]

expect.set_options(timeout=20_000)


class Sandbox:
    def __init__(self, page):
        self.page = page
        self.messages = page.get_by_role("log").get_by_role("article")

    def become(self, viewer):
        with self._answered():
            self.page.get_by_label("Viewing as").select_option(label=viewer)

    def slash(self, command, /, **options):
        page = self.page
        page.get_by_role("textbox", name="Message", exact=True).fill(f"/{command}")
        page.get_by_role("option").filter(has=page.get_by_text(f"/{command}", exact=True)).click()
        for name, value in options.items():
            box = page.get_by_label(re.compile(f"^{name}(,|$)"))
            if not box.count():
                page.get_by_role("button", name=re.compile(r"^\+\d+ ")).click()
                page.get_by_role("option", name=re.compile(rf"^{name}\b")).click()
            box.press_sequentially(str(value))
            page.wait_for_timeout(400)  # the page waits for a pause before it suggests
            box.press("Tab")
        with self._answered():
            page.get_by_role("button", name="Send", exact=True).click()

    def type(self, line):
        box = self.page.get_by_role("textbox", name="Message", exact=True)
        box.press_sequentially(line)
        with self._answered():
            box.press("Enter")

    def paste(self, lines):
        box = self.page.get_by_role("textbox", name="Message", exact=True)
        box.fill(lines)
        with self._answered():
            box.press("Enter")

    def tap(self, label):
        with self._answered():
            self.messages.get_by_role("button", name=label).last.click()

    def pick(self, placeholder, label):
        self.messages.get_by_role("combobox", name=placeholder).last.click()
        with self._answered():
            self.page.locator("[role=option]:visible", has_text=label).first.click()

    def tick(self, placeholder, label):
        """Choose one option in a menu of several, which is sent when the menu closes."""
        self.messages.get_by_role("combobox", name=placeholder).last.click()
        self.page.locator("[role=option]:visible", has_text=label).first.click()
        with self._answered():
            self.page.get_by_role("heading", name="table").click()

    def has(self, words):
        expect(self.messages.filter(has_text=words).last).to_be_visible()

    def shows(self, words):
        """It is on the screen, with no scrolling."""
        expect(self.messages.filter(has_text=words).last).to_be_in_viewport(ratio=0.5)

    @contextlib.contextmanager
    def _answered(self):
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            yield
        self.page.wait_for_timeout(400)


@contextlib.contextmanager
def sandbox(*options, launcher=LAUNCHER, scale=1, width=1100, height=900):
    """The sandbox's page. On leaving, Ctrl-C must end the process cleanly."""
    command = [*launcher, "try", "--no-browser", *map(str, options)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as bot:
        try:
            url = re.search(r"http://127\.0\.0\.1\S+", bot.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM)
                page = browser.new_page(
                    viewport={"width": width, "height": height}, device_scale_factor=scale
                )
                page.goto(url)
                yield Sandbox(page)
        finally:
            bot.send_signal(signal.SIGINT)
            try:
                output = bot.communicate(timeout=20)[0]
            finally:
                bot.kill()
    assert bot.returncode == 0
    assert "Traceback" not in output
