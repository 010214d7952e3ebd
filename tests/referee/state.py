"""What is stored, read as plain JSON by the manual's words. It calls none of the bot's code."""

from functools import cached_property, lru_cache

import orjson

from tests.referee.server import MEMBER, PLACE, PLACES

SCENES = {"fight": "risus", "encounter": "agents", "sparks.encounter": "sparks"}
# Documents that the bot keeps for itself. No member would call a change to one a change.
BOOKKEEPING = {
    "boards",
    "once",
    "tap",
    "call",
    "seen",
    "timer",
    "draft",
    "request",
    "undone",
    "shown",
    "played",
    "away",
    "failed_posts",
}


@lru_cache(4096)
def _loads(body):
    return orjson.loads(body)


def json_of(document):
    return _loads(document.body) if document and document.body else None


class Hero:
    def __init__(self, document):
        self.key, self.ref, self.table = document.key, f"#{document.key}", document.table_id
        self.owner, self.json = MEMBER.get(document.owner), json_of(document)
        self.name, self.game, self.sheet = (self.json[each] for each in ("name", "game", "sheet"))
        self.scene, self.retired = self.json["scene"], self.json["retired"]
        self.secret = not self.owner and (self.json["offstage"] or not self.json["revealed"])
        self.conditions = self.json["conditions"]

    @cached_property
    def pools(self):
        """The numbers whose changes are announced, by the label that a card gives them."""
        sheet = self.sheet
        if self.game == "agents":
            return {"HP": sheet["hp"], "XP": sheet["xp"], "Level": sheet["level"]}
        if self.game == "risus":
            dice = {each["name"]: each["dice"] for each in sheet["cliches"]}
            return dice | {"Blood": sheet["blood"], "Lucky Shots": sheet["lucky_shots"]}
        if self.game == "fudge":
            return {"Fudge points": sheet["fudge_points"], "Advances": sheet["advances"]}
        wounds = sheet["wounds"]
        harm = wounds["bashing"] + wounds["lethal"] + wounds["aggravated"]
        pools = {
            "Health": max((wounds["foe_health"] or 7) - harm, 0),
            "Willpower": sheet["willpower"],
            "Spark Points": sheet["spark_points"],
        }
        if not sheet["draft"]:
            pools |= {"Machine Pool": sheet["machine_points"], "Daring-Do": sheet["daring_do"]}
        return pools

    @property
    def has_fallen(self):
        health = self.pools.get("HP", self.pools.get("Health"))
        return health is not None and health <= 0

    @property
    def machines(self):
        return self.sheet.get("machines", [])


@lru_cache(4096)
def hero_in(document):
    is_sheet = document and document.body and document.kind in ("character", "retired")
    return Hero(document) if is_sheet else None


class State:
    """Every document at one moment, by key."""

    def __init__(self, documents):
        self.documents = documents

    def after(self, written):
        documents = self.documents | written
        for key, document in written.items():
            if document.body is None:
                del documents[key]
        return State(documents)

    def json(self, key):
        return json_of(self.documents.get(key))

    def of_kind(self, *kinds):
        return [each for each in self.documents.values() if each.kind in kinds]

    def hero(self, ref):
        return hero_in(self.documents.get((ref or "").rpartition("#")[2]))

    @cached_property
    def heroes(self):
        """Those in play, without the retired."""
        return [hero_in(each) for each in self.of_kind("character")]

    def items(self, hero):
        pack = self.json(f"pack:{hero.key}") or {"items": []}
        return hero.json["equipped"] + pack["items"]

    def table_of(self, where):
        place = PLACES[where]
        if link := self.json(f"channel:{place.id}"):
            return link["table_id"]
        if place.parent and f"table:{place.id}" not in self.documents:
            return self.table_of(place.parent)
        return place.id

    @cached_property
    def places(self):
        """The names of each table's channels and threads."""
        places = {}
        for where in PLACES:
            places.setdefault(self.table_of(where), []).append(where)
        return places

    def gms(self, table):
        return [MEMBER[gm] for gm in (self.json(f"table:{table}") or {}).get("gms", ())]

    def is_prep(self, where):
        table = self.json(f"table:{self.table_of(where)}") or {}
        return PLACES[where].id in table.get("prep", ())

    def sides(self, scene):
        """The side of each member of a scene, by ref."""
        state = self.json(scene)["state"]
        if "fighters" in state:
            return {ref: each["side"] for ref, each in state["fighters"].items()}
        return {each["ref"]: each["side"] for each in state["order"]}


def place_of(scene):
    return PLACE[int(scene.rpartition(":")[2])]
