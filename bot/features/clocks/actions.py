"""What a member can ask for. See `ActionType` for what must never change."""

from bot.engine.core.actions import action


@action("time.show")
class ShowTime:
    pass


@action("time.pass")
class PassTime:
    span: str


@action("clock")
class MakeOrShowClock:
    name: str
    segments: int | None = None
    secret: bool | None = None
    is_new: bool = False  # though its name is like another's


@action("clock.show")
class ShowClock:
    key: str


@action("clock.filled")
class SeeFilledClock:
    key: str


@action("clock.tick")
class TickClock:
    key: str
    by: int


@action("clock.reveal")
class RevealClock:
    key: str


@action("clock.remove")
class RemoveClock:
    key: str
