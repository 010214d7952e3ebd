"""The pictures of dice and pips, which the bot draws and uploads as its application's emoji."""
