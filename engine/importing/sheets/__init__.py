"""Games on a score sheet, with a row for each turn, and results, with a row for each game."""
