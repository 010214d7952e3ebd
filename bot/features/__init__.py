"""What serves every game."""
