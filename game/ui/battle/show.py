"""The battle as far as it has been shown: animation follows the events, and then adopts the new view."""

import math
from collections.abc import Iterator, Sequence

from pygame import Rect

from game.battle import events
from game.battle.tips import is_tip
from game.battle.view import View
from game.grid import sight
from game.ui.battle.journal import Journal
from game.ui.battle.stage.animation import Animator
from game.ui.battle.stage.stage import Stage
from game.ui.board import baked
from game.ui.board.camera import Camera
from game.ui.board.landscape import Landscape
from game.ui.board.minimap import Minimap


class Show:
    def __init__(self, view: View) -> None:
        baked.read_ahead(view.level)
        self.camera = Camera((view.grid.width, view.grid.height), Rect(0, 0, 1600, 900))
        self.landscape, self.minimap = Landscape(view.level), Minimap(view.level)
        self.stage, self.journal = Stage(), Journal()
        self.speech: events.Said | None = None  # waits to be dismissed
        self.view = view.frozen()
        self._animator = Animator(self.stage, self.camera, self.view)
        self._playing: Iterator[None] | None = None
        self.cut_to(view)

    @property
    def busy(self) -> bool:
        return self._playing is not None

    def cut_to(self, view: View) -> None:
        """With no animation."""
        self._playing, self.speech, self.view = None, None, view.frozen()
        self._set_scenery(self.view)
        self.stage.adopt(self.view)

    def present(self, told: Sequence[events.Event], after: View, commands: int) -> None:
        """Only when not busy. `commands` is how far the battle has come, for the log to be cut back to."""
        self._playing = self._perform(told, after.frozen(), commands)

    def advance(self, seconds: float) -> None:
        """Infinite seconds skip to the end, or to the next speech."""
        self._animator.time = seconds
        self.carry_on()

    def carry_on(self) -> None:
        """With whatever time the last performance left over in this frame."""
        if self._playing and next(self._playing, True):
            self._playing = None

    def skip(self) -> None:
        if self.speech:
            self.speech = None
        else:
            self.advance(math.inf)

    def _perform(self, told: Sequence[events.Event], after: View, commands: int) -> Iterator[None]:
        self._animator.view = after
        self._set_scenery(after)
        if after.side is None:
            # The game master is not told who comes into sight.
            self.stage.adopt(after, newcomers_only=True)
        for number, event in enumerate(told):
            yield from self._animator.perform(event)
            self.journal.add(event, after, commands)
            if isinstance(event, events.Said) and not is_tip(event.who):
                self.speech, self.view = event, after
                if not any(isinstance(later, events.Act | events.Moved) for later in told[number:]):
                    self.stage.adopt(after)
                while self.speech:
                    yield
        self.view = after
        self.stage.adopt(after)

    def _set_scenery(self, view: View) -> None:
        eyes = [unit.tile for unit in view.units if unit.side == view.side and unit.able]
        mask = sight.in_sight_of(view.grid, eyes) if view.side and eyes else None
        self.landscape.set_grid(view.grid)
        self.landscape.set_sight(mask)
        self.landscape.set_lights(view.lamps())
        self.minimap.set_grid(view.grid)
        self.minimap.set_sight(mask)
