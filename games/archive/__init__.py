"""Finding, revising, linking and exporting games."""
