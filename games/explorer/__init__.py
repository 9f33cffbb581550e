"""Positions, and what was played from them."""
