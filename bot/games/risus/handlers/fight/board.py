"""The fight's live card: who is in it, their dice and blood, and who is awaited."""

from bot.cards.card import Button, Card
from bot.cards.markup import ago, bold, small
from bot.cards.words import percent, pool
from bot.engine import characters, live_cards
from bot.engine.character import Character
from bot.engine.context import Context
from bot.games.risus.actions import JoinFight, PromptAnswer, TeamUp
from bot.games.risus.handlers.fight import planner
from bot.games.risus.handlers.fight.scene import Scene
from bot.games.risus.views import wording
from rules.risus import odds
from rules.risus.fight.melee import Melee
from rules.risus.sheet import Sheet
from rules.text import abridged, clip, count, listing

NAME = "fight"

_ROOMY = 10  # with more fighters than this, each gets one short line
_MOST_AWAITED, _MOST_NAMED = 5, 6


@live_cards.draws(NAME)
def card(context: Context, _key: str) -> Card:
    return draw(Scene(context))


def draw(scene: Scene) -> Card:
    fight = scene.fight
    heroes = scene.present(fight.fighters)
    lines = _sides(scene, heroes)
    if fight.over:
        return Card("The fight is over", [*lines, *verdict(scene)], accent=wording.ACCENT)
    buttons = [planner.attack_button(fight)]
    if waits := _waits(scene):
        buttons.insert(0, Button("Answer…", PromptAnswer(fight_stamp=fight.stamp), "good"))
    buttons += [
        Button("Join", JoinFight(character=None, fight_stamp=fight.stamp)),
        Button("Team up", TeamUp(character=None, fight_stamp=fight.stamp)),
    ]
    if fight.free_dice:
        lines.append(small("Everyone has had two free dice"))
    return Card(
        f"Fight · {count(fight.rounds, 'round')} fought" if fight.rounds else "A fight is on",
        [*lines, *(waits or ["Anyone may attack."])],
        footnote="" if any(hero.secret for hero in heroes) else duel_odds(scene),
        accent=wording.ACCENT,
        controls=buttons,
        live=f"{NAME}:{scene.context.table_id}",
    )


def secrets(scene: Scene) -> list[Card]:
    """What the live card leaves out, for the GM."""
    if not scene.context.is_gm:
        return []
    hidden = [hero for hero in scene.present(scene.fight.standing) if hero.secret]
    lines = [_entry(scene, hero, roomy=len(hidden) <= _ROOMY, hide=False) for hero in hidden]
    return wording.for_the_gm(scene.context, lines, duel_odds(scene)) if lines else []


def awaited(context: Context) -> list[str]:
    return _waits(Scene(context))


def verdict(scene: Scene) -> list[str]:
    """Who won a fight that is over. One that was stopped has no winner."""
    fight = scene.fight
    if fight.contested or not fight.joined:
        return []
    winners = [hero.name for hero in scene.present(fight.standing)]
    if not winners:
        return ["Nobody is left standing."]
    return [bold(f"{some_names(winners)} {'wins' if len(winners) == 1 else 'win'} the fight.")]


def some_names(names: list[str]) -> str:
    return listing(abridged(names, _MOST_NAMED, "{} others"))


def duel_odds(scene: Scene) -> str:
    """The chance of winning outright, when two are left. It gives away both sides' dice."""
    fight, standing = scene.fight, scene.fight.standing
    if fight.over or len(standing) != 2 or not fight.contested:
        return ""
    if len(heroes := characters.readable(scene.present(standing))) != 2:
        return ""
    if any(fight.fighters[ref].inappropriate for ref in standing):
        return ""
    mine, theirs = map(Melee(fight, scene).dice, standing)
    if not 0 < mine * theirs <= odds.LARGEST_DUEL:
        return ""
    chance = percent(odds.of_duel(mine, theirs))
    return f"{heroes[0].name}'s chance to win the duel, at {mine} dice to {theirs}: {chance}"


def _sides(scene: Scene, heroes: list[Character[Sheet]]) -> list[str]:
    by_side: dict[str, list[str]] = {}
    for hero in heroes:
        entry = _entry(scene, hero, roomy=len(heroes) <= _ROOMY, hide=hero.secret)
        by_side.setdefault(scene.fight.fighters[hero.ref].side, []).append(entry)
    width = 60 if len(by_side) <= _ROOMY else 12
    return [line for side, each in by_side.items() for line in (small(clip(side, width)), *each)]


def _entry(scene: Scene, hero: Character[Sheet], *, roomy: bool, hide: bool) -> str:
    fighter = scene.fight.fighters[hero.ref]
    head = " · ".join([bold(hero.name if roomy else hero.short_name(20)), *_tags(scene, hero.ref)])
    if hide or (fighter.state == "out" and not roomy):
        return head
    if hero.damaged:
        return f"{head} · damaged sheet"
    sheet = hero.sheet
    used = sheet.named(fighter.cliche)
    free = f" + {fighter.free} free" * bool(fighter.free)
    if not roomy:
        dice = f"{used.dice}/{used.full}" if used else "0"
        return f"{head} · {dice}{free}{wording.blood_brief(sheet)}"
    lines = [head] + [
        f"{pool(each.dice, each.full)} {clip(each.name, 24)}{free * (each is used)}"
        for each in [used] * bool(used) + [c for c in sheet.hurt if c is not used][:3]
        if each
    ]
    if used is None:
        lines.append(f"No cliché{free}")
    return "\n".join(lines + [wording.blood_line(sheet)] * bool(sheet.clan))


def _tags(scene: Scene, ref: str) -> list[str]:
    state, team = scene.fight.fighters[ref].state, scene.fight.team_of(ref)
    if state != "up":
        return ["defeated" if state == "out" else "down"]
    if team is None:
        return []
    if team.members[0] == ref:
        return ["leader", *["vengeance"] * team.vengeance]
    return [f"helps {clip(scene.name(team.members[0]), 12)}"]


def _waits(scene: Scene) -> list[str]:
    fight = scene.fight
    if fight.over:
        return []
    waits = [
        (e.defenders[0], f"answer {clip(scene.name(e.attackers[0]), 30)}, {ago(e.since)}")
        for e in fight.exchanges[:_MOST_AWAITED]
    ]
    waits += [(hit.members[0], f"assign the team's hit, {ago(hit.since)}") for hit in fight.hits]
    waits += [(r, "heal or yield") for r, each in fight.fighters.items() if each.state == "down"]
    lines = [
        f"Waiting for {bold(clip(scene.name(ref), 30))} to {what}"
        for ref, what in waits[:_MOST_AWAITED]
    ]
    more = len(fight.awaited) - len(lines)
    return lines + [f"…and for {more} more"] * (more > 0)
