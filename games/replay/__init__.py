"""The board, and the telling of a game turn by turn."""
