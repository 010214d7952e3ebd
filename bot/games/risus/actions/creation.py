"""Making a character."""

from collections.abc import Sequence

from bot.engine.core.actions import Acting, action
from rules.risus.clans import Clan, Discipline


@action("risus.create")
class CreateCharacter:
    name: str
    cliches: str
    clan: str | None = None
    hook: str = ""
    tale: str = ""
    lucky: int = 0
    waive: bool = False


@action("risus.npc")
class CreateNpc:
    name: str
    cliches: str
    clan: str | None = None


@action("risus.embrace")
class Embrace:
    character: Acting
    clan: Clan


@action("risus.disciplines")
class ChooseDisciplines:
    character: Acting
    picks: Sequence[Discipline] = ()


@action("risus.retype")
class OpenClichesForm:
    character: Acting


@action("risus.rewrite")
class RewriteCliches:
    character: Acting
    cliches: str = ""
