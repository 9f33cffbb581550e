"""Transcribing a game, and mending its misprints."""
