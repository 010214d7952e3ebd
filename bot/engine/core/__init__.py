"""What every command is made of: its action, its context, and the documents that it reads."""
