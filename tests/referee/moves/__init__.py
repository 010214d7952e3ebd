"""The commands that the referee types. Controls need no move: it taps whatever it is shown.

    move("risus.roll", playing("risus"), cliche=own_cliche, target=maybe(5, 10))

The second argument chooses who acts, where, and for which character. An action's argument is a
value, or a function of that `Choice`; one that has nothing to choose from raises `IndexError`.
"""

import string
from dataclasses import dataclass
from typing import NamedTuple

from tests.referee.server import EVERYONE, GMS, PLACES, PLAYERS
from tests.referee.state import State, place_of

MOVES = []
FORM_FIELDS = {}  # what to type in a form, by the argument that the field fills


class Move(NamedTuple):
    action: str
    by: object
    arguments: dict
    weight: float
    game: str  # only campaigns with this game have it


@dataclass
class Choice:
    random: object
    state: State
    games: tuple
    echo: str  # some text that the bot has put in a download
    who: str = ""
    where: str = ""
    hero: object = None

    def pick(self, among):
        return self.random.choice(list(among))

    def chance(self, share):
        return self.random.random() < share

    @property
    def table(self):
        return self.state.table_of(self.where)

    def others(self, game=None):
        """The other characters at the table."""
        here = (hero for hero in self.state.heroes if hero.table == self.table)
        return [hero for hero in here if hero is not self.hero and game in (None, hero.game)]


def move(action, by, /, *, weight=1, only_in="", **arguments):
    MOVES.append(Move(action, by, arguments, weight, only_in))


def _some_place(c, who, places=PLACES):
    open_to = [where for where in places if who in PLACES[where].viewers]
    return open_to[0] if c.chance(0.65) else c.pick(open_to)


def gm(c):
    c.where = c.pick(["story"] * 9 + ["prep"] * 3 + list(PLACES))
    c.who = c.pick(c.state.gms(c.table) or GMS)


def player(c):
    c.who = c.pick(PLAYERS)
    c.where = _some_place(c, c.who)


def anyone(c):
    c.who = c.pick(sorted(EVERYONE))
    c.where = _some_place(c, c.who)


def playing(game=None, fits=lambda _hero: True, *, by_gm=False):
    """A character's owner or its GM, mostly where the character is."""

    def choose(c):
        heroes = [hero for hero in c.state.heroes if game in (None, hero.game) and fits(hero)]
        up = [h for h in heroes if h.scene and c.state.json(h.scene)["state"].get("up") == h.ref]
        c.hero = hero = c.pick(up if up and c.chance(0.6) else heroes)
        is_gms = by_gm or not hero.owner or c.chance(0.1)
        c.who = c.pick(c.state.gms(hero.table) or GMS) if is_gms else hero.owner
        places = c.state.places.get(hero.table) if c.chance(0.93) else None
        if hero.scene and c.chance(0.85):
            places = [place_of(hero.scene)]
        c.where = _some_place(c, c.who, places or PLACES)

    return choose


def gm_for(game=None, fits=lambda _hero: True):
    return playing(game, fits, by_gm=True)


def is_npc(hero):
    return not hero.owner


def is_played(hero):
    return bool(hero.owner)


def in_scene(hero):
    return bool(hero.scene)


def is_free(hero):
    return not hero.scene


def word(c):
    """A marker: a word that nothing else holds, so that the laws can follow it."""
    return "Zq" + "".join(c.random.choices(string.ascii_lowercase, k=7))


def one_of(*values):
    def choose(c):
        value = c.pick(values)
        return value(c) if callable(value) else value

    return choose


def maybe(*values):
    return lambda c: one_of(*values)(c) if c.chance(0.4) else None


def sometimes(c):
    return c.chance(0.25)


def own_name(c):
    return c.hero.name


def someone(c):
    return c.pick(c.others(c.hero.game if c.hero else None)).name


def npc(game=None):
    return lambda c: c.pick(filter(is_npc, c.others(game))).name


def foe(c):
    """Someone on another side of the character's scene, or else anyone."""
    if not c.hero.scene or c.chance(0.1):
        return someone(c)
    sides = c.state.sides(c.hero.scene)
    foes = [c.state.hero(ref) for ref, side in sides.items() if side != sides.get(c.hero.ref)]
    return c.pick(each for each in foes if each and not each.has_fallen).name
