"""A table's characters: finding them, who may play them, and which NPCs the players know of."""
