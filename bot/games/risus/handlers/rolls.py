"""Rolling a cliché, against a target number if there is one."""

from bot.cards.card import Accent, Button, Card
from bot.cards.markup import small
from bot.cards.words import percent
from bot.engine import characters
from bot.engine.approvals import require_approval
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.risus.actions import RollCliche
from bot.games.risus.handlers import blood, moves
from bot.games.risus.handlers.fight import results
from bot.games.risus.handlers.moves import Extra
from bot.games.risus.views import wording
from rules.refusal import Refusal
from rules.risus import odds, rolls
from rules.risus.blood import require_vampire
from rules.risus.clans import read_discipline
from rules.risus.sheet import Sheet
from rules.text import listing


@handles(RollCliche)
def roll(context: Context, action: RollCliche) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    before = hero.sheet
    used = before.cliche(action.cliche)
    pool = rolls.gather(
        before, moves.read(before, used.name, action.extras, action.pump, action.bonus)
    )
    using = (
        [_using(context, hero, action.discipline, override=action.override)]
        if action.discipline
        else []
    )
    sheet, rolled = rolls.roll(before, pool, context)
    hero.save(sheet)

    card = _outcome(hero.name, rolled, action.target)
    card.lines = [*using, wording.pool_line(pool), wording.faces_line(rolled)]
    if hero.secret:
        card.also = wording.for_the_gm(context, [*card.lines], card.footnote)
        card.lines, card.footnote = [], ""
    # Again repeats the circumstances, and never the spending.
    tools = () if pool.move.tools else [Extra.NO_TOOLS]
    again = RollCliche(
        character=hero.ref,
        cliche=sheet.ref(used),
        target=action.target,
        extras=tools,
        bonus=action.bonus,
        discipline=action.discipline,
        override=action.override,
    )
    card.controls = [Button("Again", again)]
    if pool.boosted:
        blood.note_frenzy(hero, card)
    if action.pump:
        results.after_pumping(context, hero, used.name, card)
    return card


def _outcome(name: str, rolled: rolls.Roll, target: int | None) -> Card:
    total = rolled.total
    if target is None:
        met = [f"{number}, {task}" for number, task in rolls.TARGETS.items() if total >= number]
        footnote = f"Meets a target of {met[-1]}" if met else ""
        return Card(f"{name} rolls {total}", footnote=footnote, accent=wording.ACCENT)
    return Card(
        f"{name} rolls {total} against {target}: {'success' if total >= target else 'failure'}",
        footnote=f"Chance of success: {percent(odds.of_target(rolled.pool.dice, target))}",
        accent=Accent.SUCCESS if total >= target else Accent.FAILURE,
    )


def _using(context: Context, hero: Character[Sheet], typed: str, *, override: bool) -> str:
    """Check that a Discipline is the vampire's own, or that the GM allows it anyway."""
    sheet, discipline = hero.sheet, read_discipline(typed)
    require_vampire(sheet)
    if discipline in sheet.disciplines:
        return f"Using {discipline}"
    if not override:
        own = listing(sheet.disciplines) or "none yet (choose them on the sheet)"
        raise Refusal(
            f"{discipline} is outside {hero.name}'s clan. As a {sheet.clan} they have {own}."
            " Set override to True for the GM to allow it."
        )
    require_approval(context, f"{hero.name} asks to use {discipline}, from outside their clan")
    return f"Using {discipline}\n{small('Outside the clan, as the GM allows')}"
