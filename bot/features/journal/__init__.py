"""The journal: pages that are revealed player by player, and random tables."""
