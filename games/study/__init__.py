"""Trying a play, playing on, guessing the master's, and learning the game."""
