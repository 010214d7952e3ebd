"""Damage dealt by hand, soaking and healing, and what the passing of time does."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cards.card import Accent, Card
from bot.cards.markup import bold
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import several, story_time
from bot.engine.play.encounters import turns
from bot.engine.play.story_time import Passed
from bot.games.sparks.actions.combat import Damage, Heal, Soak
from bot.games.sparks.state import ENCOUNTER, Hero
from bot.games.sparks.views import health as views
from bot.games.sparks.views import wording
from rules.refusal import Refusal
from rules.sparks import combat, health, projects, workshop
from rules.sparks.combat import Blow
from rules.sparks.sheet import Sheet


def news_of(context: Context, hero: Hero, before: Sheet) -> list[Card]:
    """Tells the table of a fall, whatever else is secret, and of a side that is beaten."""
    if before.wounds.incapacitated or not hero.sheet.wounds.incapacitated:
        return []
    fallen = Card(f"{hero.name} is Incapacitated", accent=Accent.FAILURE)
    outcome = turns.outcome(ENCOUNTER.of(context, hero))
    return [replace(each, title=fallen.title, lines=[bold(each.title)]) for each in outcome] or [
        fallen
    ]


def after_edit(context: Context, hero: Hero, before: Sheet) -> list[Card]:
    """Refuse an owner's edit of what a used machine is for, or else give the news of a fall."""
    if changed := workshop.rewritten(before, hero.sheet):
        context.require_gm(
            f"edit whether {changed[0]} has been used, or what it is for once it has"
        )
    return news_of(context, hero, before)


@handles(Damage)
@several.each_named(Sheet)
def damage(context: Context, action: Damage) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    before = hero.sheet
    hero.save(combat.hit(before, action.amount, action.kind))
    card = views.damage_card(hero, before.wounds, action.amount, action.kind)
    return card.plus(also=news_of(context, hero, before))


@handles(Soak)
def soak(context: Context, action: Soak) -> Card:
    """Take a blow again, less what is soaked. No Daring-Do bears on it."""
    hero = characters.acting(context, Sheet, action.character)
    wounded, blow = hero.sheet, Blow(action.amount, action.kind, hero.armour)
    earlier = {kind: getattr(action, kind) for kind in health.WOUNDS}
    before = wounded.but(wounds=wounded.wounds.but(**earlier))
    sheet, rolled = combat.soak(before, blow, context)
    if rolled is None or wounded != combat.hit(before, blow.amount, blow.kind):
        raise Refusal(f"{hero.name}'s health has changed since that blow, so it is too late.")
    hero.save(sheet)
    return views.soak_card(hero, blow, rolled, was_down=wounded.wounds.incapacitated)


@handles(Heal)
@several.each_named(Sheet, lambda hero, _: hero.sheet.wounds.total > 0, companions=True)
def heal(context: Context, action: Heal) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    before = hero.sheet.wounds
    wounds = health.heal(before, action.amount, action.kind)
    hero.save(hero.sheet.but(wounds=wounds))
    return views.heal_card(hero, before.total - wounds.total)


@story_time.follows(Sheet)
def pass_time(_context: Context, hero: Hero, passed: Passed) -> Iterator[str]:
    before = hero.sheet
    hero.save(projects.pass_time(before, passed.minutes))
    queue = projects.queue(hero.sheet)
    unfinished = {machine.name for machine, _ in queue}
    for machine, _ in projects.queue(before):
        if machine.name not in unfinished:
            yield f"{hero.name} finishes {bold(machine.name)}."
    for machine, project in queue[:1]:
        yield f"{hero.name} works on {machine.name}: {wording.progress(project)}."
