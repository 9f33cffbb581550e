"""The work list in the database, and the running of it."""
