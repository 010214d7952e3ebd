"""What exporting and erasing say."""

from bot.cards.card import Accent, Button, Card
from bot.cards.markup import command
from bot.engine.core.context import Context
from bot.features.privacy.actions import CancelErasure, Erase, ExportData, Scope
from rules.text import count

_WHAT_STAYS = "Each server, and direct messages, is erased separately. Messages already sent stay."


def export(context: Context, scope: Scope, older: int | None) -> Card:
    buttons = [Button("Older entries", ExportData(scope=scope, before=older))] if older else []
    if scope == "me":
        return Card(f"Your data in {_place(context)}", controls=buttons, private=True)
    left_out = (
        "It leaves out channels that you cannot view, and other members' unseated characters."
        " Secret NPCs, hidden rolls and fights are included only for tables where you are GM."
    )
    return Card("This server's data", footnote=left_out, controls=buttons, private=True)


def confirmation(context: Context, scope: Scope, characters: int, *, is_gm: bool) -> Card:
    if scope == "server":
        title = "Erase everything in this server?"
        what = "Every member's characters and saved rolls go, with every table's NPCs, GMs and log."
    else:
        title = f"Erase your data in {_place(context)}?"
        place = " your place as GM," if is_gm else ""
        what = (
            f"This takes {count(characters, 'character')}, your saved rolls,{place}"
            " your log entries, and your part in other people's."
        )
    erase = Erase(scope=scope, asker=context.user, asked_at=context.now)
    return Card(
        title,
        [what, f"It cannot be undone. {command('data export')} saves a copy first."],
        footnote=_WHAT_STAYS,
        accent=Accent.FAILURE,
        controls=[
            Button("Erase for good", erase, "danger", once="e"),
            Button("Cancel", CancelErasure(), once="e"),
        ],
        private=True,
    )


def erased(context: Context, scope: Scope) -> Card:
    whose = "This server's data" if scope == "server" else f"Your data in {_place(context)}"
    note = "A long log can take a few more seconds to clear."
    return Card(f"{whose} is erased", footnote=note, private=True, replace=True)


def _place(context: Context) -> str:
    return "this server" if context.caller.guild else "direct messages"
