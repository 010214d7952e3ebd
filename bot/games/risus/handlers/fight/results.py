"""The cards that tell what happened in a fight, and offer the next step."""

from collections.abc import Sequence

from bot.cards.card import Accent, Button, Card, Control, Option, Select
from bot.cards.markup import bold, small
from bot.cards.words import percent
from bot.engine.character import Character
from bot.engine.context import Context
from bot.games.risus.actions import AssignHit, Attack, LeaveFight, PlanMove, RestoreDice, Volunteer
from bot.games.risus.handlers import blood, moves
from bot.games.risus.handlers.fight import board, planner
from bot.games.risus.handlers.fight.scene import Scene
from bot.games.risus.handlers.moves import Extra
from bot.games.risus.views import wording
from rules.risus import odds
from rules.risus.fight import sides
from rules.risus.fight.melee import Happening, Melee
from rules.risus.fight.rounds import Round, Showing
from rules.risus.fight.state import Hit
from rules.risus.fight.teams import VOLUNTEER_FACTOR
from rules.risus.sheet import Sheet
from rules.text import clip, count, count_dice

EVENTS: dict[Happening, str] = {
    "loses": "{who} loses {dice}.",
    "loses free": "{who}'s free dice take {number} of the loss.",
    "down": "{who} is down, and must heal or yield.",
    "defeated": "{who} is defeated.",
    "rescued": "{who} is back on their feet.",
    "disbands": "{who}'s team disbands, and each member loses 1 die.",
    "leads": "{who} leads the team now.",
    "vengeance": "Vengeance: {who} rolls double dice on the team's next attack.",
    "inherits": "If the others team up again, their new leader avenges {who} with double dice.",
    "called off": "{who}'s attack is called off. Nothing was spent on it.",
    "trimmed": "{who} could no longer afford all that was declared, and rolled what was left.",
}

_MOST_HELPERS_SHOWN, _MOST_EVENTS = 4, 12


def conclude(scene: Scene, melee: Melee, card: Card) -> Card:
    """Store a changed fight, and add to the card what happened, and the fight's start or end."""
    was_on = not scene.fight.over
    scene.commit(melee)
    fight, events = scene.fight, melee.events
    lines = [
        EVENTS[what].format(who=scene.name(who), dice=count_dice(dice), number=dice)
        for what, who, dice in events[:_MOST_EVENTS]
    ]
    if len(events) > _MOST_EVENTS:
        lines.append("The fight's card shows the rest.")
    for what, who, _dice in events:
        if what == "down" and not fight.over:
            card.controls = [*card.controls, *_last_gasp(scene, scene.hero(who))]
    if fight.over and not (melee.fight.over and not was_on):
        lines += board.verdict(scene)
        if fight.standing and any(what == "defeated" for what, *_ in events):
            lines.append("The victor decides the loser's fate.")
        restore = Button("GM: restore the party's dice", RestoreDice(stamp=fight.stamp))
        card.controls = [*card.controls, restore]
    elif not fight.over and not was_on:
        card.also = [*card.also, board.draw(scene)]
    card.lines = [*card.lines, *lines]
    return card


def after_pumping(context: Context, hero: Character[Sheet], name: str | None, card: Card) -> None:
    """A cliché that is pumped to 0 defeats one who is in a fight, whatever the roll was for."""
    cliche = hero.sheet.named(name)
    if hero.profile.scene and cliche and cliche.dice == 0:
        scene = Scene(context)
        if not scene.fight.over and hero.ref in scene.fight.fighters:
            conclude(scene, sides.run_out(scene.melee(), hero.ref, cliche), card)


def after_edit(context: Context, hero: Character[Sheet], old: Sheet) -> list[Card]:
    """So does one that is edited to 0. It has a card of its own, as the edit may be private."""
    had_dice = {cliche.name for cliche in old.cliches if cliche.dice}
    emptied = [each for each in hero.sheet.cliches if each.name in had_dice and not each.dice]
    if not (emptied and hero.profile.scene):
        return []
    scene = Scene(context)
    melee = sides.run_out(scene.melee(), hero.ref, emptied[0])
    if not melee.events:
        return []
    return [conclude(scene, melee, Card(f"{hero.name} runs out of dice", accent=wording.ACCENT))]


