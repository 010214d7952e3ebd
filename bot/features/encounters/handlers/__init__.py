"""Starting, joining, running and ending an encounter."""
