"""The best designs for a budget, each ready to build."""

from bot.cards.card import Card, Heavy
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions.workshop import ImproveDesign, SuggestDesigns
from bot.games.sparks.handlers.workshop import read_design, tidy_name
from bot.games.sparks.scene import codes
from bot.games.sparks.scene.finding import optional_hero
from bot.games.sparks.state import Hero, house_rules
from bot.games.sparks.views import workshop as views
from rules.sparks import optimiser
from rules.sparks.design import MOST_SPARK, Design, price
from rules.sparks.sheet import STARTING_SPARK


@handles(SuggestDesigns, read_only=True)
def suggest(context: Context, action: SuggestDesigns) -> Heavy:
    hero = optional_hero(context, action.character)
    name, like = read_design(hero, action.effect)
    name, like = tidy_name(action.name) or name, like.but(haste=action.haste)
    return _search(context, hero, like, name=name, budget=action.budget, size=action.size)


@handles(ImproveDesign, read_only=True)
def improve(context: Context, action: ImproveDesign) -> Heavy:
    """What else this design's price would buy, at the same size and speed."""
    hero, like = optional_hero(context, action.character), codes.decode(action.code)
    return _search(context, hero, like, name=action.name, budget=price(like), size=like.size)


def _search(
    context: Context, hero: Hero | None, like: Design, *, name: str, budget: int, size: int | None
) -> Heavy:
    rules = house_rules(context)
    if hero and not hero.sheet.is_foe:
        spark = hero.sheet.spark
    else:
        spark = min(MOST_SPARK, max(STARTING_SPARK, like.spark_needed))

    def work() -> Card:
        winners = optimiser.best_designs(like, budget, spark, size)
        return views.best_designs(hero, winners, name=name, budget=budget, spark=spark, rules=rules)

    return Heavy(work)
