"""Figures on jans, bredouilles, choices and faults, each of which opens its turns."""
