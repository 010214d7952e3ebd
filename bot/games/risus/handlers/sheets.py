"""Making Risus characters, and their sheet."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Control, Option, Select
from bot.cards.markup import bold, small
from bot.cards.words import pool
from bot.engine import characters, seating
from bot.engine.approvals import require_approval
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.risus.actions import (
    ChooseDisciplines,
    CreateCharacter,
    CreateNpc,
    Embrace,
    PlanMove,
    QuickStart,
    RollCliche,
)
from bot.games.risus.handlers import blood
from bot.games.risus.views.wording import ACCENT, blood_line, rated
from rules.refusal import Refusal
from rules.risus import clans, creation
from rules.risus.blood import roll_for_the_night
from rules.risus.clans import CAITIFF_PICKS, Clan, Discipline
from rules.risus.sheet import Sheet
from rules.text import PHRASE_LIMIT, clip, count_dice

READY_MADE = (
    ("Vesna", "Faded Opera Diva (4), Fence (3), Cab Driver (2), Cook (1)", Clan.TOREADOR),
    ("Brannock", "Dockside Brawler (4), Union Rep (3), Card Sharp (2), Poet (1)", Clan.BRUJAH),
    ("Odile", "Sewer Mapmaker (4), Gossip Broker (3), Locksmith (2), Nurse (1)", Clan.NOSFERATU),
)

_ROOM_FOR_CLICHES = 900  # characters, so that they fit in a message with the longest Tale


def sheet_card(_context: Context, hero: Character[Sheet]) -> Card:
    sheet = hero.sheet
    width = _ROOM_FOR_CLICHES // len(sheet.cliches)
    lines = [
        f"{pool(c.dice, c.full)} {clip(c.name, width)}{' [double-pump]' * c.double_pump}"
        for c in sheet.cliches
    ]
    if sheet.clan:
        disciplines = ", ".join(sheet.disciplines) or "Disciplines not yet chosen"
        lines += [blood_line(sheet), f"{bold(sheet.clan)}: {disciplines}"]
    if sheet.full_lucky_shots:
        lines.append(f"Lucky Shots {pool(sheet.lucky_shots, sheet.full_lucky_shots)}")
    for label, text in (("Hook", clip(sheet.hook, PHRASE_LIMIT)), ("Tale", sheet.tale)):
        if text:
            lines.append(f"{bold(label)}: {text}")
    return Card(hero.name, lines, accent=ACCENT, controls=_controls(hero), about=hero)


def _controls(hero: Character[Sheet]) -> list[Control | Sequence[Button]]:
    sheet = hero.sheet
    controls: list[Control | Sequence[Button]] = [
        [
            Button(clip(c.name, 28), RollCliche(character=hero.ref, cliche=sheet.ref(c)))
            for c in sheet.cliches
        ],
        [Button("Attack…", PlanMove(character=hero.ref), "primary"), *blood.buttons(hero)],
    ]
    if sheet.clan and not sheet.disciplines:
        options = [Option(discipline, discipline) for discipline in Discipline]
        asking = f"Choose {CAITIFF_PICKS} Disciplines"
        call, picks = ChooseDisciplines(character=hero.ref), CAITIFF_PICKS
        controls.insert(0, Select(asking, call, "picks", options, least=picks, most=picks))
    return controls


@handles(CreateCharacter)
def create(context: Context, action: CreateCharacter) -> Card:
    sheet = creation.new_sheet(action.cliches, action.clan, action.hook, action.tale, action.lucky)
    excess = creation.over_the_limits(sheet)
    if excess and not action.waive:
        raise Refusal(f"{excess} Set waive to True for the GM to allow it anyway.")
    hero = seating.create(context, action.name, sheet)
    if excess:
        written = ", ".join(rated(cliche, 80) for cliche in sheet.cliches)
        what = f"{hero.name} asks to start beyond the limits"
        require_approval(context, what, details=[written, excess])
    card = _ready(context, hero)
    if excess:
        card.lines = [*card.lines, small("The GM waived the limits.")]
    elif unspent := creation.budget(sheet) - creation.cost(sheet):
        card.lines = [*card.lines, small(f"{count_dice(unspent)} left unspent.")]
    return card


@handles(CreateNpc)
def npc(context: Context, action: CreateNpc) -> Card:
    context.require_gm("make NPCs")
    sheet = creation.new_sheet(action.cliches, action.clan, npc=True)
    return _ready(context, seating.create(context, action.name, sheet, npc=True))


@handles(QuickStart)
def quick_start(context: Context, _action: QuickStart) -> Card:
    """A ready-made vampire, under a name that nobody here has."""
    name = seating.free_name(context, [ready[0] for ready in READY_MADE])
    _, cliches, clan = next(ready for ready in READY_MADE if name.startswith(ready[0]))
    return _ready(context, seating.create(context, name, creation.new_sheet(cliches, clan)))


def _ready(context: Context, hero: Character[Sheet]) -> Card:
    """Roll a new vampire's blood, and show the sheet."""
    notes, offers = [], []
    if hero.sheet.clan:
        sheet, face = roll_for_the_night(hero.sheet, context)
        hero.save(sheet)
        capped = f", held to the cap of {sheet.blood}" * (face > sheet.blood)
        notes.append(f"The d4 for blood showed {face}{capped}.")
    elif clan := clans.mentioned_in(" ".join(cliche.name for cliche in hero.sheet.cliches)):
        notes.append("With no clan given, they are a mortal.")
        offers.append(
            Button(f"Make them a {clan} vampire", Embrace(character=hero.ref, clan=clan), "good")
        )
    card = sheet_card(context, hero)
    card.title += " is ready"
    card.lines, card.controls = [*card.lines, *notes], [*card.controls, *offers]
    return card


@handles(Embrace)
def embrace(context: Context, action: Embrace) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    if hero.sheet.clan:
        raise Refusal(f"{hero.name} is a vampire already.")
    hero.save(hero.sheet.but(clan=action.clan))
    return _ready(context, hero)


@handles(ChooseDisciplines)
def choose_disciplines(context: Context, action: ChooseDisciplines) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    hero.save(creation.choose_disciplines(hero.sheet, action.picks))
    card = sheet_card(context, hero)
    card.title, card.replace = f"{hero.name} chooses Disciplines", True
    return card
