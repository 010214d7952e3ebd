"""The cards for one attack, and for all of a group's."""

from collections.abc import Mapping, Sequence

from bot.cards.card import Accent, Card
from bot.cards.markup import bold, secret
from bot.cards.words import percent
from bot.engine import groups
from bot.games.agents.state import Agent
from bot.games.agents.views.health import protections
from bot.games.agents.views.rolls import faces
from bot.games.agents.views.wording import ACCENT, armor_class, dotted, sources
from rules.agents import derived
from rules.agents.combat import Blow, Exchange, Strike
from rules.agents.health import appearance
from rules.agents.rolls import Damage
from rules.text import count

_MOST_LISTED = 12  # beyond this many attacks, a group's are summed up for each target


def attack_card(agent: Agent, strike: Strike, targets: Sequence[Agent]) -> Card:
    hits = sum(1 for blow in strike.blows if blow.harm)
    lines = [secret(agent, faces(strike.roll))]
    if strike.damage:
        lines.append(_damage(agent, strike.damage, strike.kind))
    for target, blow in zip(targets, strike.blows, strict=True):
        verdict = ("hit" if blow.harm else "miss") if len(targets) > 1 else ""
        lines.append(f"{groups.short(target)}: {dotted([verdict, _effect(target, blow)])}")
    card = Card(f"{agent.name} rolls {strike.roll.total}", lines)
    card.accent = Accent.SUCCESS if hits else Accent.FAILURE
    if not targets:
        card.title, card.accent = f"{card.title} to hit", ACCENT
        card.footnote = f"That hits AC {armor_class(strike.roll.total)} or worse"
    elif len(targets) > 1:
        card.title += f" against {len(targets)} targets: {count(hits, 'hit')}"
    else:
        card.title += f" against {targets[0].name}: {'hit' if hits else 'miss'}"
        chance = percent(strike.blows[0].roll.chance)
        card.footnote = secret([agent, *targets], f"Chance to hit: {chance}")
    return card


def _damage(agent: Agent, dealt: Damage, kind: str | None) -> str:
    result = bold(f"{dealt.total} {kind} damage" if kind else f"{dealt.total} damage")
    floor = " (the least)" if dealt.total > dealt.face + derived.total(dealt.bonuses) else ""
    parts = dotted([f"d6: {dealt.face}", sources(dealt.bonuses)])
    return secret(agent, f"{parts} = {result}{floor}", instead=result)


def _effect(target: Agent, blow: Blow) -> str:
    notes = [f"AC {armor_class(blow.roll.target)}"]
    if blow.harm and (stopping := protections(blow.harm)):
        notes += [*stopping, f"takes {blow.harm.taken}"]
    return secret(target, dotted(notes), instead=appearance(blow.after))


def group_card(everyone: Mapping[str, Agent], exchanges: Sequence[Exchange]) -> Card:
    """The attacks under their targets, each with its total and damage."""
    attackers = [everyone[ref] for ref in dict.fromkeys(each.attacker for each in exchanges)]
    lines = []
    for ref in dict.fromkeys(each.target for each in exchanges):
        target, met = everyone[ref], [each for each in exchanges if each.target == ref]
        ac = f"AC {armor_class(met[0].strike.blows[0].roll.target)}"
        seen = secret(target, ac, instead=appearance(target.sheet))
        lines.append(f"{bold(groups.short(target))} · {seen}")
        if len(exchanges) > _MOST_LISTED:
            lines[-1] += f" · {_hits(met)}"
        else:
            lines += [_exchange(everyone[each.attacker], target, each.strike) for each in met]
    who = attackers[0].name if len(attackers) == 1 else groups.listed(attackers, 3)
    return Card(
        f"{who} {'attacks' if len(attackers) == 1 else 'attack'}: {_hits(exchanges)}",
        lines,
        accent=Accent.SUCCESS if any(each.strike.damage for each in exchanges) else Accent.FAILURE,
    )


def _exchange(attacker: Agent, target: Agent, strike: Strike) -> str:
    rolled = secret(attacker, faces(strike.roll), instead=str(strike.roll.total))
    harm = strike.blows[0].harm
    if strike.damage is None or harm is None:
        return f"{groups.short(attacker)}: {rolled} misses"
    line = (
        f"{groups.short(attacker)}: {rolled} hits · {_damage(attacker, strike.damage, strike.kind)}"
    )
    return line + secret(target, f" · takes {harm.taken}") if harm.stopped else line


def _hits(exchanges: Sequence[Exchange]) -> str:
    dealt = [each.strike.damage.total for each in exchanges if each.strike.damage]
    return f"{len(dealt)} of {len(exchanges)} hit" + (f", for {sum(dealt)}" if dealt else "")
