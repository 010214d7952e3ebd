"""`derring try` as a process, played in Chromium by touch, at a phone's width."""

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
        self.places = page.get_by_role("navigation", name="Channels").get_by_role("button")
        self.box = page.get_by_role("textbox", name="Message", exact=True)

    def second_tab(self):
        page = self.page.context.new_page()
        page.goto(self.page.url)
        return Sandbox(page)

    def become(self, viewer):
        with self._answered():
            self.page.get_by_label("Viewing as").select_option(label=viewer)

    def go(self, channel):
        with self._answered():
            self.places.filter(has_text=channel).tap()

    def is_at(self, viewer, channel):
        expect(self.page.get_by_label("Viewing as").locator(":checked")).to_have_text(viewer)
        expect(self.page.locator("#places [aria-current=true]")).to_contain_text(channel)

    def choose_command(self, command):
        self.box.fill(f"/{command}")
        name = self.page.get_by_text(f"/{command}", exact=True)
        self.page.get_by_role("option").filter(has=name).tap()

    def send(self):
        """Tap Send, which must be on the screen, as must the way out of a chosen command."""
        for button in self.page.locator("#send-message, .command-context-close").all():
            expect(button).to_be_in_viewport(ratio=1)
        with self._answered("send_message", "run_command"):
            self.page.get_by_role("button", name="Send", exact=True).tap()

    def type(self, line):
        self.box.press_sequentially(line)
        with self._answered("send_message"):
            self.box.press("Enter")

    def paste(self, lines):
        self.box.fill(lines)
        self.send()

    def button(self, label):
        return self.messages.get_by_role("button", name=label).last

    def tap(self, label):
        with self._answered("click"):
            self.button(label).tap()

    def pick(self, placeholder, label):
        self.messages.get_by_role("combobox", name=placeholder).last.tap()
        with self._answered("select"):
            self.page.locator("[role=option]:visible", has_text=label).first.tap()

    def tick(self, placeholder, label):
        """Choose one option in a menu of several, which is sent when the menu closes."""
        self.messages.get_by_role("combobox", name=placeholder).last.tap()
        self.page.locator("[role=option]:visible", has_text=label).first.tap()
        with self._answered("select"):
            self.page.locator(".preview-brand").tap()

    def has(self, words):
        expect(self.messages.filter(has_text=words).last).to_be_visible()

    def shows(self, words):
        """It is on the screen, with no scrolling."""
        expect(self.messages.filter(has_text=words).last).to_be_in_viewport(ratio=0.5)

    @contextlib.contextmanager
    def _answered(self, *kinds):
        def is_answer(response):
            sent = response.url.endswith("/api/action") and response.request.post_data_json
            return sent and sent["kind"] in (kinds or ["viewer"])

        with self.page.expect_response(is_answer):
            yield
        while not self.page.evaluate("simcordPreview.ready"):
            self.page.wait_for_timeout(50)


@contextlib.contextmanager
def served(*options, launcher=LAUNCHER):
    """The address of a new sandbox. On leaving, Ctrl-C must end the process cleanly."""
    command = [*launcher, "try", "--no-browser", *map(str, options)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as bot:
        try:
            yield re.search(r"http://127\.0\.0\.1\S+", bot.stdout.readline())[0]
        finally:
            bot.send_signal(signal.SIGINT)
            try:
                output = bot.communicate(timeout=20)[0]
            finally:
                bot.kill()
            print(output)  # noqa: T201
    assert bot.returncode == 0
    assert "Traceback" not in output


@contextlib.contextmanager
def phone(*, scale=1, height=780):
    """An empty tab."""
    with sync_playwright() as playwright:
        screen = playwright.chromium.launch(executable_path=CHROMIUM).new_context(
            viewport={"width": 390, "height": height},
            device_scale_factor=scale,
            has_touch=True,
            is_mobile=True,
        )
        yield Sandbox(screen.new_page())


@contextlib.contextmanager
def sandbox(*options, launcher=LAUNCHER, **screen):
    """A new sandbox, open in a tab."""
    with served(*options, launcher=launcher) as address, phone(**screen) as table:
        table.page.goto(address)
        yield table
