"""Figures and effects on the map, and the animations that events set off."""
