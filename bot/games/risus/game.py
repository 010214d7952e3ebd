"""Risus, as the features that serve every game see it."""

from bot.cards.card import Card
from bot.engine.core import tables
from bot.engine.core.context import Context
from bot.engine.play.games import Game, Refresh, Scenes
from bot.games.risus.actions import CreateCharacter, CreateNpc
from bot.games.risus.handlers import creation, fighters, lineup
from bot.games.risus.handlers.forecast import FORECASTING
from bot.games.risus.handlers.guide import GUIDE
from bot.games.risus.handlers.rolls import ASK
from bot.games.risus.scene import FightScene
from bot.games.risus.state import FIGHT, HOMEBREW, SHEET, Hero
from bot.games.risus.views import fight_card, rounds, sheet, topics, wording
from rules.risus.blood import roll_for_the_night
from rules.risus.creation import READY_MADE, ReadyMade, earned, ratings
from rules.risus.house_rules import HouseRules
from rules.risus.rolls import KINDS
from rules.risus.sheet import Sheet


def _new_blood(context: Context, old: Sheet) -> Sheet:
    return roll_for_the_night(old, context)[0]


def _edited(context: Context, hero: Hero, old: Sheet) -> list[Card]:
    return creation.after_edit(context, hero, old) + fighters.after_edit(context, hero, old)


def _earned(hero: Hero) -> list[str]:
    table = tables.read(hero.session, hero.table_id or 0)
    return earned(hero.sheet, HouseRules.model_validate(table.house_rules.get(SHEET.key, {})))


def _ready_made(ready: ReadyMade) -> CreateCharacter:
    return CreateCharacter(name=ready.name, cliches=ready.cliches, clan=ready.clan)


GAME = Game(
    sheet_type=SHEET,
    accent=wording.ACCENT,
    sheet_card=lambda _context, hero: sheet.sheet_card(hero),
    roster_line=sheet.roster_line,
    roster_brief=sheet.roster_brief,
    tracked_stats=sheet.tracked_stats,
    house_rules=HouseRules,
    homebrew=HOMEBREW,
    gm_fields=["cliches.*.tested", "cliches.*.just_advanced", "advanced"],
    ratings=ratings,
    earned=_earned,
    applies_to=lambda affected: [*affected.cliche_names, *KINDS],
    refreshes=[
        Refresh("cliches", "Cliché dice", lambda _, old: old.rested()),
        Refresh("blood", "Blood Dice (a new d4)", _new_blood, fits=lambda passed: passed.dusks),
        Refresh("lucky", "Lucky Shots", lambda _, old: old.but(lucky_shots=old.full_lucky_shots)),
        Refresh("advancement", "Advancement rolls", lambda _, old: old.but(advanced=False)),
    ],
    ask=ASK,
    forecasting=FORECASTING,
    scenes=Scenes(
        type=FIGHT,
        live_card=lambda scene: fight_card.fight_card(FightScene(scene)),
        waits=lambda scene: fight_card.waits(FightScene(scene)),
        remove=lineup.release,
        turn_cards=lambda scene: rounds.open_calls(FightScene(scene)),
    ),
    edited=_edited,
    portable=lambda exported: exported.but(steered=False),
    topics=topics.topics,
    guide=GUIDE,
    samples=[
        ("first player", _ready_made(READY_MADE[0])),
        ("second player", _ready_made(READY_MADE[1])),
        ("gm", CreateNpc(name="Night Porter", cliches="Burly Doorman (3), Keen Birdwatcher (2)")),
    ],
)
