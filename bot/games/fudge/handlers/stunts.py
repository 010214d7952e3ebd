"""Role stunts: reading their trees, and writing the table's own."""

from bot.cards.card import Card, Form
from bot.cards.markup import command
from bot.engine.cast import characters, permissions
from bot.engine.core.context import Context
from bot.engine.core.handlers import handles
from bot.engine.live.approvals import require_approval
from bot.games.fudge.actions import OpenStuntForm, RemoveStunt, ShowStunt, ShowTree, WriteStunt
from bot.games.fudge.state import BOOK, Hero, book, trees
from bot.games.fudge.views import stunts as views
from rules.fudge import advancement
from rules.fudge.effects import read_effect
from rules.fudge.sheet import Sheet
from rules.fudge.traits import Role, read_role
from rules.fudge.trees import NOTHING, RoleStunt, Trees
from rules.refusal import Refusal
from rules.text import NAME_LIMIT, fold, listing, tidy


@handles(ShowTree, read_only=True)
def show_tree(context: Context, action: ShowTree) -> Card:
    hero, offered = _reader(context, action.character), trees(context)
    usual = (hero and hero.sheet.role) or (offered.stunts[-1].role if offered.stunts else None)
    role = read_role(action.role) if action.role else usual or Role.STRONG
    within_reach = None
    if hero and permissions.may_play(context, hero):
        within_reach = [stunt for stunt in learnable(offered, hero) if stunt.role is role]
    return views.tree_card(offered, role, hero, within_reach, redraw=action.redraw)


@handles(ShowStunt, read_only=True)
def show_stunt(context: Context, action: ShowStunt) -> Card:
    hero, offered = _reader(context, action.character), trees(context)
    try:
        stunt = offered.find(action.name)
    except Refusal as unknown:
        raise Refusal(f"{unknown} To write a new stunt, give its role too.") from None
    may_learn = hero and permissions.may_play(context, hero) and stunt in learnable(offered, hero)
    removable = context.is_gm and stunt in book(context).stunts
    return views.stunt_card(offered, stunt, hero if may_learn else None, removable=removable)


@handles(OpenStuntForm, read_only=True)
def open_form(context: Context, action: OpenStuntForm) -> Form:
    old = stunt_called(trees(context), action.name) if action.name else None
    return views.stunt_form(action.role, old)


@handles(WriteStunt)
def write_stunt(context: Context, action: WriteStunt) -> Card:
    offered, name = trees(context), tidy(action.name, "A stunt's name", NAME_LIMIT)
    old = offered.named(name)
    stunt = _as_typed(offered, old, name, action)
    if stunt == old:
        raise Refusal(f"{stunt.name} is already written just so.")
    BOOK.put(context, book(context).written(stunt, borrowed=offered.needed_for(stunt)))
    offered = trees(context)
    pinned = {"role": stunt.role, "requires": ", ".join(stunt.requires)}
    pinned |= {"text": stunt.text or "", "effect": str(stunt.effect or "")}
    proposal = f"Proposed {stunt.role} stunt: {stunt.name}"
    require_approval(context, proposal, details=views.details(offered, stunt), pinned=pinned)
    if old and old.effect != stunt.effect:
        for hero in characters.readable(characters.including_unseen(context, Sheet)):
            hero.save(advancement.with_effect_of(hero.sheet, stunt))
    return views.written_card(offered, stunt, is_new=old is None)


@handles(RemoveStunt)
def remove_stunt(context: Context, action: RemoveStunt) -> Card:
    context.require_gm("remove a stunt")
    stunt, own = stunt_called(trees(context), action.name), book(context)
    if stunt not in own.stunts:
        raise Refusal(f"{stunt.name} is a starter stunt. {command('gm houserule')} hides those.")
    BOOK.put(context, own.without(stunt))
    return views.removed_card(stunt)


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


def _as_typed(offered: Trees, old: RoleStunt | None, name: str, action: WriteStunt) -> RoleStunt:
    requires = offered.read_prerequisites(action.requires or "")
    kin = old or (offered.named(requires[0]) if requires else None)
    role = read_role(action.role) if action.role else kin and kin.role
    if role is None:
        raise Refusal(f"Say which role {name} is for: {listing(Role, 'or')}.")
    stunt = (old or RoleStunt(name=name, role=role)).but(role=role)
    if action.requires is not None:
        stunt = stunt.but(requires=requires)
    if (text := action.text) is not None:
        stunt = stunt.but(text=tidy(text, "A stunt's text") if text.strip() else None)
    if (effect := action.effect) is not None:
        stunt = stunt.but(effect=None if fold(effect) in ("", NOTHING) else read_effect(effect))
    return stunt


def _reader(context: Context, character: str | None) -> Hero | None:
    """The character whose progress is shown. The trees can be read without one."""
    if character or characters.has_seat(context, Sheet):
        return characters.viewed(context, Sheet, character)
    return None
