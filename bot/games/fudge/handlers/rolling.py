"""What every Fudge roll shares: who makes it, what bears on it, and what it leaves behind."""

from functools import partial

from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.core.profile import RollOrigin
from bot.games.fudge.actions import NOBODY
from bot.games.fudge.state import Hero, house_rules, name_of
from bot.games.fudge.views.rolls import aid_line
from rules.dice.fudge import Edge
from rules.fudge import aid, harm, rolls
from rules.fudge.rolls import Attempt
from rules.fudge.sheet import LastScale, LastStunt, Learned, Sheet
from rules.fudge.traits import Approach, Rolled
from rules.modifiers import Modifier
from rules.refusal import Refusal


def needs_sheet(context: Context, character: str | None, rolled: Rolled) -> bool:
    """Whether a roll is a character's. A ladder word is too, if the caller has one seated here."""
    if character == NOBODY:
        return False
    return bool(character) or isinstance(rolled, Approach) or characters.has_seat(context, Sheet)


def require_able(hero: Hero) -> None:
    """Refuse a character who cannot roll, without naming a secret wound. An NPC needs no role."""
    if not hero.is_npc:
        hero.require_able()
    elif wound := harm.unable(hero.sheet):
        state = "down" if hero.secret else wound
        raise Refusal(f"{hero.name} is {state}, and cannot act until healed.")


def attempt(
    context: Context, hero: Hero | None, rolled: Rolled, stunt: str | None, edge: Edge | None
) -> Attempt:
    given = [Modifier("", edge.value)] if edge else []
    if hero is None:
        return rolls.attempt(None, rolled, stunt, given)
    sheet = hero.sheet
    if sheet.aided_by or sheet.hindered_by:
        given += aid.waiting(sheet, house_rules(context).aid, partial(name_of, context))
    kinds = [each for each in (rolled, stunt) if isinstance(each, str)]
    return rolls.attempt(sheet, rolled, stunt, [*given, *hero.modifiers(*kinds).parts])


def finish(
    context: Context, hero: Hero, roll: LastStunt | LastScale, used: Learned | None = None
) -> None:
    """Use up what a roll had, and keep the roll for a Fudge point."""
    caller = context.caller
    thread = caller.channel if context.secluded else None
    # Owners can read all of their sheet, so a roll that is hidden from them stays off it.
    if (context.hidden or thread) and hero.owner not in (None, context.user):
        hero.save(rolls.after(hero.sheet, hero.sheet.last_roll, used))
        return
    origin = RollOrigin(
        interaction=caller.interaction, hidden=context.hidden, private_thread=thread
    )
    hero.save(rolls.after(hero.sheet, roll, used))
    hero.amend(last_roll=origin)


def was_unseen(context: Context, origin: RollOrigin) -> bool:
    """Whether those who read this channel did not see a roll."""
    return origin.hidden or origin.private_thread not in (None, context.caller.channel)


def deliver_aid(context: Context, helper: Hero, target: Hero, *, hinder: bool) -> str:
    """Put a successful Aid on its target's sheet, and say what it will do."""
    before = target.sheet
    target.save(aid.receive(before, helper.ref, hinder=hinder))
    return aid_line(context, target, hinder=hinder, stacked=target.sheet == before)
