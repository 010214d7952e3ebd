"""A table's fight, joined to its characters: loaded for the rules, and stored afterwards."""

from collections.abc import Iterable
from functools import cached_property

from bot.cards.markup import command
from bot.engine import characters
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.documents import DocumentType
from bot.engine.scenes import MOST_MEMBERS
from rules.refusal import Refusal
from rules.risus.fight import harm, sides
from rules.risus.fight.melee import Melee
from rules.risus.fight.state import Fight
from rules.risus.house import HouseRules
from rules.risus.sheet import Cliche, Sheet

# A finished fight is kept until the next, for the buttons on its last cards.
FIGHT = DocumentType("fight", Fight)
# For an action that reads fighters whom it was not given by name.
FIGHTERS = (FIGHT, characters.whole_table)

ROUND_IS_OVER = f"That round is over. {command('fight show')} has the fight as it stands."

_STAMPS = 9_999_991  # a prime, and short enough for a control's id
_NO_FIGHT = Fight(stamp=0, over=True)


class Scene:
    """The fight at the turn's table. Make it after finding the acting character."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.fight = FIGHT.get(context) or _NO_FIGHT
        self.stamp = context.caller.interaction % _STAMPS  # for a round that this turn begins

    def find(self, ref: str) -> Character[Sheet] | None:
        hero = self.context.characters.get(ref[1:])
        if hero is None or hero.profile.retired:
            hero = characters.by_ref(self.context, Sheet, ref)
        return hero if hero and hero.table_id == self.context.table_id else None

    def hero(self, ref: str) -> Character[Sheet]:
        if hero := self.find(ref):
            return hero
        raise Refusal("One of the characters in that fight is no longer at this table.")

    def present(self, refs: Iterable[str]) -> list[Character[Sheet]]:
        """Those who are still at the table, fetched in one query."""
        refs = list(refs)
        characters.preload(self.context, refs)
        return [hero for ref in refs if (hero := self.find(ref))]

    def sheet(self, ref: str) -> Sheet:
        return self.hero(ref).sheet

    def name(self, ref: str) -> str:
        hero = self.find(ref)
        return hero.name if hero else "Someone who has left"

    def is_npc(self, ref: str) -> bool:
        return self.hero(ref).is_npc

    def answers_itself(self, refs: Iterable[str]) -> bool:
        """Whether these are all NPCs that the GM has left to themselves."""
        return all(self.is_npc(ref) and not self.sheet(ref).steered for ref in refs)

    @cached_property
    def heal_at_zero(self) -> bool:
        return self.context.house_rules("risus", HouseRules).heal_at_zero == "on"

    def healable(self, hero: Character[Sheet]) -> list[Cliche]:
        return [each for each in hero.sheet.hurt if harm.can_heal(self.fight, hero.ref, each)]

    def melee(self) -> Melee:
        """The fight for the rules to work on, whether or not it is over."""
        fight = self.fight
        groups = [team.members for team in fight.teams]
        groups += [exchange.attackers + exchange.defenders for exchange in fight.exchanges]
        return self._without_the_missing(
            Melee(fight, self, self.heal_at_zero), [ref for group in groups for ref in group]
        )

    def ongoing(self) -> Melee:
        if self.fight.over:
            raise Refusal(f"No fight is on at this table. {command('fight attack')} starts one.")
        return self.melee()

    def ongoing_or_new(self) -> Melee:
        if self.fight.over:
            return Melee(Fight(stamp=self.stamp), self, self.heal_at_zero)
        return self.melee()

    def require_fight(self, stamp: int | None) -> None:
        """Refuse a button from any fight but the one that is on."""
        if stamp is None or (stamp == self.fight.stamp and not self.fight.over):
            return
        if self.context.table_id != self.context.here:
            raise Refusal("That fight is over, or is not at your character's table.")
        newer = "" if self.fight.over else f" {command('fight show')} has the one that is on now."
        raise Refusal(f"That fight is over.{newer}")

    def require_round(self, hero: Character[Sheet], stamp: int | None) -> None:
        """Refuse a button that is from before this character's latest round."""
        fighter = self.fight.fighters.get(hero.ref)
        if stamp is not None and (fighter is None or fighter.stamp != stamp):
            raise Refusal(ROUND_IS_OVER)

    def commit(self, melee: Melee) -> None:
        """Store the sheets and the fight, which ends here if only one side is left."""
        for ref, sheet in melee.sheets.items():
            self.hero(ref).save(sheet)
        was, fight = self.fight, melee.fight
        if len(fight.fighters) > MOST_MEMBERS:
            raise Refusal(
                f"A fight holds {MOST_MEMBERS} characters at most. The GM can make room with"
                f" {command('fight remove')}."
            )
        before = set() if was.over else set(was.standing)
        if not fight.over:
            if before.difference(fight.standing):
                melee = self._without_the_missing(melee, fight.standing)
            fight = harm.settle(melee).fight
        if fight == was:
            return
        after = set() if fight.over else set(fight.standing)
        for hero in self.present(before ^ after):
            hero.amend(scene=f"fight:{hero.table_id}" if hero.ref in after else "")
        FIGHT.put(self.context, fight)
        self.fight = fight

    def _without_the_missing(self, melee: Melee, refs: list[str]) -> Melee:
        """Characters can be erased or retired in the middle of a fight."""
        for ref in set(refs).difference(hero.ref for hero in self.present(refs)):
            melee = sides.remove(melee, ref)
        return melee


def fighter(context: Context, character: str | None, *, newcomer: bool = False) -> Character[Sheet]:
    """The character that acts in a fight. For a GM with none seated, one of the NPCs does."""
    if character is None and context.is_gm and not characters.has_seat(context, Sheet):
        scene = Scene(context)
        fight = _NO_FIGHT if scene.fight.over else scene.fight
        npcs = [] if newcomer else [c for c in scene.present(fight.standing) if c.is_npc]
        npcs = npcs or [
            c
            for c in characters.present(context, Sheet)
            if c.is_npc and c.ref not in fight.fighters
        ]
        if len(npcs) > 1:
            raise characters.Undecided(npcs)
        character = npcs[0].ref if npcs else None
    hero = characters.acting(context, Sheet, character)
    if hero.table_id is None:
        raise Refusal(f"{hero.name} has no seat. Take one here with {command('character use')}.")
    return hero


def callers_scene(context: Context, stamp: int | None = None) -> Scene:
    """The fight here; failing that, the one that the caller is playing in from this channel."""
    scene = Scene(context)
    if scene.fight.over or stamp not in (None, scene.fight.stamp):
        for hero in characters.mine(context, Sheet):
            if hero.profile.scene and hero.table_id and hero.table_id != context.here:
                context.settle_at(hero.table_id)
                return Scene(context)
    return scene
