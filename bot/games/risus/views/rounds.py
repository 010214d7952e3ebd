"""The cards for a round: an attack that waits, its result, and a team and who takes its hit."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import faces
from bot.cards.card import Accent, Button, Card, Option, Select, Waiting
from bot.cards.markup import bold, secret, small
from bot.cards.words import percent
from bot.engine.cast import permissions
from bot.games.risus import scene
from bot.games.risus.actions import AssignHit, Attack, CallOff, Defend, PlanMove, TeamUp, Volunteer
from bot.games.risus.scene import FightScene
from bot.games.risus.state import Hero
from bot.games.risus.views.aftermath import heal_button, with_aftermath
from bot.games.risus.views.blood import with_frenzy
from bot.games.risus.views.fight_card import attack_button, duel_odds, prompt_for
from bot.games.risus.views.wording import (
    ACCENT,
    accent_of,
    answers,
    blood_words,
    notice,
    pool_line,
    roll_lines,
    some_names,
)
from rules.risus import odds
from rules.risus.fight.combat import Combat, Event
from rules.risus.fight.rounds import INAPPROPRIATE_LOSS, Round, Showing, is_inappropriate
from rules.risus.fight.state import Exchange, Hit
from rules.risus.fight.teams import VOLUNTEER_FACTOR
from rules.text import count, count_dice


def teamed_up(fight: FightScene, hero: Hero, combat: Combat) -> Card:
    leader, *helpers = combat.fight.unit(hero.ref)
    lines = [secret(hero, f"Cliché: {combat.fighter(hero.ref).cliche or 'none'}")]
    if helpers:
        names = some_names([fight.name(ref) for ref in helpers])
        lines.append(f"{fight.name(leader)} leads, helped by {names}.")
    join = TeamUp(character=None, target=hero.ref, fight_stamp=fight.scene.token)
    buttons = [Button("Join the team", join, "good"), attack_button(fight)]
    card = Card(
        f"{hero.name} {'teams up' if helpers else 'opens a team'}",
        lines,
        footnote="The highest cliché leads, and helpers add their sixes",
        accent=ACCENT,
        controls=[] if fight.just_ended else buttons,
    )
    return with_aftermath(card, fight, combat.events)


def hit_card(fight: FightScene, hit: Hit) -> Card:
    return with_hit(Card("Who takes the hit?", accent=ACCENT, private=True), fight, hit)


def with_hit(card: Card, fight: FightScene, hit: Hit) -> Card:
    leader = fight.hero(hit.members[0])
    token = fight.token(leader.ref)
    lines = [
        f"The team loses {count_dice(hit.dice)}, and {leader.name} says whose.",
        f"Or a volunteer loses {hit.dice * VOLUNTEER_FACTOR}, to earn the vengeance roll.",
    ]
    members = [Option(fight.name(ref), ref) for ref in hit.members]
    controls = [
        Button("Volunteer", Volunteer(character=None, stamp=token), "danger"),
        Select("Leader: who takes the hit?", AssignHit(target="", stamp=token), "target", members),
        *card.controls,
    ]
    waiting = Waiting("", prompt_for(fight, leader.ref), "The hit has been settled.")
    return replace(
        card.plus(lines=lines),
        controls=controls,
        ping=permissions.deciders(fight.context, leader),
        waiting=None if card.private else waiting,
    )


def hit_taken(fight: FightScene, hero: Hero, events: Sequence[Event], *, volunteered: bool) -> Card:
    card = notice(f"{hero.name} {'volunteers for the hit' if volunteered else 'takes the hit'}")
    if fight.fight.fighters[hero.ref].state != "down":
        attack = [] if fight.fight.over else [attack_button(fight)]
        card = card.plus(controls=[*heal_button(fight, hero, "Heal"), *attack])
    return with_aftermath(card, fight, events)


_MOST_SHOWN = 5  # of a team: its leader, and four helpers


def attack_card(fight: FightScene, exchange: Exchange, events: Sequence[Event]) -> Card:
    hero, foe = fight.hero(exchange.by), fight.hero(exchange.defenders[0])
    token = fight.token(hero.ref)
    lines = _declared(fight, exchange) if hero.is_npc or foe.is_npc else []
    choices = answers(
        foe,
        Defend(character=foe.ref, stamp=token),
        PlanMove(character=foe.ref, stamp=token),
        no_cliche=fight.fight.fighters[foe.ref].free > 0,
    )
    call_off = "GM: call it off" if hero.is_npc else "Call it off"
    attackers = _who(fight, exchange.attackers, hero.ref)
    card = Card(
        f"{attackers} attacks {_who(fight, exchange.defenders)}",
        lines,
        waiting=Waiting(permissions.waiting_for(fight.context, foe), prompt_for(fight, foe.ref)),
        accent=Accent.PARTIAL,
        controls=[*choices, Button(call_off, CallOff(character=hero.ref, stamp=token))],
        ping=permissions.deciders(fight.context, foe),
    )
    return with_aftermath(card, fight, events)


def round_card(fight: FightScene, fought: Round, events: Sequence[Event]) -> Card:
    both = (fought.attack, fought.defence)
    told, accent = _headline(fight, fought)
    card = Card(
        f"Round {fight.fight.rounds}: {told}",
        [_showing(fight, showing) for showing in both],
        footnote="\n".join(filter(None, [_odds(fight, fought), duel_odds(fight)])),
        accent=accent,
        controls=[
            *_heals(fight, fought.attack, against=fought.defence),
            *_heals(fight, fought.defence, against=fought.attack),
            *_attacks(fight, fought),
        ],
    )
    card = with_aftermath(card, fight, events)
    for showing in both:
        for ref, roll in zip(showing.refs[:_MOST_SHOWN], showing.rolls, strict=False):
            card = with_frenzy(card, fight.hero(ref), roll)
        if hit := fight.fight.hit_on(showing.refs[0]) or fight.fight.hit_on(showing.refs[-1]):
            card = with_hit(card, fight, hit)
    return card


def open_calls(fight: FightScene) -> list[Card]:
    """The cards for the attacks that wait for an answer."""
    exchanges = fight.combat().fight.exchanges  # without those of anyone who has been erased
    return [attack_card(fight, exchange, ()) for exchange in exchanges[:_MOST_SHOWN]]


def _declared(fight: FightScene, exchange: Exchange) -> list[str]:
    """What the attacker has chosen. Two players choose blind, so they are not shown it."""
    used = f"{fight.name(exchange.by)} uses {exchange.move.cliche or 'no cliché'}."
    lines = [secret(fight.hero(exchange.by), used)]
    if is_inappropriate(fight.combat(), exchange):
        lines.append(
            f"Inappropriate: a fitting cliché that loses to it loses {INAPPROPRIATE_LOSS} dice."
        )
    return lines


def _who(fight: FightScene, refs: Sequence[str], named: str = "") -> str:
    return fight.name(named or refs[0]) + ("'s team" if len(refs) > 1 else "")


def _headline(fight: FightScene, fought: Round) -> tuple[str, int]:
    if decided := fought.winner_and_loser:
        winner, loser = decided
        first, second = _who(fight, winner.refs), _who(fight, loser.refs)
        told = f"{first} beats {second}, {winner.total} to {loser.total}"
        return told, accent_of(fight.hero(winner.refs[0]), fight.hero(loser.refs[0]))
    attack, defence = _who(fight, fought.attack.refs), _who(fight, fought.defence.refs)
    told = f"{attack} and {defence} tie at {fought.attack.total}, and nobody loses a die"
    return told, Accent.PARTIAL


def _showing(fight: FightScene, showing: Showing) -> str:
    heroes = [fight.hero(ref) for ref in showing.refs]
    leading, *helping = showing.rolls
    lines = [roll_lines(leading, heroes[0])]
    for hero, roll in zip(heroes[1:_MOST_SHOWN], helping, strict=False):
        missed = [place for place, face in enumerate(roll.faces) if face != 6]
        lines.append(f"{bold(hero.name)} {faces.dice(roll.faces, 6, dropped=missed)}")
        lines.append(small(f"Helps with {pool_line(roll.pool)}{hero.mark}"))
    if rest := showing.rolls[_MOST_SHOWN:]:
        dice = count_dice(sum(roll.pool.dice for roll in rest))
        lines.append(f"{count(len(rest), 'more helper')}: {dice}")
    if helping:
        sixes = count(showing.sixes, "six", "sixes")
        lines.append(f"Team: {leading.total} + {sixes} = {bold(showing.total)}")
    return secret(heroes, "\n".join(lines))


def _odds(fight: FightScene, fought: Round) -> str:
    mine, theirs = ([r.pool.dice for r in each.rolls] for each in (fought.attack, fought.defence))
    if sum(mine + theirs) > odds.MOST_IN_AN_EXCHANGE:
        line = "Too many dice for exact odds"
    else:
        win, tie, _lose = odds.of_exchange(mine[0], theirs[0], sum(mine[1:]), sum(theirs[1:]))
        who = _who(fight, fought.attack.refs)
        line = f"Chance for {who}: {percent(win)} to win, {percent(tie)} to tie"
    return secret(fight.present(fought.attack.refs + fought.defence.refs), line)


def _heals(fight: FightScene, showing: Showing, *, against: Showing) -> list[Button]:
    heroes = [fight.hero(ref) for ref in showing.refs[:_MOST_SHOWN]]
    named = len(heroes) > 1 or not fight.is_npc(against.refs[0])
    return [
        button
        for hero in heroes
        if fight.fight.fighters[hero.ref].state != "down"
        for button in heal_button(fight, hero, f"Heal {hero.short_name(16)}" if named else "Heal")
    ]


def _attacks(fight: FightScene, fought: Round) -> list[Button]:
    """Attack again, for the attacker; hit back, for the defender."""
    state, first, second = fight.fight, fought.attack.refs[0], fought.defence.refs[0]
    if state.over or state.hit_on(first) or state.hit_on(second):
        return []
    if any(state.fighters[ref].state != "up" for ref in (first, second)):
        return [attack_button(fight)]
    return [
        *_attack(fight, first, second, "Attack again"),
        *_attack(fight, second, first, f"{fight.short_name(second, 16)} hits back"),
        replace(attack_button(fight, "Other move…"), style="plain"),
    ]


def _attack(fight: FightScene, ref: str, target: str, label: str) -> list[Button]:
    attack = Attack(character=ref, target=target, stamp=fight.token(ref))
    if fight.is_npc(ref):
        return [Button(f"GM: {label}", attack)]
    if len(fight.fight.unit(ref)) > 1:  # whichever member taps it attacks, as they last did
        return [Button(label, replace(attack, character=None), "primary")]
    sheet, fighter = fight.sheet(ref), fight.fight.fighters[ref]
    extras = scene.extras(inappropriate=fighter.inappropriate)
    attack = replace(attack, cliche=scene.cliche_ref(sheet, fighter.cliche), extras=extras)
    buttons = [Button(label, attack, "primary")]
    if sheet.can_boost:
        boosted = replace(attack, extras=scene.with_blood(sheet, extras))
        whose = "With" if fight.is_npc(target) else f"{label} with"  # two players may both have it
        buttons.append(Button(f"{whose} {blood_words(sheet)}", boosted))
    return buttons
