"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.core.actions import action


@action("homebrew.show")
class ShowHomebrew:
    kind: str | None = None
    name: str | None = None


@action("homebrew.list")
class ListHomebrew:
    kind: str | None = None
    page: int = 1


@action("homebrew.open")
class OpenHomebrew:
    entry: str = ""  # its kind, a space and its name


@action("homebrew.form")
class OpenHomebrewForm:
    kind: str
    name: str | None = None


@action("homebrew.write")
class WriteHomebrew:
    kind: str | None = None
    name: str | None = None
    details: str = ""
    is_new: bool = False  # so it must not take the place of a namesake
    # A form has a box for each part of the details.
    second: str = ""
    third: str = ""
    fourth: str = ""
    as_typed: bool = False  # though a new name in its details is like a listed one


@action("homebrew.remove")
class RemoveHomebrew:
    kind: str
    name: str
