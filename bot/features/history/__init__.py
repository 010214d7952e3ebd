"""The log, undo and revealing a roll."""
