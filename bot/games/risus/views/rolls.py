"""The card for one roll of a cliché."""

from dataclasses import replace

from bot.cards.card import Accent, Button, Card
from bot.cards.markup import secret, small
from bot.cards.words import percent
from bot.games.risus import scene
from bot.games.risus.actions import RollCliche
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
    title, footnote, accent = f"{hero.name} rolls {rolled.total}", "", ACCENT
    if target is not None:
        title += f" against {target}: {rolled.verdict(target)}"
        footnote = f"Chance of success: {percent(odds.of_target(rolled.pool.dice, target))}"
        accent = Accent.SUCCESS if rolled.verdict(target) == "success" else Accent.FAILURE
    elif met := rolls.best_target_met(rolled.total):
        footnote = f"Meets a target of {met}, {rolls.TARGETS[met]}"
    lines = [secret(hero, line) for line in lines]
    controls = [Button("Again", _again(hero, rolled, again))] if again else []
    card = Card(title, lines, footnote=secret(hero, footnote), accent=accent, controls=controls)
    return with_frenzy(card, hero, rolled)


def _again(hero: Hero, rolled: rolls.Roll, action: RollCliche) -> RollCliche:
    """The same circumstances, and never the same spending."""
    move = rolled.pool.move
    return replace(
        action,
        character=hero.ref,
        cliche=scene.cliche_ref(hero.sheet, move.cliche),
        extras=tuple(scene.extras(tools=move.tools)),
        pump=0,
    )
