"""All that is computed from a game's text."""
