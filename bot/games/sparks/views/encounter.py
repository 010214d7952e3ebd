"""An encounter's live card, the turn card and its menus, and the card that takes aim."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import pages
from bot.cards.card import MOST_OPTIONS, Button, Card, Control, Option, Select
from bot.cards.faces import Pip, pool
from bot.cards.markup import bold, command, secret, small, strike
from bot.cards.words import dotted
from bot.engine.cast import effects
from bot.engine.core.context import Context
from bot.engine.play import groups
from bot.engine.play.encounters import controls, crowds
from bot.engine.play.encounters.actions import AddToEncounter, ShowTurn
from bot.games.sparks.actions.combat import (
    Aim,
    AttackTogether,
    ClearBeatenFoes,
    MakeAttack,
    ShowFoes,
    ShowMoreMoves,
)
from bot.games.sparks.actions.machines import UseMachine
from bot.games.sparks.actions.rolls import RaiseDifficulty, ShowDaring, WorkEffect
from bot.games.sparks.scene import codes, finding, preparing
from bot.games.sparks.scene.finding import EncounterScene, Target
from bot.games.sparks.scene.preparing import Move
from bot.games.sparks.state import Choice, Hero, house_rules
from bot.games.sparks.views import attacks, machines, rolls, specs, wording
from bot.games.sparks.views.wording import ACCENT, condition, status
from rules.refusal import Refusal
from rules.sparks import daring
from rules.sparks.combat import weapon_roll
from rules.sparks.daring import FEATS, RAISE_COST
from rules.sparks.effects import Effect, read_effects
from rules.sparks.health import appearance
from rules.sparks.rolls import activation
from rules.sparks.sheet import Sheet
from rules.sparks.weapons import WEAPONS, Weapon, write_damage
from rules.text import abridged, clip, count_dice, listing

_MOST_TARGETS = 2 * MOST_OPTIONS
_MOST_WITH_ODDS = 12
_MOST_CLANKS_WITH_ODDS = 4
_MOST_LISTED = 12

Act = MakeAttack | UseMachine | WorkEffect


def _attack_menu(context: Context, hero: Hero, during: str) -> Select:
    """Attack with the usual weapon, in one tap. A secret NPC's own weapon is not named."""
    weapon = finding.usual_weapon(context, hero)
    move = preparing.move_of(context, hero, Choice(weapon=weapon.name))
    label = "Attack" if hero.secret and weapon not in WEAPONS else f"Attack with {weapon.name}"
    targets = _options(context, move) if weapon in _usable_weapons(hero) else []
    return Select(
        label, MakeAttack(character=hero.ref, target="", during=during), "target", targets
    )


def _usable_weapons(hero: Hero) -> list[Weapon]:
    roller = preparing.roller(hero)
    return [
        each
        for each in finding.weapons(hero)
        if hero.secret or roller.can_roll(weapon_roll(hero.sheet, each).as_attack())
    ]


def _machine_menu(hero: Hero, during: str) -> Select:
    roller = preparing.roller(hero)
    effects = [
        Option(
            machine.name,
            codes.using_machine(machine, at),
            f"{specs.effect_of(effect)} · {status(hero.sheet, machine)}",
        )
        for machine in hero.sheet.machines
        if machine.state == "working" and roller.can_roll(activation(machine.design))
        for at, effect in enumerate(machine.design.effects)
    ]
    aim = Aim(character=hero.ref, using="", during=during)
    return Select("Use a machine", aim, "using", effects[:_MOST_TARGETS], about=hero)


def more_moves(context: Context, hero: Hero, during: str) -> Card:
    """What a turn card has no room for. Each choice leads on to a target."""
    aim, usual = (
        Aim(character=hero.ref, using="", during=during),
        finding.usual_weapon(context, hero),
    )
    others = [each for each in _usable_weapons(hero) if each != usual][:MOST_OPTIONS]
    weapons = [Option(each.name, codes.WEAPON + each.name, write_damage(each)) for each in others]
    controls: list[Control] = [
        _machine_menu(hero, during),
        Select("Daring-Do", aim, "using", _feats(context, hero), about=hero),
        Select("Take another weapon", aim, "using", weapons, about=hero),
    ]
    if not hero.sheet.is_foe:
        controls.append(Button("Other Daring-Do", ShowDaring(character=hero.ref), about=hero))
    return Card(f"What else {hero.name} can do", accent=ACCENT, controls=controls, private=True)


