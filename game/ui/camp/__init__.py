"""The campaign's screens: choosing one, its story, and the camp between its missions."""

from game.ui.camp.journey import mission_over

__all__ = ["mission_over"]
