"""The workshop: a free quote whose dials turn in place, and paying for what it shows.

Nothing is stored until a machine is built: each control carries the whole design.
"""

from functools import lru_cache

from bot.cards.card import Accent, Button, Card, Field, Form, Select
from bot.cards.markup import bold, command, member, small
from bot.engine import characters
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions import (
    BuildMachine,
    ChangeDesign,
    DesignMachine,
    DuplicateMachine,
    ImproveDesign,
    OpenDesign,
    OpenDesignForm,
    RetypeDesign,
    ShareDesign,
)
from bot.games.sparks.handlers import finding, machines, maintenance, specs
from bot.games.sparks.handlers.rolls import optional_hero
from bot.games.sparks.views.design_options import dials
from bot.games.sparks.views.wording import ACCENT, house_rules
from rules.sparks import workshop
from rules.sparks.design import Design, duplicate_price, price
from rules.sparks.house import HouseRules
from rules.sparks.sheet import STARTING_SPARK, Sheet
from rules.sparks.spheres import EFFECT_LIMIT, EXAMPLE, Sphere, tidy_effects
from rules.text import NAME_LIMIT, tidy

Hero = Character[Sheet] | None

# What a machine is called until someone names it, by its highest Sphere.
_NAMES = {
    Sphere.CORRESPONDENCE: "Distance folder",
    Sphere.ENTROPY: "Probability mill",
    Sphere.FORCES: "Galvanic engine",
    Sphere.LIFE: "Vitaliser",
    Sphere.MATTER: "Transmuter",
    Sphere.MIND: "Mesmeriser",
    Sphere.PRIME: "Aether condenser",
    Sphere.SPIRIT: "Ghost lantern",
    Sphere.TIME: "Chronoscope",
}


def _name(name: str, design: Design) -> str:
    return name or _NAMES[max(design.effects[0].ranks, key=lambda pair: pair[1])[0]]


def tidy_name(typed: str | None) -> str:
    return tidy(typed, "A machine's name", NAME_LIMIT) if typed and typed.strip() else ""


def ref_of(hero: Hero) -> str | None:
    return hero.ref if hero else None


@lru_cache(maxsize=512)
def _quote_lines(design: Design) -> tuple[str, ...]:
    return (
        *specs.quote_lines(design),
        "",
        bold(specs.works(design)),
        specs.fate(design),
        small(specs.harvest(design)),
        small(specs.body_of(design)),
    )


def _quote_card(context: Context, design: Design, name: str) -> Card:
    again = duplicate_price(design, house_rules(context))
    return Card(
        f"{_name(name, design)}: {price(design)} MP",
        _quote_lines(design),
        footnote=f"Needs Spark {design.spark_needed} · a duplicate costs {again} MP",
        accent=ACCENT,
    )


def offer(
    hero: Hero, design: Design, name: str, rules: HouseRules, number: str = ""
) -> tuple[int, Button]:
    """What making a design would cost this Spark, and the button that does it."""
    cost, verb, call = (
        price(design),
        "Build",
        BuildMachine(character=ref_of(hero), code=specs.encode(design), name=name),
    )
    if hero and (original := workshop.known(hero.sheet, design)):
        cost, verb = duplicate_price(design, rules), "Duplicate"
        other_name = name and workshop.free_name(name, hero.sheet.machines)
        call = DuplicateMachine(
            character=hero.ref, machine=finding.ref(original), name=other_name, quoted=cost
        )
    return cost, Button(f"{verb}{number} ({cost} MP)", call, "good", once="b")


def _bench(context: Context, hero: Hero, design: Design, name: str) -> Card:
    card = _quote_card(context, design, name)
    cost, making = offer(hero, design, name, house_rules(context))
    if hero is None:
        verdict = [f"To build it, make a Spark with {command('spark create')}."]
    elif obstacles := workshop.obstacles(hero.sheet, design, cost):
        verdict, card.accent = [f"⚠ {reason}" for reason in obstacles], Accent.FAILURE
    else:
        left = hero.sheet.machine_points
        verdict = [f"{hero.name} would have {left - cost} of {left} MP left."]
    ref, code = ref_of(hero), specs.encode(design)
    spark = hero.sheet.spark if hero else max(STARTING_SPARK, design.spark_needed)
    turned = ChangeDesign(character=ref, code="", name=name)
    card.lines, card.private = [*card.lines, "", *verdict], True
    card.controls = [
        *(Select(label, turned, "code", options) for label, options in dials(design, spark)),
        making,
        Button("Name and Effects", OpenDesignForm(character=ref, code=code, name=name)),
        Button("Best for the price", ImproveDesign(character=ref, code=code, name=name)),
        Button("Share", ShareDesign(character=ref, code=code, name=name)),
    ]
    return card


@handles(DesignMachine, read_only=True)
def design(context: Context, action: DesignMachine) -> Card:
    drawn = Design(
        effect=tidy_effects(action.effect),
        activation=action.activation,
        difficulty=action.difficulty,
        uses=action.uses,
        size=action.size,
        haste=action.haste,
    )
    return _bench(context, optional_hero(context, action.character), drawn, tidy_name(action.name))


@handles(OpenDesign, read_only=True)
def tinker(context: Context, action: OpenDesign) -> Card:
    return _bench(
        context, optional_hero(context, action.character), specs.decode(action.code), action.name
    )


@handles(ChangeDesign, read_only=True)
def dial(context: Context, action: ChangeDesign) -> Card:
    card = _bench(
        context, optional_hero(context, action.character), specs.decode(action.code), action.name
    )
    card.replace = True
    return card


@handles(OpenDesignForm, read_only=True)
def ask_text(_context: Context, action: OpenDesignForm) -> Form:
    drawn = specs.decode(action.code)
    fields = [
        Field("Name", "name", action.name, _name("", drawn), NAME_LIMIT, required=False),
        Field("Effects: + joins, ; separates", "effect", drawn.effect, EXAMPLE, EFFECT_LIMIT),
    ]
    return Form(
        "Name and Effects", RetypeDesign(character=action.character, code=action.code), fields
    )


@handles(RetypeDesign, read_only=True)
def retype(context: Context, action: RetypeDesign) -> Card:
    drawn = specs.decode(action.code).but(effect=tidy_effects(action.effect))
    card = _bench(context, optional_hero(context, action.character), drawn, tidy_name(action.name))
    card.replace = True
    return card


@handles(ShareDesign)
def share(context: Context, action: ShareDesign) -> Card:
    hero, drawn = optional_hero(context, action.character), specs.decode(action.code)
    card = _quote_card(context, drawn, action.name)
    card.lines = [f"A design by {hero.name if hero else member(context.user)}", *card.lines]
    own = (
        [offer(hero, drawn, action.name, house_rules(context))[1]]
        if hero and not hero.secret
        else []
    )
    card.controls = [
        *own,
        Button(
            "Open in my workshop", OpenDesign(character=None, code=action.code, name=action.name)
        ),
    ]
    return card


@handles(BuildMachine)
def build(context: Context, action: BuildMachine) -> Card:
    hero, drawn = characters.acting(context, Sheet, action.character), specs.decode(action.code)
    maintenance.require_new(
        context, hero, drawn
    )  # it can be on several cards, each with its own Build
    free = action.name or workshop.free_name(_name(action.name, drawn), hero.sheet.machines)
    sheet, machine = workshop.build(hero.sheet, free, drawn)
    hero.save(sheet)
    return machines.new_machine_card(hero, machine, "builds", specs.time_of(drawn))
