"""Spending Daring-Do."""

from bot.engine.core.actions import Acting, Aimed, RoundToken, action


@action("daring.lower")
class LowerDifficulty:
    character: Acting | None
    amount: int


@action("daring.raise")
class RaiseDifficulty:
    character: Acting | None
    amount: int
    target: Aimed | None = None


@action("daring.effect")
class WorkEffect:
    character: Acting | None
    spheres: str
    what: str | None = None
    steps: int = 0
    willpower: bool = False
    target: Aimed | None = None
    during: RoundToken = ""


@action("daring.edit")
class EditStory:
    character: Acting | None
    cost: int
    what: str
    offer: str = ""  # a price typed in a form, which takes the place of `cost`


@action("daring.show")
class ShowDaring:
    character: Acting | None = None


@action("daring.ask_effect")
class OpenEffectForm:
    character: Acting


@action("daring.ask_edit")
class OpenEditForm:
    character: Acting
    cost: int
