"""Packs: a table's prep as one file, and the one-shots that come with the bot."""
