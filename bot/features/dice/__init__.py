"""Dice, odds and macros."""
