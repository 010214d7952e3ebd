"""Play by post: what waits on whom, and reminders of it."""
