"""Damage dealt by hand, soaking and healing, and what the passing of time does."""

from collections.abc import Iterator

from bot.cards.card import Card
from bot.cards.markup import bold
from bot.engine import characters, story_time
from bot.engine.context import Context
from bot.engine.encounters import turns
from bot.engine.handlers import handles
from bot.engine.story_time import Passed
from bot.games.sparks.actions.combat import Damage, Heal, Soak
from bot.games.sparks.scene import table
from bot.games.sparks.state import ENCOUNTER, Hero
from bot.games.sparks.views import health as views
from bot.games.sparks.views import wording
from rules.refusal import Refusal
from rules.sparks import health, projects
from rules.sparks.combat import after_soak
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet


def news_of(context: Context, hero: Hero, before: Sheet) -> list[Card]:
    """Tells the table of a fall, whatever else is secret, and of a side that is beaten."""
    if before.wounds.incapacitated or not hero.sheet.wounds.incapacitated:
        return []
    return [views.fallen(hero), *turns.outcome(ENCOUNTER.of(context, hero))]


@handles(Damage)
def damage(context: Context, action: Damage) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    before = hero.sheet
    wounds, excess = health.hurt(before.wounds, action.amount, action.kind)
    hero.save(before.but(wounds=wounds))
    card = views.damage_card(hero, before.wounds, action.amount, action.kind, excess=excess)
    card.also = news_of(context, hero, before)
    return card


@handles(Soak)
def soak(context: Context, action: Soak) -> Card:
    """Take a blow again, less what is soaked. No Daring-Do bears on it."""
    hero = characters.acting(context, Sheet, action.character)
    wounded = hero.sheet.wounds
    before = wounded.but(bashing=action.bashing, lethal=action.lethal, aggravated=action.aggravated)
    pool = table.soak_pool(hero, action.kind)
    if not pool or wounded != health.hurt(before, action.amount, action.kind)[0]:
        raise Refusal(f"{hero.name}'s health has changed since that blow, so it is too late.")
    attempt = Attempt(pool)
    rolled = attempt.roll(context)
    taken = after_soak(action.amount, rolled)
    hero.save(hero.sheet.but(wounds=health.hurt(before, taken, action.kind)[0]))
    card = views.soak_card(hero, action.amount, attempt, rolled)
    if wounded.incapacitated and not hero.sheet.wounds.incapacitated:
        card.also = [views.risen(hero)]
    return card


@handles(Heal)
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
