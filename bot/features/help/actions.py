"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.actions import action


@action("help")
class ShowHelp:
    topic: str | None = None
    in_server: bool = True


@action("rules")
class ShowRule:
    topic: str


@action("rules.index")
class ShowRulesIndex:
    game: str | None = None


@action("rules.shelf")
class ShowRulesOfKind:
    name: str
