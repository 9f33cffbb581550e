"""The laws of the game: how checkers move, what a throw scores, how points become trous."""
