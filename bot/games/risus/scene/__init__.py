"""What is stored, joined to the characters at a table, for both handlers and views."""
