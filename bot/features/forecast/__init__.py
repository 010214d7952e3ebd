"""`/gm forecast`: how a fight is likely to go."""