def aim_card(context: Context, move: Move, act: Act, aim: Aim | None = None) -> Card:
    """`act` makes the move, once its target is filled in. With `aim`, Daring-Do can be added."""
    hero, used = move.user, move.used
    attempt = move.attempt.as_attack() if move.purpose == "weapon" else move.attempt
    ready = preparing.prepare(context, hero, attempt, move.choice, move.cost).attempt
    if isinstance(used, Effect):
        name = move.machine.name if move.machine else f"{used}, for {move.cost} Daring-Do"
        lines = [specs.purpose_of(used)]
    else:
        name, lines = used.name, [write_damage(used)]
    controls: list[Control] = []
    if move.purpose == "tool":
        controls.append(Button("Use it", act, "primary", once="a"))
    elif options := _options(context, move):
        controls.append(Select("Choose a target", act, "target", options, once="a"))
    else:
        lines.append(_nobody(move))
    if move.purpose != "tool" and not isinstance(act, MakeAttack):
        controls.append(Button("Roll with no target", replace(act, untargeted=True), once="a"))
    left = hero.sheet.but(daring_do=hero.sheet.daring_do - move.cost)
    if aim and (most := daring.most_lowering(left, move.attempt.unclamped)):
        lowering = rolls.lowering_options(most, aim.daring)
        controls.append(Select("Daring-Do", replace(aim, replace=True), "daring", lowering))
    if move.machine:
        controls += machines.deploy_button(hero, move.machine)
    return Card(
        f"{hero.name}: {name}",
        [*lines, *map(small, rolls.attempt_lines(ready))],
        footnote=rolls.odds_line(ready.odds),
        accent=ACCENT,
        controls=controls,
        private=True,
        replace=bool(aim and aim.replace),
    )


def raise_card(context: Context, hero: Hero, steps: int) -> Card:
    foes = [each for each in finding.targets(context, hero, "weapon") if not each.machine]
    options = [Option(each.name, each.ref, _state(each)) for each in foes[:_MOST_TARGETS]]
    action = RaiseDifficulty(character=hero.ref, amount=steps)
    return Card(
        f"Raise a foe's next difficulty by {steps}",
        [f"It costs {steps * RAISE_COST} Daring-Do, and does not take your turn."],
        accent=ACCENT,
        controls=[Select("Choose a target", action, "target", options, once="a")],
        private=True,
    )


def _feats(context: Context, hero: Hero) -> list[Option]:
    left, rules, options = hero.sheet.daring_do, house_rules(context), []
    for label, spheres in FEATS.items():
        [effect] = read_effects(spheres)
        if (cost := daring.effect_cost(effect, rules)) <= left:
            what = f"{cost} Daring-Do · {specs.effect_of(effect)}"
            options.append(Option(label, codes.FEAT + spheres, what))
    return options + [
        Option(
            f"Raise a foe's difficulty by {n}", f"{codes.RAISE}{n}", f"{n * RAISE_COST} Daring-Do"
        )
        for n in (1, 2)
        if n * RAISE_COST <= left
    ]


def _options(context: Context, move: Move) -> list[Option]:
    hero, targets = move.user, preparing.targets(context, move)
    options = []
    for target in targets[:_MOST_TARGETS]:
        about = _state(target)
        is_open = not (hero.secret or target.character.secret)
        if move.purpose == "weapon" and is_open and len(targets) <= _MOST_WITH_ODDS:
            try:
                about += f" · {attacks.odds_of(context, preparing.attack(context, move, target))}"
            except Refusal:  # too hurt to roll
                return []
        options.append(Option(target.name, target.ref, about))
    return options


def _state(target: Target) -> str:
    if target.machine:
        return f"a machine of size {target.machine.design.size}"
    wounds = target.character.sheet.wounds
    return appearance(wounds) if target.character.secret else condition(wounds)


def _nobody(move: Move) -> str:
    if move.purpose == "healing":
        return "Nobody has a wound that it can heal."
    return f"No foe is standing. The GM makes some with {command('spark foe')}."


def live_card(scene: EncounterScene) -> Card:
    state, everyone, lines = scene.state, finding.fighters(scene), []
    in_order = [everyone[ref] for ref in state.refs if ref in everyone]
    listed, others = crowds.in_view(in_order, state.up, _MOST_LISTED)
    for fighter in state.order:
        if (hero := everyone.get(fighter.ref)) and hero in listed:
            name = groups.short(hero)
            if hero.unable:
                name = strike(name)
            elif hero.ref == state.up and not scene.over:
                name = f"▶ {bold(name)}"
            lines += _entry(name, hero, fighter.initiative)
    lines += others
    if scene.over:
        return Card(f"The encounter ended in round {state.round}", lines, accent=ACCENT)
    buttons = [Button("Join", AddToEncounter(character=None, serial=scene.token))]
    if state.up:
        turn = ShowTurn(character=state.up, during=scene.round_token())
        buttons.insert(0, Button("Take the turn", turn, "primary"))
    return Card(
        f"Encounter: round {state.round}",
        lines,
        accent=ACCENT,
        controls=[
            *buttons,
            Button("Foes (GM)", ShowFoes(serial=scene.token)),
            controls.end_encounter(scene),
        ],
        live=scene.key,
    )


