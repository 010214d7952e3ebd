"""The workshop: a free quote that changes in place, and the best designs for a budget."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.cards.card import Accent, Button, Card, Control, Field, Form, Select
from bot.cards.markup import bold, command, small
from bot.engine.core.context import Context
from bot.games.sparks.actions.machines import (
    BuildMachine,
    ChangeDesign,
    DiscardDesign,
    ImproveDesign,
    ImproveMachine,
    OpenDesign,
    OpenDesignForm,
    RetypeDesign,
    SaveDesign,
    ShareDesign,
)
from bot.games.sparks.scene import codes
from bot.games.sparks.state import Hero, house_rules
from bot.games.sparks.views import specs
from bot.games.sparks.views.wording import ACCENT
from rules.sparks import workshop
from rules.sparks.design import Design, duplicate_price, price
from rules.sparks.effects import DESCRIPTION_LIMIT, EFFECT_LIMIT, EXAMPLE, MOST_EFFECTS
from rules.sparks.house_rules import HouseRules
from rules.sparks.machine import Blueprint
from rules.sparks.sheet import STARTING_SPARK
from rules.text import NAME_LIMIT, listing

DIALS, EFFECT, MORE = "", "e", "m"
# Each page of the workshop: the label of its button, and its menus.
_PAGES = {
    DIALS: ("Odds", ("Dice", "Difficulty", "Uses")),
    EFFECT: ("Effect", ("Start from a sample", "Change the Effect", "Change its purpose")),
    MORE: ("More", ("Size", "Time")),
}


def quote_card(
    context: Context,
    hero: Hero | None,
    design: Design,
    name: str,
    *,
    page: str = DIALS,
    in_place: bool = False,
) -> Card:
    """Named as one of the hero's machines, a changed design is offered as its improvement too."""
    rules, accent = house_rules(context), ACCENT
    ref, code = hero.ref if hero else None, codes.encode(design)
    paying = _build_button(hero, design, name, rules)
    if hero is None:
        verdict = [f"To build it, make a Spark with {command('spark create')}."]
    else:
        left, cost = hero.sheet.machine_points, workshop.cost_to_make(hero.sheet, design, rules)
        verdict = [f"{hero.name} would have {left - cost} of {left} MP left."]
        if machine := workshop.improvable(hero.sheet, name, design):
            cost = workshop.cost_to_improve(machine, design)
            verdict = [f"Improving {machine.name} would leave {left - cost} of {left} MP."]
            improve = ImproveMachine(
                character=hero.ref, machine=codes.ref(machine), code=code, quoted=cost
            )
            paying = [
                Button(f"Improve ({cost} MP)", improve, "good", once="b"),
                *(replace(each, style="plain") for each in paying),
            ]
        if obstacles := _obstacles(hero, design, cost):
            verdict, accent = obstacles, Accent.FAILURE
        if _as_saved(design, name) in hero.sheet.saved:
            verdict.append(f"It is saved: {command('machine list')} opens it again.")
    change = ChangeDesign(character=ref, code=code, name=name, page=page)
    controls = _page(hero, design, change)
    if (at := _undecided(design)) is not None:
        effect, paying = design.effects[at], []
        verdict.append(bold(f"What is {effect} for?"))
        answers = [
            Button(each.title(), replace(change, change=f"purpose={at}={each}"), "primary")
            for each in effect.open_purposes
        ]
        controls = [*controls[-2:], answers] if page == MORE else [*controls[:2], answers]
    tabs = [
        Button(label, replace(change, page=to)) for to, (label, _) in _PAGES.items() if to != page
    ]
    card = _quote(design, name, rules, explained=page == EFFECT)
    card = card.plus(lines=verdict, controls=[*controls, [*paying, *tabs]])
    shows = OpenDesign(character=ref, code=code, name=name, page=page)
    return replace(card, accent=accent, private=True, shows=shows, replace=in_place)


def _page(
    hero: Hero | None, design: Design, change: ChangeDesign
) -> list[Control | Sequence[Button]]:
    """The three rows of controls on the page that `change` stays on."""
    ref, code, name = change.character, change.code, change.name
    spark = hero.sheet.spark if hero else max(STARTING_SPARK, design.spark_needed)
    offered, (_, labels) = specs.menus(design, spark), _PAGES[change.page]
    menus = [Select(label, change, "change", offered[label]) for label in labels]
    rest = [
        Button("Name and Effects", OpenDesignForm(character=ref, code=code, name=name)),
        Button("Best for the price", ImproveDesign(character=ref, code=code, name=name)),
        *_save_button(hero, design, name),
        Button("Share", ShareDesign(character=ref, code=code, name=name)),
    ]
    return [*menus, rest] if change.page == MORE else [*menus]


