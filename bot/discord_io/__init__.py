"""The edge: everything that talks to Discord."""
