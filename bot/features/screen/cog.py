"""The screen has no cog of its own: `/gm screen` is with the rest of `/gm`."""
