"""The GM's request for a roll: a card that waits for as long as it takes."""
