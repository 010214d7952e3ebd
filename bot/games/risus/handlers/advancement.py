"""End-of-adventure rolls, and new clichés."""

from bot.cards.card import Accent, Button, Card, Field, Form
from bot.cards.markup import bold, small
from bot.cards.words import percent
from bot.engine import characters
from bot.engine.approvals import require_approval
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.risus.actions import Advance, BranchOut, NameNewCliche
from bot.games.risus.views.wording import ACCENT
from rules.risus import advancement
from rules.risus.sheet import Sheet
from rules.text import clip, count_dice


@handles(Advance)
def advance(context: Context, action: Advance) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    if action.extra:
        cliche = hero.sheet.cliche(action.extra)
        advancement.require_room(cliche)
        require_approval(
            context, f"{hero.name} asks for an extra advancement roll for {cliche.name}"
        )
        sheet, attempts = advancement.extra_roll(hero.sheet, cliche, context)
    else:
        sheet, attempts = advancement.end_of_adventure(hero.sheet, context)
    hero.save(sheet)
    gains = [attempt.cliche for attempt in attempts if attempt.gained]
    outcome = f"gains {count_dice(len(gains))}" if gains else "no gain"
    return Card(
        f"{hero.name} rolls to advance: {outcome}",
        [line for attempt in attempts for line in _lines(attempt)],
        footnote="A cliché gains a die when all of its dice are even",
        accent=Accent.SUCCESS if gains else ACCENT,
        controls=[
            Button(
                f"New cliché instead of {clip(c.name, 18)}",
                NameNewCliche(character=hero.ref, cliche=sheet.ref(c)),
            )
            for c in gains
        ],
        about=hero,
    )


def _lines(attempt: advancement.Attempt) -> tuple[str, str]:
    cliche, faces = attempt.cliche, " ".join(map(str, attempt.faces))
    verdict = f" · {bold(f'now rated {cliche.full + 1}')}" * attempt.gained
    return f"{clip(cliche.name, 60)}: {faces}{verdict}", small(f"Chance: {percent(attempt.chance)}")


@handles(NameNewCliche, read_only=True)
def name_new(context: Context, action: NameNewCliche) -> Form:
    hero = characters.acting(context, Sheet, action.character)
    field = Field("Its name", "name", hint="It starts at one die")
    return Form("A new cliché", BranchOut(character=hero.ref, cliche=action.cliche), [field])


@handles(BranchOut)
def branch_out(context: Context, action: BranchOut) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    old = hero.sheet.cliche(action.cliche)
    hero.save(advancement.branch_out(hero.sheet, old, action.name))
    lines = [f"{hero.sheet.cliches[-1].name} (1)", f"{old.name} is rated {old.full - 1} again."]
    return Card(f"{hero.name} starts a new cliché", lines, accent=ACCENT, about=hero)
