"""`/say`: a post in a character's voice, with rolls in its text."""
