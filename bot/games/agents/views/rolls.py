"""The cards for a check, a saving throw, one attack, and all of a group's attacks."""

from collections.abc import Mapping, Sequence

from bot.cards import faces
from bot.cards.card import Accent, Card
from bot.cards.markup import bold, secret, small
from bot.cards.words import dotted, percent
from bot.engine.play import groups
from bot.games.agents.scene import kit_of
from bot.games.agents.state import Agent
from bot.games.agents.views.health import protections
from bot.games.agents.views.wording import ACCENT, armor_class, sources
from rules.agents import derived, gear
from rules.agents.combat import Blow, Exchange, Strike
from rules.agents.gear import edge_sources
from rules.agents.health import appearance
from rules.agents.rolls import Damage, Roll
from rules.text import abridged, listing


def d20(rolled: Roll) -> str:
    """The die, beside any that was dropped, and why."""
    thrown = [rolled.face] if rolled.dropped is None else [rolled.face, rolled.dropped]
    return dotted([f"d20: {faces.dice(thrown, 20, dropped=[1])}", edge_sources(rolled.modifiers)])


def working(rolled: Roll) -> str:
    """The die, each modifier with its source, and the total."""
    if rolled.under:
        limit = dotted([f"Score {rolled.target}", sources(rolled.bonuses)])
        return f"{d20(rolled)}\n{limit}: {bold(rolled.needed)} or under"
    parts = dotted([d20(rolled), sources(rolled.bonuses)])
    return f"{parts} = {bold(rolled.total)}" if rolled.bonuses else parts


def verdict(name: str, rolled: Roll) -> str:
    return f"{name} {'succeeds' if rolled.success else 'fails'}: {rolled.total}"


def chance(rolled: Roll) -> str:
    return f"Chance of success: {percent(rolled.chance)}"


def result(agent: Agent, what: str, rolled: Roll) -> Card:
    return Card(
        verdict(agent.name, rolled) + secret(agent, f" against {rolled.needed}"),
        [what, secret(agent, working(rolled))],
        footnote=secret(agent, chance(rolled)),
        accent=Accent.SUCCESS if rolled.success else Accent.FAILURE,
    )


_MOST_LISTED = 12  # beyond this many attacks, a group's are summed up for each target


def attack_card(agent: Agent, strike: Strike, targets: Sequence[Agent]) -> Card:
    hits, total = sum(1 for blow in strike.blows if blow.harm), strike.roll.total
    lines = [secret(agent, working(strike.roll), instead=f"Rolls {bold(total)}")]
    arms = strike.attack.arms
    is_in_the_damage = strike.damage and arms.plus
    if agent.weapon and agent.weapon.name == arms.name and not is_in_the_damage:
        lines.insert(0, secret(agent, small(f"With {agent.weapon.name}")))
    if strike.damage:
        lines.append(_damage(agent, strike.damage, strike.attack.kind))
    for target, blow in zip(targets, strike.blows, strict=True):
        notes = [_effect(target, blow)]
        if len(targets) > 1:
            notes.insert(0, "hit" if blow.harm else "miss")
        lines.append(f"{groups.short(target)}: {dotted(notes)}")
    lines += _repeats([agent])
    if not targets:
        note = f"That hits AC {armor_class(total)} or worse"
        return Card(f"{agent.name} rolls {total} to hit", lines, footnote=note, accent=ACCENT)
    accent = Accent.SUCCESS if hits else Accent.FAILURE
    if len(targets) > 1:
        return Card(f"{agent.name} hits {hits} of {len(targets)}", lines, accent=accent)
    title = f"{agent.name} {'hits' if hits else 'misses'} {targets[0].name}"
    chance = secret([agent, *targets], f"Chance to hit: {percent(strike.blows[0].roll.chance)}")
    return Card(title, lines, footnote=chance, accent=accent)


def _repeats(attackers: Sequence[Agent]) -> list[str]:
    """A mark for each who had attacked in this round already. The GM decides if it stands."""
    return [
        secret(each, f"⚑ {groups.short(each)} has already attacked this round")
        for each in attackers
        if each.found.attacks_made
    ]


def damage_line(dealt: Damage, kind: str | None) -> str:
    floor = " (the least)" if dealt.total > sum(dealt.faces) + derived.total(dealt.bonuses) else ""
    dice = f"d{dealt.sides}: {faces.dice(dealt.faces, dealt.sides)}"
    return f"{dotted([dice, sources(dealt.bonuses)])} = {_amount(dealt, kind)}{floor}"


def _amount(dealt: Damage, kind: str | None) -> str:
    return bold(f"{dealt.total} {kind} damage" if kind else f"{dealt.total} damage")


def _damage(agent: Agent, dealt: Damage, kind: str | None) -> str:
    return secret(agent, damage_line(dealt, kind), instead=_amount(dealt, kind))


def _effect(target: Agent, blow: Blow) -> str:
    notes = [_defence(target, blow)]
    if blow.harm and (stopping := protections(blow.harm)):
        notes += [*stopping, f"takes {blow.harm.taken}"]
    return secret(target, dotted(notes) + target.mark, instead=appearance(blow.after))


def _defence(target: Agent, blow: Blow) -> str:
    worn = gear.numbers(kit_of(target).armor, gear.EDGE_ON_AC)
    named = f" with {listing(abridged([each.source for each in worn], 3))}" if worn else ""
    return f"AC {armor_class(blow.roll.target)}{named}"


def group_card(everyone: Mapping[str, Agent], exchanges: Sequence[Exchange]) -> Card:
    """The attacks under their targets, each with its total and damage."""
    attackers = [everyone[ref] for ref in dict.fromkeys(each.attacker for each in exchanges)]
    lines = []
    for ref in dict.fromkeys(each.target for each in exchanges):
        target, met = everyone[ref], [each for each in exchanges if each.target == ref]
        ac = _defence(target, met[0].strike.blows[0])
        seen = secret(target, ac, instead=appearance(target.sheet))
        lines.append(f"{bold(groups.short(target))} · {seen}")
        if len(exchanges) > _MOST_LISTED:
            lines[-1] += f" · {_hits(met)}"
        else:
            lines += [_exchange(everyone[each.attacker], target, each.strike) for each in met]
    who = attackers[0].name
    if len(attackers) > 1:
        who = f"{groups.group_name(attackers[0].plain_name)} ×{len(attackers)}"
    return Card(
        f"{who}: {_hits(exchanges)}",
        [*lines, *_repeats(attackers)],
        accent=Accent.SUCCESS if any(each.strike.damage for each in exchanges) else Accent.FAILURE,
    )


def _exchange(attacker: Agent, target: Agent, strike: Strike) -> str:
    harm, name = strike.blows[0].harm, groups.short(attacker)
    rolled = secret(attacker, working(strike.roll), instead=f"rolls {strike.roll.total}")
    if strike.damage is None or harm is None:
        return f"{name}: {rolled}, a miss"
    line = f"{name}: {rolled} · {_damage(attacker, strike.damage, strike.attack.kind)}"
    return line + secret(target, f" · takes {harm.taken}") if harm.stopped else line


def _hits(exchanges: Sequence[Exchange]) -> str:
    dealt = [each.strike.damage.total for each in exchanges if each.strike.damage]
    return f"{len(dealt)} of {len(exchanges)} hit" + (f", {sum(dealt)} damage" if dealt else "")
