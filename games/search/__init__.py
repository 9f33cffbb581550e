"""Selections of games, and the pages that list them."""
