"""A private card for putting a move together by tapping. Its controls hold the choices so far."""

from collections.abc import Sequence

from bot.cards.card import Action, Button, Card, Control, Option, Select
from bot.cards.markup import command
from bot.cards.words import percent
from bot.engine import characters
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles, run
from bot.games.risus.actions import (
    AnswerContest,
    Attack,
    Defend,
    LeaveFight,
    PlanMove,
    PromptAnswer,
)
from bot.games.risus.handlers import blood, contests, moves
from bot.games.risus.handlers.fight import results
from bot.games.risus.handlers.fight.scene import Scene, callers_scene, fighter
from bot.games.risus.handlers.moves import Extra
from bot.games.risus.views import wording
from rules.refusal import Refusal
from rules.risus import odds, rolls
from rules.risus.fight.state import Fight
from rules.risus.rolls import Move, Pool
from rules.risus.sheet import Sheet
from rules.text import count_dice

_MOST_TARGETS, _MOST_PUMPS = 50, 8


@handles(PlanMove, read_only=True)
def plan(context: Context, action: PlanMove) -> Card:
    """An attack; or the answer to one, or to a contest, if that is what is awaited."""
    cliche = action.cliche
    extras = action.extras
    stamp = action.stamp
    hero = fighter(context, action.character)
    scene = Scene(context)
    scene.require_round(hero, stamp)
    scene.require_fight(action.fight_stamp if stamp is None else scene.fight.stamp)
    melee = scene.ongoing_or_new()
    own = melee.fight.fighters.get(hero.ref)
    free = own.free if own else rolls.FREE_DICE * melee.fight.free_dice
    sheet, stamp = hero.sheet, own.stamp if own and not action.challenge else None
    if cliche is None:
        usual = melee.usual_move(hero.ref)
        cliche, extras = _ref(sheet, usual), [] if action.challenge else _extras(usual)
    if action.challenge:
        offer, challenger = contests.open_challenge(context, action.challenge)
        free = rolls.FREE_DICE * (offer.free_dice or cliche == moves.NO_CLICHE)
    move = rolls.affordable(sheet, moves.read(sheet, cliche, extras, action.pump), free)
    pool, cliche, extras = rolls.gather(sheet, move, free), _ref(sheet, move), _extras(move)
    again = PlanMove(
        character=hero.ref,
        target=action.target,
        cliche=cliche,
        extras=extras,
        pump=move.pump,
        stamp=stamp,
        challenge=action.challenge,
    )
    paid = [*extras, *moves.with_blood(sheet)[1:]] if move.blood else extras

    card = Card("", [wording.pool_line(pool)], accent=wording.ACCENT, private=True, replace=True)
    aiming: list[Control] = []
    if action.challenge:
        card.title = f"{hero.name} answers {challenger.name}"
        go = AnswerContest(
            character=hero.ref, key=action.challenge, cliche=cliche, extras=paid, pump=move.pump
        )
    elif incoming := melee.fight.attack_on(hero.ref):
        card.title = f"{hero.name} answers {scene.name(incoming.attackers[0])}"
        go = Defend(character=hero.ref, cliche=cliche, extras=paid, pump=move.pump, stamp=stamp)
    else:
        melee.require_idle(hero.ref)
        foes = _foes(scene, hero)
        foe = characters.target(context, Sheet, action.target) if action.target else foes[0]
        card.title, card.footnote = (
            f"{hero.name} attacks {foe.name}?",
            _chance(scene, pool, hero, foe),
        )
        options = [Option(c.name, c.ref, chosen=c is foe) for c in foes[:_MOST_TARGETS]]
        if len(foes) > _MOST_TARGETS:
            card.lines = [*card.lines, f"{command('fight attack')} reaches those not listed."]
        aiming += Select("Target", again, "target", options).split()
        go = Attack(
            character=hero.ref,
            target=foe.ref,
            cliche=cliche,
            extras=paid,
            pump=move.pump,
            stamp=stamp,
        )
    last = move.blood and sheet.blood == 1 and not sheet.boost
    roll = Button("Roll: last Blood Die" if last else "Roll", go, "primary", once="g")
    no_cliche = free > 0 or bool(action.challenge)
    card.controls = [*aiming, *_dials(sheet, pool, again, no_cliche=no_cliche), roll]
    return card


