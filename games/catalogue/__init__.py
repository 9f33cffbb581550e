"""Players, sources, events, collections and matches."""
