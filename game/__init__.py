"""Amar Tactics: a tactics game played by tabletop dice rules."""
