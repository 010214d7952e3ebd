"""`derring try`, in a real browser, by touch, at a phone's width."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bot.engine.live.repeats import DOUBLE_TAP_SECONDS
from tests.support.browser import CHROMIUM, phone, sandbox, served
from tests.support.postgres import free_port

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the path")

README = (Path(__file__).parents[2] / "README.md").read_text()


def test_a_newcomer_starts_from_nothing():
    with sandbox(height=700) as table:
        table.shows("Welcome to Derring")
        expect(table.messages).to_have_count(1)
        expect(table.page).to_have_title("Derring")
        assert not re.search("SimCord|Inspector", table.page.locator("body").inner_text())
        table.tap("Start from nothing")
        table.messages.get_by_text("/gm pack").tap()
        expect(table.box).to_have_value("/gm pack")
        table.box.fill("")
        table.tap("Roll some dice")
        expect(table.messages.last.locator("img[alt^=df_]").first).to_be_visible()
        table.tap("Learn a game")
        table.shows("What do you want to play?")

        lines = re.findall(r"^/\w.*", README, re.MULTILINE)
        table.paste("\n".join(lines))
        for line in lines:
            table.has(f"used {line.split()[0]}")
        expect(table.messages.filter(has_text=re.compile("did not run|Nothing "))).to_have_count(0)

        table.type("/roll 7d1")
        table.shows("7d1")
        table.choose_command("todo")
        table.send()
        table.shows("used /todo")
        table.choose_command("rules")
        table.page.locator(".command-suggestion").first.tap()  # with no letter typed
        table.send()
        table.has("used /rules")
        table.paste("/say Rain.\nOut of character: tea? as:Narrator")
        expect(table.messages.last).to_contain_text(re.compile(r"Rain\.\s*Out of character: tea"))
        table.paste("just chatting")
        table.shows("just chatting")

        table.paste("/table link #prep prep:yes")
        table.go("prep")
        table.paste("/risus npc name:Lurker cliches:Spy (3)")
        table.tap("Bring on")
        table.paste("/rol 3d6")
        table.shows("That did not run")
        table.become("Player 1")
        table.is_at("Player 1", "story")
        expect(table.places).to_have_text(["# story", "↳ aside", "# dice"])
        table.paste("/sheet Lurk")
        table.has("Lurker")


def test_a_one_shot_in_two_tabs():
    with sandbox() as gm:
        gm.become("Player 2")
        gm.tap("Agents of OS")
        gm.is_at("GM", "story")
        gm.tap("First scene")
        player = gm.second_tab()
        player.become("Player 1")
        gm.tap("Narrate")
        player.shows("Narrator")

        player.go("dice")
        player.page.reload()
        player.is_at("Player 1", "dice")
        player.paste("/sheet")  # of their only character
        for picks in (1, 2):
            player.page.wait_for_timeout((DOUBLE_TAP_SECONDS + 1) * 1000 * (picks - 1))
            player.pick("Check an attribute", "Wisdom")
            expect(player.messages).to_have_count(1 + picks)
        expect(player.messages.filter(has_text="Nothing changed")).to_have_count(0)

        expect(gm.places.filter(has_text="dice")).to_have_class("unread")
        gm.go("aside")
        gm.paste("/log")
        gm.messages.last.locator("a[href*='/channels/']").first.tap()
        gm.is_at("GM", "dice")
        gm.shows("Wisdom")
        assert len(gm.page.context.pages) == 2

        player.paste("/say")  # which opens a form
        form = player.page.get_by_role("dialog")
        form.get_by_role("textbox").first.fill("Two\nlines")
        form.get_by_role("button", name="Submit").tap()
        gm.has("lines")

        player.paste("/spark create name:Zed")
        for option in ("Strength", "Wits"):
            player.tick("+1 to Attributes", option)
        for rating in ("Strength 2", "Wits 2"):
            player.has(rating)


def test_no_tap_is_lost_on_a_slow_tab():
    with sandbox() as slow:
        slow.shows("Welcome")
        other, held = slow.second_tab(), []
        slow.page.route("**/api/action", lambda route: held.append(route))

        def catch_up(taps):
            for _ in range(taps):
                while not held:
                    slow.page.wait_for_timeout(50)
                held.pop().continue_()

        slow.button("Sparks").tap()
        other.tap("Start from nothing")  # which puts another button in its place
        catch_up(1)
        slow.shows("That card changed")

        slow.button("Roll some dice").tap()
        slow.button("Learn a game").tap()  # before that is answered
        other.paste("/roll 7d1")
        catch_up(2)
        slow.has("4dF")
        slow.has("What do you want to play?")


def test_a_kept_game_goes_on_in_its_old_tab(tmp_path):
    port = free_port()
    options = ("--database", tmp_path / "game.db", "--port", port)
    with phone() as table:
        with served(*options) as address:
            assert f":{port}/" in address
            table.page.goto(address)
            table.tap("Risus")
            table.paste("/roster pin")
            table.go("dice")
            table.paste("/fight start")
            table.go("story")
            table.become("Player 1")
            table.paste("/character rename name:Orsolya")
            expect(table.messages.filter(has_text="Player 2")).to_contain_text("Orsolya")
        expect(table.page.locator("#notice")).to_contain_text("has stopped")
        with served(*options):
            table.shows("Welcome back")
            table.is_at("Player 1", "story")
            roster = table.messages.filter(has_text="Player 2")
            expect(roster).to_contain_text("Orsolya")
            table.go("dice")
            table.has("Fight")
            table.paste("/undo")
            table.go("story")
            expect(roster).to_contain_text("Vesna")
        with served("--port", port):
            expect(table.page.locator("#notice")).to_contain_text("out of date")


def test_a_reminder_and_a_skip_arrive_by_themselves(tmp_path):
    with sandbox("--database", file := tmp_path / "game.db") as table:
        table.tap("Risus")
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
