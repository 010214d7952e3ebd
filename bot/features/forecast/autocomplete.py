"""The foes that can be forecast."""

from bot.engine.play import groups
from bot.engine.play.games import game_of
from rules.model import Model

FOES = groups.suggester(Model, "foes", lambda each: each.is_npc and bool(game_of(each).forecasting))
