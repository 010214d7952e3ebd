"""Attacks, against a target's AC and with the damage applied."""

from collections.abc import Sequence

from bot.cards.card import Accent, Button, Card
from bot.cards.markup import bold
from bot.cards.words import percent
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.agents.actions import Attack
from bot.games.agents.handlers import encounters, health, menus, rolls, scene
from bot.games.agents.views import controls, wording
from bot.games.agents.views.wording import ACCENT, Agent
from rules.agents import bonuses, derived
from rules.agents import rolls as d20
from rules.agents.health import damage
from rules.agents.rolls import Attack as AttackRoll
from rules.agents.rolls import Damage
from rules.agents.rounds import engage
from rules.refusal import Refusal
from rules.text import count


@handles(Attack)
def attack(context: Context, action: Attack) -> Card:
    kind = action.kind
    agent, rules = scene.able(context, action.character, action.during), scene.house(context)
    targets, kind = (
        scene.aimed_at(context, action.target, action.others, action.picked),
        health.read_type(kind),
    )
    _check_targets(agent, targets)
    asked = bonuses.ask_for(
        agent.sheet, action.ability, effort=action.effort, modifier=action.modifier
    )
    sheet, made = d20.attack(
        agent.sheet,
        asked,
        rules,
        missile=action.missile,
        weapon=action.weapon,
        targets=len(targets),
    )
    whom = wording.whom(targets)
    scene.require_consent(context, targets, f"{agent.name} asks to attack {whom}")
    agent.save(sheet)
    made = made._replace(kind=kind or made.kind)
    card = _strike(context, agent, made, targets)
    card.controls = [*controls.end_turn(context, agent), *_afterwards(context, agent, targets)]
    if not sheet.round and len(targets) < 2 and all(each.sheet.standing for each in targets):
        refs = "+".join(map(sheet.ref, asked.abilities))
        aimed = targets[0].ref if targets else None
        again = Attack(
            character=agent.ref,
            ability=refs,
            missile=action.missile,
            target=aimed,
            modifier=action.modifier,
            weapon=action.weapon,
            kind=kind,
        )
        card.controls = [Button("Again", again)]
    return card


def _check_targets(agent: Agent, targets: Sequence[Agent]) -> None:
    for target in targets:
        if target is agent:
            raise Refusal(f"{agent.name} cannot attack themselves. Choose another target.")
        if target.sheet.dead or not (target.sheet.standing or target.sheet.origin):
            raise Refusal(f"{target.name} is {wording.fallen(target.sheet)}. Choose another.")


def _strike(context: Context, agent: Agent, made: AttackRoll, targets: Sequence[Agent]) -> Card:
    """Settle the attack against each target. With none, the GM reads both rolls off the card."""
    plain = made.roll_to_hit(context)
    rolled = {each: plain.against(derived.armor_class(each.sheet)) for each in targets}
    hit = [each for each in targets if rolled[each].success]
    dealt = made.roll_damage(context) if hit or not targets else None
    lines = [] if agent.secret else [rolls.faces(plain)]
    if dealt:
        lines.append(_damage_line(dealt, made.kind, secret=agent.secret))
    for each in targets:
        notes = [] if each.secret else [f"AC {wording.armor_class(rolled[each].target)}"]
        sheet = engage(each.sheet) if each.sheet.origin == "Trained" else each.sheet
        if dealt and each in hit:
            sheet, harm = damage(sheet, dealt.total, made.kind, scene.house(context), made.affects)
            notes += [wording.fallen(sheet)] if each.secret else health.reduction(harm)
        each.save(sheet)
        if len(targets) > 1:
            notes.insert(0, "hit" if each in hit else "miss")
        if any(notes):
            lines.append(f"{wording.short(each.name)}: {wording.dotted(notes)}")
    card = Card(f"{agent.name} rolls {plain.total}", lines)
    card.accent = Accent.SUCCESS if hit else Accent.FAILURE
    if not targets:
        card.title, card.accent = f"{card.title} to hit", ACCENT
        card.footnote = f"That hits AC {wording.armor_class(plain.total)} or worse"
    elif len(targets) > 1:
        card.title += f" against {len(targets)} targets: {count(len(hit), 'hit')}"
    else:
        card.title += f" against {targets[0].name}: {'hit' if hit else 'miss'}"
        if not (agent.secret or targets[0].secret):
            card.footnote = f"Chance to hit: {percent(rolled[targets[0]].chance)}"
    return card


def _damage_line(dealt: Damage, kind: str | None, *, secret: bool) -> str:
    result = bold(f"{dealt.total} {kind} damage" if kind else f"{dealt.total} damage")
    if secret:
        return result
    floor = " (the least)" * (dealt.total > dealt.face + derived.total(dealt.bonuses))
    parts = wording.dotted([f"d6: {dealt.face}", wording.sources(dealt.bonuses)])
    return f"{parts} = {result}{floor}"


def _afterwards(context: Context, agent: Agent, targets: Sequence[Agent]) -> list[Button]:
    """A way to end the encounter, once the last of a side has fallen."""
    if all(each.sheet.standing for each in targets):
        return []
    encounter = scene.encounter_here(context, agent)
    if not encounter or any(e.sheet.standing for e in menus.around(context, agent, allies=False)):
        return []
    return [encounters.end_button(encounter)]