def accent(winner: Character[Sheet], loser: Character[Sheet]) -> int:
    """Good or bad news for the players, or neither."""
    if winner.is_npc == loser.is_npc:
        return wording.ACCENT
    return Accent.FAILURE if winner.is_npc else Accent.SUCCESS


def round_card(scene: Scene, melee: Melee, fought: Round) -> Card:
    both = (fought.attack, fought.defence)
    card = _headline(scene, melee.fight.rounds, fought)
    card.lines = [line for showing in both for line in _showing(scene, showing, hide=True)]
    conclude(scene, melee, card)
    footnote = "\n".join(filter(None, [_odds(scene, fought), _small(board.duel_odds(scene))]))
    secret = [each for each in both if any(scene.hero(ref).secret for ref in each.refs)]
    if secret or any(scene.hero(ref).secret for ref in _duellists(scene)):
        lines = [line for showing in secret for line in _showing(scene, showing, hide=False)]
        card.also = [*card.also, *wording.for_the_gm(scene.context, lines, footnote)]
        footnote = "" if secret else _odds(scene, fought)
    card.footnote = footnote
    steps: list[Button] = []
    for showing, other in (both, both[::-1]):
        steps += _heals(scene, showing, fought.stamp, named=not scene.is_npc(other.refs[0]))
    card.controls = [*steps, *_attacks(scene, fought), *card.controls]
    for showing in both:
        for ref, roll in zip(showing.refs[: 1 + _MOST_HELPERS_SHOWN], showing.rolls, strict=False):
            if roll.pool.boosted:
                blood.note_frenzy(scene.hero(ref), card)
        if hit := scene.fight.hit_on(showing.refs[0]) or scene.fight.hit_on(showing.refs[-1]):
            ask_for_a_volunteer(scene, hit, card)
    return card


def ask_for_a_volunteer(scene: Scene, hit: Hit, card: Card) -> Card:
    leader = scene.hero(hit.members[0])
    card.lines = [
        *card.lines,
        f"The team loses {count_dice(hit.dice)}, and {leader.name} says whose.",
        f"Or a volunteer loses {hit.dice * VOLUNTEER_FACTOR}, to earn the vengeance roll.",
    ]
    members = [Option(scene.name(ref), ref) for ref in hit.members]
    card.controls = [
        Button("Volunteer", Volunteer(character=None, stamp=hit.stamp), "danger"),
        Select(
            "Leader: who takes the hit?", AssignHit(target="", stamp=hit.stamp), "target", members
        ),
        *card.controls,
    ]
    card.ping = wording.deciders(scene.context, leader)
    return card


def follow_ups(scene: Scene, hero: Character[Sheet], stamp: int) -> list[Button]:
    """Heal, for the one who has just taken a team's hit; and the team's next attack."""
    buttons = [] if hero.secret else _heal(scene, hero, stamp, "Heal")
    return buttons + [planner.attack_button(scene.fight)] * (not scene.fight.over)


def _small(line: str) -> str:
    return line and small(line)


def _duellists(scene: Scene) -> list[str]:
    standing = scene.fight.standing
    return [hero.ref for hero in scene.present(standing)] if len(standing) == 2 else []


def _who(scene: Scene, showing: Showing) -> str:
    return scene.name(showing.refs[0]) + "'s team" * (len(showing.refs) > 1)


def _headline(scene: Scene, number: int, fought: Round) -> Card:
    if decided := fought.winner_and_loser:
        winner, loser = decided
        told = f"{_who(scene, winner)} beats {_who(scene, loser)}, {winner.total} to {loser.total}"
        colour = accent(scene.hero(winner.refs[0]), scene.hero(loser.refs[0]))
        return Card(f"Round {number}: {told}", accent=colour)
    attack, defence = _who(scene, fought.attack), _who(scene, fought.defence)
    told = f"{attack} and {defence} tie at {fought.attack.total}, and nobody loses a die"
    return Card(f"Round {number}: {told}", accent=Accent.PARTIAL)


