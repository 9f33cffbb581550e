"""Score sheets: tables with a row for each turn, which are read by rewriting them as text."""
