"""What Risus handlers and views share: the table's fights, and a roll's options as a move."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from bot.engine.cast import characters
from bot.engine.core.context import Context
from bot.engine.play import scenes
from bot.engine.play.scenes import Scene
from bot.games.risus.actions import Extra
from bot.games.risus.state import FIGHT, Hero, house_rules
from rules.modifiers import Modifiers
from rules.refusal import Refusal
from rules.risus.fight import harm, sides
from rules.risus.fight.combat import Combat
from rules.risus.fight.state import Fight
from rules.risus.rolls import FIGHTING, Move
from rules.risus.sheet import Cliche, Sheet
from rules.text import fold


class FightScene:
    """Gives the rules a fight to work on, and stores what they make of it."""

    def __init__(self, scene: Scene[Fight]) -> None:
        self.scene, self.context = scene, scene.context
        self._was_on = not scene.over

    @property
    def fight(self) -> Fight:
        return self.scene.state

    @property
    def just_began(self) -> bool:
        return self.scene.is_new and not self.scene.over

    @property
    def just_ended(self) -> bool:
        return self._was_on and self.scene.over

    def find(self, ref: str) -> Hero | None:
        return next(iter(self.present([ref])), None)

    def hero(self, ref: str) -> Hero:
        if hero := self.find(ref):
            return hero
        raise Refusal("One of the characters in that fight is no longer at this table.")

    def present(self, refs: Iterable[str]) -> list[Hero]:
        return characters.by_refs(self.context, Sheet, refs)

    def sheet(self, ref: str) -> Sheet:
        return self.hero(ref).sheet

    def name(self, ref: str) -> str:
        hero = self.find(ref)
        return hero.name if hero else "Someone who has left"

    def short_name(self, ref: str, limit: int) -> str:
        hero = self.find(ref)
        return hero.short_name(limit) if hero else "someone"

    def is_npc(self, ref: str) -> bool:
        return self.hero(ref).is_npc

    def modifiers(self, ref: str, cliche: str | None) -> Modifiers:
        return self.hero(ref).modifiers(cliche or "", FIGHTING)

    def token(self, ref: str) -> str:
        """The token of a fighter's latest round. Several pairs can be in a round at once."""
        return self.scene.round_token(ref)

    def healable(self, hero: Hero) -> list[Cliche]:
        return [each for each in hero.sheet.hurt if harm.can_heal(self.fight, hero.ref, each)]

    def combat(self) -> Combat:
        fight = self.fight
        groups = [team.members for team in fight.teams]
        groups += [exchange.attackers + exchange.defenders for exchange in fight.exchanges]
        combat = Combat(fight, self, self._heal_at_zero)
        return self._without_the_missing(combat, [ref for group in groups for ref in group])

    def save(self, combat: Combat) -> None:
        """Store the sheets and the fight, which ends here if only one side is left."""
        for ref, sheet in combat.sheets.items():
            self.hero(ref).save(sheet)
        if not combat.fight.over:
            if set(self.fight.standing).difference(combat.fight.standing):
                combat = self._without_the_missing(combat, combat.fight.standing)
            combat = harm.settle(combat)
        self.scene.save(combat.fight, over=combat.fight.over)

    @cached_property
    def _heal_at_zero(self) -> bool:
        return house_rules(self.context).heal_at_zero == "on"

    def _without_the_missing(self, combat: Combat, refs: list[str]) -> Combat:
        """Characters can be erased or retired in the middle of a fight."""
        for ref in set(refs).difference(hero.ref for hero in self.present(refs)):
            combat = sides.remove(combat, ref)
        return combat


def fight_of(context: Context, hero: Hero) -> FightScene | None:
    """The fight that a character is in, or has been defeated in, while it is on."""
    scene = FIGHT.of(context, hero)
    if scene is None and any(cliche.dice == 0 for cliche in hero.sheet.cliches):
        scene = next((s for s in FIGHT.all_on(context) if hero.ref in s.state.fighters), None)
    return FightScene(scene) if scene else None


def require_free(context: Context, hero: Hero) -> None:
    """Refuse a character who is in a fight, or was defeated in one that is still on."""
    scenes.require_free(hero)
    if fight_of(context, hero):
        raise Refusal(f"{hero.name} fell in a fight that is still on. Finish it first.")


def nearby(context: Context) -> list[Scene[Fight]]:
    """The fight in the caller's channel; or else all that they can see at the table."""
    here = FIGHT.here(context)
    return [here] if here else FIGHT.all_on(context)


def ongoing(context: Context, hero: Hero | None = None, token: str | None = None) -> FightScene:
    """The fight that a command or a control means."""
    own = fight_of(context, hero) if hero and not token else None
    return own or FightScene(FIGHT.require(context, token=token))


def ongoing_or_new(context: Context, *involved: Hero | None) -> FightScene:
    """The fight that one of these is in, or else the one here, which may be just beginning."""
    for hero in involved:
        if hero and (fight := fight_of(context, hero)):
            return fight
    return FightScene(FIGHT.here(context) or FIGHT.begin(context, Fight()))


def in_round(context: Context, hero: Hero, token: str) -> FightScene:
    """The fight, on or over, in which this is still the character's latest round."""
    scene = FIGHT.with_token(context, token)
    if scene is None:
        raise FIGHT.round_is_over()
    if hero.ref not in scene.state.fighters:
        raise Refusal(f"{hero.name} is not in that fight.")
    scene.require_round(token, hero.ref)
    return FightScene(scene)


NO_CLICHE = "none"


def having(cliche: str | None) -> Callable[[Sheet], bool] | None:
    """Prefer a character with the cliché that was typed, if one was."""
    return (lambda sheet: sheet.has(cliche)) if cliche and fold(cliche) != NO_CLICHE else None


def extras(*, tools: bool = True, **chosen: bool) -> list[Extra]:
    """The extras for a command's true-or-false options, which have their names."""
    picked = [Extra[name.upper()] for name, wanted in chosen.items() if wanted]
    return picked if tools else [*picked, Extra.NO_TOOLS]


def extras_of(move: Move) -> list[Extra]:
    return extras(
        blood=move.blood, lucky=move.lucky, inappropriate=move.inappropriate, tools=move.tools
    )


def read_move(
    sheet: Sheet, cliche: str, chosen: Sequence[Extra] = (), *, pump: int = 0, bonus: int = 0
) -> Move:
    without = fold(cliche) == NO_CLICHE and all(fold(c.name) != NO_CLICHE for c in sheet.cliches)
    return Move(
        cliche=None if without else sheet.cliche(cliche).name,
        blood=Extra.BLOOD in chosen,
        pump=pump,
        lucky=Extra.LUCKY in chosen,
        bonus=bonus,
        tools=Extra.NO_TOOLS not in chosen,
        inappropriate=Extra.INAPPROPRIATE in chosen,
    )


def cliche_ref(sheet: Sheet, name: str | None) -> str:
    cliche = sheet.named(name)
    return sheet.ref(cliche) if cliche else NO_CLICHE


def with_blood(sheet: Sheet, chosen: Sequence[Extra] = ()) -> list[Extra]:
    """The extras for a control that adds blood, and says so if it is the last Blood Die."""
    others = [extra for extra in chosen if extra is not Extra.BLOOD]
    if sheet.blood == 1:
        return [*others, Extra.BLOOD]
    return [*others, Extra.BLOOD, Extra.NOT_THE_LAST]
