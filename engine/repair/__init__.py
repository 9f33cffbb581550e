"""Finding the misprint that stops a record from replaying."""
