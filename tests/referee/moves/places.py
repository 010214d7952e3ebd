"""Where hidden rolls are copied."""

from tests.referee.moves import gm, move

move("table.copies", gm, weight=0.1)
