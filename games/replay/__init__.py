"""A game shown and told turn by turn."""
