"""What a member can ask of `/help` and `/rules`."""

from bot.engine.core.actions import action


@action("help")
class ShowHelp:
    topic: str | None = None
    in_server: bool = True


@action("rules")
class ShowRule:
    topic: str
    page: int | None = None  # given when a page is turned


@action("rules.index")
class ShowRulesIndex:
    game: str | None = None


@action("rules.shelf")
class ShowRulesOfKind:
    name: str


@action("help.name")
class NameCharacter:
    game: str
    archetype: str


@action("help.make")
class MakeCharacter:
    game: str
    archetype: str
    name: str = ""


@action("help.practise")
class Practise:
    """A practice scene so far. Its seed and moves are all that is needed to play it again."""

    game: str
    in_server: bool = True
    seed: int | None = None
    moves: str = ""  # a digit for each: its place among the lesson's moves
