"""Sparks, as the table's own commands see it."""

from bot.cards.markup import command
from bot.engine.games import Ask, Game, Guide, Refresh
from bot.games.sparks.actions import BuildMachine, CreateSpark, QuickStart, RollPool
from bot.games.sparks.handlers import sheets
from bot.games.sparks.handlers.specs import encode
from bot.games.sparks.state import SHEET
from bot.games.sparks.views import wording
from bot.games.sparks.views.topics import topics
from rules.sparks import d10, workshop
from rules.sparks.design import Design
from rules.sparks.house import HouseRules
from rules.sparks.sheet import Sheet
from rules.sparks.traits import USUAL_POOLS

_CARBINE = Design(effect="Forces 3", activation=3, difficulty=6, uses=10, size=3)


def _portable(sheet: Sheet) -> Sheet:
    """Another character's investment stays behind, and so does a foe's Daring-Do."""
    machines = [m.but(paid=0, paid_by="") if m.paid_by else m for m in sheet.machines]
    return sheet.but(machines=machines, invested=sum(m.paid for m in machines), raised=0)


GAME = Game(
    sheet_type=SHEET,
    accent=wording.ACCENT,
    sheet_card=sheets.sheet_card,
    roster_line=wording.roster_line,
    roster_brief=wording.roster_brief,
    tracked_stats=wording.gauges,
    house_rules=HouseRules,
    gm_fields=["spark_points", "rare_talent"],
    refreshes=[
        Refresh[Sheet]("daring_do", "Daring-Do", lambda _, s: s.but(daring_do=s.daring_pool)),
        Refresh[Sheet](
            "machine_pool",
            "Machine Pools",
            lambda context, sheet: workshop.refilled(sheet, wording.house_rules(context)),
        ),
        Refresh[Sheet]("willpower", "Willpower", lambda _, s: s.but(willpower=s.willpower_rating)),
    ],
    ask=Ask(
        choices=lambda _sheet: USUAL_POOLS,
        targets=range(2, 11),
        action=lambda ref, pool, target: RollPool(
            character=ref, pool=pool, difficulty=d10.USUAL if target is None else target
        ),
    ),
    portable=_portable,
    topics=topics,
    guide=Guide(
        "Mad scientists who build impossible machines, and get by on Daring-Do.",
        [
            f"{command('spark create')} makes a Spark: tap or type dots, or take a quick build.",
            f"{command('spark roll')} rolls a pool such as Wits + Science.",
            f"{command('machine design')} prices a machine as you turn its dials, and builds it.",
            f"{command('machine use')} sets it off, and counts its uses.",
            f"{command('daring show')} bends a difficulty, works an Effect or edits the story.",
        ],
        QuickStart,
    ),
    samples=[
        ("first player", CreateSpark(name="Ottilie Voss", quick=True)),
        (
            "first player",
            BuildMachine(character="Ottilie Voss", code=encode(_CARBINE), name="Storm carbine"),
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
