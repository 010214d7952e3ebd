"""The buttons on a scene's page. Each runs what the GM could have typed."""

from dataclasses import replace
from typing import Any

from bot.cards.card import Action, Answer, Card
from bot.cards.markup import command
from bot.engine.cast import characters, stage
from bot.engine.core.actions import ACTIONS
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles, run
from bot.engine.play.encounters.actions import StartEncounter
from bot.engine.play.games import game_of
from bot.features.clocks.actions import TickClock
from bot.features.journal import pages
from bot.features.journal.actions import RevealPage, RollTable, ShowPage
from bot.features.packs import current_scene, npcs, views
from bot.features.packs.actions import RunScene
from bot.features.requests.actions import AskForRoll
from bot.features.speech.actions import Say
from bot.features.speech.state import NARRATOR
from rules.model import Model
from rules.refusal import Refusal


@handles(RunScene, prefetch=[characters.whole_table])
def run_scene(context: Context, action: RunScene) -> Answer:
    context.require_gm("run a scene")
    if action.do == "fight":
        return _fight(context, action)
    if action.do == "bring on":
        entering = _enter(context, _npcs(context, action))
        return views.entrance(
            {npc: pages.contents_of(context, npcs.page_of(npc)).text for npc in entering}
        )
    answer = run(context, _typed(context, action))
    return replace(answer, replace=False) if isinstance(answer, Card) else answer  # the page stays


def _typed(context: Context, action: RunScene) -> Action:
    if action.do == "ask":
        return AskForRoll(
            roll=action.roll,
            target=None,
            number=action.target,
            reason=action.reason,
            damage=action.damage,
            half=action.half,
        )
    [ref] = action.refs
    if action.do == "tick":
        return TickClock(key=ref, by=1)
    if action.do == "narrate":
        _play_at_the_table(context)
        contents = pages.contents_of(context, pages.find(context, ref))
        if contents.buttons:  # or else it is only a passage that a scene reads out
            current_scene.note(context, ref)
        return Say(character=None, text=contents.text, voice=NARRATOR)
    if action.do == "roll":
        return RollTable(page=ref)
    return RevealPage(page=ref) if action.do == "reveal" else ShowPage(page=ref)


def _play_at_the_table(context: Context) -> None:
    if context.in_prep:
        context.reply_in(context.home)


def _npcs(context: Context, action: RunScene) -> list[Character[Any]]:
    found = [npc for npc in characters.by_refs(context, Model, action.refs) if npc.is_npc]
    if not found:
        raise Refusal("Those NPCs are no longer at this table.")
    return found


def _enter(context: Context, entering: list[Character[Any]]) -> list[Character[Any]]:
    """In a private thread they enter for its members only, so the table has yet to meet them."""
    _play_at_the_table(context)
    for npc in entering:
        npc.amend(offstage=False)
    if not context.secluded:
        stage.bring_on(context, entering)
    return entering


def _fight(context: Context, action: RunScene) -> Answer:
    foes = _able(_npcs(context, action))
    if not foes:
        raise Refusal("Those foes are beaten already.")
    game = game_of(foes[0])
    party = _able(characters.party(context, game.sheet))
    if not party:
        raise Refusal(
            f"No {game.title} character is here and able to fight. {command('help')} gives each"
            " player one."
        )
    if action.how_many:
        foes = foes[: action.how_many[: len(party)][-1]]
    if game.scenes is None:
        return views.contests(_enter(context, foes))
    if game.scenes.turns:
        return run(context, StartEncounter(picked=[foe.ref for foe in foes]))
    run(context, ACTIONS["fight.start"].build({"character": foes[0].ref, "foe": party[0].ref}))
    for fighter in (*party[1:], *foes[1:]):
        run(context, ACTIONS["fight.join"].build({"character": fighter.ref}))
    return run(context, ACTIONS["fight.show"].build({}))


def _able(several: list[Character[Any]]) -> list[Character[Any]]:
    return [each for each in characters.readable(several) if not each.unable]
