"""An immediate-mode widget kit: a scene calls a method of `Ui` for each widget, every time that it is drawn."""

from game.ui.text import Piece, Span
from game.ui.widgets.box import Box
from game.ui.widgets.fields import Fields
from game.ui.widgets.notices import Notices
from game.ui.widgets.panes import Panes
from game.ui.widgets.scrolling import Scrolling
from game.ui.widgets.stills import Stills

__all__ = ["Box", "Piece", "Span", "Ui"]


class Ui(Fields, Panes, Scrolling, Notices, Stills):
    """One scene's widgets, with their focus, cursors and scroll positions."""
