"""The cards for a move: a machine or Effect at work, an attack that waits, and an exchange."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Accent, Button, Card, Control, Option, Select, Waiting
from bot.cards.markup import bold, italic, secret, small
from bot.cards.words import percent
from bot.engine.cast import permissions
from bot.engine.core.context import Context
from bot.engine.play import belongings, groups
from bot.games.sparks.actions.combat import Defend, MakeAttack, ShowDefence, WithdrawAttack
from bot.games.sparks.actions.machines import UseMachine
from bot.games.sparks.scene import finding, preparing
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.scene.preparing import Move, PreparedAttack
from bot.games.sparks.state import ENCOUNTER, Hero, house_rules
from bot.games.sparks.views import machines, rolls, specs
from bot.games.sparks.views.rolls import roll_card
from bot.games.sparks.views.wording import ACCENT, condition, status
from rules.sparks import combat, d10
from rules.sparks.combat import Exchange
from rules.sparks.daring import RAISE_COST
from rules.sparks.effects import LEVELS_PER_SUCCESS, Effect
from rules.sparks.health import Wounds, appearance, hurt
from rules.sparks.machine import BOTCH_FAILURES, BOTCH_USES, Machine
from rules.sparks.rolls import Attempt
from rules.sparks.spheres import Sphere
from rules.text import count, count_dice

_MOST_WITH_DICE = 5  # attacks on one card


def actor(move: Move) -> str:
    """Who acts: a character, or their Clank."""
    if move.choice.by_itself and move.machine:
        return f"{move.user.name}'s {move.user.its(move.machine.name)}"
    return move.user.name


def description_lines(move: Move) -> list[str]:
    told = move.used.description if isinstance(move.used, Effect) else ""
    return [italic(told)] if told and not move.choice.by_itself else []


def worked(
    context: Context,
    move: Move,
    attempt: Attempt,
    rolled: d10.Roll,
    *,
    target: Target | None,
    healed: int,
) -> Card:
    hero, effect = move.user, move.used
    if move.choice.by_itself:
        did = f"{actor(move)} acts"
    elif move.machine:
        did = f"{hero.name} uses {move.machine.name}"
    else:
        did = f"{hero.name} dares{secret(hero, f' {effect}')}"
    if target and target != Target(hero):
        did += f" on {target.name}"
    card = roll_card(did, hero, attempt, rolled)
    lines = [*description_lines(move), *card.lines]
    if isinstance(effect, Effect) and rolled.successes:
        lines += _result(context, move, effect, rolled.successes, target, healed)
    is_healing = isinstance(effect, Effect) and effect.purpose == "healing"
    is_well = is_healing and target and not target.character.sheet.wounds.total
    untargeted = target is None and move.purpose != "tool"
    again = _use_again(move, None if is_well else target, untargeted=untargeted)
    return with_wear(context, replace(card, lines=lines), move, rolled, again)


def _use_again(move: Move, target: Target | None, *, untargeted: bool = False) -> UseMachine:
    return UseMachine(
        character=move.user.ref,
        machine=move.choice.machine,
        target=target.ref if target else None,
        effect=str(move.choice.effect + 1),
        untargeted=untargeted,
    )


def with_wear(context: Context, card: Card, move: Move, rolled: d10.Roll, last: UseMachine) -> Card:
    """The card with what the use did to its machine, and buttons for the next step with it."""
    hero = move.user
    if move.machine is None:
        return card
    machine = hero.sheet.machine(move.machine.name)
    is_news = machine.state != "working" or not rolled.successes
    lines = machines.wear_lines(hero.sheet, machine) if is_news else []
    if rolled.botched and machine.uses_left is None:
        lines.insert(0, "The GM says what goes wrong.")
    elif rolled.botched:
        lines.insert(0, f"A botch costs {BOTCH_USES} uses and counts as {BOTCH_FAILURES} failures.")
    if hero.secret:  # changes to its sheet are not announced
        lines.append(f"{machine.name}: {status(hero.sheet, machine)}")
    card = card.plus(lines=[secret(hero, line) for line in lines])
    if machine.state == "working" and hero.profile.scene:
        return card
    return card.plus(controls=[machines.next_steps(context, hero, machine, last)])


def which_effect(machine: Machine, use: UseMachine) -> Card:
    options = [
        Option(specs.effect_of(effect), str(at), effect.description or specs.purpose_of(effect))
        for at, effect in enumerate(machine.design.effects, 1)
    ]
    return Card(
        f"{machine.name} has {len(options)} Effects",
        accent=ACCENT,
        controls=[Select("Use one Effect", use, "effect", options)],
        private=True,
    )


def _result(
    context: Context, move: Move, effect: Effect, successes: int, target: Target | None, healed: int
) -> list[str]:
    if effect.purpose == "weapon":
        damage = effect.damage(successes, house_rules(context))
        why = secret(move.user, _damage_line(context, effect, successes))
        return [f"As a weapon: {bold(f'{damage} {effect.wound}')} damage", why]
    if effect.purpose == "healing" and target:
        told = f"{target.name} heals {bold(count(healed, 'level'))}."
        return [secret(target.character, told, instead=f"{target.name} is treated.")]
    if effect.purpose == "healing":
        return [f"It can heal {bold(count(successes * LEVELS_PER_SUCCESS, 'level'))}."]
    if effect.purpose == "shield" and target:
        armour = bold(count_dice(target.character.sheet.shield))
        armour = secret(target.character, f"{armour} of armour", instead="a shield")
        return [f"{target.name} has {armour} until the scene ends."]
    return []


def attack_title(move: Move, target: Target, verb: str = "attacks") -> str:
    title = f"{actor(move)} {verb} {target.name}"
    if move.choice.by_itself:
        return title
    if not isinstance(move.used, Effect):
        return f"{title} with {move.user.its(move.used.name)}"
    if move.machine:
        return f"{title} with {move.user.its(move.machine.name)}"
    return f"{title} with {secret(move.user, str(move.used), instead='Daring-Do')}"


def odds_of(context: Context, ready: PreparedAttack) -> str:
    """The exact odds of a whole exchange. They would give away a secret NPC's dice."""
    odds = combat.odds(ready.attack, ready.defence, house_rules(context))
    return (
        f"Hits {percent(odds.hit)} · harms {percent(odds.levels.at_least(1))}"
        f" · {float(odds.levels.mean):.1f} levels on average"
    )


