"""The parts of a sheet that last for a round or an encounter, and when they expire."""

from collections.abc import Callable

from rules.agents.sheet import SUSTAINED, Round, Sheet, Stance
from rules.refusal import Refusal

_UNTOUCHED = Round()


def take_stance(sheet: Sheet, stance: Stance) -> Sheet:
    """Change stance: at once, or from the next round if the agent has acted or been attacked."""
    if sheet.origin != "Trained":
        raise Refusal("Only Trained agents have stances.")
    if stance == (sheet.next_stance or sheet.stance):
        raise Refusal(f"The stance is set to {stance} already.")
    if sheet.round and sheet.round.engaged:
        return sheet.this_round(next_stance=None if stance == sheet.stance else stance)
    return sheet.but(stance=stance)


def engage(sheet: Sheet) -> Sheet:
    return sheet.this_round(engaged=True) if sheet.round and not sheet.round.engaged else sheet


def new_round(sheet: Sheet) -> Sheet:
    """Begin a round: reset uses and count effects down. `turn_reached` removes those now at 0."""
    if sheet.round == _UNTOUCHED and not sheet.effects:
        return sheet
    lasting = [
        each.but(rounds=each.rounds - 1)
        for each in sheet.effects
        if each.rounds > (1 if each.on == SUSTAINED else 0)
    ]
    return sheet.but(round=_UNTOUCHED, effects=lasting, stance=sheet.next_stance or sheet.stance)


def turn_reached(sheet: Sheet, ref: str, is_reached: Callable[[str], bool]) -> Sheet:
    """Remove the effects at 0 rounds whose giver's turn has come. `ref` is the sheet's own."""
    lasting = [each for each in sheet.effects if each.rounds or not is_reached(each.by or ref)]
    return sheet if len(lasting) == len(sheet.effects) else sheet.but(effects=lasting)


def recovered(sheet: Sheet) -> Sheet:
    """The sheet with its once-an-encounter uses back."""
    spent = sheet.tired or sheet.full_heal_used
    return sheet.but(tired=None, full_heal_used=False) if spent else sheet


def enter(sheet: Sheet, *, returning: bool = False, paused: Round | None = None) -> Sheet:
    """Join an encounter. One who is `returning` regains no uses, and resumes a `paused` round."""
    return (sheet if returning else recovered(sheet)).but(round=paused or _UNTOUCHED)


def leave(sheet: Sheet) -> Sheet:
    return sheet.but(round=None, effects=(), stance=sheet.next_stance or sheet.stance)
