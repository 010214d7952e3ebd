"""A forecast's card, and its chart of how long the fights lasted."""

from dataclasses import replace

from bot.cards.card import Accent, Button, Card, File
from bot.cards.markup import bold, plain
from bot.engine.play import groups
from bot.engine.play.forecasts import ShowForecast
from bot.engine.play.scenes import MOST_MEMBERS
from bot.features.dice.views.bars import Bar
from bot.features.dice.views.chart import chart
from bot.features.forecast.lineup import Lineup, kinds
from rules.forecast import MOST_ROUNDS, Forecast
from rules.text import abridged, clip, count, listing

_MOST_KINDS = 6


def forecast_card(action: ShowForecast, sides: Lineup, forecast: Forecast) -> Card:
    verdict, accent = _verdict(forecast)
    figures = [
        f"The party wins: {_chance(forecast, forecast.win)}",
        f"Someone in it falls: {_chance(forecast, forecast.fall)}",
        f"Usual length: {_length(forecast)}",
    ]
    if forecast.stalemate:
        figures.append(
            f"Undecided after {MOST_ROUNDS} rounds: {_chance(forecast, forecast.stalemate)}"
        )
    picture = chart(_bars(forecast), has_target=True, key=("Ends in round", "the party wins"))
    alt = f"Bar chart of the round in which the fight ends. {plain('. '.join(figures))}."
    return Card(
        f"Forecast: {verdict}",
        [f"{groups.listed(sides.party)} against {_foes(sides)}", *figures],
        footnote=(
            f"Played {forecast.fights:,} times; ± is the sampling error, at 95%."
            f"\n{sides.forecasting.policy}"
        ),
        accent=accent,
        controls=_buttons(action, sides),
        files=[File("forecast.png", picture, alt)],
        private=True,
        replace=action.redraw,
    )


def _verdict(forecast: Forecast) -> tuple[str, Accent]:
    if forecast.stalemate >= 0.5:
        return "a stalemate", Accent.PLAIN
    if forecast.win >= 0.95:
        return "a warm-up" if forecast.fall < 0.25 else "a win, at a cost", Accent.SUCCESS
    if forecast.win >= 0.7:
        return "a real fight", Accent.PARTIAL
    if forecast.win >= 0.3:
        return "it could go either way", Accent.PARTIAL
    return "a likely defeat" if forecast.win >= 0.05 else "a massacre", Accent.FAILURE


def _chance(forecast: Forecast, share: float) -> str:
    """Sampling never shows that something is certain or impossible."""
    error = forecast.error(share)
    if share - error <= 0 and share + error < 0.01:
        return bold("under 1%")
    if share + error >= 1 and share - error > 0.99:
        return bold("over 99%")
    return f"{bold(f'{min(max(share, 0.01), 0.99):.0%}')} ±{max(1, round(error * 100))}"


def _length(forecast: Forecast) -> str:
    short, usual, long = map(forecast.rounds_by, (0.1, 0.5, 0.9))
    return bold(count(usual, "round")) + (f" ({short} to {long})" if short < long else "")


def _foes(sides: Lineup) -> str:
    names = [
        f"{clip(name, 30)} ×{size}" if size > 1 else clip(name, 30)
        for name, size in kinds(sides.foes).items()
    ]
    return listing(abridged(names, _MOST_KINDS, "{} more kinds"))


def _bars(forecast: Forecast) -> tuple[Bar, ...]:
    ended = dict.fromkeys(range(1, forecast.rounds_by(0.995) + 1), 0)
    won = dict(ended)
    for outcome, times in forecast.outcomes.items():
        if outcome.rounds in ended:
            ended[outcome.rounds] += times
            won[outcome.rounds] += times if outcome.party_won else 0
    fights = forecast.fights
    return tuple(Bar(at, at, ended[at] / fights, won[at] / fights) for at in ended)


def _buttons(action: ShowForecast, sides: Lineup) -> list[Button]:
    buttons = []
    if len(sides.foes) > 1:
        buttons.append(Button("One foe fewer", replace(action, more=action.more - 1, redraw=True)))
    if len(sides.party) + len(sides.foes) < MOST_MEMBERS:
        buttons.append(Button("One foe more", replace(action, more=action.more + 1, redraw=True)))
    return buttons