def _showing(scene: Scene, showing: Showing, *, hide: bool) -> list[str]:
    heroes = [scene.hero(ref) for ref in showing.refs]
    if hide and any(hero.secret for hero in heroes):
        return [f"{bold(_who(scene, showing))} rolls {bold(showing.total)}"]
    leading, *helping = showing.rolls
    lines = [f"{bold(heroes[0].name)}: {wording.pool_line(leading.pool)}"]
    lines.append(wording.faces_line(leading))
    for hero, roll in zip(heroes[1:], helping[:_MOST_HELPERS_SHOWN], strict=False):
        faces = " ".join(bold(face) if face == 6 else str(face) for face in roll.faces)
        lines += [f"{bold(hero.name)} helps: {wording.pool_line(roll.pool)}", faces]
    if rest := helping[_MOST_HELPERS_SHOWN:]:
        dice = count_dice(sum(roll.pool.dice for roll in rest))
        lines.append(f"{count(len(rest), 'more helper')}: {dice}")
    if helping:
        sixes = count(showing.sixes, "six", "sixes")
        lines.append(f"Team: {leading.total} + {sixes} = {bold(showing.total)}")
    return lines


def _odds(scene: Scene, fought: Round) -> str:
    mine, theirs = ([r.pool.dice for r in each.rolls] for each in (fought.attack, fought.defence))
    if sum(mine + theirs) > odds.MOST_IN_AN_EXCHANGE:
        return "Too many dice for exact odds"
    win, tie, _lose = odds.of_exchange(mine[0], theirs[0], sum(mine[1:]), sum(theirs[1:]))
    return f"Chance for {_who(scene, fought.attack)}: {percent(win)} to win, {percent(tie)} to tie"


def _heals(scene: Scene, showing: Showing, stamp: int, *, named: bool) -> list[Button]:
    heroes = [scene.hero(ref) for ref in showing.refs[: 1 + _MOST_HELPERS_SHOWN]]
    named = named or len(heroes) > 1
    return [
        button
        for hero in heroes
        if not hero.secret and scene.fight.fighters[hero.ref].state != "down"
        for button in _heal(scene, hero, stamp, f"Heal {hero.short_name(16)}" if named else "Heal")
    ]


def _heal(scene: Scene, hero: Character[Sheet], stamp: int, label: str) -> list[Button]:
    used = scene.fight.fighters[hero.ref].cliche
    hurt = [cliche for cliche in scene.healable(hero) if cliche.name == used]
    once = f"h{list(scene.fight.fighters).index(hero.ref)}"  # each may heal once from a card
    return blood.heal_buttons(hero, hurt, stamp, once, label)


def _last_gasp(scene: Scene, hero: Character[Sheet]) -> list[Button]:
    stamp, name = scene.fight.fighters[hero.ref].stamp, hero.short_name(16)
    yields = Button(f"Yield ({name})", LeaveFight(character=hero.ref, stamp=stamp))
    return [*_heal(scene, hero, stamp, f"Heal {name}"), yields]


def _attacks(scene: Scene, fought: Round) -> list[Control | Sequence[Button]]:
    """Attack again, for the attacker; hit back, for the defender."""
    fight, first, second = scene.fight, fought.attack.refs[0], fought.defence.refs[0]
    if fight.over or fight.hit_on(first) or fight.hit_on(second):
        return []
    if any(fight.fighters[ref].state != "up" for ref in (first, second)):
        return [planner.attack_button(fight)]
    again = _attack(scene, first, second, fought.stamp, "Attack again")
    back = _attack(scene, second, first, fought.stamp, f"{clip(scene.name(second), 16)} hits back")
    return [*again, *back, Button("Other move…", PlanMove(character=None, fight_stamp=fight.stamp))]


def _attack(scene: Scene, ref: str, target: str, stamp: int, label: str) -> list[Button]:
    hero = scene.hero(ref)
    if hero.is_npc:
        return [Button(f"GM: {label}", Attack(character=ref, target=target, stamp=stamp))]
    sheet, fighter = hero.sheet, scene.fight.fighters[ref]
    cliche = moves.cliche_ref(sheet, fighter.cliche)
    extras = [Extra.INAPPROPRIATE] * fighter.inappropriate
    buttons = [
        Button(
            label,
            Attack(character=ref, target=target, cliche=cliche, extras=extras, stamp=stamp),
            "primary",
        )
    ]
    if moves.can_boost(sheet):
        boosted = Attack(
            character=ref,
            target=target,
            cliche=cliche,
            extras=extras + moves.with_blood(sheet),
            stamp=stamp,
        )
        buttons.append(Button(f"{label} with {moves.blood_words(sheet)}", boosted))
    return buttons
