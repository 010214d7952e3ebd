"""Making and advancing Fudge characters, their stunt trees, and what needs the GM's leave."""

from bot.cards.card import Card, Form
from bot.cards.markup import command
from bot.engine.cast import characters, permissions
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.engine.play import seating, several
from bot.games.fudge.actions import (
    CreateCharacter,
    ForgetStunt,
    GrantAdvances,
    LearnStunt,
    OpenStuntForm,
    RaiseApproach,
    Rearrange,
    RemoveStunt,
    ShowAdvances,
    ShowArrangement,
    ShowStunt,
    ShowTree,
    TakeRole,
    WriteStunt,
)
from bot.games.fudge.handlers.points import recipients
from bot.games.fudge.state import BOOK, HOMEBREW, Hero, book, moves, roles, tree_roles, trees
from bot.games.fudge.views import advancement as advancement_views
from bot.games.fudge.views import sheet as views
from bot.games.fudge.views.advancement import forgot_card, granted_card, learned_card
from bot.games.fudge.views.health import news
from rules.fudge import advancement, creation
from rules.fudge.effects import read_effect
from rules.fudge.pasted import read_approaches
from rules.fudge.sheet import Sheet
from rules.fudge.traits import Role, read_approach, read_level, read_role
from rules.fudge.trees import NOTHING, RoleStunt, Trees
from rules.ladder import Level
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, fold, listing, tidy


@handles(CreateCharacter)
def create_character(context: Context, action: CreateCharacter) -> Card:
    typed = dict(zip(creation.SPREAD, (action.great, action.good, action.mediocre), strict=True))
    chosen = {level: read_approach(approach) for level, approach in typed.items() if approach}
    role = read_role(action.role, roles(context)) if action.role else None
    scale = read_level(action.scale) if action.scale else Level.FAIR
    sheet, block = creation.new_sheet(role, chosen, scale, HOMEBREW.at(context)), None
    given = list(chosen.values())
    if action.approaches:
        if chosen:
            raise Refusal("Give either approaches, or great, good and mediocre, but not both.")
        block = read_approaches(action.approaches)
        sheet, given = creation.pasted(sheet, block, npc=action.npc), list(block.ratings)
    hero = seating.create(context, action.name, sheet.but(in_play=action.npc), npc=action.npc)
    if creation.is_above_the_spread(sheet):
        what = f"{hero.name} asks to start beyond a new character's limits"
        require_approval(context, what, details=[*views.ratings(sheet), *creation.earned(sheet)])
    else:
        _require_leave_to_grow(context, hero, Level.FAIR)
    picked = [each for each, level in sheet.ratings.items() if level and each not in given]
    return views.ready_card(context, hero, picked if given else (), block)


@handles(TakeRole)
def take_role(context: Context, action: TakeRole) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    hero.save(HOMEBREW.trimmed(creation.take_role(HOMEBREW.lent(hero), action.role)))
    return views.sheet_card(context, hero, is_new=True, replace=True)


@handles(ShowArrangement, read_only=True)
def show_arrangement(context: Context, action: ShowArrangement) -> Card:
    return views.arrangement_card(characters.acting(context, Sheet, action.character))


@handles(Rearrange)
def rearrange(context: Context, action: Rearrange) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    hero.save(creation.rearrange(hero.sheet, action.level, action.approach))
    if hero.sheet.in_play:
        what = f"{hero.name} asks to trade approaches, to be {action.level.word} {action.approach}"
        require_approval(context, what, details=["They have already rolled in play."])
    return views.rearranged_card(hero)


def edited(context: Context, hero: Hero, before: Sheet) -> list[Card]:
    """What follows from an edit. Size and a stunt's effect are the GM's to give."""
    _require_leave_to_grow(context, hero, before.scale)
    if hero.sheet.role_stunts != before.role_stunts:
        sheet, gained = advancement.after_edit(before, HOMEBREW.lent(hero), trees(context))
        if names := listing(stunt.name for stunt in gained):
            require_approval(context, f"{hero.name} asks for {names}, without spending an advance")
        hero.save(HOMEBREW.trimmed(sheet))
    return news(hero, before)


def _require_leave_to_grow(context: Context, hero: Hero, before: Level) -> None:
    if hero.sheet.scale > before:
        what = f"{hero.name} asks to be {hero.sheet.scale.word} scale"
        require_approval(context, what, details=["Each scale is seven levels of strength."])


@handles(ShowTree, read_only=True)
def show_tree(context: Context, action: ShowTree) -> Card:
    hero, offered = _reader(context, action.character), trees(context)
    usual = (hero and hero.sheet.role) or (offered.stunts[-1].role if offered.stunts else None)
    here = tree_roles(context)
    role = read_role(action.role, [*here, *filter(None, [usual])]) if action.role else usual
    role = role or Role.STRONG
    within_reach = None
    if hero and permissions.may_play(context, hero):
        within_reach = [stunt for stunt in learnable(offered, hero) if stunt.role == role]
    return advancement_views.tree_card(offered, role, here, hero, within_reach, action)


@handles(ShowStunt, read_only=True)
def show_stunt(context: Context, action: ShowStunt) -> Card:
    hero, offered = _reader(context, action.character), trees(context)
    try:
        stunt = offered.find(action.name)
    except Refusal as unknown:
        raise Refusal(f"{unknown} To write a new stunt, give its role too.") from None
    may_learn = hero and permissions.may_play(context, hero) and stunt in learnable(offered, hero)
    removable = context.is_gm and stunt in book(context).stunts
    return advancement_views.stunt_card(
        offered, stunt, hero if may_learn else None, removable=removable
    )


