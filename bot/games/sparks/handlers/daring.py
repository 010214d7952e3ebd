"""The three uses of Daring-Do."""

from bot.cards.card import Button, Card, Control, Field, Form, Option, Select
from bot.cards.markup import bold, italic
from bot.cards.words import pool
from bot.engine import characters
from bot.engine.approvals import require_approval
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.sparks.actions import (
    BuildRoll,
    EditStory,
    LowerDifficulty,
    OpenEditForm,
    OpenEffectForm,
    RaiseDifficulty,
    ShowDaring,
    WorkEffect,
)
from bot.games.sparks.handlers.rolls import HINDRANCE, Hindrance, make, roll_card
from bot.games.sparks.views.wording import ACCENT, held_lines, house_rules
from rules.refusal import Refusal
from rules.sparks import daring
from rules.sparks.daring import EDITS, RAISE_COST
from rules.sparks.rolls import Attempt
from rules.sparks.sheet import Sheet
from rules.sparks.spheres import EFFECT_LIMIT, MOST_RANK
from rules.sparks.traits import SPARK
from rules.text import tidy

MOST_EDIT_COST = 20
_OFFERED_RAISES = 4  # from the usual difficulty to the hardest


@handles(LowerDifficulty)
def lower(context: Context, action: LowerDifficulty) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    hero.save(daring.lower(hero.sheet, action.amount))
    return Card(
        f"{hero.name} lowers their next difficulty by {action.amount}",
        held_lines(hero.sheet),
        footnote="It waits for their next roll, a machine's too",
        accent=ACCENT,
        controls=[Button("Set up a roll", BuildRoll(character=hero.ref), "primary")],
        about=hero,
    )


@handles(RaiseDifficulty)
def hinder(context: Context, action: RaiseDifficulty) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    foe = characters.target(context, Sheet, action.target) if action.target else None
    if foe is hero or (hero.is_npc and not foe):
        raise Refusal(f"Name the foe whose roll {hero.name} makes harder, in the target option.")
    hero.save(daring.spend(hero.sheet, action.amount * RAISE_COST))
    if foe:
        held = daring.raised(foe.sheet.raised, action.amount)
        if foe.owner:
            asking = f"{hero.name} would raise {foe.name}'s next difficulty by {action.amount}"
            require_approval(context, asking, owner=foe.owner)
        foe.save(foe.sheet.but(raised=held))
    else:
        waiting = HINDRANCE.get(context)
        held = daring.raised(waiting.steps if waiting else 0, action.amount)
        HINDRANCE.put(context, Hindrance(steps=held))
    whose = f"{foe.name}'s next roll" if foe else "The next roll by an NPC or the GM"
    return Card(
        f"{hero.name} raises {foe.name if foe else 'a foe'}'s difficulty by {action.amount}",
        [f"{whose} is at difficulty +{held}, to at most 10."],
        accent=ACCENT,
    )


@handles(WorkEffect)
def effect(context: Context, action: WorkEffect) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    feat, rules = daring.read_effect(hero.sheet, action.spheres), house_rules(context)
    told = (
        [italic(tidy(action.what, "What happens"))] if action.what and action.what.strip() else []
    )
    cost = daring.effect_cost(feat, rules)
    daring.spend(hero.sheet, cost + action.steps)  # so that a refusal names the whole price
    hero.save(daring.spend(hero.sheet, cost))
    attempt = Attempt(((SPARK, hero.sheet.spark),), daring.effect_difficulty(feat))
    attempt, rolled = make(context, hero, attempt, action.steps, action.willpower)
    did = f"{hero.name} dares" if hero.secret else f"{hero.name} dares {feat}"
    card = roll_card(did, attempt, rolled, secret=hero.secret)
    card.lines = [*told, *card.lines]
    if feat.wound and rolled.successes:
        harm = f"{feat.damage(rolled.successes, rules)} {feat.wound}"
        card.lines = [*card.lines, f"As an attack: {bold(harm)} damage"]
    return card


