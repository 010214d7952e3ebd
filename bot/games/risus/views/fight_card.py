"""The fight's live card: who is in it, their dice and blood, and who is awaited."""

from itertools import groupby

from bot.cards.card import Button, Card
from bot.cards.markup import RULE, ago, bold, italic, secret, small
from bot.cards.words import percent
from bot.engine.cast import characters, effects
from bot.engine.live.waits import Wait
from bot.engine.play.encounters import crowds
from bot.games.risus.actions import JoinFight, PlanMove, PromptAnswer, Skip, TeamUp
from bot.games.risus.scene import FightScene
from bot.games.risus.state import Hero
from bot.games.risus.views.wording import ACCENT, blood_brief, blood_line, cliche_line, some_names
from rules.risus import odds
from rules.risus.fight.combat import Combat
from rules.text import clip, count

_MOST_LISTED = 16
_ROOMY = 5  # with more fighters than this, each gets one short line
_MOST_AWAITED, _MOST_HURT = 5, 3


def fight_card(fight: FightScene, *, private: bool = False) -> Card:
    state, token = fight.fight, fight.scene.token
    lines = _sides(fight)
    if state.over:
        return Card("The fight is over", [*lines, *verdict(fight)], accent=ACCENT, private=private)
    if state.free_dice:
        lines.append(small("Everyone has had two free dice"))
    buttons = [
        attack_button(fight),
        Button("Join", JoinFight(character=None, fight_stamp=token)),
        Button("Team up", TeamUp(character=None, fight_stamp=token)),
    ]
    if awaited := _awaited(fight):
        buttons.insert(0, Button("Answer…", PromptAnswer(fight_stamp=token), "good"))
    return Card(
        f"Fight · {count(state.rounds, 'round')} fought" if state.rounds else "A fight is on",
        [*lines, RULE, *(awaited or ["Anyone may attack."])],
        footnote=duel_odds(fight),
        accent=ACCENT,
        controls=buttons,
        private=private,
        live="" if private else fight.scene.key,
    )


def attack_button(fight: FightScene, label: str = "Attack…") -> Button:
    return Button(label, PlanMove(character=None, fight_stamp=fight.scene.token), "primary")


def waits(fight: FightScene) -> list[Wait]:
    state = fight.fight
    awaited = [
        (each.defenders[0], f"answer {fight.short_name(each.attackers[0], 30)}", each.since)
        for each in state.exchanges
    ]
    awaited += [(hit.members[0], "assign the team's hit", hit.since) for hit in state.hits]
    down = [ref for ref, each in state.fighters.items() if each.state == "down"]
    awaited += [(ref, "heal or yield", fight.scene.changed_at) for ref in down]
    return [
        Wait(
            hero, what, since, fight.scene.channel, prompt_for(fight, ref), skip=Skip(character=ref)
        )
        for ref, what, since in awaited
        if (hero := fight.find(ref))
    ]


def prompt_for(fight: FightScene, ref: str) -> PromptAnswer:
    """What opens the choices of one who is awaited, in this round."""
    return PromptAnswer(fight_stamp=fight.token(ref), character=ref)


def verdict(fight: FightScene) -> list[str]:
    """Who won a fight that is over. One that was stopped has no winner."""
    state = fight.fight
    if state.contested or not state.joined:
        return []
    winners = [hero.name for hero in fight.present(state.standing)]
    if not winners:
        return ["Nobody is left standing."]
    return [bold(f"{some_names(winners)} {'wins' if len(winners) == 1 else 'win'} the fight.")]


def duel_odds(fight: FightScene) -> str:
    """The chance of winning outright, when two are left and neither is in the midst of choosing."""
    state, standing = fight.fight, fight.fight.standing
    if state.over or state.exchanges or len(standing) != 2 or not state.contested:
        return ""
    if any(team.vengeance for team in state.teams):  # the odds are of plain rounds only
        return ""
    heroes = characters.readable(fight.present(standing))
    if len(heroes) != 2 or any(state.fighters[ref].inappropriate for ref in standing):
        return ""
    combat = Combat(state, fight)
    mine, theirs = map(combat.dice, standing)
    chance = odds.of_duel(*map(combat.combatant, standing))
    if chance is None or not (mine and theirs):
        return ""
    line = f"{heroes[0].name}'s chance to win the duel, at {mine} dice to {theirs}"
    return secret(heroes, f"{line}: {percent(chance)}")


def _sides(fight: FightScene) -> list[str]:
    fighters = fight.fight.fighters
    sides = list(dict.fromkeys(each.side for each in fighters.values()))
    standing_first = sorted(fight.present(fighters), key=lambda e: fighters[e.ref].state == "out")
    listed, others = crowds.in_view(standing_first, None, _MOST_LISTED)
    heroes = [hero for hero in fight.present(fighters) if hero in listed]
    heroes.sort(key=lambda hero: sides.index(fighters[hero.ref].side))
    lines = []
    for side, members in groupby(heroes, lambda hero: fighters[hero.ref].side):
        lines.append(small(clip(side, 60 if len(sides) <= _ROOMY else 12)))
        lines += [_entry(fight, hero, brief=len(heroes) > _ROOMY) for hero in members]
    return lines + others


def _entry(fight: FightScene, hero: Hero, *, brief: bool) -> str:
    fighter = fight.fight.fighters[hero.ref]
    head = " · ".join([bold(hero.short_name(20) if brief else hero.name), *_tags(fight, hero.ref)])
    if brief and fighter.state == "out":
        return head
    if hero.damaged:
        return f"{head} · damaged sheet"
    sheet, free = hero.sheet, f" + {fighter.free} free" if fighter.free else ""
    used = sheet.named(fighter.cliche)
    if brief:
        dice = f"{used.dice}/{used.full}" if used else "0"
        return head + secret(hero, f" · {dice}{free}{blood_brief(sheet)}")
    lines = [cliche_line(used, 24) + free] if used else []
    hurt = [cliche for cliche in sheet.hurt if cliche is not used][:_MOST_HURT]
    lines += [cliche_line(cliche, 24) for cliche in hurt]
    if used is None:
        lines.append(f"No cliché{free}")
    if sheet.clan:
        lines.append(blood_line(sheet))
    if conditions := effects.condition_names(hero):
        lines.append(italic(conditions))
    return head + secret(hero, "".join(f"\n{line}{hero.mark}" for line in lines))


def _tags(fight: FightScene, ref: str) -> list[str]:
    state, team = fight.fight.fighters[ref].state, fight.fight.team_of(ref)
    if state != "up":
        return ["defeated" if state == "out" else "down"]
    if team is None:
        return []
    if team.members[0] != ref:
        return [f"helps {fight.short_name(team.members[0], 12)}"]
    return ["leader", "vengeance"] if team.vengeance else ["leader"]


def _awaited(fight: FightScene) -> list[str]:
    every = waits(fight)
    lines = [
        f"Waiting for {bold(hero.short_name(30))} to {wait.what}, {ago(wait.since)}"
        for wait in every[:_MOST_AWAITED]
        if (hero := wait.character)
    ]
    if more := len(every) - len(lines):
        lines.append(f"…and for {more} more")
    return lines
