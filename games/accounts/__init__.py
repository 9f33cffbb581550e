"""Invitations, sign-in and tokens."""
