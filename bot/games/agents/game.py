"""Agents of OS, as the table's own commands see it."""

from collections.abc import Sequence

from bot.engine.context import Context
from bot.engine.encounters import turns
from bot.engine.forecasts import Forecasting
from bot.engine.games import Equipment, Game, Refresh, Scenes
from bot.games.agents.actions import CreateAgent, CreateFoes
from bot.games.agents.handlers import encounters, requests, sheets
from bot.games.agents.scene import combatant, house_rules
from bot.games.agents.state import ENCOUNTER, SHEET, Agent
from bot.games.agents.views import wording
from bot.games.agents.views.encounter import live_card
from bot.games.agents.views.guide import GUIDE, topics
from bot.games.agents.views.sheet import sheet_card
from rules.agents import advancement, forecast, gear, health, rounds
from rules.agents.attributes import ATTRIBUTES
from rules.agents.house_rules import HouseRules
from rules.agents.sheet import MOST_ARMOR
from rules.forecast import Fight


def _prepare_forecast(context: Context, party: Sequence[Agent], foes: Sequence[Agent]) -> Fight:
    sides = [list(map(combatant, side)) for side in (party, foes)]
    return forecast.prepare(sides[0], sides[1], house_rules(context))


GAME = Game(
    sheet_type=SHEET,
    accent=wording.ACCENT,
    sheet_card=sheet_card,
    roster_line=wording.roster_line,
    roster_brief=wording.roster_brief,
    tracked_stats=wording.tracked_stats,
    house_rules=HouseRules,
    gm_fields=("xp", "level", "dead"),
    ratings=advancement.ratings,
    is_foe=lambda sheet: sheet.origin is None,
    applies_to=lambda _sheet: (*gear.KINDS, *ATTRIBUTES),
    equipment=Equipment(gear.ORDINARY, read_damage=gear.read_damage, most_armour=MOST_ARMOR),
    refreshes=[
        Refresh("hp", "HP", lambda _context, sheet: health.heal_fully(sheet)),
        Refresh("effort", "Extra Effort", lambda _context, sheet: rounds.recovered(sheet)),
    ],
    ask=requests.ASK,
    scenes=Scenes(
        type=ENCOUNTER,
        live_card=live_card,
        waits=turns.waits,
        turn_cards=lambda scene: [turns.turn_card(scene)],
        remove=turns.remove,
        turns=encounters.TURN_RULES,
    ),
    forecasting=Forecasting(prepare=_prepare_forecast, policy=forecast.POLICY),
    edited=sheets.edited,
    portable=rounds.leave,
    topics=topics,
    guide=GUIDE,
    samples=[
        (
            "first player",
            CreateAgent(
                name="Juno Kestrel",
                origin="Transformed",
                ability="Speed",
                attributes="11 13 10 15 15 9",
            ),
        ),
        (
            "second player",
            CreateAgent(
                name="Dex Okafor", origin="Trained", ability="Combat", attributes="15 10 12 16 11 8"
            ),
        ),
        ("gm", CreateFoes(name="Security Drone", hd=1, count=2, ac=12)),
    ],
)
