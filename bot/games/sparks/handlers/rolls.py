"""Rolling a pool, and the card that every Sparks roll shares."""

from pydantic import Field

from bot.cards.card import Accent, Button, Card
from bot.cards.markup import bold, small
from bot.cards.words import percent, signed
from bot.engine import characters
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.documents import DocumentType
from bot.engine.handlers import handles
from bot.games.sparks.actions import RollPool
from rules.model import Model
from rules.sparks import d10, rolls
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import MOST_RAISED, Sheet
from rules.text import count, count_dice


class Hindrance(Model):
    """Daring-Do spent against no foe in particular. It waits for the GM's side to roll."""

    steps: int = Field(ge=1, le=MOST_RAISED)


HINDRANCE = DocumentType("sparks.hindrance", Hindrance)


def optional_hero(context: Context, character: str | None) -> Character[Sheet] | None:
    """The acting Spark, for what also works without one."""
    return (
        characters.acting(context, Sheet, character)
        if character or characters.mine(context, Sheet)
        else None
    )


def hindrance(context: Context, hero: Character[Sheet] | None) -> int:
    """The table's waiting steps, if this is an NPC's roll, or the GM's with no sheet."""
    held = HINDRANCE.get(context) if (hero.is_npc if hero else context.is_gm) else None
    return held.steps if held else 0


def make(
    context: Context,
    hero: Character[Sheet] | None,
    attempt: Attempt,
    daring: int = 0,
    willpower: bool = False,
) -> tuple[Attempt, d10.Roll]:
    """Pay for a roll, apply the Daring-Do that waits for it, and roll it."""
    if steps := hindrance(context, hero):
        attempt = attempt.hindered(steps)
        HINDRANCE.drop(context)
    if hero:
        sheet, attempt = rolls.commit(hero.sheet, attempt, steps=daring, willpower=willpower)
        hero.save(sheet)
    return attempt, attempt.roll(context)


def roll_card(did: str, attempt: Attempt, rolled: d10.Roll, *, secret: bool) -> Card:
    """`did` is who did what. A secret NPC's card has the outcome alone; the GM gets the dice."""
    outcome = count(rolled.successes, "success", "successes") if rolled.successes else "failure"
    card = Card(
        f"{did}: {'botch' if rolled.botched else outcome}",
        accent=Accent.SUCCESS if rolled.successes else Accent.FAILURE,
    )
    card.lines, card.footnote = [*attempt_lines(attempt), _faces(rolled)], odds_line(attempt.odds)
    if secret:
        card.also = [
            Card(
                "For the GM only",
                card.lines,
                footnote=card.footnote,
                accent=card.accent,
                private=True,
            )
        ]
        hindered = sum(steps for source, steps in attempt.shifts if source == rolls.HINDERED)
        card.lines = [f"Difficulty {signed(hindered)}: {rolls.HINDERED}"] if hindered else []
        card.footnote = ""
    return card


def attempt_lines(attempt: Attempt) -> list[str]:
    lines = [f"{count_dice(attempt.dice)} at difficulty {attempt.difficulty}"]
    if len(attempt.pool) > 1 or attempt.pool[0][0]:
        parts = [
            f"{name} {signed(number) if number < 0 or (at and not name) else number}".strip()
            for at, (name, number) in enumerate(attempt.pool)
        ]
        lines.append(small(" · ".join(parts)))
    if attempt.shifts:
        shifts = [f"{source} {signed(steps)}" for source, steps in attempt.shifts]
        shifts += [f"stops at {attempt.difficulty}"] * (attempt.unclamped != attempt.difficulty)
        lines.append(small(" · ".join([f"Difficulty {attempt.base_difficulty}", *shifts])))
    if attempt.unschooled:
        lines.append(small(f"With no dots in {attempt.unschooled}, it counts if the GM allows"))
    return lines


def odds_line(odds: d10.Odds) -> str:
    return f"Chance of success: {percent(odds.success)} · botch: {percent(odds.botch)}"


def _faces(rolled: d10.Roll) -> str:
    def marked(faces: tuple[int, ...]) -> str:
        return " ".join(bold(face) if face >= rolled.difficulty else str(face) for face in faces)

    parts = [f"Rolled {marked(rolled.faces)}"]
    if rolled.rerolls:
        parts.append(f"specialty {marked(rolled.rerolls)}")
    if cancelled := min(rolled.hits, rolled.ones):
        parts.append(f"{cancelled} cancelled by {'a 1' if cancelled == 1 else '1s'}")
    return " · ".join(parts + ["Willpower +1"] * rolled.willpower)


@handles(RollPool)
def roll(context: Context, action: RollPool) -> Card:
    # A plain number of dice is no business of a Spark at another table.
    is_own = (
        action.character
        or action.daring
        or action.willpower
        or not rolls.is_bare(action.pool)
        or characters.has_seat(context, Sheet)
    )
    hero = characters.acting(context, Sheet, action.character) if is_own else None
    ready = rolls.attempt(
        hero.sheet if hero else None, action.pool, action.difficulty, specialty=action.specialty
    )
    ready, rolled = make(context, hero, ready, action.daring, action.willpower)
    traits = " + ".join(name for name, number in ready.pool if name and number >= 0)
    secret = bool(hero and hero.secret)
    what = traits or ("in secret" if secret else count_dice(ready.dice))
    did = f"{hero.name} rolls {what}" if hero else f"A roll of {what}"
    card = roll_card(did, ready, rolled, secret=secret)
    again = RollPool(
        character=hero.ref if hero else None,
        pool=action.pool,
        difficulty=action.difficulty,
        specialty=action.specialty,
    )
    # A control's id holds the pool, so a secret NPC's goes on the GM's card.
    (card.also[0] if secret else card).controls = [Button("Again", again)]
    return card