@handles(PromptAnswer, read_only=True)
def prompt(context: Context, action: PromptAnswer) -> Card:
    """Whatever the fight is waiting for from the caller."""
    scene = callers_scene(context, action.fight_stamp)
    scene.require_fight(action.fight_stamp)
    fight = scene.ongoing().fight
    waited_for = [ref for leader in fight.awaited for ref in fight.unit(leader)]
    if not (heroes := callers(scene, waited_for)):
        raise Refusal("The fight is not waiting for you.")
    hero = heroes[0]
    if fight.attack_on(hero.ref):
        card = run(context, PlanMove(character=hero.ref))
        if isinstance(card, Card):
            return card
    if hit := fight.hit_on(hero.ref):
        card = Card("Who takes the hit?", accent=wording.ACCENT, private=True)
        return results.ask_for_a_volunteer(scene, hit, card)
    stamp = fight.fighters[hero.ref].stamp
    buttons = blood.heal_buttons(hero, scene.healable(hero), stamp)
    buttons.append(Button("Yield", LeaveFight(character=hero.ref, stamp=stamp)))
    return Card(f"{hero.name} is down", accent=wording.ACCENT, controls=buttons, private=True)


def callers(scene: Scene, refs: Sequence[str]) -> list[Character[Sheet]]:
    """Which of these the caller stands for: their own; for a GM, else the NPCs, else anyone."""
    context, heroes = scene.context, scene.present(refs)
    own = [hero for hero in heroes if hero.owner == context.user]
    if own or not context.is_gm:
        return own
    return [hero for hero in heroes if hero.is_npc] or heroes


def attack_button(fight: Fight) -> Button:
    return Button("Attack…", PlanMove(character=None, fight_stamp=fight.stamp), "primary")


def more_button(hero: Character[Sheet], call: Action) -> Button:
    return Button("GM: answer…" if hero.secret else "More options…", call)


def _ref(sheet: Sheet, move: Move) -> str:
    return moves.cliche_ref(sheet, move.cliche)


def _extras(move: Move) -> list[Extra]:
    return moves.extras(
        blood=move.blood, lucky=move.lucky, inappropriate=move.inappropriate, tools=move.tools
    )


def _foes(scene: Scene, hero: Character[Sheet]) -> list[Character[Sheet]]:
    """Who can be attacked, likeliest first: enemies in the fight, then those outside it."""
    fighters = {} if scene.fight.over else scene.fight.fighters
    own, unit = fighters.get(hero.ref), scene.fight.unit(hero.ref)

    def rank(other: Character[Sheet]) -> tuple[bool, bool, bool]:
        them = fighters.get(other.ref)
        enemy = them and (them.side != own.side if own else other.is_npc != hero.is_npc)
        faced = them and own and them.stamp == own.stamp
        return not enemy, not (enemy and faced), other.is_npc == hero.is_npc

    fallen = {ref for ref, each in fighters.items() if each.state != "up"}.union(unit)
    foes = [c for c in reversed(characters.present(scene.context, Sheet)) if c.ref not in fallen]
    if not foes:
        raise Refusal(f"There is nobody to attack. The GM makes foes with {command('risus npc')}.")
    return sorted(foes, key=rank)


def _chance(scene: Scene, pool: Pool, hero: Character[Sheet], foe: Character[Sheet]) -> str:
    teamed = scene.fight.team_of(hero.ref) or scene.fight.team_of(foe.ref)
    if teamed or (foe.secret and not scene.context.is_gm):
        return ""
    them = None if scene.fight.over else scene.fight.fighters.get(foe.ref)
    theirs = foe.sheet.best.dice + (them.free if them else pool.free) + foe.sheet.boost
    win = odds.of_exchange(pool.dice, theirs).win
    return f"Chance to win the round against {count_dice(theirs)}: {percent(win)}"


def _dials(sheet: Sheet, pool: Pool, again: Action, *, no_cliche: bool) -> list[Select]:
    move, used = pool.move, pool.cliche
    cliches = [
        Option(wording.rated(each, 90), sheet.ref(each), chosen=each is used)
        for each in sheet.cliches
        if each.dice
    ]
    if no_cliche:
        cliches.append(Option("No fitting cliché", moves.NO_CLICHE, chosen=used is None))
    offered = (
        (moves.can_boost(sheet), Extra.BLOOD, f"Add {moves.blood_words(sheet)}", "One more die"),
        (sheet.lucky_shots, Extra.LUCKY, "Lucky Shot", "One more die"),
        (True, Extra.INAPPROPRIATE, "Inappropriate cliché", "In a fight, a win costs them 3 dice"),
        (True, Extra.NO_TOOLS, "Without tools", "Half the dice"),
    )
    chosen = _extras(move)
    extras = [Option(label, x, hint, x in chosen) for able, x, label, hint in offered if able]
    pumps = [Option("No pump", "0")] + [
        Option(f"Pump by {n}", str(n), f"Lose {rolls.pump_cost(used, n)} after", n == move.pump)
        for n in range(1, min(rolls.most_pump(used), _MOST_PUMPS) + 1)
        if used
    ]
    return [
        Select("Cliché", again, "cliche", cliches),
        Select("Blood, luck, inappropriate…", again, "extras", extras, least=0, most=len(extras)),
        Select("Pump…", again, "pump", pumps),
    ]
