"""The one board: its drawing, its scenes, and a position in words."""
