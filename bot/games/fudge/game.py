"""Fudge, as the features that serve every game see it."""

from bot.engine.play.games import Equipment, Game, Refresh
from bot.games.fudge.actions import CreateCharacter
from bot.games.fudge.handlers.creation import edited
from bot.games.fudge.handlers.guide import GUIDE
from bot.games.fudge.handlers.rolls import ASK
from bot.games.fudge.state import HOMEBREW, SHEET
from bot.games.fudge.views.sheet import roster_brief, roster_line, sheet_card, tracked_stats
from bot.games.fudge.views.topics import topics
from bot.games.fudge.views.wording import ACCENT
from rules.belongings import Item
from rules.fudge import creation, harm, rolls
from rules.fudge.house_rules import HouseRules
from rules.fudge.scale import SCALE_ROLLS
from rules.fudge.sheet import Sheet
from rules.fudge.stunts import BASIC
from rules.fudge.traits import Approach


def _ratings(sheet: Sheet) -> dict[str, int]:
    return {**{str(each): level for each, level in sheet.ratings.items()}, "Scale": sheet.scale}


GAME = Game(
    sheet_type=SHEET,
    accent=ACCENT,
    sheet_card=sheet_card,
    roster_line=roster_line,
    roster_brief=roster_brief,
    tracked_stats=tracked_stats,
    gm_fields=["fudge_points", "advances"],
    ratings=_ratings,
    earned=lambda hero: creation.earned(hero.sheet),
    applies_to=lambda sheet: [*Approach, *BASIC, *sheet.moves, SCALE_ROLLS],
    equipment=Equipment(
        ordinary=[
            *(Item(name=name, damage=f"{amount} harm") for name, amount in harm.WEAPONS.items()),
            *(Item(name=name, armour=amount) for name, amount in harm.ARMOUR.items()),
        ],
        read_damage=harm.read_weapon,
        most_armour=harm.MOST_ARMOUR,
    ),
    house_rules=HouseRules,
    homebrew=HOMEBREW,
    refreshes=[
        Refresh("wounds", "Wounds", lambda _context, sheet: harm.heal_fully(sheet)),
        Refresh("scene_stunts", "Once-a-scene stunts", lambda _, sheet: rolls.new_scene(sheet)),
    ],
    ask=ASK,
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
