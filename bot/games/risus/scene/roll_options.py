"""Between a roll's options, as they are typed or tapped, and the move that the rules take."""

from collections.abc import Sequence

from bot.games.risus.actions.rolls import Extra
from rules.risus.rolls import Move
from rules.risus.sheet import Sheet
from rules.text import fold

NO_CLICHE = "none"


def extras(*, tools: bool = True, **chosen: bool) -> list[Extra]:
    """The extras for a command's true-or-false options, which have their names."""
    picked = [Extra[name.upper()] for name, wanted in chosen.items() if wanted]
    return picked if tools else [*picked, Extra.NO_TOOLS]


def extras_of(move: Move) -> list[Extra]:
    return extras(
        blood=move.blood, lucky=move.lucky, inappropriate=move.inappropriate, tools=move.tools
    )


def read_move(
    sheet: Sheet, cliche: str, chosen: Sequence[Extra] = (), *, pump: int = 0, bonus: int = 0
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


def with_blood(sheet: Sheet, chosen: Sequence[Extra] = ()) -> list[Extra]:
    """The extras for a control that adds blood, and says so if it is the last Blood Die."""
    others = [extra for extra in chosen if extra is not Extra.BLOOD]
    if sheet.blood == 1:
        return [*others, Extra.BLOOD]
    return [*others, Extra.BLOOD, Extra.NOT_THE_LAST]