def _undecided(design: Design) -> int | None:
    """The place of the first Effect whose purpose has to be asked for."""
    return next((at for at, effect in enumerate(design.effects) if effect.open_purposes), None)


def shared(hero: Hero | None, author: str, design: Design, name: str, rules: HouseRules) -> Card:
    card = _quote(design, name, rules)
    own = _build_button(hero, design, name, rules) if hero and not hero.secret else []
    opening = OpenDesign(character=None, code=codes.encode(design), name=name)
    controls = [*own, Button("Open in my workshop", opening)]
    return replace(card, lines=[f"A design by {author}", *card.lines], controls=controls)


def text_form(character: str | None, design: Design, name: str) -> Form:
    effects = specs.typed_effects(design)
    fields = [
        Field("Name", "name", name, specs.default_name(design), NAME_LIMIT, required=False),
        Field("Effects: + joins, ; separates", "effect", effects, EXAMPLE, EFFECT_LIMIT),
        descriptions_field(design),
    ]
    retyping = RetypeDesign(character=character, code=codes.encode(design.but(descriptions=())))
    return Form("Name and Effects", retyping, fields)


def descriptions_field(design: Design) -> Field:
    return Field(
        "What it does: a line for each Effect",
        "descriptions",
        "\n".join(design.descriptions),
        hint="A forked bolt, and a smell of burnt air",
        limit=MOST_EFFECTS * (DESCRIPTION_LIMIT + 1),
        required=False,
        long=True,
    )


def best_designs(
    hero: Hero | None,
    winners: Sequence[tuple[Sequence[str], Design]],
    *,
    name: str,
    budget: int,
    spark: int,
    rules: HouseRules,
) -> Card:
    lines, controls = [], []
    for number, (goals, best) in enumerate(winners, 1):
        lines += [
            "",
            bold(f"No. {number} · {listing(goals).capitalize()}: {price(best)} MP"),
            specs.activation_of(best),
            f"{specs.uses_of(best)} · size {best.size}",
            specs.works(best),
            small(specs.fate(best)),
            small(specs.expected(best)),
        ]
        ref = hero.ref if hero else None
        opening = OpenDesign(character=ref, code=codes.encode(best), name=name)
        building = _build_button(hero, best, name, rules, f" {number}")
        controls.append([*building, Button(f"Adjust {number}", opening)])
        if hero:
            lines += _obstacles(hero, best, workshop.cost_to_make(hero.sheet, best, rules))
    return Card(
        f"The best for {budget} MP",
        [best.effect, *lines],
        footnote=f"For Spark {spark} · {specs.time_of(best)}",
        accent=ACCENT,
        controls=controls,
        private=True,
    )


@lru_cache(maxsize=512)
def _quote(design: Design, name: str, rules: HouseRules, *, explained: bool = True) -> Card:
    again = duplicate_price(design, rules)
    odds = (bold(specs.works(design)), specs.fate(design), small(specs.expected(design)))
    return Card(
        f"{name or specs.default_name(design)}: {price(design)} MP",
        (*specs.quote_lines(design, explained=explained), *odds, small(specs.body_of(design))),
        footnote=f"Needs Spark {design.spark_needed} · a duplicate costs {again} MP",
        accent=ACCENT,
    )


def _obstacles(hero: Hero, design: Design, cost: int) -> list[str]:
    reasons = workshop.obstacles(hero.sheet, design, cost)
    if hero.unable:
        reasons.insert(0, f"{hero.name} is {hero.unable}.")
    return [f"⚠ {reason}" for reason in reasons]


def _build_button(
    hero: Hero | None, design: Design, name: str, rules: HouseRules, number: str = ""
) -> list[Button]:
    """It stays while something is in the way, as a refresh or a purchase can clear that."""
    if hero is None:
        return []
    cost = workshop.cost_to_make(hero.sheet, design, rules)
    verb = "Duplicate" if workshop.known(hero.sheet, design) else "Build"
    label, code = f"{verb}{number} ({cost} MP)", codes.encode(design)
    if _undecided(design) is not None:  # the workshop asks what it is for
        return [Button(label, OpenDesign(character=hero.ref, code=code, name=name), "good")]
    build = BuildMachine(character=hero.ref, code=code, name=name, quoted=cost)
    return [Button(label, build, "good", once="b")]


def _as_saved(design: Design, name: str) -> Blueprint:
    return Blueprint(name=name or specs.default_name(design), design=design)


def _save_button(hero: Hero | None, design: Design, name: str) -> list[Button]:
    if hero is None:
        return []
    drawn = _as_saved(design, name)
    if drawn in hero.sheet.saved:
        return [Button("Discard", DiscardDesign(character=hero.ref, design=codes.ref(drawn)))]
    return [Button("Save", SaveDesign(character=hero.ref, code=codes.encode(design), name=name))]
