"""From a game's text to its turns, findings and tallies."""
