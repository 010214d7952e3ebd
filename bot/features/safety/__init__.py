"""Playing safely: pausing the game, and the table's lines and veils."""
