"""The Daring-Do card, its forms, and what spending looks like."""

from dataclasses import replace

from bot.cards.card import Button, Card, Control, Field, Form, Option, Select
from bot.cards.faces import Pip, pool
from bot.cards.markup import bold, italic, secret
from bot.engine.core.context import Context
from bot.games.sparks.actions.rolls import (
    BuildRoll,
    EditStory,
    LowerDifficulty,
    OpenEditForm,
    OpenEffectForm,
    RaiseDifficulty,
    ShowDaring,
    WorkEffect,
)
from bot.games.sparks.state import HINDRANCE, Hero, house_rules
from bot.games.sparks.views import specs
from bot.games.sparks.views.wording import ACCENT, held_lines
from rules.sparks.daring import EDITS, MOST_COMMON_RANK, MOST_EDIT_COST, RAISE_COST
from rules.sparks.effects import EFFECT_LIMIT, Effect
from rules.sparks.spheres import MOST_RANK

_OFFERED_RAISES = 4  # from the usual difficulty to the hardest
_USUAL_OFFER = 2


def daring_card(context: Context, hero: Hero) -> Card:
    sheet = hero.sheet
    rank = MOST_RANK if sheet.rare_talent else MOST_COMMON_RANK
    each = "rank" if house_rules(context).daring_cost == "sum" else "Sphere"
    lines = [pool(sheet.daring_do, sheet.daring_pool, Pip.BOLT), *held_lines(sheet)]
    if waiting := HINDRANCE.get(context):
        lines.append(f"A foe's next roll: difficulty +{waiting.steps}")
    lines += [
        f"{bold('Lower')} a difficulty: 1 a step, up to {sheet.spark}",
        f"{bold('Raise')} a foe's: {RAISE_COST} a step",
        f"{bold('Effect')} up to rank {rank}: 1 a {each}",
        f"{bold('Edit')} the story: the GM's price",
    ]
    return Card(
        f"{hero.name}'s Daring-Do",
        lines,
        accent=ACCENT,
        controls=_uses(hero),
        about=hero,
        shows=ShowDaring(character=hero.ref),
    )


def lowered(hero: Hero, steps: int) -> Card:
    return Card(
        f"{hero.name} lowers their next difficulty by {steps}",
        held_lines(hero.sheet),
        footnote="It waits for their next roll, a machine's too, but not for soak",
        accent=ACCENT,
        controls=[Button("Set up a roll", BuildRoll(character=hero.ref), "primary")],
        about=hero,
    )


def raised(hero: Hero, foe: Hero | None, steps: int, held: int) -> Card:
    whose = f"{foe.name}'s next roll" if foe else "The next roll by an NPC or the GM"
    return Card(
        f"{hero.name} raises {foe.name if foe else 'a foe'}'s difficulty by {steps}",
        [f"{whose} is at difficulty +{held}, to at most 10."],
        accent=ACCENT,
    )


def luck(hero: Hero, cost: int, what: str) -> Card:
    price = secret(hero, f", for {cost} Daring-Do")
    return Card(f"{hero.name} has a stroke of luck{price}", [italic(what)], accent=ACCENT)


def luck_details(hero: Hero, what: str) -> list[str]:
    """What the GM is shown, before anything is spent."""
    sheet = hero.sheet
    return [italic(what), f"Daring-Do {pool(sheet.daring_do, sheet.daring_pool, Pip.BOLT)}"]


def other_prices(cost: int, left: int) -> dict[str, dict[str, object]]:
    """The terms on which a GM can approve a stroke of luck."""
    terms: dict[str, dict[str, object]] = {}
    for price in range(min(left, MOST_EDIT_COST) + 1):
        label = f"{price} Daring-Do"
        if price != cost:
            terms[f"{label}: {EDITS[price].lower()}" if price in EDITS else label] = {"cost": price}
    return terms


def which_purpose(effect: Effect, action: WorkEffect) -> Card:
    meanings = [effect.used_for(purpose) for purpose in effect.open_purposes]
    buttons = [
        Button(each.purpose.title(), replace(action, spheres=f"{each} ({each.purpose})"), once="p")
        for each in meanings
    ]
    lines = [f"{bold(each.purpose.title())}: {specs.purpose_of(each)}" for each in meanings]
    return Card(f"What is {effect} for?", lines, accent=ACCENT, controls=buttons, private=True)


def effect_form(hero: Hero) -> Form:
    fields = [
        Field(
            "Spheres", "spheres", hint="Life 3 (healing), or Forces 2 + Mind 1", limit=EFFECT_LIMIT
        ),
        Field("What it looks like", "what", hint="It must pass for coincidence", required=False),
        Field("On whom", "target", hint="A name, if it is aimed at anyone", required=False),
    ]
    return Form("A Daring-Do Effect", WorkEffect(character=hero.ref, spheres=""), fields)


def edit_form(hero: Hero, cost: int) -> Form:
    fields = [
        Field("What happens", "what", hint="A hay cart is passing below the window"),
        Field("Your offer: 1 is small, 3 saves a life", "offer", str(cost), limit=2),
    ]
    return Form("A stroke of luck", EditStory(character=hero.ref, cost=cost, what=""), fields)


def _uses(hero: Hero) -> list[Control]:
    sheet, ref, left = hero.sheet, hero.ref, hero.sheet.daring_do
    if not (left and hero.finished):
        return []
    offer = OpenEditForm(character=ref, cost=min(left, _USUAL_OFFER))
    lucky = Button("Ask for a stroke of luck", offer)
    if hero.unable:
        return [lucky]
    most_lowered = min(left, sheet.spark - sheet.lowered)
    most_raised = 0 if hero.is_npc else min(left // RAISE_COST, _OFFERED_RAISES)
    lower = LowerDifficulty(character=ref, amount=1)
    hinder = RaiseDifficulty(character=ref, amount=1)
    return [
        Select("Lower my next difficulty", lower, "amount", _steps("Lower", most_lowered, 1)),
        Select(
            "Raise a foe's next difficulty",
            hinder,
            "amount",
            _steps("Raise", most_raised, RAISE_COST),
        ),
        Button("Work an Effect", OpenEffectForm(character=ref), "primary"),
        lucky,
    ]


def _steps(verb: str, most: int, cost: int) -> list[Option]:
    return [Option(f"{verb} by {n}", str(n), f"{n * cost} Daring-Do") for n in range(1, most + 1)]
