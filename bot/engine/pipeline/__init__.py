"""The path from an action to its reply, its log entry and its commit."""
