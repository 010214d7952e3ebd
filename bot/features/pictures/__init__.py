"""Reading an uploaded picture, for portraits and the journal."""
