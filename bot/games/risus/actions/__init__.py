"""What a member can ask for. See `ActionType` for what must never change."""