@handles(EditStory)
def edit(context: Context, action: EditStory) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    luck, left = italic(tidy(action.what, "A dramatic edit")), hero.sheet.daring_do
    sheet = daring.spend(hero.sheet, action.cost)
    prices = [price for price in range(min(left, MOST_EDIT_COST) + 1) if price != action.cost]
    require_approval(
        context,
        f"{hero.name} offers {action.cost} Daring-Do for a stroke of luck",
        details=[luck, f"Daring-Do {pool(left, sheet.daring_pool)}"],
        terms={_price_label(price): {"cost": price} for price in prices},
    )
    hero.save(sheet)
    price = "" if hero.secret else f", for {action.cost} Daring-Do"
    return Card(f"{hero.name} has a stroke of luck{price}", [luck], accent=ACCENT)


def _price_label(price: int) -> str:
    return f"{price} Daring-Do" + (f": {EDITS[price].lower()}" if price in EDITS else "")


@handles(ShowDaring, read_only=True)
def show(context: Context, action: ShowDaring) -> Card:
    hero = characters.viewed(context, Sheet, action.character)
    sheet, waiting = hero.sheet, HINDRANCE.get(context)
    rank = MOST_RANK if sheet.rare_talent else daring.MOST_COMMON_RANK
    each = "rank" if house_rules(context).daring_cost == "sum" else "Sphere"
    lines = [pool(sheet.daring_do, sheet.daring_pool), *held_lines(sheet)]
    lines += [f"A foe's next roll: difficulty +{waiting.steps}"] if waiting else []
    lines += [
        f"{bold('Lower')} a difficulty: 1 a step, up to {sheet.spark}",
        f"{bold('Raise')} a foe's: {RAISE_COST} a step",
        f"{bold('Effect')} up to rank {rank}: 1 a {each}",
        f"{bold('Edit')} the story: the GM's price",
    ]
    title = f"{hero.name}'s Daring-Do"
    return Card(title, lines, accent=ACCENT, controls=_uses(hero), about=hero)


def _uses(hero: Character[Sheet]) -> list[Control]:
    sheet, ref, left = hero.sheet, hero.ref, hero.sheet.daring_do
    lowering = range(1, min(left, sheet.spark - sheet.lowered) + 1)
    raising = range(1, min(left // RAISE_COST, _OFFERED_RAISES) * (not hero.is_npc) + 1)
    lowers = [Option(f"Lower by {n}", str(n), f"{n} Daring-Do") for n in lowering]
    raises = [Option(f"Raise by {n}", str(n), f"{n * RAISE_COST} Daring-Do") for n in raising]
    edits = [Option(what, str(n), f"{n} Daring-Do") for n, what in EDITS.items() if n <= left]
    return [
        Select(
            "Lower my next difficulty", LowerDifficulty(character=ref, amount=1), "amount", lowers
        ),
        Select(
            "Raise a foe's next difficulty",
            RaiseDifficulty(character=ref, amount=1),
            "amount",
            raises,
        ),
        Select("Ask for a stroke of luck", OpenEditForm(character=ref, cost=1), "cost", edits),
        Button("Work an Effect", OpenEffectForm(character=ref), "primary", disabled=not left),
    ]


@handles(OpenEffectForm, read_only=True)
def ask_effect(context: Context, action: OpenEffectForm) -> Form:
    hero = characters.acting(context, Sheet, action.character)
    fields = [
        Field("Spheres", "spheres", hint="Life 3 + Mind 1", limit=EFFECT_LIMIT),
        Field("What it looks like", "what", hint="It must pass for coincidence", required=False),
    ]
    return Form("A Daring-Do Effect", WorkEffect(character=hero.ref, spheres=""), fields)


@handles(OpenEditForm, read_only=True)
def ask_edit(context: Context, action: OpenEditForm) -> Form:
    hero = characters.acting(context, Sheet, action.character)
    field = Field("What happens", "what", hint="A hay cart is passing below the window")
    return Form(
        f"A stroke of luck for {action.cost} Daring-Do",
        EditStory(character=hero.ref, cost=action.cost, what=""),
        [field],
    )
