"""What every game and feature stands on. It names no game, and knows nothing of Discord."""
