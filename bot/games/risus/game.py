"""Risus, as the table's own commands see it."""

from bot.cards.markup import command
from bot.engine.context import Context
from bot.engine.games import Ask, Game, Guide, Refresh
from bot.games.risus import autocomplete
from bot.games.risus.actions import CreateCharacter, CreateNpc, QuickStart, RollCliche
from bot.games.risus.handlers import sheets
from bot.games.risus.handlers.fight import results
from bot.games.risus.state import SHEET
from bot.games.risus.views import wording
from bot.games.risus.views.topics import topics
from rules.risus.blood import roll_for_the_night
from rules.risus.house import HouseRules
from rules.risus.sheet import Sheet


def _new_blood(context: Context, sheet: Sheet) -> Sheet:
    return roll_for_the_night(sheet, context)[0] if sheet.clan else sheet


GAME = Game(
    sheet_type=SHEET,
    accent=wording.ACCENT,
    sheet_card=sheets.sheet_card,
    roster_line=wording.roster_line,
    roster_brief=wording.roster_brief,
    tracked_stats=wording.gauges,
    house_rules=HouseRules,
    refreshes=[
        Refresh("cliches", "Cliché dice", lambda _, sheet: sheet.rested()),
        Refresh("blood", "Blood Dice (a new d4)", _new_blood),
        Refresh("lucky", "Lucky Shots", lambda _, s: s.but(lucky_shots=s.full_lucky_shots)),
        Refresh("advancement", "Advancement rolls", lambda _, sheet: sheet.but(advanced=False)),
    ],
    ask=Ask(
        autocomplete.cliche_names,
        lambda ref, what, n: RollCliche(character=ref, cliche=what, target=n),
    ),
    edited=results.after_edit,
    portable=lambda sheet: sheet.but(steered=False),
    topics=topics,
    guide=Guide(
        "Anything goes, on ten dice of clichés. Name a clan to be a vampire, with Blood Dice.",
        [
            f"{command('risus create')} makes a character from a line like Fence (3), Cook (1).",
            f"{command('risus roll')} rolls a cliché, against a target number if the GM sets one.",
            f"{command('fight attack')} starts or joins a fight. The lower roll loses a die.",
            f"{command('blood spend')} boosts or heals, and {command('blood feed')} refills.",
            f"The GM makes foes with {command('risus npc')}.",
        ],
        QuickStart,
    ),
    samples=[
        (
            "first player",
            CreateCharacter(
                **dict(zip(("name", "cliches", "clan"), sheets.READY_MADE[0], strict=True))
            ),
        ),
        (
            "second player",
            CreateCharacter(
                **dict(zip(("name", "cliches", "clan"), sheets.READY_MADE[1], strict=True))
            ),
        ),
        ("gm", CreateNpc(name="Night Porter", cliches="Burly Doorman (3), Keen Birdwatcher (2)")),
    ],
)
