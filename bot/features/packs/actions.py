"""What a GM can ask for. See `ActionType` for what must never change."""

from bot.engine.core.actions import action
from bot.features.packs.entries import Deed


@action("pack")
class ShowPacks:
    pass


@action("pack.one_shots")
class ListOneShots:
    pass


@action("pack.load")
class LoadOneShot:
    key: str  # its game's


@action("pack.invite")
class InvitePlayers:
    key: str


@action("pack.preview")
class PreviewPack:
    pack: str  # as JSON, from `reading.as_json`


@action("pack.add")
class AddPack:
    previewed_in: int  # the interaction


@action("pack.parts")
class ChooseParts:
    pass


@action("pack.export")
class ExportPack:
    parts: list[str] | None = None  # by default, all


@action("pack.run")
class RunScene:
    """A button on a page. `refs` are those of its NPCs, or that of its page or clock."""

    do: Deed
    refs: list[str]
    how_many: list[int] | None = None
    roll: str | None = None
    target: int | None = None
    reason: str | None = None
    damage: str | None = None
    half: bool = False
