"""The buttons that answer a request for someone's leave."""
