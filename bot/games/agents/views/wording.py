"""How agents' numbers and states read."""

from collections.abc import Iterable, Sequence
from functools import cache

from bot.cards import faces
from bot.cards.card import Button, Card, Control
from bot.cards.markup import bold
from bot.cards.words import dotted, signed
from bot.games.agents.scene import combatant
from bot.games.agents.state import Agent, to_choose
from rules.agents import derived
from rules.agents.abilities import Ability
from rules.agents.advancement import HitPoints
from rules.agents.derived import Bonus
from rules.agents.sheet import Effect, Sheet
from rules.text import count

ACCENT = 0x2F7FD1

Controls = Sequence[Control | Sequence[Button]]


def told(
    agent: Agent, what: str, lines: Sequence[str] = (), controls: Controls = (), *, note: str = ""
) -> Card:
    """A card about one agent, with `note` as its footnote. A secret NPC's is for the GM alone."""
    title = f"{agent.name} {what}"
    return Card(title, lines, footnote=note, accent=ACCENT, controls=controls, about=agent)


def sources(bonuses: Iterable[Bonus]) -> str:
    return dotted(f"{bonus.source} {signed(bonus.amount)}" for bonus in bonuses)


@cache
def armor_class(ascending: int) -> str:
    return f"{derived.descending(ascending)} [{ascending}]".replace("-", "−")


def hit_points(sheet: Sheet) -> str:
    pips = faces.pips(sheet.hp, sheet.max_hp, faces.Pip.HEART)
    return f"HP {pips} {hp(sheet)}"


def hp(sheet: Sheet) -> str:
    return f"{sheet.hp}/{sheet.max_hp}".replace("-", "−")


def hit_point_roll(rolled: HitPoints) -> str:
    extras = [Bonus("Con", rolled.constitution), Bonus("HD", rolled.plus)]
    dice = faces.dice(rolled.faces, 6) or "no new die"
    added = sources(extra for extra in extras if extra.amount)
    if len(rolled.faces) == 1 and not added:
        return f"HP roll: {dice}"
    return f"HP roll: {dotted([dice, added])} = {bold(rolled.total)}"


def movement(sheet: Sheet) -> str:
    ground, swim, fly = derived.movement(sheet)
    return dotted([f"Move {ground}", f"Swim {swim}", f"Fly {fly}" if fly else ""])


def rated(sheet: Sheet, ability: Ability) -> str:
    return f"{ability.label} {signed(sheet.bonus(ability))}"


def enhancements(ability: Ability) -> str:
    named = [each for each in ability.enhancements if each not in ("Affects X", "Duration")]
    phrases = [*named, *(f"Affects {x}" for x in ability.affects)]
    if ability.duration:
        phrases.append(f"Duration {count(ability.duration, 'round')}")
    return ", ".join(phrases)


def always_on(sheet: Sheet, ability: Ability) -> str:
    """The number that a power changes, as it is for this agent."""
    bonus = sheet.bonus(ability)
    if stopped := derived.stops(sheet, ability):
        return f"stops {stopped} of any {ability.detail or ''} damage".replace("  ", " ")
    match ability.acts_as:
        case "Aquatic":
            return f"swims {derived.movement(sheet).swim}, breathes water"
        case "Flight":
            return f"flies {derived.movement(sheet).fly}"
        case "Speed":
            return f"moves {derived.movement(sheet).ground}"
        case "Telekinesis":
            return f"lifts {derived.lift(sheet)} lb"
        case "Healing":
            half, full = (derived.healing(bonus, full=full) for full in (False, True))
            return f"heals {half} a round, or {full} once an encounter"
        case "Strength" | "Smarts":
            return f"{signed(bonus)} to the {ability.detail or 'Strength'} modifier"
    return ""


def effect(held: Effect) -> str:
    lasts = f", {count(held.rounds, 'round')}" if held.rounds > 1 else ""
    return f"{held.source}: {signed(held.amount)} on {held.on}{lasts}"


def states(sheet: Sheet) -> list[str]:
    if not sheet.standing:
        return [sheet.fallen]
    words = [
        sheet.stance if sheet.stance != "Normal" else "",
        f"{sheet.next_stance} next round" if sheet.next_stance else "",
        "tired" if sheet.tired else "",
        "weakened" if sheet.exposed else "",
    ]
    return [word for word in words if word]


def waiting(sheet: Sheet) -> str:
    """What the owner has yet to do."""
    return to_choose(sheet) if sheet.finished else "not finished"


def rank(sheet: Sheet) -> str:
    return f"{sheet.origin}, level {sheet.level}" if sheet.origin else f"Foe, {sheet.hit_dice} HD"


def defence(agent: Agent) -> str:
    return f"AC {armor_class(combatant(agent).armor_class)}"


def attack(sheet: Sheet) -> str:
    bonus = signed(derived.attack_bonus(sheet))
    return f"Attack {bonus}" if sheet.attacks == 1 else f"{sheet.attacks} attacks at {bonus}"
