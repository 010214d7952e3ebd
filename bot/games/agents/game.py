"""Agents of OS, as the table's own commands see it."""

from bot.cards.markup import command
from bot.engine.encounters import turns
from bot.engine.games import Game, Guide, Refresh, Scenes, Topic
from bot.games.agents.actions import CreateAgent, CreateFoes, QuickStart
from bot.games.agents.handlers import encounters, requests, sheets
from bot.games.agents.state import ENCOUNTER, SHEET
from bot.games.agents.views import wording
from bot.games.agents.views.encounter import live_card
from bot.games.agents.views.sheet import sheet_card
from rules.agents import health, reference, rounds
from rules.agents.house_rules import HouseRules

GUIDE = Guide(
    "Low-powered supers with old-school dice: a d20, ten levels, and abilities that each give"
    " their bonus once a round.",
    [
        f"{command('agent create')} rolls your agent, then asks for a first ability.",
        f"{command('sheet')} has a control for every check, save, attack and ability.",
        f"The GM makes foes with {command('agent foe')}, then uses {command('encounter start')}.",
        "When you are up, attack or use an ability, then tap End turn.",
        f"The GM awards {command('agent xp')}, and you use {command('agent levelup')}.",
    ],
    QuickStart,
)

GAME = Game(
    sheet_type=SHEET,
    accent=wording.ACCENT,
    sheet_card=sheet_card,
    roster_line=wording.roster_line,
    roster_brief=wording.roster_brief,
    tracked_stats=wording.tracked_stats,
    house_rules=HouseRules,
    gm_fields=("xp", "dead"),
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
    edited=sheets.edited,
    portable=rounds.leave,
    topics=lambda: [Topic(*entry) for entry in reference.entries()],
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
