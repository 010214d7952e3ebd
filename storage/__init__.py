"""Documents, their history and timers, on SQLite or PostgreSQL. It knows nothing of games."""
