"""Fudge, as the table's own commands see it."""

from bot.engine.games import Ask, Game
from bot.games.fudge.actions import CreateCharacter, RollApproach
from bot.games.fudge.handlers import sheets
from bot.games.fudge.state import SHEET
from bot.games.fudge.views import topics, wording
from rules.fudge.aid import HouseRules
from rules.fudge.stunts import AID, BASIC
from rules.fudge.traits import Approach

# Asking for a stunt alone matches six of these, which leaves the approach to the player.
_ASKABLE = [*Approach, *(f"{how} {stunt}" for stunt in BASIC if stunt != AID for how in Approach)]

GAME = Game(
    sheet_type=SHEET,
    accent=wording.ACCENT,
    sheet_card=sheets.sheet_card,
    roster_line=wording.roster_line,
    roster_brief=wording.roster_brief,
    tracked_stats=wording.gauges,
    gm_fields=["fudge_points", "last_roll"],
    house_rules=HouseRules,
    ask=Ask(
        lambda _sheet: _ASKABLE,
        lambda ref, what, n: RollApproach(character=ref, approach=what, number=n),
    ),
    portable=lambda sheet: sheet.but(aided_by=None, hindered_by=None, last_roll=None),
    topics=topics.topics,
    guide=topics.GUIDE,
    samples=[
        ("first player", CreateCharacter(name="Wren", role="Fast")),
        ("second player", CreateCharacter(name="Hollis", role="Tough")),
        ("gm", CreateCharacter(name="Bridge Ogre", role="Strong", npc=True, scale="Good")),
    ],
)
