"""What every fight command shares: who may do what to whom, and storing what happened."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.cards.markup import command
from bot.engine.cast import characters, naming, permissions
from bot.engine.core.context import Context
from bot.engine.live.approvals import require_approval
from bot.games.risus import scene
from bot.games.risus.scene import FightScene
from bot.games.risus.state import FIGHT, Hero
from bot.games.risus.views.aftermath import with_aftermath
from bot.games.risus.views.wording import notice
from rules.refusal import Refusal
from rules.risus.fight import sides
from rules.risus.fight.combat import Combat
from rules.risus.rolls import Roll
from rules.risus.sheet import Cliche, Sheet


def fighter(
    context: Context,
    typed: str | None,
    token: str | None = None,
    *,
    newcomer: bool = False,
    cliche: str | None = None,
) -> Hero:
    """The character that acts in a fight. For a GM with none seated, one of the NPCs does."""
    is_gm = context.is_gm_of(context.here)
    if typed is None and is_gm and not characters.has_seat(context, Sheet):
        typed = only_one(_npcs_to_act(context.at(context.here), newcomer=newcomer))
    hero = characters.acting(context, Sheet, typed, scene.having(cliche))
    if hero.table_id is None:
        raise Refusal(f"{hero.name} has no seat. Take one here with {command('character use')}.")
    if token:  # of the round that a control was made for
        scene.in_round(context, hero, token)
    return hero


def _npcs_to_act(context: Context, *, newcomer: bool) -> list[Hero]:
    npcs = [each for each in characters.on_stage(context, Sheet) if each.is_npc]
    scenes = scene.nearby(context)
    fighting = [npc for npc in npcs if npc.profile.scene in {each.key for each in scenes}]
    if fighting and not newcomer:
        return fighting
    involved = {ref for each in scenes for ref in each.state.fighters}
    return [npc for npc in npcs if npc.ref not in involved and not npc.profile.scene]


def only_one(candidates: Sequence[Hero]) -> str | None:
    """The ref of the one candidate, if there is any. Of several, the caller is asked to pick."""
    if len(candidates) > 1:
        raise naming.Undecided(candidates)
    return candidates[0].ref if candidates else None


def stood_for(context: Context, refs: Sequence[str]) -> list[Hero]:
    """Which of these the caller stands for: their own; for a GM, else the NPCs, else anyone."""
    heroes = characters.by_refs(context, Sheet, refs)
    own = [hero for hero in heroes if hero.owner == context.user]
    if own or not context.is_gm:
        return own
    return [hero for hero in heroes if hero.is_npc] or heroes


def callers_fight(context: Context, token: str | None = None) -> FightScene:
    """The fight here; failing that, the one that the caller is playing in, at any table."""
    local = context.at(context.here)
    own = None
    if not (FIGHT.with_token(local, token) if token else FIGHT.here(local)):
        fighting = [hero for hero in characters.mine(context, Sheet) if hero.profile.scene]
        own = max(fighting, key=lambda hero: hero.table_id == context.here, default=None)
    if own and (own.table_id == context.here or not FIGHT.all_on(local)):
        context.settle_at(own.table_id)
        return scene.ongoing(context, own, token)
    return scene.ongoing(context, token=token)


def with_consent(context: Context, combat: Combat, hero: Hero, foe: Hero) -> Combat:
    """A player's character fights another's only by agreement, which lasts for the fight."""
    if not (feud := sides.new_feud(combat, hero.ref, foe.ref)):
        return combat
    require_approval(context, f"{hero.name} wants to fight {foe.name}", owner=foe.owner)
    return combat.but(feuds=[*combat.fight.feuds, feud])


def require_leave_to_return(fight: FightScene, hero: Hero) -> None:
    """Ask the GM before one who fought and left comes back, perhaps fed and with new free dice."""
    if hero.ref not in fight.fight.fighters and fight.token(hero.ref) != fight.scene.token:
        require_approval(fight.context, f"{hero.name} asks to come back into the fight")


def require_in_the_open(context: Context, opponent: Hero) -> None:
    if context.hidden:
        raise Refusal(f"{opponent.name} must choose an answer, so this roll cannot be hidden.")


def require_seen_by(context: Context, attacker: Hero) -> None:
    if context.hidden and not permissions.may_play(context, attacker):
        raise Refusal(f"{attacker.name} is waiting for this round, so it cannot be hidden.")


def conclude(fight: FightScene, combat: Combat, card: Card) -> Card:
    """Store a changed fight, and add to the card what came of it."""
    fight.save(combat)
    return with_aftermath(card, fight, combat.events)


def after_pumping(context: Context, hero: Hero, rolled: Roll, card: Card) -> Card:
    """A cliché that is pumped to 0 defeats one who is in a fight, whatever the roll was for."""
    move = rolled.pool.move
    cliche = hero.sheet.named(move.cliche)
    if move.pump and cliche and cliche.dice == 0 and (fight := scene.fight_of(context, hero)):
        return conclude(fight, sides.run_out(fight.combat(), hero.ref, cliche), card)
    return card


def after_losing_dice(context: Context, hero: Hero, cliche: Cliche) -> list[Card]:
    """Defeat a fighter whose cliché reached 0 by an edit or by damage, on a card of its own."""
    fight = None if cliche.dice else scene.fight_of(context, hero)
    if fight and (combat := sides.run_out(fight.combat(), hero.ref, cliche)).events:
        return [conclude(fight, combat, notice(f"{hero.name} runs out of dice"))]
    return []


def after_edit(context: Context, hero: Hero, old: Sheet) -> list[Card]:
    emptied = hero.sheet.emptied_since(old)
    return after_losing_dice(context, hero, emptied) if emptied else []
