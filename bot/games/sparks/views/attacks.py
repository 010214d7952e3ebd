"""An exchange on one card, with its odds."""

from bot.cards.card import Accent, Button, Card
from bot.cards.markup import bold, secret, small
from bot.cards.words import percent
from bot.engine import belongings
from bot.engine.context import Context
from bot.games.sparks.actions.combat import MakeAttack
from bot.games.sparks.scene import table
from bot.games.sparks.scene.clashes import Clash, Means
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.state import Hero, house_rules
from bot.games.sparks.views import deeds, machines, rolls
from bot.games.sparks.views.wording import condition
from rules.sparks import combat, d10
from rules.sparks.combat import Exchange
from rules.sparks.effects import Effect
from rules.sparks.health import appearance
from rules.sparks.machine import Machine
from rules.sparks.rolls import Attempt
from rules.text import count


def attack_title(means: Means, target: Target, verb: str = "attacks") -> str:
    title = f"{deeds.actor(means)} {verb} {target.name}"
    if means.deed.by_itself:
        return title
    if not isinstance(means.used, Effect):
        return f"{title} with {means.user.its(means.used.name)}"
    if means.machine:
        return f"{title} with {means.user.its(means.machine.name)}"
    return f"{title} with {secret(means.user, str(means.used), instead='Daring-Do')}"


def odds_of(context: Context, clash: Clash) -> str:
    """The exact odds of a whole exchange. They would give away a secret NPC's dice."""
    odds = combat.odds(clash.attack, clash.defence, house_rules(context))
    return (
        f"Hits {percent(odds.hit)} · harms {percent(odds.levels.at_least(1))}"
        f" · {float(odds.levels.mean):.1f} levels on average"
    )


def exchange_card(context: Context, clash: Clash, result: Exchange, excess: int) -> Card:
    means, target = clash.means, clash.target
    attacker, defender = means.user, target.character
    lines = [line + attacker.mark for line in deeds.description_lines(means)]
    lines.append(_roll_lines("Attack", attacker, clash.attack.attempt, result.attack))
    if result.dodge and clash.defence.dodge:
        lines.append(_roll_lines("Dodge", defender, clash.defence.dodge, result.dodge))
    if result.damage_roll:
        pool = small(rolls.sources(Attempt(clash.attack.damage_pool(result.successes))))
        dice = secret(attacker, f" · {rolls.faces(result.damage_roll)}\n{pool}")
        lines.append(f"Damage {bold(result.damage)}{dice}")
    elif result.soak:
        lines.append(f"Damage {bold(result.damage)}")
    if result.soak:
        lines.append(soak_lines(defender, Attempt(clash.defence.soak), result.soak))
    if result.levels and not target.machine:
        wounds = defender.sheet.wounds
        if defender.secret:
            state = f"{wounds.left} of {wounds.boxes} health left"
            lines.append(f"{defender.name}: {secret(defender, state, instead=appearance(wounds))}")
        elif wounds.penalty:
            lines.append(f"{defender.name} is {condition(wounds)}.")
    if excess and not defender.is_npc:
        lines.append(past_the_track(excess))
    lines += _borrowed(means)
    own_roll = f"Hits {percent(clash.attack.attempt.odds.success)} before any dodge"
    instead = "" if attacker.secret else own_roll
    card = Card(
        f"{attack_title(means, target)}: {_verdict(clash, result)}",
        lines,
        footnote=secret([attacker, defender], odds_of(context, clash), instead=instead),
        accent=_accent(result),
    )
    is_left = result.levels < target.machine.stability if target.machine else not defender.unable
    deeds.add_wear(context, card, means, result.attack, target if is_left else None)
    if is_left and means.deed.weapon and not attacker.profile.scene:
        again = MakeAttack(character=attacker.ref, target=target.ref, using=means.deed.weapon)
        card.controls = [Button("Again", again)]
    return card


def wrecked(context: Context, holder: Hero, machine: Machine) -> Card:
    return Card(
        f"{holder.name}'s {holder.its(machine.name)} is wrecked",
        accent=Accent.FAILURE,
        controls=machines.next_steps(context, holder, machine),
    )


def soak_lines(hero: Hero, attempt: Attempt, rolled: d10.Roll) -> str:
    return _roll_lines("Soak", hero, attempt, rolled)


def past_the_track(excess: int) -> str:
    return f"{count(excess, 'level')} past Incapacitated: the GM decides their fate."


def _roll_lines(label: str, hero: Hero, attempt: Attempt, rolled: d10.Roll) -> str:
    result = f"{label} {bold(rolled.successes)}"
    notes = rolls.attempt_lines(attempt)
    if attempt.pool[0][0] and attempt.base_difficulty == d10.USUAL:
        del notes[0]  # the faces and the parts say as much
    full = [f"{result} · {rolls.faces(rolled)}", *(small(note + hero.mark) for note in notes)]
    public = [result, rolls.hindered_line(attempt)]
    return secret(hero, "\n".join(full), instead="\n".join(filter(None, public)))


def _borrowed(means: Means) -> list[str]:
    hero, weapon = means.user, means.used
    if isinstance(weapon, Effect) or hero.is_npc or weapon in table.own_weapons(hero):
        return []
    if not belongings.of(hero):  # this table may not keep track of them
        return []
    return [small(f"{hero.name} owns no {weapon.name}: it counts if the GM allows")]


def _verdict(clash: Clash, result: Exchange) -> str:
    if not result.attack.successes:
        return "botch" if result.attack.botched else "miss"
    if not result.successes:
        return "dodged"
    if not result.levels:
        return "soaked" if result.damage else "no damage"
    return f"{result.levels} {'Stability' if clash.target.machine else clash.means.used.wound}"


def _accent(result: Exchange) -> Accent:
    if result.levels:
        return Accent.SUCCESS
    return Accent.PARTIAL if result.successes else Accent.FAILURE
