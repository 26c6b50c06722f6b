"""Terrain, distance, sight and paths. Pure: nothing here knows of units or dice."""
