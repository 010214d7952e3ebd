"""The card for one roll of a cliché."""

from dataclasses import replace

from bot.cards.card import Accent, Button, Card
from bot.cards.markup import secret, small
from bot.cards.words import percent
from bot.games.risus.actions.rolls import RollCliche
from bot.games.risus.scene import roll_options
from bot.games.risus.state import Hero
from bot.games.risus.views.blood import with_frenzy
from bot.games.risus.views.wording import ACCENT, roll_lines
from rules.risus import odds, rolls
from rules.risus.clans import Discipline


def roll_card(
    hero: Hero,
    rolled: rolls.Roll,
    target: int | None,
    discipline: Discipline | None,
    *,
    again: RollCliche | None,
) -> Card:
    lines = [roll_lines(rolled)]
    if discipline:
        if discipline not in hero.sheet.disciplines:
            lines.insert(0, small("Outside the clan, as the GM allows"))
        lines.insert(0, f"Using {discipline}")
    card = _verdict(hero, rolled, target)
    card.lines = [secret(hero, line) for line in lines]
    card.footnote = secret(hero, card.footnote)
    card.controls = [Button("Again", _again(hero, rolled, again))] if again else []
    return with_frenzy(card, hero, rolled)


def _verdict(hero: Hero, rolled: rolls.Roll, target: int | None) -> Card:
    title = f"{hero.name} rolls {rolled.total}"
    if target is None:
        met = rolls.best_target_met(rolled.total)
        footnote = f"Meets a target of {met}, {rolls.TARGETS[met]}" if met else ""
        return Card(title, footnote=footnote, accent=ACCENT)
    verdict = rolled.verdict(target)
    return Card(
        f"{title} against {target}: {verdict}",
        footnote=f"Chance of success: {percent(odds.of_target(rolled.pool.dice, target))}",
        accent=Accent.SUCCESS if verdict == "success" else Accent.FAILURE,
    )


def _again(hero: Hero, rolled: rolls.Roll, action: RollCliche) -> RollCliche:
    """The same circumstances, and never the same spending."""
    move = rolled.pool.move
    return replace(
        action,
        character=hero.ref,
        cliche=roll_options.cliche_ref(hero.sheet, move.cliche),
        extras=tuple(roll_options.extras(tools=move.tools)),
        pump=0,
    )
