"""The controls with which a character answers an attack or a challenge."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Control, Option, Select
from bot.games.risus import scene
from bot.games.risus.actions import AnswerContest, Defend, PlanMove
from bot.games.risus.scene import NO_CLICHE
from bot.games.risus.state import Hero
from bot.games.risus.views.wording import blood_words, rated


def answers(
    hero: Hero, answer: Defend | AnswerContest, plan: PlanMove, *, no_cliche: bool
) -> list[Control | Sequence[Button]]:
    """A button for each cliché, the same with blood, and the way to every other option."""
    sheet = hero.sheet
    usable = [cliche for cliche in sheet.cliches if cliche.dice]
    buttons = [
        Button(rated(cliche), replace(answer, cliche=sheet.ref(cliche)), "primary", about=hero)
        for cliche in usable
    ]
    if no_cliche:
        buttons.append(Button("No fitting cliché", replace(answer, cliche=NO_CLICHE), about=hero))
    controls: list[Control | Sequence[Button]] = [buttons]
    if sheet.can_boost:
        words = blood_words(sheet)
        options = [Option(f"{rated(each, 60)} + {words}", sheet.ref(each)) for each in usable]
        boosted = replace(answer, extras=scene.with_blood(sheet))
        controls.append(Select(f"Answer with {words}…", boosted, "cliche", options, about=hero))
    return [*controls, Button("GM: answer…" if hero.is_npc else "More options…", plan)]
