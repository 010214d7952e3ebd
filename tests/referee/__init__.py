"""The referee: a seeded simulation of whole campaigns, and the laws that hold in all play."""