def turn_card(scene: EncounterScene, hero: Hero) -> Card:
    own, lines = hero.sheet, []
    if not hero.secret:
        lines += [*wording.health_lines(own), *wording.held_lines(own)]
        lines += filter(None, [effects.condition_names(hero)])
        if not own.is_foe:
            lines.append(f"DP {pool(own.daring_do, own.daring_pool, Pip.BOLT)}")
    if clanks := [each.name for each in own.clanks]:
        lines.append(small(f"When the turn ends: {listing(abridged(clanks, 4))}"))
    if hero.unable:
        fighting_on = ", but a Clank fights on" if clanks else ""
        return Card("", [f"{hero.name} is Incapacitated{fighting_on}.", *lines])
    if scene.state.acted:
        return Card("", [*lines, f"{hero.name} has acted."])
    ref, during = hero.ref, scene.round_token()
    attack = _attack_menu(scene.context.at(scene.context.table_id), hero, during)
    more = ShowMoreMoves(character=ref, during=during)
    if not hero.is_npc:
        menus = [attack, _machine_menu(hero, during)]
        return Card("", lines, controls=[*menus, Button("Daring-Do and weapons", more)])
    choose = Button("Let it choose", MakeAttack(character=ref, target="", during=during))
    menus = [*_all_attack(scene, hero), attack]
    return Card("", lines, controls=[*menus, choose, Button("More (GM)", more)])


def _all_attack(scene: EncounterScene, npc: Hero) -> list[Select]:
    group = finding.group_of(scene, npc)
    if npc not in group or group == [npc]:
        return []
    everyone = finding.fighters(scene)
    foes = [everyone[ref] for ref in scene.state.opponents(npc.ref) if ref in everyone]
    options = groups.options([each for each in foes if not each.unable][:MOST_OPTIONS])
    action = AttackTogether(character=npc.ref, during=scene.round_token())
    placeholder = f"All attack ({len(group)}): choose targets"
    return [Select(placeholder, action, "picked", options, most=MOST_OPTIONS)]


def clank_cards(hero: Hero, results: Sequence[Card]) -> list[Card]:
    """Return the results of any Clanks as one card. It gives their odds if there are only a few."""
    if len(results) <= 1:
        return list(results)
    lines: list[str] = []
    since: dict[Hero, Sheet] = {}
    for each in results:
        lines += [bold(each.title), *each.lines]
        if each.footnote and not hero.secret and len(results) <= _MOST_CLANKS_WITH_ODDS:
            lines.append(small(each.footnote))
        since = {**(each.since or {}), **since}
    return [Card(f"{hero.name}'s Clanks act", lines, accent=ACCENT, since=since)]


def foes_card(npcs: Sequence[Hero]) -> Card:
    lines = []
    for npc in npcs:
        own = npc.sheet
        power = count_dice(own.foe_dice) if own.is_foe else f"DP {own.daring_do}"
        health = f"Health {own.wounds.left}/{own.wounds.boxes}"
        lines.append(
            f"{groups.short(npc)}: {dotted([health, power, effects.condition_names(npc)])}"
        )
    return Card("The foes", pages.first(lines) or ["There are none."], accent=ACCENT, private=True)


def clearing_card(beaten: Sequence[Hero]) -> Card:
    clear = ClearBeatenFoes(foes=[each.ref for each in beaten])
    return Card(
        f"Retire {groups.listed(beaten)}?",
        accent=ACCENT,
        controls=[Button("Clear away beaten foes", clear, once="c")],
        private=True,
    )


def _entry(name: str, hero: Hero, initiative: int) -> list[str]:
    """Health, and then the rest. A secret NPC's initiative would bound its traits."""
    own, conditions = hero.sheet, effects.condition_names(hero)
    health = pool(own.wounds.left, own.wounds.boxes, Pip.HEART)
    if hero.secret:  # the GM is sent its first line alone, so that holds all that is secret
        numbers = secret(hero, f" · {dotted([health, conditions])}")
        first, rest = f"{name} · {appearance(own.wounds)}{numbers}", []
    else:
        first = f"{name} · {health}"
        rest = [
            f"init {initiative}",
            "" if own.is_foe else f"DP {own.daring_do}",
            f"shield {own.shield}" if own.shield else "",
            conditions,
        ]
    if clanks := [clip(each.name, 24) for each in own.clanks]:
        rest.append(f"then {listing(abridged(clanks, 3))}")
    return [first, small(dotted(rest))] if rest else [first]
