"""Starting, configuring and running the bot."""
