"""The foes that can be forecast."""

from bot.engine import groups
from bot.engine.games import game_of
from rules.model import Model

FOES = groups.suggester(Model, "foes", lambda each: each.is_npc and bool(game_of(each).forecasting))