def exchange_card(
    context: Context, ready: PreparedAttack, result: Exchange, before: Wounds
) -> Card:
    move, target = ready.move, ready.target
    attacker, defender = move.user, target.character
    lines = [line + attacker.mark for line in description_lines(move)]
    lines.append(roll_lines("Attack", attacker, ready.attack.attempt, result.attack))
    if result.dodge and ready.defence.dodge:
        lines.append(roll_lines("Dodge", defender, ready.defence.dodge, result.dodge))
    if result.damage_roll:
        pool = small(rolls.sources(Attempt(ready.attack.damage_pool(result.successes))))
        dice = secret(attacker, f" · {rolls.faces(result.damage_roll)}\n{pool}")
        lines.append(f"Damage {bold(result.damage)}{dice}")
    elif isinstance(move.used, Effect) and result.successes:
        why = secret(attacker, "\n" + _damage_line(context, move.used, result.successes))
        lines.append(f"Damage {bold(result.damage)}{why}")
    if result.soak:
        lines.append(roll_lines("Soak", defender, Attempt(ready.defence.soak), result.soak))
    if result.levels and not target.machine:
        wounds = defender.sheet.wounds
        if defender.secret:
            state = f"{wounds.left} of {wounds.boxes} health left"
            lines.append(f"{defender.name}: {secret(defender, state, instead=appearance(wounds))}")
        elif wounds.penalty:
            lines.append(f"{defender.name} is {condition(wounds)}.")
        if not defender.is_npc:
            lines += past_the_track(hurt(before, result.levels, move.used.wound)[1])
    lines += [*_borrowed(move), *_extra_attack(context, move)]
    own_roll = f"Hits {percent(ready.attack.attempt.odds.success)} before any dodge"
    instead = "" if attacker.secret else own_roll
    card = Card(
        f"{attack_title(move, target)}: {_verdict(ready, result)}",
        lines,
        footnote=secret([attacker, defender], odds_of(context, ready), instead=instead),
        accent=_accent(result),
    )
    is_left = result.levels < target.machine.stability if target.machine else not defender.unable
    if is_left and move.choice.weapon and not attacker.profile.scene:
        again = MakeAttack(character=attacker.ref, target=target.ref, using=move.choice.weapon)
        return card.plus(controls=[Button("Again", again)])
    return with_wear(
        context, card, move, result.attack, _use_again(move, target if is_left else None)
    )


