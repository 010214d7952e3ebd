"""Blood Dice: one boosts a roll, one heals a lost die, and feeding brings one back."""

from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.risus.sheet import Cliche, Sheet


def roll_for_the_night(sheet: Sheet, dice: Dice) -> tuple[Sheet, int | None]:
    """Set blood to a d4, or to the cap if that is lower. Return the sheet and the d4, if any."""
    if sheet.clan is None:
        return sheet, None
    [face] = dice.roll(1, 4)
    return sheet.but(blood=min(face, sheet.blood_cap), boost=False), face


def boost(sheet: Sheet) -> Sheet:
    if sheet.boost:
        raise Refusal("A Blood Die is already waiting for the next roll, and one is the limit.")
    require_blood(sheet)
    return sheet.but(blood=sheet.blood - 1, boost=True)


def heal(sheet: Sheet, cliche: Cliche) -> Sheet:
    require_blood(sheet)
    if cliche.dice == cliche.full:
        raise Refusal(f"{cliche.name} has all of its dice, so there is nothing to heal.")
    return sheet.with_cliche(cliche.but(dice=cliche.dice + 1), blood=sheet.blood - 1)


def feed(sheet: Sheet, amount: int = 1) -> Sheet:
    require_vampire(sheet)
    cap = sheet.blood_cap
    if sheet.blood == cap:
        raise Refusal(f"Blood is already at its cap of {cap}, the highest cliché.")
    return sheet.but(blood=min(sheet.blood + amount, cap))


def feeding_needs_gm(amount: int, *, in_a_fight: bool) -> bool:
    return in_a_fight or amount > 1


def require_vampire(sheet: Sheet) -> None:
    if sheet.clan is None:
        raise Refusal("Only a vampire has Blood Dice and Disciplines. This character has no clan.")


def require_blood(sheet: Sheet) -> None:
    require_vampire(sheet)
    if sheet.blood == 0:
        raise Refusal("There are no Blood Dice left. Feed first.")
