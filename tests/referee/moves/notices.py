"""What `/todo` opens: an offer to make a character an NPC, and a secret clock that has filled."""

from tests.referee.moves import anyone, is_played, move, playing

move("character.handover.review", playing(fits=is_played), weight=0.2)
move("clock.filled", anyone, weight=0.2, key=lambda c: c.pick(c.state.of_kind("clock")).key[6:])
