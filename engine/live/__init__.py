"""A game in progress: what is awaited, what may be done, and what comes of it."""
