"""What a character has gained, and when a GM must agree to it.

A sheet can come to a table from a file or from another table, whose GM may be its own player. So
whatever it holds beyond a new character, or has gained while away, waits for this table's GM.
"""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel

from bot.cards import pages
from bot.engine.cast import effects
from bot.engine.cast.parts import Part
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.core.tables import GENERAL, GeneralRules
from bot.engine.core.typed import spaced, word
from bot.engine.live.approvals import require_approval
from bot.engine.play import belongings, counters
from bot.engine.play.games import Game, game_of
from rules.model import Model
from rules.refusal import Refusal
from rules.text import clip

# By label: a number of which more is better and none is 0, or a word that must not change.
Standing = Mapping[str, int | str]

_TABLES_REMEMBERED = 5  # one that is forgotten treats the character as a newcomer


class Departures(Model):
    """How a character stood when it left each of its last tables."""

    by_table: dict[int, dict[str, int | str]]


DEPARTURES = Part("departures", Departures)


class Grant(NamedTuple):
    value: Any
    default: Any


def granted(game: Game[Any], sheet: Model) -> dict[str, Grant]:
    """The fields that only a GM may change, by label, where they are not at their defaults."""
    found = (each for path in game.gm_fields for each in _reached(sheet, path.split("."), ""))
    return {label: grant for label, grant in found if grant.value != grant.default}


def regranted(game: Game[Any], old: Model, new: Model) -> list[str]:
    """Return the GM-only fields that an edit changes, ignoring renamed or removed list items."""
    changed = []
    for path in game.gm_fields:
        before, after = (dict(_reached(sheet, path.split("."), "")) for sheet in (old, new))
        gone = [grant for label, grant in before.items() if label not in after]
        for label, grant in after.items():
            is_fresh = grant.value == grant.default or grant in gone
            if grant != before[label] if label in before else not is_fresh:
                changed.append(label)
    return changed


def _reached(holder: Any, path: Sequence[str], label: str) -> Iterator[tuple[str, Grant]]:
    step, *rest = path
    if step == "*":
        for place, item in enumerate(holder or (), 1):
            yield from _reached(item, rest, f"{label} {getattr(item, 'name', place)}")
    elif rest:
        yield from _reached(getattr(holder, step, None), rest, f"{label} {spaced(step)}")
    elif isinstance(holder, BaseModel) and (field := type(holder).model_fields.get(step)):
        grant = Grant(getattr(holder, step), field.get_default(call_default_factory=True))
        yield f"{label} {spaced(step)}".strip(), grant


def risen(before: Standing, after: Standing) -> list[str]:
    """What is better than it was, as "xp: 0 → 500"."""
    lines = []
    for label in {**after, **before}:
        was, now = before.get(label), after.get(label)
        if isinstance(was, str) or isinstance(now, str):
            if was != now:
                lines.append(f"{label}: {was or 'no'} → {now or 'no'}")
        elif (now or 0) > (was or 0):
            lines.append(f"{label}: {was or 0:,} → {now or 0:,}")
    return lines


def brought(hero: Character[Any]) -> list[str]:
    """What a character holds that a new one would not."""
    game = game_of(hero)
    grants = [
        f"{label}: {clip(word(value), 100)}"
        for label, (value, default) in granted(game, game.portable(hero.sheet)).items()
        if not (type(value) is int and value < default)
    ]
    items = [
        f"{effects.item_name(item)}: {effects.of_item(item)}"
        for item in belongings.of(hero)
        if item.has_effect
    ]
    helping = [f"{c.name}: {effects.of_condition(c)}" for c in hero.profile.conditions if c.helps]
    given = [f"{each.name}: {each.value:,}" for each in counters.of(hero) if each.gm_raises]
    return [*grants, *game.earned(hero), *_foreign(hero), *items, *helping, *given]


def _foreign(hero: Character[Any]) -> list[str]:
    """The homebrew that a character carries and its table lacks."""
    foreign = game_of(hero).homebrew.foreign(hero)
    return [f"the homebrew {each.kind} {each.name} ({each.details})" for each in foreign]


def note_departure(hero: Character[Any]) -> None:
    """Remember how a player's character stands, as it leaves its table."""
    if hero.owner and hero.table_id and not hero.damaged:
        others = [each for each in _departures(hero).items() if each[0] != hero.table_id]
        latest = [*others[1 - _TABLES_REMEMBERED :], (hero.table_id, dict(_standing(hero)))]
        DEPARTURES.put(hero, Departures(by_table=dict(latest)))


def unseen_at(hero: Character[Any], table_id: int) -> list[str]:
    """Return what a character has gained since it left this table, or since it was new."""
    left_as = _departures(hero).get(table_id)
    return brought(hero) if left_as is None else risen(left_as, _standing(hero))


def _departures(hero: Character[Any]) -> dict[int, dict[str, int | str]]:
    stored = DEPARTURES.get(hero)
    return stored.by_table if stored else {}


def _standing(hero: Character[Any]) -> Standing:
    game = game_of(hero)
    standing: dict[str, int | str] = dict(game.ratings(hero.sheet))
    for label, (value, default) in granted(game, game.portable(hero.sheet)).items():
        standing[label] = value - default if type(value) is int else word(value)
    for item in belongings.of(hero):
        if item.has_effect:
            standing[f"{item.name} ({effects.of_item(item)})"] = item.amount
    for condition in hero.profile.conditions:
        if condition.helps:
            standing[f"{condition.name} ({effects.of_modifier(condition)})"] = 1
        elif condition.by_gm:
            standing[f"rid of {condition.name} ({effects.of_modifier(condition)})"] = -1
    for counter in counters.of(hero):
        if counter.gm_raises:
            standing[f"the counter {counter.name}"] = counter.value
            standing[f"what {counter.name} resets to"] = counter.fresh if counter.resets else 0
            standing[f"free to raise {counter.name}"] = -1
    return standing | dict.fromkeys(_foreign(hero), 1)


def raises_wait(context: Context) -> bool:
    """Whether the house rule here is that an owner's improvements wait for the GM."""
    return context.house_rules(GENERAL, GeneralRules).raising_edits == "ask"


def require_agreement(
    context: Context, what: str, details: Sequence[str], agreed: str, **pinned: str
) -> None:
    """Require the GM's approval of exactly these details. Pass the action's `agreed` field."""
    digest = hashlib.blake2b("\n".join(details).encode(), digest_size=8).hexdigest()
    if context.approved and agreed != digest:
        raise Refusal("The character has changed since that was asked. It must be asked again.")
    require_approval(
        context, what, details=pages.first(details), pinned={"agreed": digest, **pinned}
    )


def require_playable(hero: Character[Any]) -> None:
    """Refuse a foe's sheet as a player's."""
    if hero.owner and not hero.damaged and game_of(hero).is_foe(hero.sheet):
        raise Refusal(f"{hero.plain_name} has a foe's sheet, which only a GM's NPC can have.")
