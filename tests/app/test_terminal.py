import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.app.cli import app


def derring(*words):
    return CliRunner().invoke(app, words)


def test_a_roll_as_json():
    rolled = json.loads(derring("roll", "2x 4d6kh3 vs 3 # stats", "--json").stdout)
    assert (len(rolled["rolls"]), rolled["label"]) == (2, "stats")
    for roll in rolled["rolls"]:
        [pool] = roll["pools"]
        assert roll["total"] == sum(pool["kept"]) == sum(pool["faces"]) - min(pool["faces"])
        assert roll["success"] is True


def test_a_roll_as_text_strikes_out_dropped_dice():
    assert "(1 1 ~1~) + 2 = 4\nKeep highest 2" in derring("roll", "3d1k2", "+", "2").stdout


@pytest.mark.parametrize(
    "words", [("-1d1-2", "--json"), ("--json", "-1d1", "-2"), ("--json", "--", "-3")]
)
def test_an_expression_may_begin_with_a_minus(words):
    assert json.loads(derring("roll", *words).stdout)["rolls"][0]["total"] == -3
    assert json.loads(derring("odds", *words).stdout)["distribution"] == {"-3": "1/1"}


def test_odds_as_exact_fractions_and_as_text():
    odds = json.loads(derring("odds", "3d6 vs 11", "--json").stdout)
    assert (odds["distribution"]["3"], odds["mean"], odds["success"]) == ("1/216", "21/2", "1/2")
    assert "10  12.50% ####" in derring("odds", "3d6").stdout


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("roll", "4d6 kk3", "--json"), "kh3"),
        (("roll", "d6", "--jsno"), "no option --jsno"),
        (("odds", "9999d9999"), "over a second"),
        (("odds", "2000d6", "--json"), "Leave out --json"),
    ],
)
def test_a_refusal_goes_to_stderr_with_status_2(words, reason):
    refused = derring(*words)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert reason in refused.stderr


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_nothing_slow_is_imported(command):
    launcher = Path(__file__).parents[2] / "derring.py"
    words = [sys.executable, "-X", "importtime", launcher, command, "3d6"]
    imports = subprocess.run(words, capture_output=True, check=True).stderr.decode().split()
    assert "rules.dice.notation" in imports
    assert not {"discord", "sqlalchemy", "rules.model", "PIL", "asyncio"} & set(imports)
