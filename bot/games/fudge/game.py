"""Fudge, as the table's own commands see it."""

from bot.engine.games import Ask, Equipment, Game, Refresh
from bot.games.fudge.actions import CreateCharacter, RollApproach
from bot.games.fudge.handlers.sheets import edited
from bot.games.fudge.state import SHEET
from bot.games.fudge.views import status
from bot.games.fudge.views.guide import GUIDE
from bot.games.fudge.views.sheets import sheet_card
from bot.games.fudge.views.topics import topics
from bot.games.fudge.views.wording import ACCENT
from rules.belongings import Item
from rules.fudge import creation, harm, rolls, stunts
from rules.fudge.house_rules import HouseRules
from rules.fudge.scale import SCALE_ROLLS
from rules.fudge.stunts import AID, BASIC
from rules.fudge.traits import Approach

# Asking for a stunt alone matches six of these, which leaves the approach to the player.
_ASKABLE = [*Approach, *(f"{how} {stunt}" for stunt in BASIC if stunt != AID for how in Approach)]

GAME = Game(
    sheet_type=SHEET,
    accent=ACCENT,
    sheet_card=sheet_card,
    roster_line=status.roster_line,
    roster_brief=status.roster_brief,
    tracked_stats=status.tracked_stats,
    gm_fields=["fudge_points", "advances"],
    ratings=lambda sheet: {
        **{str(a): level for a, level in sheet.ratings.items()},
        "Scale": sheet.scale,
    },
    earned=creation.earned,
    applies_to=lambda _sheet: [*Approach, *BASIC, SCALE_ROLLS],
    equipment=Equipment(
        ordinary=[
            *(Item(name=name, damage=f"{amount} harm") for name, amount in harm.WEAPONS.items()),
            *(Item(name=name, armour=amount) for name, amount in harm.ARMOUR.items()),
        ],
        read_damage=harm.read_weapon,
        most_armour=harm.MOST_ARMOUR,
    ),
    house_rules=HouseRules,
    refreshes=[
        Refresh("wounds", "Wounds", lambda _context, sheet: harm.heal_fully(sheet)),
        Refresh("scene_stunts", "Once-a-scene stunts", lambda _, sheet: rolls.new_scene(sheet)),
    ],
    ask=Ask(
        choices=lambda _sheet: _ASKABLE,
        action=lambda ref, what, number: RollApproach(character=ref, approach=what, number=number),
        reads=lambda sheet, typed: stunts.read_roll(typed, sheet.role_stunts),
    ),
    edited=edited,
    portable=lambda sheet: sheet.but(aided_by=None, hindered_by=None, last_roll=None),
    topics=topics,
    guide=GUIDE,
    samples=[
        ("first player", CreateCharacter(name="Wren", role="Fast")),
        ("second player", CreateCharacter(name="Hollis", role="Tough")),
        ("gm", CreateCharacter(name="Bridge Ogre", role="Strong", npc=True, scale="Good")),
    ],
)
