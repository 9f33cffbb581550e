"""Judging records: what the laws give, beside what the source says."""
