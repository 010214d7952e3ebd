"""Agents of OS, as the features that serve every game see it."""

from bot.engine.play.encounters import turns
from bot.engine.play.games import Equipment, Game, Refresh, Scenes
from bot.games.agents.actions import CreateAgent, CreateFoes
from bot.games.agents.handlers import creation, encounters, rolls
from bot.games.agents.handlers.encounters import FORECASTING
from bot.games.agents.handlers.guide import GUIDE
from bot.games.agents.state import ENCOUNTER, HOMEBREW, SHEET
from bot.games.agents.views import wording
from bot.games.agents.views.encounter import live_card
from bot.games.agents.views.sheet import roster_brief, roster_line, sheet_card, tracked_stats
from bot.games.agents.views.topics import topics
from rules.agents import advancement, gear, health, rounds
from rules.agents.attributes import ATTRIBUTES
from rules.agents.house_rules import HouseRules
from rules.agents.sheet import MOST_ARMOR

GAME = Game(
    sheet_type=SHEET,
    accent=wording.ACCENT,
    sheet_card=sheet_card,
    roster_line=roster_line,
    roster_brief=roster_brief,
    tracked_stats=tracked_stats,
    house_rules=HouseRules,
    homebrew=HOMEBREW,
    gm_fields=["xp", "level", "dead"],
    ratings=advancement.ratings,
    is_foe=lambda sheet: sheet.is_foe,
    applies_to=lambda _sheet: (*gear.KINDS, *ATTRIBUTES),
    equipment=Equipment(gear.ORDINARY, read_damage=gear.read_damage, most_armour=MOST_ARMOR),
    refreshes=[
        Refresh("hp", "HP", lambda _context, sheet: health.heal_fully(sheet)),
        Refresh("effort", "Extra Effort", lambda _context, sheet: rounds.recovered(sheet)),
    ],
    ask=rolls.ASK,
    scenes=Scenes(
        type=ENCOUNTER,
        live_card=live_card,
        waits=turns.waits,
        turn_cards=turns.turn_cards,
        remove=turns.remove,
        turns=encounters.TURN_RULES,
    ),
    forecasting=FORECASTING,
    edited=creation.edited,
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
