"""Running a table."""
