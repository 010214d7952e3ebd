"""Making Risus characters, and advancing them at an adventure's end."""

from bot.cards.card import Card, Form
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import groups, seating
from bot.games.risus import scene
from bot.games.risus.actions import (
    Advance,
    BranchOut,
    ChooseDisciplines,
    CreateCharacter,
    CreateNpc,
    Embrace,
    NameNewCliche,
    OpenClichesForm,
    RewriteCliches,
)
from bot.games.risus.state import HOMEBREW, Hero, house_rules
from bot.games.risus.views import sheet as views
from bot.games.risus.views.wording import rated
from rules.refusal import Refusal
from rules.risus import advancement, creation
from rules.risus.blood import roll_for_the_night
from rules.risus.clans import CAITIFF_PICKS, read_clan
from rules.risus.line import Pasted, read_pasted
from rules.risus.sheet import Sheet
from rules.text import NOTE_LIMIT, clip, tidy


@handles(CreateCharacter)
def create(context: Context, action: CreateCharacter) -> Card:
    rules = house_rules(context)
    sheet = creation.new_sheet(
        action.cliches,
        action.clan,
        hook=action.hook,
        tale=action.tale,
        lucky_dice=action.lucky,
        name=action.name,
        rules=rules,
        own=HOMEBREW.at(context),
    )
    excess = creation.over_the_limits(sheet, rules)
    if excess and not action.waive:
        raise Refusal(f"{excess} Set waive to True for the GM to allow it anyway.")
    pasted = read_pasted(action.cliches, action.name)
    hero = _create(context, action.name, sheet, pasted)
    if excess:
        written = ", ".join(rated(cliche, 80) for cliche in sheet.cliches)
        what = f"{hero.name} asks to start beyond the limits"
        require_approval(context, what, details=[written, excess])
    unspent = creation.budget(sheet, rules) - creation.cost(sheet)
    return views.new_character(
        hero, _roll_blood(context, hero), pasted, waived=bool(excess), unspent=unspent
    )


@handles(CreateNpc)
def create_npc(context: Context, action: CreateNpc) -> Card:
    context.require_gm("make NPCs")
    heading = action.name if " " in action.name else ""  # Goblin may well be a Goblin Archer
    sheet = creation.new_sheet(
        action.cliches, action.clan, npc=True, name=heading, own=HOMEBREW.at(context)
    )
    pasted = read_pasted(action.cliches, heading)
    names = groups.numbered(context, action.name, action.count)
    npcs = [_create(context, name, sheet, pasted, npc=True) for name in names]
    faces = [_roll_blood(context, npc) for npc in npcs]
    if len(npcs) == 1:
        return views.new_character(npcs[0], faces[0], pasted)
    return views.new_npcs(npcs, pasted)


@handles(OpenClichesForm, read_only=True)
def open_cliches_form(context: Context, action: OpenClichesForm) -> Form:
    return views.cliches_form(characters.acting(context, Sheet, action.character))


@handles(RewriteCliches)
def rewrite_cliches(context: Context, action: RewriteCliches) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    scene.require_free(context, hero)
    sheet = creation.rewritten(hero.sheet, action.cliches)
    if not hero.is_npc and (excess := creation.over_the_limits(sheet, house_rules(context))):
        raise Refusal(excess)
    hero.save(sheet)
    return views.sheet_card(hero, "has new clichés", replace=True)


@handles(Embrace)
def embrace(context: Context, action: Embrace) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    if hero.sheet.clan:
        raise Refusal(f"{hero.name} is a vampire already.")
    scene.require_free(context, hero)
    sheet = HOMEBREW.lent(hero)
    hero.save(HOMEBREW.trimmed(sheet.but(clan=read_clan(action.clan, sheet.homebrew))))
    return views.new_character(hero, _roll_blood(context, hero))


@handles(ChooseDisciplines)
def choose_disciplines(context: Context, action: ChooseDisciplines) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    picks = [*action.earlier, *action.picks]
    if len(picks) < CAITIFF_PICKS and not hero.sheet.disciplines:
        return views.more_disciplines(hero, picks)
    hero.save(HOMEBREW.trimmed(creation.choose_disciplines(HOMEBREW.lent(hero), picks)))
    return views.sheet_card(hero, "chooses Disciplines", replace=True)


def after_edit(context: Context, hero: Hero, old: Sheet) -> list[Card]:
    """A mortal who is given a clan rolls for blood, as a new vampire does."""
    if old.clan or hero.sheet.blood or (d4 := _roll_blood(context, hero)) is None:
        return []
    return [views.embraced(hero, d4)]


def _create(
    context: Context, name: str, sheet: Sheet, pasted: Pasted, *, npc: bool = False
) -> Hero:
    """Seat a new character. Its pasted description and asides become its note."""
    hero = seating.create(context, name, sheet, npc=npc)
    description = pasted.description and tidy(pasted.description, "A description", NOTE_LIMIT)
    if note := " · ".join(filter(None, [description, *pasted.asides])):
        hero.amend(note=tidy(clip(note, NOTE_LIMIT), "A description", NOTE_LIMIT))
    return hero


def _roll_blood(context: Context, hero: Hero) -> int | None:
    """Give a new vampire its Blood Dice, and say what the d4 showed."""
    sheet, face = roll_for_the_night(hero.sheet, context)
    hero.save(sheet)
    return face


@handles(Advance)
def advance(context: Context, action: Advance) -> Card:
    hero = characters.acting(context, Sheet, action.character, scene.having(action.extra))
    scene.require_free(context, hero)
    if action.extra:
        cliche = hero.sheet.cliche(action.extra)
        advancement.require_room(cliche)
        what = f"{hero.name} asks for an extra advancement roll for {cliche.name}"
        require_approval(context, what, pinned={"extra": hero.sheet.ref(cliche)})
        sheet, attempts = advancement.extra_roll(hero.sheet, cliche, context)
    else:
        sheet, attempts = advancement.end_of_adventure(hero.sheet, context)
    hero.save(sheet)
    return views.attempts_card(hero, attempts)


@handles(NameNewCliche, read_only=True)
def name_new_cliche(context: Context, action: NameNewCliche) -> Form:
    return views.new_cliche_form(characters.acting(context, Sheet, action.character), action.cliche)


@handles(BranchOut)
def branch_out(context: Context, action: BranchOut) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    scene.require_free(context, hero)
    old = hero.sheet.cliche(action.cliche)
    hero.save(advancement.branch_out(hero.sheet, old, action.name))
    return views.branched_out(hero, old)
