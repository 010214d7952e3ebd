"""Forecasting a fight. It changes nothing, and is played away from the event loop."""

import time

from bot.cards.card import Card, Heavy
from bot.engine.core.context import Context, seeded_dice
from bot.engine.core.handlers import handles
from bot.engine.play.forecasts import ShowForecast
from bot.features.forecast import lineup, views
from rules.dice.source import Dice
from rules.forecast import Outcome, forecast

_SEED = 1  # asking twice gives the same figures


@handles(ShowForecast, read_only=True)
def show_forecast(context: Context, action: ShowForecast) -> Heavy:
    context.require_gm("forecast a fight")
    sides = lineup.of(context, action)
    fight = sides.forecasting.prepare(context, sides.party, sides.foes)

    def fight_and_give_way(dice: Dice) -> Outcome:
        time.sleep(0)  # or the event loop would wait 5 ms for the interpreter at each of its steps
        return fight(dice)

    def work() -> Card:
        dice = seeded_dice(_SEED)
        return views.forecast_card(action, sides, forecast(fight_and_give_way, dice))

    return Heavy(work)
