"""Choosing what to use and on whom: the menus of a turn card, and the card that takes aim."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import MOST_OPTIONS, Action, Button, Card, Control, Option, Select
from bot.cards.markup import command, small
from bot.engine.core.context import Context
from bot.games.sparks.actions.combat import Aim, MakeAttack
from bot.games.sparks.actions.rolls import RaiseDifficulty
from bot.games.sparks.scene import codes, preparing, table
from bot.games.sparks.scene.finding import Target
from bot.games.sparks.scene.preparing import Move
from bot.games.sparks.state import Choice, Hero, house_rules
from bot.games.sparks.views import attacks, machines, rolls, specs
from bot.games.sparks.views.wording import ACCENT, condition, status
from rules.refusal import Refusal
from rules.sparks import daring
from rules.sparks.combat import weapon_roll
from rules.sparks.daring import FEATS, RAISE_COST
from rules.sparks.effects import Effect, read_effects
from rules.sparks.health import appearance
from rules.sparks.rolls import activation
from rules.sparks.weapons import WEAPONS, Weapon, write_damage

_MOST_TARGETS = 2 * MOST_OPTIONS
_MOST_WITH_ODDS = 12


def menus(context: Context, hero: Hero, during: str = "") -> list[Control]:
    """Attack with one tap; or choose a machine, another weapon or Daring-Do, and then a target."""
    weapon, sheet, roller = table.usual_weapon(context, hero), hero.sheet, preparing.roller(hero)
    move = preparing.move_of(context, hero, Choice(weapon=weapon.name))
    attack = MakeAttack(character=hero.ref, target="", during=during)
    aim = Aim(character=hero.ref, using="", during=during)
    effects = [
        Option(
            machine.name,
            codes.using_machine(machine, at),
            f"{specs.effect_of(effect)} · {status(sheet, machine)}",
        )
        for machine in sheet.machines
        if machine.state == "working" and roller.can_roll(activation(machine.design))
        for at, effect in enumerate(machine.design.effects)
    ]
    usable = [
        each
        for each in table.weapons(hero)
        if hero.secret or roller.can_roll(weapon_roll(sheet, each).as_attack())
    ]
    others = [each for each in usable if each != weapon]
    unseen = [each for each in usable if hero.secret and each not in WEAPONS]
    in_sight = [each for each in others if each not in unseen]
    attacking = "Attack" if weapon in unseen else f"Attack with {weapon.name}"
    return [
        Select(attacking, attack, "target", _options(context, move) if weapon in usable else []),
        Select("Use a machine", aim, "using", effects[:_MOST_TARGETS], about=hero),
        Select("Daring-Do", aim, "using", _feats(context, hero), about=hero),
        Select("Draw a weapon", aim, "using", _weapon_options(unseen), about=hero),
        Select("Take another weapon", aim, "using", _weapon_options(in_sight)),
    ]


def _weapon_options(weapons: Sequence[Weapon]) -> list[Option]:
    shown = weapons[:MOST_OPTIONS]
    return [Option(each.name, codes.WEAPON + each.name, write_damage(each)) for each in shown]


def aim_card(context: Context, aim: Aim, move: Move, act: Action) -> Card:
    """`act` makes the move, once its target is filled in."""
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
    left = hero.sheet.but(daring_do=hero.sheet.daring_do - move.cost)
    if most := daring.most_lowering(left, move.attempt.unclamped):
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
        replace=aim.replace,
    )


def raise_card(context: Context, hero: Hero, steps: int) -> Card:
    foes = [each for each in table.targets(context, hero, "weapon") if not each.machine]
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
    hero, effect = move.user, move.used
    targets: Sequence[Target] = table.targets(context, hero, move.purpose)
    if isinstance(effect, Effect) and effect.purpose == "healing":
        patients = targets if effect.heals_others else [Target(hero)]
        targets = [each for each in patients if preparing.seems_curable(effect, each.character)]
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
