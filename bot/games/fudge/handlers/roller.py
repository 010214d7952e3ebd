"""What every Fudge roll shares: who makes it, what bears on it, and what it leaves on a sheet."""

from bot.cards.markup import command
from bot.engine import characters
from bot.engine.character import Character
from bot.engine.context import Context
from rules.dice.fudge import Edge
from rules.fudge.aid import AidRule, HouseRules, Sway, sway
from rules.fudge.sheet import LastScale, LastStunt, Sheet
from rules.fudge.traits import Approach, Rolled
from rules.ladder import Level
from rules.refusal import Refusal

Hero = Character[Sheet]

NOBODY = ""  # in place of a character: keeps a button's roll sheetless, whoever taps it


def aid_rule(context: Context) -> AidRule:
    return context.house_rules("fudge", HouseRules).aid


def sway_on(context: Context, hero: Hero | None, edge: Edge | None = None) -> Sway:
    return sway(hero.sheet if hero else None, edge, aid_rule(context))


def needs_sheet(context: Context, character: str | None, rolled: Rolled) -> bool:
    """Whether a roll is a character's. A ladder word is too, if the caller has one seated here."""
    if character == NOBODY:
        return False
    return bool(character) or isinstance(rolled, Approach) or characters.has_seat(context, Sheet)


def level_of(hero: Hero | None, rolled: Rolled) -> Level:
    if isinstance(rolled, Level):
        return rolled
    if hero is None:
        raise Refusal(f"Say whose {rolled} approach is meant, or give a ladder word such as Fair.")
    if hero.sheet.is_blank and not hero.is_npc:
        raise Refusal(f"{hero.name} needs a role first. Choose one on their {command('sheet')}.")
    return hero.sheet.rating(rolled)


def finish(context: Context, hero: Hero, roll: LastStunt | LastScale) -> None:
    """Use up the aid and hindrance that a roll had, and keep the roll for a Fudge point."""
    caller = context.caller
    thread = caller.channel if caller.in_private_thread else None
    last = roll.but(id=caller.interaction, hidden=context.hidden, private_thread=thread)
    # Owners can read all of their sheet, so a roll that is hidden from them stays off it.
    unseen = (context.hidden or thread) and hero.owner not in (None, context.user)
    kept = hero.sheet.last_roll if unseen else last
    hero.save(hero.sheet.but(aided_by=None, hindered_by=None, last_roll=kept))
