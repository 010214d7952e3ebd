"""Risus on the GM's screen, and its fights under `/encounter`."""

from dataclasses import replace

from bot.cards.card import Button, Card, Field
from bot.cards.markup import command
from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.play import fights, groups, screens
from bot.engine.play.fights import Fights, card_of
from bot.engine.play.screens import Awarding, Change, Making, Npcs, Screen, Tending, whole_number
from bot.games.risus import actions
from bot.games.risus.handlers.fighters import after_losing_dice, conclude
from bot.games.risus.scene import FightScene, ongoing
from bot.games.risus.state import FIGHT, SHEET, Hero
from bot.games.risus.views.fight_card import fight_card
from bot.games.risus.views.wording import notice
from rules.refusal import Refusal
from rules.risus.fight import sides
from rules.risus.fight.state import Fight
from rules.risus.rolls import lose_dice
from rules.risus.sheet import MOST_DICE, Cliche, Sheet
from rules.text import count_dice

_NPC = [
    Field("Clichés", "strength", "Thug (3)", limit=1000, long=True),
    Field("Clan, for a vampire", "special", required=False),
]


def _make(context: Context, npcs: Npcs) -> Card:
    making = actions.CreateNpc(
        name=npcs.name, cliches=npcs.strength, clan=npcs.special or None, count=npcs.how_many
    )
    return card_of(context, making)


def _dice_of(cliche: Cliche) -> list[Field]:
    return [Field("Dice", "amount", "1"), Field("Cliché", "detail", cliche.name)]


def _harm(context: Context, hero: Hero, change: Change) -> Card:
    cliche = hero.sheet.cliche(change.detail)
    lost = min(whole_number(change.amount, "Dice", 1, MOST_DICE), cliche.dice)
    if not lost:
        raise Refusal(f"{hero.name} has no dice left in {cliche.name}.")
    hero.save(lose_dice(hero.sheet, cliche, lost))
    fall = after_losing_dice(context, hero, hero.sheet.cliche(cliche.name))
    return replace(notice(f"{hero.name} loses {count_dice(lost)}"), about=hero, also=fall)


def _heal(_context: Context, hero: Hero, change: Change) -> Card:
    cliche = hero.sheet.cliche(change.detail)
    back = min(whole_number(change.amount, "Dice", 1, MOST_DICE), cliche.full - cliche.dice)
    if not back:
        raise Refusal(f"{hero.name} has all of the dice in {cliche.name}.")
    hero.save(hero.sheet.with_cliche(cliche.but(dice=cliche.dice + back)))
    return replace(notice(f"{hero.name} gets {count_dice(back)} back"), about=hero)


def _award(context: Context, hero: Hero | None, _change: Change) -> Card:
    """Risus has no points. Its award is the roll to advance that ends an adventure."""
    earners = [hero] if hero else characters.readable(characters.party(context, Sheet))
    if not earners:
        raise Refusal(f"No Risus character is seated here. {command('help')} makes one.")
    for each in earners:
        each.save(each.sheet.but(advanced=False))
    rolling = actions.Advance(character=hero.ref if hero else None)
    card = notice(f"{groups.listed(earners)} may roll to advance")
    return card.plus(controls=[Button("Roll to advance", rolling, "primary")])


def _is_ready(hero: Hero) -> bool:
    return not (hero.damaged or hero.profile.scene) and hero.sheet.best.dice > 0


def _start(context: Context, party: str | None, foes: str | None) -> Card:
    """Whoever is named is on that side. A side that is left out gets the rest of its usual kind."""
    context.require_gm("start a fight for everyone")
    ready = [c for c in characters.on_stage(context, Sheet) if _is_ready(c) and not c.offstage]
    ours = groups.named(context, Sheet, party, _is_ready) if party else []
    theirs = groups.named(context, Sheet, foes, _is_ready) if foes else []
    if both := [each for each in ours if each in theirs]:
        raise Refusal(f"{both[0].name} is named on both sides. Choose one.")
    ours = ours or [each for each in ready if not each.is_npc and each not in theirs]
    theirs = theirs or [each for each in ready if each.is_npc and each not in ours]
    if not (ours or theirs):
        raise Refusal(f"Nobody here is free to fight. {command('gm screen')} makes foes.")
    combat = FightScene(FIGHT.begin(context, Fight())).combat()
    for side, members in ((sides.PARTY, ours), (sides.OPPOSITION, theirs)):
        for hero in members:
            combat = sides.join(combat, hero.ref, side)
    fight = FightScene(FIGHT.begin(context, combat.fight))  # its members decide where it is held
    fight.save(combat)
    return replace(fight_card(fight), logged_as="A fight starts")


def _join(context: Context, who: str | None) -> Card:
    joining = groups.named(context, Sheet, who, _is_ready) if who else []
    if len(joining) < 2:
        return card_of(context, actions.JoinFight(character=joining[0].ref if joining else None))
    context.require_gm("bring several characters into a fight")
    fight = ongoing(context)
    combat = fight.combat()
    for hero in joining:
        combat = sides.join(combat, hero.ref)
    return conclude(fight, combat, notice(f"Joining the fight: {groups.listed(joining)}"))


def _remove(context: Context, who: str | None) -> Card:
    if not (who and context.is_gm):
        return card_of(context, actions.LeaveFight(character=who))
    leaving = groups.named(context, Sheet, who, lambda hero: bool(hero.profile.scene))
    fight = ongoing(context, leaving[0])
    combat = fight.combat()
    for hero in leaving:
        combat = sides.remove(combat, hero.ref)
    return conclude(fight, combat, notice(f"Removed from the fight: {groups.listed(leaving)}"))


screens.register(
    SHEET,
    Screen(
        commands=["risus", "blood", "fight"],
        npcs=Making(_NPC, _make),
        harm=Tending(lambda sheet: _dice_of(sheet.best), _harm),
        heal=Tending(lambda sheet: _dice_of(next(iter(sheet.hurt), sheet.best)), _heal),
        is_hurt=lambda sheet: bool(sheet.hurt),
        award=Awarding([], _award),
        advance=lambda hero: None if hero.sheet.advanced else actions.Advance(character=hero.ref),
    ),
)
fights.register(
    SHEET,
    Fights(
        "fight",
        start=_start,
        join=_join,
        remove=_remove,
        show=actions.ShowFight(),
        end=actions.EndFight(),
        how_to_act=f"Risus has no turns: anyone can {command('fight attack')} at any time.",
    ),
)
