"""Awarding XP and gaining levels."""

from bot.cards.card import Action, Button, Card, Control, Select
from bot.cards.markup import command
from bot.cards.words import signed
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.agents.actions import AwardXp, LevelUp
from bot.games.agents.handlers import picks, scene
from bot.games.agents.views import controls, wording
from bot.games.agents.views.wording import ACCENT, Agent, told
from rules.agents import advancement, origins
from rules.agents.origins import Origin
from rules.agents.sheet import Sheet
from rules.refusal import Refusal

_MOST_BUTTONS = 5


@handles(AwardXp)
def xp(context: Context, action: AwardXp) -> Card:
    earners = (
        [characters.acting(context, Sheet, action.character)]
        if action.character
        else scene.party(context)
    )
    context.require_gm("award XP")
    if not action.amount:
        raise Refusal("Give an amount above 0, or one below 0 to take XP back.")
    if not earners:
        raise Refusal(f"No agents are seated here. {command('agent create')} makes one.")
    for agent in earners:
        try:
            agent.save(advancement.award(agent.sheet, action.amount))
        except Refusal as refusal:
            raise Refusal(f"{agent.name}: {refusal}") from None
    what = f"{'gains' if action.amount > 0 else 'loses'} {abs(action.amount):,} XP"
    card = told(earners[0], what) if action.character else Card(f"Each agent {what}", accent=ACCENT)
    ready = [agent for agent in earners if advancement.levels_waiting(agent.sheet)]
    if len(ready) > _MOST_BUTTONS:
        card.controls = [
            Select("Level up", LevelUp(character=None), "character", controls.names(ready))
        ]
    else:
        card.controls = [
            Button(f"Level up {agent.short_name(wording.SHORT)}", level_up_call(agent), "good")
            for agent in ready
        ]
    return card


def level_up_call(agent: Agent) -> Action:
    return LevelUp(character=agent.ref, level=agent.sheet.level)


@handles(LevelUp)
def level_up(context: Context, action: LevelUp) -> Card:
    """A button gives the `level` that it was made at, so that it gains one level only."""
    agent = scene.playing(context, action.character)
    before = agent.sheet
    if action.level not in (None, before.level):
        raise Refusal(f"That is already done. {command('agent levelup')} goes on from there.")
    if advancement.open_kinds(before):
        lines = ["It can wait for as long as you like, but comes before the next level."]
        return told(agent, "has a pick to make", lines, picks.selects(context, agent))
    sheet, rolled = advancement.level_up(before, scene.house(context), context)
    agent.save(sheet)
    lines = [*_steps(sheet.origin or "Trained", sheet.level), wording.hit_point_roll(rolled)]
    if sheet.max_hp == before.max_hp:
        lines.append(f"That is no better, so Max HP stays {sheet.max_hp}.")
    card = told(agent, f"reaches level {sheet.level}", lines, onward(context, agent))
    if advancement.open_kinds(sheet):
        card.footnote = "Make one pick, now or on any later day"
    return card


def onward(context: Context, agent: Agent) -> list[Control]:
    """The open pick, or else the next level that is waiting."""
    if advancement.open_kinds(agent.sheet):
        return picks.selects(context, agent)
    if advancement.levels_waiting(agent.sheet):
        return [Button(f"Level up to {agent.sheet.level + 1}", level_up_call(agent), "good")]
    return []


def _steps(origin: Origin, level: int) -> list[str]:
    old, new = origins.row(origin, level - 1), origins.row(origin, level)
    attack = signed(new.attack)
    attack = f"{signed(old.attack)} → {attack}" if new.attack != old.attack else f"stays {attack}"
    return [
        f"Save {old.save} → {new.save} · Attack {attack}",
        f"HD {old.hit_dice} → {new.hit_dice}",
    ]
