"""Awarding XP, gaining levels and making picks."""

from bot.cards.card import Answer, Card
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.play import several
from bot.games.agents import scene
from bot.games.agents.actions import AwardXp, LevelUp, MakePick
from bot.games.agents.handlers.session import count_unawarded
from bot.games.agents.state import ENCOUNTER, HOMEBREW, Agent, house_rules, to_choose
from bot.games.agents.views import advancement as views
from bot.games.agents.views.sheet import progress
from rules.agents import advancement
from rules.agents.sheet import Sheet
from rules.refusal import Refusal


@handles(AwardXp)
@several.each_named(Sheet, lambda agent, _: not agent.sheet.dead)
def award_xp(context: Context, action: AwardXp) -> Card:
    earners = _earners(context, action)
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
    count_unawarded(context, -max(0, action.amount) * len(earners))
    return views.awarded(earners, action.amount)


def _earners(context: Context, action: AwardXp) -> list[Agent]:
    if action.character:
        return [characters.acting(context, Sheet, action.character)]
    party = scene.party(context)
    return [agent for agent in party if agent.ref in action.picked] if action.picked else party


@handles(LevelUp)
def level_up(context: Context, action: LevelUp) -> Card:
    agent = scene.playing(context, action.character)
    _require_no_fight(context, agent)
    before = agent.sheet
    if action.level not in (None, before.level):
        raise Refusal(f"That is already done. {command('agent levelup')} goes on from there.")
    if advancement.open_kinds(before):
        return views.pick_waiting(context, agent)
    sheet, rolled = advancement.level_up(before, house_rules(context), context)
    agent.save(sheet)
    return views.level_gained(context, agent, before, rolled)


@handles(MakePick)
def make_pick(context: Context, action: MakePick) -> Answer:
    """`made` counts the picks before this one, so that an old list cannot make a later pick."""
    agent = characters.acting(context, Sheet, action.character, lambda s: bool(to_choose(s)))
    before = agent.sheet
    offered = advancement.offered(before, HOMEBREW.around(agent))
    pick = next((each for each in offered if each.key == action.pick), None)
    if action.made != before.picks_made:
        raise Refusal("That choice is already made.")
    if pick is None:
        raise Refusal("That choice is already made, or is no longer on offer at this table.")
    if agent.finished:
        agent.require_able()
        _require_no_fight(context, agent)
    wanted = advancement.detail_for(before, pick)
    if wanted and action.typing:
        return views.detail_form(action, pick, wanted)
    if wanted and not action.detail:
        return views.which_detail(agent, pick, wanted)
    sheet, ability = advancement.take(before, pick, action.detail, house_rules(context))
    agent.save(sheet)
    if not before.abilities:
        return progress(context, agent)
    return views.pick_made(context, agent, pick, ability)


def _require_no_fight(context: Context, agent: Agent) -> None:
    """Refuse to advance in an encounter. Stepping out of one that goes on makes no difference."""
    fights = ENCOUNTER.all_on(context, out_of_sight_too=True)
    if any(each.state.fighter(agent.ref) for each in fights):
        raise Refusal(f"{agent.name} can advance once the GM has ended the encounter.")
