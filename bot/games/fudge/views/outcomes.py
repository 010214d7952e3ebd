"""How a stunt turned out, and what follows from it. A Fudge point tells it a second time."""

from bot.cards.card import Card
from bot.cards.markup import italic
from bot.engine.context import Context
from bot.games.fudge.handlers.roller import Hero, aid_rule
from bot.games.fudge.views import wording
from rules.fudge import aid, stunts
from rules.fudge.rolls import OUTCOMES
from rules.fudge.sheet import LastStunt


def outcome_card(opening: str, roll: LastStunt, lines: list[str]) -> Card:
    """`opening` is what comes before the result in the title: "Wren rolls"."""
    outcome = OUTCOMES[roll.result]
    return Card(
        f"{opening} {roll.result.word}: {outcome}",
        [*lines, italic(stunts.prompt(roll.stunt, outcome))],
        accent=wording.ACCENTS[outcome],
    )


def leave_effect(context: Context, helper: Hero, target: Hero, *, hinder: bool) -> str:
    """Put a successful Aid on its target's sheet, and say what it will do."""
    before = target.sheet
    target.save(aid.receive(before, helper.name, hinder=hinder))
    if target.sheet == before:
        state = "hindered" if hinder else "aided"
        return f"{target.name} is already {state}, and it does not stack."
    worth = (aid.HINDRANCE if hinder else aid.AID)[aid_rule(context)]
    return f"{target.name} has {wording.effect(worth)} on their next roll."
