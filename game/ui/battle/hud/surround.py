"""The panels that playing and watching a battle share, each in its place or else in the drawer."""

from collections.abc import Sequence

from game.battle.components import Unit
from game.ui.battle.hud import card, goals, log, overview, strip
from game.ui.battle.hud.drawer import Drawer, draw_handles
from game.ui.battle.hud.layout import Layout
from game.ui.battle.show import Show
from game.ui.widgets import Box, Ui

_CARD_HEIGHT = 118  # which is also the least that the drawer is cut down to


class Surround:
    """For one pass. A panel that lies under `cover`, or under a speech, is left out."""

    def __init__(self, ui: Ui, places: Layout, show: Show, drawer: Drawer, cover: Box) -> None:
        self.ui, self.places, self.show, self.drawer = ui, places, show, drawer
        self.covers = [box.inflate(6, 6) for box in (cover, places.speech if show.speech else None) if box]

    def place(self, name: str, own: Box, height: int = 0) -> Box:
        """A panel's own place, or that much of the drawer if it is unfolded there, or an empty box."""
        drawer = self.places.drawer
        if not own and self.drawer.open == name:
            floors = [box.y - drawer.y for box in self.covers if box.colliderect(drawer)]
            own = Box(drawer).cut_top(max(_CARD_HEIGHT, min([height or drawer.h, drawer.h, *floors])))
        return self._uncovered(own)

    def _uncovered(self, box: Box) -> Box:
        return Box() if box.collidelist(self.covers) >= 0 else box

    def draw(self, more_handles: Sequence[str] = ()) -> Unit | str:
        """Gives the unit whose portrait is clicked, or the action that is asked for, or nothing."""
        ui, places, show = self.ui, self.places, self.show
        if box := self.place("goals", places.goals):
            ui.still(goals.draw_goals, ui, box, show.view)
        asked: Unit | str = ui.still(strip.draw_strip, ui, places.strip, show.view) or ""
        if places.handles:
            names = ("goals", "minimap", "dice", *more_handles) if ui.cramped else ("minimap",)
            pressed = ui.still(draw_handles, ui, places.handles, names, self.drawer.open)
            if pressed == "pause":
                asked = pressed
            elif pressed:
                self.drawer.toggle(pressed)
        if box := self.place("minimap", places.minimap, 170):
            overview.draw_minimap(ui, box, show)
        box = self.place("dice", places.log)
        if box and bool(ui.still(log.draw_log, ui, box, show.journal, show.view, state=len(show.journal.main))):
            asked = "log"
        return asked

    def draw_card(self, unit: Unit, cost: int = 0) -> None:
        ui, places, view = self.ui, self.places, self.show.view
        small = ui.cramped and bool(self._uncovered(places.card))
        if small and ui.still(card.draw_small_card, ui, places.card, view, unit, self.drawer.open == "card", cost):
            self.drawer.toggle("card")
        if box := self.place("card", Box() if ui.cramped else places.card, _CARD_HEIGHT):
            ui.still(card.draw_card, ui, box, view, unit, places.compact, cost)
