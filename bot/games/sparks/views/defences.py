"""The card on which an attack waits for a player's answer."""

from dataclasses import replace

from bot.cards.card import Accent, Button, Card, Control, Option, Select, Waiting
from bot.cards.markup import secret, small
from bot.engine.cast import permissions
from bot.engine.core.context import Context
from bot.games.sparks.actions.combat import Defend, ShowDefence, WithdrawAttack
from bot.games.sparks.scene import preparing
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.scene.preparing import Move
from bot.games.sparks.state import Hero
from bot.games.sparks.views import moves
from bot.games.sparks.views.attacks import attack_title, odds_of
from bot.games.sparks.views.wording import ACCENT
from rules.sparks import d10
from rules.sparks.daring import RAISE_COST
from rules.text import count_dice


def defence_card(context: Context, key: str, move: Move, defender: Hero) -> Card:
    """One tap answers it. Each choice has its odds, unless the attacker's dice are secret."""
    target, sheet = Target(defender), defender.sheet
    dodging = preparing.attack(context, move, target)
    dodge = Defend(character=defender.ref, attack=key)
    lines = moves.description_lines(move)
    controls: list[Control] = []
    if dodging.defence.dodge:
        label = f"Dodge ({count_dice(dodging.defence.dodge.dice)})"
        controls.append(Button(label, dodge, "primary", once="d"))
        lines.append(secret(move.user, small(f"Dodge: {odds_of(context, dodging)}")))
    taking = preparing.attack(context, move, target, dodge=False)
    lines.append(secret(move.user, small(f"Take it: {odds_of(context, taking)}")))
    controls.append(Button("Take it", replace(dodge, dodge=False), once="d"))
    withdraw = WithdrawAttack(character=move.user.ref, attack=key)
    controls.append(Button("Withdraw the attack", withdraw, once="d"))
    difficulty = d10.USUAL if move.user.secret else dodging.attack.attempt.difficulty
    raises = []
    for steps in range(1, min(sheet.daring_do // RAISE_COST, d10.HARDEST - difficulty) + 1):
        harder = preparing.attack(context, move, target, raised=steps)
        label = f"Raise its difficulty by {steps} ({steps * RAISE_COST} DP)"
        raises.append(
            Option(label, str(steps), "" if move.user.secret else odds_of(context, harder))
        )
    placeholder = "Dodge with Daring-Do" if dodging.dodging else "Use Daring-Do"
    controls.append(Select(placeholder, dodge, "steps", raises, once="d"))
    return Card(
        attack_title(move, target),
        lines,
        waiting=Waiting(
            permissions.waiting_for(context, defender),
            ShowDefence(character=defender.ref, attack=key),
        ),
        accent=Accent.PARTIAL,
        controls=controls,
        ping=permissions.deciders(context, defender),
    )


def called_off(attacker: Hero | None, defender: Hero | None, why: str) -> Card:
    whose = f"{attacker.name}'s attack" if attacker else "The attack"
    on = f" on {defender.name}" if defender else ""
    return Card(f"{whose}{on} {why}", accent=ACCENT, replace=True)


def lapsed(settle: Defend) -> Card:
    controls = [Button("Dismiss it", settle)]
    return Card("That attack can no longer be made", accent=ACCENT, controls=controls, private=True)
