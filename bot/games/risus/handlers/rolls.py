"""Rolling a cliché: by command, at the GM's request, or from `/roll` by name."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, Option
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import roll_requests
from bot.engine.play.games import Ask, Harm
from bot.games.risus.actions import Extra, RollCliche
from bot.games.risus.handlers.fighters import after_losing_dice, after_pumping
from bot.games.risus.scene import read_move
from bot.games.risus.state import Hero
from bot.games.risus.views.planner import pump_options, spending_options
from bot.games.risus.views.rolls import roll_card
from bot.games.risus.views.wording import notice
from rules.refusal import Refusal
from rules.risus import rolls
from rules.risus.blood import require_vampire
from rules.risus.clans import Discipline, read_discipline
from rules.risus.rolls import lose_dice
from rules.risus.sheet import Sheet
from rules.text import count_dice, listing


@handles(RollCliche, prefetch=[roll_requests.prefetch])
def roll_cliche(context: Context, action: RollCliche) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    cliche = hero.sheet.cliche(action.cliche)
    move = read_move(hero.sheet, cliche.name, action.extras, pump=action.pump, bonus=action.bonus)
    pool = rolls.gather(hero.sheet, move, modifiers=hero.modifiers(cliche.name))
    discipline = _discipline(context, hero, action)
    sheet, rolled = rolls.roll(hero.sheet, pool, context)
    hero.save(sheet)
    answering = roll_requests.answered_by(context, hero, cliche.name)
    target = answering.target(action.target)
    card = roll_card(hero, rolled, target, discipline, again=None if answering.request else action)
    card = after_pumping(context, hero, rolled, card)
    return answering.settle(card, rolled.verdict(target) if target else None)


def _discipline(context: Context, hero: Hero, action: RollCliche) -> Discipline | None:
    """The Discipline in use, if it is the vampire's own or the GM allows it anyway."""
    if not action.discipline:
        return None
    sheet, discipline = hero.sheet, read_discipline(action.discipline)
    require_vampire(sheet)
    if discipline not in sheet.disciplines:
        if not action.override:
            own = listing(sheet.disciplines) or "none yet (choose them on the sheet)"
            raise Refusal(
                f"{discipline} is outside {hero.name}'s clan. As a {sheet.clan} they have {own}."
                " Set override to True for the GM to allow it."
            )
        what = f"{hero.name} asks to use {discipline}, from outside their clan"
        require_approval(context, what, pinned={"cliche": sheet.ref(sheet.cliche(action.cliche))})
    return discipline


def _extras(hero: Hero, what: str) -> list[Option]:
    return spending_options(hero.sheet) + pump_options(hero.sheet.named(what))


def _with_extras(action: RollCliche, values: Sequence[str]) -> RollCliche:
    pump = max((int(value) for value in values if value.isdecimal()), default=0)
    extras = [Extra(value) for value in values if not value.isdecimal()]
    return replace(action, extras=extras, pump=pump)


def _harm(context: Context, hero: Hero, harm: Harm) -> Card:
    """Damage is dice, lost from the cliché that was rolled."""
    hero.save(lose_dice(hero.sheet, hero.sheet.cliche(harm.rolled), harm.amount))
    fall = after_losing_dice(context, hero, hero.sheet.cliche(harm.rolled))
    return notice(f"{hero.name} loses {count_dice(harm.amount)}").plus(also=fall)


ASK = Ask(
    choices=lambda sheet: sheet.cliche_names,
    action=lambda ref, cliche, target: RollCliche(character=ref, cliche=cliche, target=target),
    needs_target=True,
    extras=_extras,
    with_extras=_with_extras,
    harm=_harm,
    command="risus roll",
)
