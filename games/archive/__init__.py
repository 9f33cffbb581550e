"""Revising, linking and exporting games."""
