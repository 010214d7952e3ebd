"""Moves, between what is typed or tapped and what the rules take."""

from collections.abc import Callable, Sequence

from bot.cards.card import Action, Button, Card, Control, Option, Select
from bot.engine.character import Character
from bot.engine.context import Context
from bot.games.risus.actions import Extra
from bot.games.risus.views.wording import ACCENT, rated
from rules.refusal import Refusal
from rules.risus.rolls import Move
from rules.risus.sheet import Sheet
from rules.text import fold

NO_CLICHE = "none"


def extras(*, tools: bool = True, **chosen: bool) -> list[Extra]:
    """The extras for a command's true-or-false options, which have their names."""
    picked = [Extra[name.upper()] for name, wanted in chosen.items() if wanted]
    return picked if tools else [*picked, Extra.NO_TOOLS]


def read(
    sheet: Sheet, cliche: str, chosen: Sequence[Extra] = (), pump: int = 0, bonus: int = 0
) -> Move:
    without = fold(cliche) == NO_CLICHE and all(fold(c.name) != NO_CLICHE for c in sheet.cliches)
    return Move(
        cliche=None if without else sheet.cliche(cliche).name,
        blood=Extra.BLOOD in chosen,
        pump=pump,
        lucky=Extra.LUCKY in chosen,
        bonus=bonus,
        tools=Extra.NO_TOOLS not in chosen,
        inappropriate=Extra.INAPPROPRIATE in chosen,
    )


def cliche_ref(sheet: Sheet, name: str | None) -> str:
    cliche = sheet.named(name)
    return sheet.ref(cliche) if cliche else NO_CLICHE


def blood_words(sheet: Sheet) -> str:
    return "last Blood Die" if sheet.blood == 1 else "blood"


def with_blood(sheet: Sheet) -> list[Extra]:
    """The extras for a control that is labelled with `blood_words`."""
    return [Extra.BLOOD] if sheet.blood == 1 else [Extra.BLOOD, Extra.NOT_THE_LAST]


def can_boost(sheet: Sheet) -> bool:
    return sheet.blood > 0 and not sheet.boost


def would_surprise(sheet: Sheet, chosen: Sequence[Extra]) -> bool:
    return Extra.NOT_THE_LAST in chosen and sheet.blood == 1 and not sheet.boost


def last_die_warning(hero: Character[Sheet], confirmed: Action) -> Card:
    """The answer to a button that was drawn while there was still blood to spare."""
    return Card(
        f"That would take {hero.name}'s last Blood Die",
        ["Frenzy follows, until they feed. Nothing is spent yet."],
        accent=ACCENT,
        controls=[Button("Spend the last Blood Die", confirmed, "danger", once="l")],
        private=True,
    )


def warned(chosen: Sequence[Extra]) -> list[Extra]:
    return [extra for extra in chosen if extra is not Extra.NOT_THE_LAST]


def require_open(context: Context, opponent: Character[Sheet]) -> None:
    if context.hidden:
        raise Refusal(f"{opponent.name} must choose an answer, so this roll cannot be hidden.")


def answers(
    hero: Character[Sheet], answer: Callable[[str, list[Extra]], Action], *, no_cliche: bool
) -> list[Control | Sequence[Button]]:
    """Public controls for answering with a cliché, with blood or without. A secret NPC has none."""
    if hero.secret:
        return []
    sheet = hero.sheet
    usable = [cliche for cliche in sheet.cliches if cliche.dice]
    buttons = [Button(rated(cliche), answer(sheet.ref(cliche), []), "primary") for cliche in usable]
    if no_cliche:
        buttons.append(Button("No fitting cliché", answer(NO_CLICHE, [])))
    if not can_boost(sheet):
        return [buttons]
    options = [Option(f"{rated(c, 60)} + {blood_words(sheet)}", sheet.ref(c)) for c in usable]
    boosted = answer("", with_blood(sheet))
    return [buttons, Select(f"Answer with {blood_words(sheet)}…", boosted, "cliche", options)]
