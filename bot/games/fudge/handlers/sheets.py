"""Making Fudge characters, and their sheet."""

from bot.cards.card import Button, Card, Control, Option, Select
from bot.cards.markup import bold, small
from bot.engine import characters, seating
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.fudge.actions import (
    ChooseRoll,
    CreateCharacter,
    QuickStart,
    Rearrange,
    RollApproach,
    ShowArrangement,
    ShowTree,
    TakeRole,
)
from bot.games.fudge.handlers.roller import Hero
from bot.games.fudge.views import wording
from rules.fudge import creation
from rules.fudge.creation import SPREAD
from rules.fudge.sheet import Sheet
from rules.fudge.traits import (
    CALLINGS,
    MANNERS,
    Approach,
    Role,
    read_approach,
    read_level,
    read_role,
)
from rules.ladder import Level
from rules.text import listing


def sheet_card(_context: Context, hero: Hero) -> Card:
    sheet = hero.sheet
    roles = [Option(role, role, _pitch(role, sheet)) for role in Role if sheet.role is None]
    controls: list[Control | list[Button]] = [
        Select("Choose a role", TakeRole(character=hero.ref, role=Role.STRONG), "role", roles)
    ]
    card = Card(hero.name, accent=wording.ACCENT, controls=controls, about=hero)
    if sheet.is_blank and not hero.is_npc:
        card.lines = ["Choose a role. It rates the six approaches, which you can then rearrange."]
        return card
    lines, ratings = [wording.standing(sheet)], sheet.ratings
    for level in sorted(set(ratings.values()), reverse=True):
        approaches = [each for each, rating in ratings.items() if rating == level]
        lines.append(f"{bold(level.word)}: {', '.join(approaches)}")
    if sheet.role_stunts:
        lines.append(f"Role stunts: {', '.join(sheet.role_stunts)}")
    if sheet.aided_by:
        lines.append(f"Next roll: aided by {sheet.aided_by}")
    if sheet.hindered_by:
        lines.append(f"Next roll: hindered by {sheet.hindered_by}")
    card.lines, card.footnote = lines, "Tap an approach, then a stunt, to roll."
    rolling = [
        Button(each, ChooseRoll(character=hero.ref, approach=each), "primary") for each in Approach
    ]
    controls += [rolling[:3], rolling[3:]]
    if sheet.role:
        controls.append(Button("Role stunts", ShowTree(character=hero.ref)))
    return card


def _pitch(role: Role, sheet: Sheet) -> str:
    return wording.quick_build(role) if sheet.is_blank else CALLINGS[role].capitalize()


def _new_card(context: Context, hero: Hero) -> Card:
    card = sheet_card(context, hero)
    if hero.is_npc or not hero.sheet.is_blank:
        card.title += " is ready"
    if not hero.sheet.is_blank:
        card.controls = [*card.controls, Button("Rearrange", ShowArrangement(character=hero.ref))]
    return card


@handles(CreateCharacter)
def create(context: Context, action: CreateCharacter) -> Card:
    typed = dict(zip(SPREAD, (action.great, action.good, action.mediocre), strict=True))
    chosen = {level: read_approach(approach) for level, approach in typed.items() if approach}
    sheet = creation.new_sheet(
        read_role(action.role) if action.role else None,
        chosen,
        read_level(action.scale) if action.scale else Level.FAIR,
    )
    card = _new_card(context, seating.create(context, action.name, sheet, npc=action.npc))
    picked = [each for each, level in sheet.ratings.items() if level and level not in chosen]
    if chosen and picked:
        card.lines = [*card.lines, small(f"Picked for you: {listing(picked)}.")]
    return card


@handles(QuickStart)
def quick_start(context: Context, _action: QuickStart) -> Card:
    name = seating.free_name(context, ["Tamsin"])
    sheet = creation.new_sheet(Role.FAST, {}, Level.FAIR)
    hero = seating.create(context, name, sheet)
    card = sheet_card(context, hero)
    card.title += " is ready"
    first = Button(
        "Roll Quick to Defend",
        RollApproach(character=hero.ref, approach=Approach.QUICK, stunt="Defend"),
        "good",
    )
    card.controls = [[first], *card.controls]
    return card


@handles(TakeRole)
def take_role(context: Context, action: TakeRole) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    hero.save(creation.take_role(hero.sheet, action.role))
    card = _new_card(context, hero)
    card.replace = True
    return card


@handles(ShowArrangement, read_only=True)
def arrangement(context: Context, action: ShowArrangement) -> Card:
    return _arranging(characters.acting(context, Sheet, action.character))


@handles(Rearrange)
def rearrange(context: Context, action: Rearrange) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    hero.save(creation.rearrange(hero.sheet, action.level, action.approach))
    card = _arranging(hero)
    card.replace = True
    return card


def _arranging(hero: Hero) -> Card:
    selects = []
    for level in SPREAD:
        holder = next((each for each, held in hero.sheet.ratings.items() if held == level), None)
        options = [
            Option(f"{level.word}: {each}", each, MANNERS[each].capitalize(), each is holder)
            for each in Approach
        ]
        trading = Rearrange(character=hero.ref, level=level, approach=Approach.CAREFUL)
        selects.append(Select(level.word, trading, "approach", options))
    return Card(
        f"Rearrange {hero.name}'s approaches",
        footnote="The approach that you pick trades places with the one that had that level.",
        accent=wording.ACCENT,
        controls=selects,
        private=True,
    )
