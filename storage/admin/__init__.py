"""What a host does to a whole database: create, upgrade, back up, restore and copy it."""
