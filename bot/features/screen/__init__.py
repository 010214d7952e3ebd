"""`/gm screen` and the menu of a sheet: everything common, by tapping, in any game."""
