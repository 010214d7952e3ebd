"""Adding and exporting packs, and the buttons that run a scene."""
