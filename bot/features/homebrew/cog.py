"""Its command, `/gm homebrew`, is in the tables feature's cog."""