def _damage_line(context: Context, effect: Effect, successes: int) -> str:
    """How an Effect's successes come to its damage."""
    counted = count(successes, "success", "successes")
    if effect.rank(Sphere.FORCES):
        counted += " + 1 for Forces"
    if house_rules(context).damage == "chart":
        return small(f"{counted}, on the damage chart")
    return small(f"{counted}, at {LEVELS_PER_SUCCESS} levels each")


def _extra_attack(context: Context, move: Move) -> list[str]:
    scene = ENCOUNTER.of(context, move.user)
    if scene is None or move.choice.by_itself:
        return []
    made = scene.state.round_attacks.get(move.user.ref, 0)
    span = "turn" if (scene.state.up, scene.state.attacks) == (move.user.ref, made) else "round"
    return [f"⚠ Attack {made} in this {span}: it counts if the GM allows"] if made > 1 else []


def group_card(exchanges: Sequence[tuple[PreparedAttack, Exchange]]) -> Card:
    """A line for each attack, with its dice if there are only a few."""
    lines = []
    for ready, result in exchanges:
        attacker, defender = ready.move.user, ready.target.character
        verdict = bold(_verdict(ready, result))
        lines.append(f"{groups.short(attacker)} attacks {groups.short(defender)}: {verdict}")
        steps = [
            ("Attack", attacker, result.attack),
            ("Dodge", defender, result.dodge),
            ("Damage", attacker, result.damage_roll),
            ("Soak", defender, result.soak),
        ]
        shown = [
            f"{step} {rolled.successes}{secret(who, f' ({rolls.faces(rolled)})')}"
            for step, who, rolled in steps
            if rolled
        ]
        if len(exchanges) <= _MOST_WITH_DICE:
            lines.append(small(" · ".join(shown) + attacker.mark + defender.mark))
    group = [ready.move.user for ready, _ in exchanges]
    return Card(f"All attack: {groups.listed(group, 3)}", lines, accent=ACCENT)


def past_the_track(excess: int) -> list[str]:
    told = f"{count(excess, 'level')} past Incapacitated: the GM decides their fate."
    return [told] if excess else []


def roll_lines(label: str, hero: Hero, attempt: Attempt, rolled: d10.Roll) -> str:
    result = f"{label} {bold(rolled.successes)}"
    notes = rolls.attempt_lines(attempt)
    if attempt.pool[0][0] and attempt.base_difficulty == d10.USUAL:
        del notes[0]  # the faces and the parts say as much
    full = [f"{result} · {rolls.faces(rolled)}", *(small(note + hero.mark) for note in notes)]
    public = [result, rolls.hindered_line(attempt)]
    return secret(hero, "\n".join(full), instead="\n".join(filter(None, public)))


def _borrowed(move: Move) -> list[str]:
    hero, weapon = move.user, move.used
    if isinstance(weapon, Effect) or hero.is_npc or weapon in finding.own_weapons(hero):
        return []
    note = small(f"{hero.name} owns no {weapon.name}: it counts if the GM allows")
    return [note] if belongings.of(hero) else []  # some tables keep no belongings


def _verdict(ready: PreparedAttack, result: Exchange) -> str:
    if not result.attack.successes:
        return "botch" if result.attack.botched else "miss"
    if not result.successes:
        return "dodged"
    if not result.levels:
        return "soaked" if result.damage else "no damage"
    return f"{result.levels} {'Stability' if ready.target.machine else ready.move.used.wound}"


def _accent(result: Exchange) -> Accent:
    if result.levels:
        return Accent.SUCCESS
    return Accent.PARTIAL if result.successes else Accent.FAILURE


def defence_card(context: Context, key: str, move: Move, defender: Hero) -> Card:
    """One tap answers it. Each choice has its odds, unless the attacker's dice are secret."""
    target, sheet = Target(defender), defender.sheet
    dodging = preparing.attack(context, move, target)
    dodge = Defend(character=defender.ref, attack=key)
    lines = [*description_lines(move), *_extra_attack(context, move)]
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
    return Card("That attack can no longer be made", accent=ACCENT, controls=controls)
