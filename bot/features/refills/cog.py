"""`/gm refresh` is declared with the rest of `/gm`, in the tables feature."""
