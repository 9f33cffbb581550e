"""Games that are played on the site, against a friend or the computer."""
