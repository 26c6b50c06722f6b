"""Dice, exact odds and the three rule systems. Pure: nothing here knows of maps or turns."""
