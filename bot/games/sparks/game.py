"""Sparks, as the features that serve every game see it."""

from bot.engine.play.encounters import turns
from bot.engine.play.games import Equipment, Game, Refresh, Scenes
from bot.games.sparks.actions.creation import CreateSpark
from bot.games.sparks.actions.machines import BuildMachine
from bot.games.sparks.handlers import encounters, health, rolls
from bot.games.sparks.handlers.guide import GUIDE
from bot.games.sparks.scene import codes
from bot.games.sparks.state import ENCOUNTER, HOMEBREW, SHEET, house_rules
from bot.games.sparks.views import encounter, sheet, wording
from bot.games.sparks.views.topics import topics
from rules.sparks import creation, weapons, workshop
from rules.sparks.design import Design
from rules.sparks.health import mended
from rules.sparks.house_rules import HouseRules
from rules.sparks.rolls import KINDS
from rules.sparks.sheet import Sheet
from rules.sparks.traits import ABILITIES, ATTRIBUTES, SPARK, WILLPOWER

_CARBINE = Design(effect="Forces 3", activation=3, difficulty=6, uses=10, size=3)


REFRESHES: list[Refresh[Sheet]] = [
    Refresh(
        "daring_do",
        "Daring-Do",
        lambda _, own: own.but(daring_do=own.daring_pool),
        fits=lambda passed: passed.dawns,
    ),
    Refresh(
        "machine_pool",
        "Machine Pools",
        lambda context, own: workshop.refilled(own, house_rules(context)),
        fits=lambda passed: passed.dawns >= 7,
    ),
    Refresh(
        "willpower",
        "Willpower",
        lambda _, own: own.but(willpower=own.willpower_rating),
        fits=lambda passed: passed.dawns,
    ),
    Refresh(
        "health", "Health", lambda _, own: own.but(wounds=mended(own.wounds, own.wounds.total))
    ),
]

GAME = Game(
    sheet_type=SHEET,
    accent=wording.ACCENT,
    sheet_card=sheet.sheet_card,
    roster_line=sheet.roster_line,
    roster_brief=sheet.roster_brief,
    tracked_stats=sheet.tracked_stats,
    house_rules=HouseRules,
    homebrew=HOMEBREW,
    gm_fields=["spark_points", "rare_talent", "shield", "machines.*.project"],
    refreshes=REFRESHES,
    ratings=lambda own: creation.ratings_of(own) | {WILLPOWER: own.willpower_rating},
    earned=lambda hero: creation.earned(hero.sheet),
    is_foe=lambda own: own.is_foe,
    applies_to=lambda own: [*ATTRIBUTES, *ABILITIES, *own.own_traits, SPARK, WILLPOWER, *KINDS],
    equipment=Equipment(
        ordinary=weapons.ORDINARY,
        read_damage=lambda typed: weapons.write_damage(weapons.read_weapon("", typed)),
        most_armour=weapons.MOST_ARMOUR,
    ),
    ask=rolls.ASK,
    scenes=Scenes(
        type=ENCOUNTER,
        live_card=encounter.live_card,
        waits=turns.waits,
        remove=turns.remove,
        turn_cards=turns.turn_cards,
        turns=encounters.TURN_RULES,
    ),
    forecasting=encounters.FORECASTING,
    edited=health.after_edit,
    holdings=lambda sheet: ([(m.name, m.paid) for m in sheet.machines], sheet.invested),
    portable=workshop.portable,
    topics=topics,
    guide=GUIDE,
    samples=[
        ("first player", CreateSpark(name="Ottilie Voss", quick=True)),
        (
            "first player",
            BuildMachine(
                character="Ottilie Voss", code=codes.encode(_CARBINE), name="Storm carbine"
            ),
        ),
        (
            "second player",
            CreateSpark(name="Casimir Flint", dots="dex 5, cha 4, melee 4, dodge 3", quick=True),
        ),
        (
            "gm",
            CreateSpark(
                name="Margrave Orrery", npc=True, dots="spark 5, intimidation 4", quick=True
            ),
        ),
    ],
)
