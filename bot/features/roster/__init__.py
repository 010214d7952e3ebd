"""The party at a glance."""
