"""Games typed as text: lines become statements, which are cut into games and then read."""
