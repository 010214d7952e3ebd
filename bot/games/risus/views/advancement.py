"""The cards for advancement."""

from collections.abc import Sequence

from bot.cards import faces
from bot.cards.card import Accent, Button, Card, Field, Form
from bot.cards.markup import bold, small
from bot.cards.words import percent
from bot.games.risus.actions import BranchOut, NameNewCliche
from bot.games.risus.state import Hero
from bot.games.risus.views.wording import ACCENT, notice
from rules.risus.advancement import Attempt
from rules.risus.sheet import Cliche
from rules.text import clip, count_dice


def attempts_card(hero: Hero, attempts: Sequence[Attempt]) -> Card:
    gains = [attempt.cliche for attempt in attempts if attempt.gained]
    outcome = f"gains {count_dice(len(gains))}" if gains else "no gain"
    return Card(
        f"{hero.name} rolls to advance: {outcome}",
        [line for attempt in attempts for line in _lines(attempt)],
        footnote="A cliché gains a die when all of its dice are even",
        accent=Accent.SUCCESS if gains else ACCENT,
        controls=[
            Button(
                f"New cliché instead of {clip(cliche.name, 18)}",
                NameNewCliche(character=hero.ref, cliche=hero.sheet.ref(cliche)),
            )
            for cliche in gains
        ],
        about=hero,
    )


def new_cliche_form(hero: Hero, instead_of: str) -> Form:
    field = Field("Its name", "name", hint="It starts at one die")
    return Form("A new cliché", BranchOut(character=hero.ref, cliche=instead_of), [field])


def branched_out(hero: Hero, old: Cliche) -> Card:
    return notice(
        f"{hero.name} starts a new cliché",
        f"{hero.sheet.cliches[-1].name} (1)",
        f"{old.name} is rated {old.full - 1} again.",
        about=hero,
    )


def _lines(attempt: Attempt) -> tuple[str, str]:
    line = f"{clip(attempt.cliche.name, 60)}: {faces.dice(attempt.faces, 6)}"
    if attempt.gained:
        line += f" · {bold(f'now rated {attempt.cliche.full + 1}')}"
    return line, small(f"Chance: {percent(attempt.chance)}")
