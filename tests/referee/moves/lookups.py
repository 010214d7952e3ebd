"""Labels on rolls, and a rule that has pages."""

from tests.referee.moves import anyone, move, player, word

move("roll", anyone, weight=0.3, dice=lambda c: f"d20 ! {word(c)}; d8 ! {word(c)}")
move("roll", player, weight=0.5, dice=lambda c: f"{c.pick(['Quick', 'save', 'Wits'])} # {word(c)}")
move("rules", anyone, weight=0.2, topic="Trained")