@handles(OpenStuntForm, read_only=True)
def open_form(context: Context, action: OpenStuntForm) -> Form:
    old = stunt_called(trees(context), action.name) if action.name else None
    return advancement_views.stunt_form(action.role, old)


@handles(WriteStunt)
def write_stunt(context: Context, action: WriteStunt) -> Card:
    offered, name = trees(context), tidy(action.name, "A stunt's name", NAME_LIMIT)
    old = offered.named(name)
    stunt = _as_typed(context, old, name, action)
    if stunt == old:
        raise Refusal(f"{stunt.name} is already written just so.")
    BOOK.put(context, book(context).written(stunt, borrowed=offered.needed_for(stunt)))
    offered = trees(context)
    pinned = {"role": stunt.role, "requires": ", ".join(stunt.requires)}
    pinned |= {"text": stunt.text or "", "effect": str(stunt.effect or "")}
    proposal = f"Proposed {stunt.role} stunt: {stunt.name}"
    require_approval(
        context, proposal, details=advancement_views.details(offered, stunt), pinned=pinned
    )
    if old and old.effect != stunt.effect:
        for hero in characters.readable(characters.including_unseen(context, Sheet)):
            hero.save(HOMEBREW.trimmed(advancement.with_effect_of(HOMEBREW.lent(hero), stunt)))
    return advancement_views.written_card(offered, stunt, is_new=old is None)


@handles(RemoveStunt)
def remove_stunt(context: Context, action: RemoveStunt) -> Card:
    context.require_gm("remove a stunt")
    stunt, own = stunt_called(trees(context), action.name), book(context)
    if stunt not in own.stunts:
        raise Refusal(f"{stunt.name} is a starter stunt. {command('gm houserule')} hides those.")
    BOOK.put(context, own.without(stunt))
    return advancement_views.removed_card(stunt)


def stunt_called(offered: Trees, name: str) -> RoleStunt:
    """The stunt behind a control, which must not pass to a namesake once it has been removed."""
    if stunt := offered.named(name):
        return stunt
    raise Refusal(f"This table has no stunt called {name} now.")


def learnable(offered: Trees, hero: Hero) -> list[RoleStunt]:
    return [
        stunt
        for stunt in offered.of(hero.sheet.role)
        if not advancement.learn_obstacle(hero.sheet, stunt, free=hero.is_npc)
    ]


def _as_typed(context: Context, old: RoleStunt | None, name: str, action: WriteStunt) -> RoleStunt:
    offered = trees(context)
    requires = offered.read_prerequisites(action.requires or "")
    kin = old or (offered.named(requires[0]) if requires else None)
    role = read_role(action.role, tree_roles(context)) if action.role else kin and kin.role
    if role is None:
        raise Refusal(f"Say which role {name} is for: {listing(roles(context), 'or')}.")
    stunt = (old or RoleStunt(name=name, role=role)).but(role=role)
    if action.requires is not None:
        stunt = stunt.but(requires=requires)
    if (text := action.text) is not None:
        stunt = stunt.but(text=tidy(text, "A stunt's text") if text.strip() else None)
    if (effect := action.effect) is not None:
        is_cleared = fold(effect) in ("", NOTHING)
        stunt = stunt.but(effect=None if is_cleared else read_effect(effect, list(moves(context))))
    return stunt


def _reader(context: Context, character: str | None) -> Hero | None:
    """The character whose progress is shown. The trees can be read without one."""
    if character or characters.has_seat(context, Sheet):
        return characters.viewed(context, Sheet, character)
    return None


@handles(GrantAdvances)
@several.each_named(Sheet)
def grant_advances(context: Context, action: GrantAdvances) -> Card:
    heroes = recipients(context, action.character, action.amount, "advances")
    for hero in heroes:
        hero.save(advancement.grant(hero.sheet, hero.name, action.amount))
    card = granted_card(heroes, action.amount, "advance")
    spend = advancement_views.spend_button(heroes[0] if len(heroes) == 1 else None)
    return card.plus(controls=[spend]) if action.amount > 0 else card


@handles(ShowAdvances, read_only=True)
def show_advances(context: Context, action: ShowAdvances) -> Card:
    as_gm = context.is_gm and not (action.character or characters.has_seat(context, Sheet))
    if as_gm and (party := characters.readable(characters.party(context, Sheet))):
        return advancement_views.party_card(party)
    hero = characters.acting(context, Sheet, action.character, lambda sheet: sheet.advances > 0)
    hero.require_finished()
    within_reach = learnable(trees(context), hero)
    return advancement_views.advances_card(hero, [stunt for stunt in within_reach if stunt.effect])


@handles(RaiseApproach)
def raise_approach(context: Context, action: RaiseApproach) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    hero.save(advancement.raise_approach(hero.sheet, action.approach))
    return advancement_views.raised_card(hero, action.approach)


@handles(LearnStunt)
def learn_stunt(context: Context, action: LearnStunt) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    before, stunt = hero.sheet, stunt_called(trees(context), action.name)
    hero.save(HOMEBREW.trimmed(advancement.learn(HOMEBREW.lent(hero), stunt, free=hero.is_npc)))
    return learned_card(hero, stunt, before)


@handles(ForgetStunt)
def forget_stunt(context: Context, action: ForgetStunt) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    before = hero.sheet
    if action.name not in before.role_stunts:
        raise Refusal(f"{hero.name} does not know {action.name}.")
    sheet = advancement.forget(before, action.name, trees(context), free=hero.is_npc)
    hero.save(HOMEBREW.trimmed(sheet))
    return forgot_card(hero, action.name, before)
