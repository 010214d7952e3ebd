"""`derring try`, in a real browser."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bot.engine.live.repeats import DOUBLE_TAP_SECONDS
from tests.support.browser import CHROMIUM, sandbox
from tests.support.postgres import free_port

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the path")

README = (Path(__file__).parents[2] / "README.md").read_text()


def test_a_newcomers_first_minutes_on_a_small_screen():
    with sandbox(width=390, height=700) as table:
        table.shows("Welcome to Derring")
        expect(table.messages).to_have_count(1)
        expect(table.page).to_have_title("Derring")
        assert not re.search("SimCord|Inspector", table.page.locator("body").inner_text())
        for button, reply in [("Meet the party", "The party"), ("Roll some dice", "4dF")]:
            table.tap(button)
            table.shows(reply)
        expect(table.messages.last.locator("img[alt^=df_]").first).to_be_visible()
        table.tap("Learn a game")
        table.shows("What do you want to play?")

        lines = re.findall(r"^/\w.*", README, re.MULTILINE)
        table.paste("\n".join(lines))
        expect(table.messages.filter(has_text="used /")).to_have_count(len(lines))
        expect(table.messages.filter(has_text=re.compile("did not run|Nothing "))).to_have_count(0)

        table.type("/roll 7d1")
        table.shows("7d1")
        table.slash("roll", dice="8d1")
        table.shows("8d1")
        table.paste("/rol 3d6")
        table.shows("That did not run")
        table.paste("just chatting")
        table.shows("just chatting")


def test_a_menu_takes_the_same_option_twice_and_keeps_no_ticks():
    with sandbox() as table:
        table.paste("/sheet Juno")
        for picks in (1, 2):
            table.page.wait_for_timeout((DOUBLE_TAP_SECONDS + 1) * 1000 * (picks - 1))
            table.pick("Check an attribute", "Wisdom")
            expect(table.messages).to_have_count(2 + picks)
        expect(table.messages.filter(has_text="Nothing changed")).to_have_count(0)

        table.paste("/spark create name:Zed")
        for option in ("Strength", "Wits"):
            table.tick("+1 to Attributes", option)
        for rating in ("Strength 2", "Wits 2"):
            table.has(rating)


def test_a_game_is_kept_in_its_database_and_served_on_its_port(tmp_path):
    options = ("--database", tmp_path / "game.db", "--port", port := free_port())
    with sandbox(*options) as table:
        assert f":{port}/" in table.page.url
        table.become("GM")
        table.paste("/roster pin")
        table.become("Player 1")
        table.paste("/risus create name:Mirela cliches:Baroness (4), Cook (3), Spy (3)")
        table.paste("/character rename name:Orsolya")
        expect(table.messages.filter(has_text="Casimir")).to_contain_text("Orsolya")
    with sandbox(*options) as table:
        table.shows("Welcome back")
        table.paste("/undo")
        table.has("Undone")
        table.paste("/sheet Mirela")
        table.shows("Baroness")


def test_a_reminder_and_a_skip_arrive_by_themselves(tmp_path):
    with sandbox("--database", file := tmp_path / "game.db") as table:
        table.become("GM")
        table.paste("/table reminders after:5m skip_after:10m\n/gm ask roll:Fence character:Vesna")
        table.has("Fence")
        with closing(sqlite3.connect(file)) as database, database:
            hurried = "json_set(body, '$.after', 1, '$.skip_after', 2)"
            database.execute(f"UPDATE documents SET body = {hurried} WHERE kind = 'reminders'")
            database.execute("UPDATE documents SET until = 1 WHERE key LIKE 'timer:reminders:%'")
        table.has("Still waiting")
        table.shows("Skipped")
        table.paste("/roll 7d1")
        table.shows("7d1")
