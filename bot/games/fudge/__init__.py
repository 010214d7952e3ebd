"""Fudge Powered by the Apocalypse, and Fudge Scale."""
