"""The log, its download, and what undo says."""
