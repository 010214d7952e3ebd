"""The best designs for a budget, each ready to build."""

from bot.cards.card import Button, Card, Heavy
from bot.cards.markup import bold, small
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions import ImproveDesign, OpenDesign, SuggestDesigns
from bot.games.sparks.handlers import specs
from bot.games.sparks.handlers import workshop as bench
from bot.games.sparks.handlers.rolls import optional_hero
from bot.games.sparks.views.wording import ACCENT, house_rules
from rules.sparks import search, workshop
from rules.sparks.design import MOST_SPARK, Design, price
from rules.sparks.sheet import STARTING_SPARK
from rules.sparks.spheres import tidy_effects
from rules.text import listing


@handles(SuggestDesigns, read_only=True)
def suggest(context: Context, action: SuggestDesigns) -> Heavy:
    plain = Design(effect=tidy_effects(action.effect))
    return _search(
        context,
        action.character,
        plain,
        action.budget,
        bench.tidy_name(action.name),
        action.size,
        action.haste,
    )


@handles(ImproveDesign, read_only=True)
def improve(context: Context, action: ImproveDesign) -> Heavy:
    """What else this design's price would buy, at the same size and speed."""
    drawn = specs.decode(action.code)
    return _search(
        context, action.character, drawn, price(drawn), action.name, drawn.size, drawn.haste
    )


def _search(
    context: Context,
    character: str | None,
    like: Design,
    budget: int,
    name: str,
    size: int | None,
    haste: int,
) -> Heavy:
    hero, rules = optional_hero(context, character), house_rules(context)
    sheet = hero.sheet if hero else None
    spark = sheet.spark if sheet else min(MOST_SPARK, max(STARTING_SPARK, like.spark_needed))

    def work() -> Card:
        lines, controls = [], []
        obstacles: dict[str, None] = {}
        winners = search.best_designs(like.effect, budget, spark, size, haste)
        for number, (goals, best) in enumerate(winners, 1):
            lines += [
                "",
                bold(f"No. {number} · {listing(goals).capitalize()}: {price(best)} MP"),
                specs.activation_of(best),
                f"{specs.uses_of(best)} · size {best.size}",
                specs.works(best),
                small(specs.fate(best)),
                small(specs.harvest(best)),
            ]
            opening = Button(
                f"Adjust {number}",
                OpenDesign(character=bench.ref_of(hero), code=specs.encode(best), name=name),
            )
            cost, making = bench.offer(hero, best, name, rules, f" {number}")
            controls.append([making, opening])
            if sheet:
                obstacles |= dict.fromkeys(workshop.obstacles(sheet, best, cost))
        return Card(
            f"The best for {budget} MP",
            [like.effect, *(f"⚠ {reason}" for reason in obstacles), *lines],
            footnote=f"For Spark {spark} · {specs.time_of(best)}",
            accent=ACCENT,
            controls=controls,
            private=True,
        )

    return Heavy(work)
