"""What all games share in play: scenes, turns, requests for rolls, time and belongings."""
