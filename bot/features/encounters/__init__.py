"""`/encounter`, for every game that is played in turns."""
