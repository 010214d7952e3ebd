"""Dealing harm and healing it. The GM does it to anyone, and an owner to their own character."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live import repeats
from bot.engine.play import several, story_time
from bot.engine.play.story_time import Passed
from bot.games.fudge.actions import ChooseHarm, DealHarm, Heal
from bot.games.fudge.state import Hero
from bot.games.fudge.views import health as views
from rules.fudge import harm, rolls
from rules.fudge.sheet import Sheet
from rules.modifiers import NO_MODIFIERS, Modifiers
from rules.refusal import Refusal


@handles(ChooseHarm, read_only=True)
def choose_harm(context: Context, action: ChooseHarm) -> Card:
    victim = characters.acting(context, Sheet, action.character) if action.character else None
    if victim is None and not context.is_gm:
        raise Refusal(
            f"Only this table's GM deals harm to others. {command('fudge harm')} marks your own."
        )
    repeats.require_unused(context, _once_key(action.roll))
    everyone = characters.on_stage(context, Sheet) if context.is_gm else []
    victim = victim or _only_opponent(action.attacker, everyone)
    return views.choice_card(action, victim, sorted(everyone, key=lambda each: not each.is_npc))


def _only_opponent(attacker: str | None, everyone: Sequence[Hero]) -> Hero | None:
    sides = {each.is_npc for each in everyone if each.ref == attacker}
    standing = [each for each in characters.readable(everyone) if not each.unable]
    opponents = [each for each in standing if sides == {not each.is_npc}]
    return opponents[0] if len(opponents) == 1 else None


@handles(DealHarm)
@several.each_named(Sheet)
def deal_harm(context: Context, action: DealHarm) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    repeats.require_unused(context, _once_key(action.roll))
    card = hurt(hero, action.amount, NO_MODIFIERS if action.past_armour else hero.armour)
    repeats.use_up(context, _once_key(action.roll))
    return card


def _once_key(roll: int | None) -> str:
    """What marks a roll's harm as dealt, whichever card dealt it. Typed harm has no roll."""
    return f"{repeats.USED.kind}:harm{roll}" if roll else ""


def hurt(hero: Hero, dealt: int, armour: Modifiers) -> Card:
    before, amount = hero.sheet, harm.through_armour(dealt, armour.total)
    if not amount:
        return views.stopped_card(hero, dealt, armour)
    sheet, marked = harm.take(before, amount)
    hero.save(sheet)
    return views.harmed_card(hero, before, amount, armour, marked)


@handles(Heal)
@several.each_named(Sheet, lambda hero, _: bool(hero.sheet.wounds), companions=True)
def heal(context: Context, action: Heal) -> Card:
    hero = characters.acting(context, Sheet, action.character, lambda sheet: bool(sheet.wounds))
    before = hero.sheet
    hero.save(harm.heal(before, hero.name))
    return views.healed_card(hero, before)


@story_time.follows(Sheet)
def rest(_context: Context, hero: Hero, passed: Passed) -> list[str]:
    before = hero.sheet
    hero.save(rolls.after_time(before, passed.minutes, overnight=passed.dawns > 0))
    return views.rest_lines(hero, before)
