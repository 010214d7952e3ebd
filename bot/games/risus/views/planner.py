"""The private card on which a move is put together."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Control, Option, Select
from bot.cards.markup import command, secret
from bot.cards.words import percent
from bot.games.risus import scene
from bot.games.risus.actions import AnswerContest, Attack, Defend, Extra, PlanMove
from bot.games.risus.scene import FightScene
from bot.games.risus.state import Hero
from bot.games.risus.views.wording import ACCENT, blood_words, pool_line, rated
from rules.risus import odds, rolls
from rules.risus.rolls import Pool
from rules.risus.sheet import Cliche, Sheet
from rules.text import count_dice

_MOST_TARGETS, _MOST_PUMPS = 50, 8

HOW_FOES_COME = (
    f"The GM makes a foe with {command('risus npc')}, and brings it on with"
    f" {command('fight start')} or {command('fight join')}."
)


def no_foe(hero: Hero, plan: PlanMove, allies: Sequence[Hero]) -> Card:
    options = [Option(each.name, each.ref) for each in allies[:_MOST_TARGETS]]
    anyway = Select("Target an ally anyway", replace(plan, character=hero.ref), "target", options)
    title = f"{hero.name} has no foe here"
    return Card(title, [HOW_FOES_COME], accent=ACCENT, controls=[anyway], private=True)


def attack_plan(
    fight: FightScene, hero: Hero, pool: Pool, plan: PlanMove, foe: Hero, foes: Sequence[Hero]
) -> Card:
    """It has room for the targets or the pump, and a button switches between them."""
    attack = Attack(character=hero.ref, target=foe.ref, stamp=plan.stamp)
    card = _plan_card(f"{hero.name} attacks {foe.name}?", hero, pool, plan, attack)
    *choices, pumps, roll = card.controls
    plan = _as_it_stands(hero, pool, plan)
    options = [Option(each.name, each.ref, chosen=each is foe) for each in foes[:_MOST_TARGETS]]
    rows = [*choices, pumps] if plan.more else [Select("Target", plan, "target", options), *choices]
    switch = Button("Back" if plan.more else "More", replace(plan, more=not plan.more))
    card = replace(card, footnote=_chance(fight, pool, hero, foe), controls=[*rows, roll, switch])
    unlisted = [f"{command('fight attack')} reaches those not listed."]
    return card.plus(lines=unlisted) if len(foes) > _MOST_TARGETS else card


def answer_plan(hero: Hero, pool: Pool, plan: PlanMove, opponent: str) -> Card:
    answer: Defend | AnswerContest = Defend(character=hero.ref, stamp=plan.stamp)
    if plan.challenge:
        answer = AnswerContest(character=hero.ref, key=plan.challenge, cliche="")
    return _plan_card(f"{hero.name} answers {opponent}", hero, pool, plan, answer)


def _plan_card(
    title: str, hero: Hero, pool: Pool, plan: PlanMove, move: Attack | Defend | AnswerContest
) -> Card:
    sheet, plan = hero.sheet, _as_it_stands(hero, pool, plan)
    extras = scene.with_blood(sheet, plan.extras) if pool.move.blood else plan.extras
    cliche = scene.cliche_ref(sheet, pool.move.cliche)
    move = replace(move, cliche=cliche, extras=extras, pump=plan.pump)
    is_last = pool.move.blood and sheet.blood == 1 and not sheet.boost
    controls: list[Control] = [
        _cliches(sheet, pool, plan),
        _extras(sheet, plan),
        _pumps(pool, plan),
        Button("Roll: last Blood Die" if is_last else "Roll", move, "primary", once="g"),
    ]
    return Card(
        title, [pool_line(pool)], accent=ACCENT, controls=controls, private=True, replace=True
    )


def _as_it_stands(hero: Hero, pool: Pool, plan: PlanMove) -> PlanMove:
    return replace(
        plan,
        character=hero.ref,
        cliche=scene.cliche_ref(hero.sheet, pool.move.cliche),
        extras=scene.extras_of(pool.move),
        pump=pool.move.pump,
    )


def _chance(fight: FightScene, pool: Pool, hero: Hero, foe: Hero) -> str:
    if fight.fight.team_of(hero.ref) or fight.fight.team_of(foe.ref):
        return ""
    theirs, _ = fight.combat().combatant(foe.ref).roll()
    win = odds.of_exchange(pool.dice, theirs).win
    return secret(foe, f"Chance to win the round against {count_dice(theirs)}: {percent(win)}")


def _cliches(sheet: Sheet, pool: Pool, plan: PlanMove) -> Select:
    options = [
        Option(rated(cliche, 90), sheet.ref(cliche), chosen=cliche is pool.cliche)
        for cliche in sheet.cliches
        if cliche.dice
    ]
    if pool.free or plan.challenge:
        options.append(Option("No fitting cliché", scene.NO_CLICHE, chosen=not pool.cliche))
    return Select("Cliché", plan, "cliche", options)


def spending_options(sheet: Sheet) -> list[Option]:
    options = []
    if sheet.can_boost:
        options.append(Option(f"Add {blood_words(sheet)}", Extra.BLOOD, "One more die"))
    if sheet.lucky_shots:
        options.append(Option("Lucky Shot", Extra.LUCKY, "One more die"))
    return options


def pump_options(cliche: Cliche | None) -> list[Option]:
    if cliche is None:
        return []
    return [
        Option(f"Pump by {pump}", str(pump), f"Lose {rolls.pump_cost(cliche, pump)} after")
        for pump in range(1, min(rolls.most_pump(cliche), _MOST_PUMPS) + 1)
    ]


def _extras(sheet: Sheet, plan: PlanMove) -> Select:
    offered = [
        *spending_options(sheet),
        Option("Inappropriate cliché", Extra.INAPPROPRIATE, "In a fight, a win costs them 3 dice"),
        Option("Without tools", Extra.NO_TOOLS, "Half the dice"),
    ]
    options = [option._replace(chosen=option.value in plan.extras) for option in offered]
    placeholder = "Blood, luck, inappropriate…"
    return Select(placeholder, plan, "extras", options, least=0, most=len(options))


def _pumps(pool: Pool, plan: PlanMove) -> Select:
    pumps = [o._replace(chosen=o.value == str(plan.pump)) for o in pump_options(pool.cliche)]
    return Select("Pump…", plan, "pump", [Option("No pump", "0"), *pumps])
