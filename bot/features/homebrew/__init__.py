"""What a table adds to its games: clans, powers, roles and the like."""
