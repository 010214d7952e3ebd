"""A change to a game touches its two folders, so nothing else may import from them."""

import grimp
import pytest

from bot.app.registry import GAMES


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("bot", "rules", "storage", cache_dir=None)


@pytest.mark.parametrize("game", GAMES)
def test_only_a_game_imports_its_own_rules_and_commands(graph, game):
    own = {f"rules.{game}", f"bot.games.{game}"}
    own |= {module for package in own for module in graph.find_descendants(package)}
    importers = {each for module in own for each in graph.find_modules_that_directly_import(module)}
    assert importers - own == set()
