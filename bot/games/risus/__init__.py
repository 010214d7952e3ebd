"""Risus, with vampires."""
