"""The cards and forms of the screen."""
