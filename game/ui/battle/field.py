"""What playing and watching a battle share: the map under a camera, and the panels that only show."""

from functools import lru_cache

import pygame
from pygame import Event, Surface

from game.battle.components import Unit
from game.ui import cache, sound, theme
from game.ui.battle.hud import log
from game.ui.battle.hud.drawer import Drawer
from game.ui.battle.hud.layout import Layout, layout
from game.ui.battle.hud.surround import Surround
from game.ui.battle.marks import Marks
from game.ui.battle.screens.whole_log import WholeLog
from game.ui.battle.show import Show
from game.ui.board.camera import ZOOM_STEPS
from game.ui.keys import BATTLE, MAP, WAYS
from game.ui.scene import AMBIENT_RATE, FULL_RATE, Scene
from game.ui.widgets import Box, Ui

_PAN_UNITS_A_SECOND, _DRAG_PIXELS, _EDGE_PIXELS = 1000, 8, 4
_JUMP = 0.1  # of the window's height
_LIVELY_SECONDS = 45  # after which a field that is left alone stops moving, and looks up once a second


@lru_cache(maxsize=1)
def _clear_part(size: tuple[int, int], tall_drawer: bool) -> Box:
    places = layout(Box((0, 0), size))
    if theme.is_cramped(size) and tall_drawer:
        places.clear.cut_right(places.drawer.w)
    return places.clear


class Field(Scene):
    keeps_keys = True
    key_groups = (MAP, BATTLE)

    def __init__(self, show: Show) -> None:
        self.show, self.drawer = show, Drawer()
        self._fitted: tuple[tuple[int, int], float] | None = None
        self._painting = self._remade = False
        self._stirred = 0.0
        self._pressed: tuple[int, int] | None = None
        self._dragging = False

    def enter(self) -> None:
        self._stirred, self._pressed = self.app.seconds, None
        sound.music("battle")
        sound.ambience(self.show.view.level.theme)

    def leave(self) -> None:
        sound.ambience(None)
        self.rest()
        cache.forget_reckonings()

    def rest(self) -> None:
        self.show.landscape.rest()

    def rules_in_play(self) -> str:
        return self.show.view.rules.key

    def frame_rate(self) -> int:
        show = self.show
        moving = show.camera.gliding or show.stage.lively or (show.busy and not show.speech)
        if self._painting or moving or self._panning() != (0, 0):
            return FULL_RATE
        return AMBIENT_RATE if self.app.seconds < self._stirred + _LIVELY_SECONDS and not show.stage.calm else 1

    def _panning(self) -> tuple[int, int]:
        held = [way for name, way in WAYS.items() if self.app.is_held(f"pan_{name}")]
        (x, y), (width, height) = self.app.pointer, self.app.surface.size
        if self.app.settings.edge_scrolling and x >= 0:
            held.append(
                ((x >= width - _EDGE_PIXELS) - (x < _EDGE_PIXELS), (y >= height - _EDGE_PIXELS) - (y < _EDGE_PIXELS))
            )
        return sum(dx for dx, _ in held), sum(dy for _, dy in held)

    def update(self, dt: float) -> None:
        self._fit()
        self.show.stage.calm = self.app.settings.reduced_motion
        dx, dy = self._panning()
        if dx or dy:
            step = _PAN_UNITS_A_SECOND * self.app.scale * min(dt, 0.05)
            self.show.camera.pan(dx * step, dy * step)
        self.show.camera.update(dt)

    def _fit(self) -> None:
        """Follows the window's size, keeping about as many tiles in sight."""
        size, scale, camera = self.app.surface.size, self.app.scale, self.show.camera
        screen = Box(0, 0, int(size[0] / scale), int(size[1] / scale))
        clear = self.clear_part(Box(screen))
        edges = (clear.x, clear.y, screen.w - clear.right, screen.h - clear.bottom)
        left, top, right, bottom = (round(edge * scale) for edge in edges)
        if self._fitted == (size, scale):
            if (left, top, right, bottom) != camera.margins:
                camera.set_margins((left, top, right, bottom))
                if self.show.view.active and not self.show.busy:
                    camera.ensure_visible(self.show.view.active.tile, 0.5, at_once=self.show.stage.calm)
            return
        camera.resize(((0, 0), size), (left, top, right, bottom))
        # Whoever needs larger text needs larger figures too, though not so large that the fight is out of sight.
        usual = min(size[0] / 1600, size[1] / 900) * (1 + (self.app.settings.interface_scale - 100) / 300)
        if self._fitted:
            # A window that is dragged larger must keep up. One that jumps to full screen can wait for its picture.
            self._remade = abs(size[1] / self._fitted[0][1] - 1) > _JUMP
            wanted = camera.tile * size[1] / self._fitted[0][1]
            camera.tile = min(ZOOM_STEPS, key=lambda step: abs(step - wanted))
            if self.show.view.active:
                camera.ensure_visible(self.show.view.active.tile, at_once=True)
        else:
            camera.fit(round(58 * usual), round(80 * usual))
            own = [unit for unit in self.show.view.units if unit.side == self.show.view.side] or self.show.view.units
            for unit in (*own[:8], self.show.view.active):
                if unit:
                    camera.ensure_visible(unit.tile, 2.5, at_once=True)
        self._fitted = (size, scale)
        self.show.landscape.prepare(camera)

    def paint(self, surface: Surface) -> None:
        self._fit()
        show = self.show
        lively = self.frame_rate() > 1 and not show.stage.calm
        self._painting = show.landscape.draw(surface, show.camera, self.app.seconds * lively, self._remade)
        self._remade = False
        marks = Marks(surface, show.camera, show.view, self.app.scale)
        marks.goals()
        show.stage.draw(surface, show.camera, self.mark_ground(marks))
        self.mark_air(marks)
        show.stage.draw_effects(surface, show.camera)
        marks.finish()

    def mark_ground(self, marks: Marks) -> dict[str, str]:
        """Draws what lies under the figures. Gives the colours in which to outline some of them."""
        return {}

    def mark_air(self, marks: Marks) -> None:
        """Draws what lies above the figures."""

    def clear_part(self, screen: Box) -> Box:
        """What the panels leave of the screen."""
        return Box(_clear_part(screen.size, self.drawer.is_tall))

    def draw_surround(self, ui: Ui, places: Layout, cover: Box, more_handles: tuple[str, ...] = ()) -> Surround:
        surround = Surround(ui, places, self.show, self.drawer, cover)
        if asked := surround.draw(more_handles):
            self.act(asked) if isinstance(asked, str) else self.look_at(asked)
        return surround

    def draw_speech(self, ui: Ui, places: Layout) -> None:
        if self.show.speech and log.draw_speech(ui, places.speech, self.show.speech, self.show.view):
            self.show.skip()

    def frame(self, unit: Unit) -> None:
        """Clear of the panels, with its nearest foes too if there is room."""
        view = self.show.view
        near = sorted(view.foes(unit), key=lambda foe: view.grid.metres(unit.tile, foe.tile))[:4]
        for other in (*reversed(near), unit):
            self.show.camera.ensure_visible(other.tile, 1.5 if other is unit else 0.8, at_once=self.show.stage.calm)

    def look_at(self, unit: Unit) -> None:
        self.show.camera.centre(unit.tile) if self.show.stage.calm else self.show.camera.glide(unit.tile)

    def act(self, action: str) -> None:
        self._stirred = self.app.seconds
        if action.startswith("pan_"):
            # A tap may be over before the next frame sees it held.
            dx, dy = WAYS[action.removeprefix("pan_")]
            self.show.camera.pan(dx * 16 * self.app.scale, dy * 16 * self.app.scale)
        elif action in ("zoom_in", "zoom_out"):
            self.show.camera.zoom(1 if action == "zoom_in" else -1)
        elif action == "centre" and self.show.view.active:
            self.look_at(self.show.view.active)
        elif action == "log":
            self.app.push(WholeLog(self.show.journal))

    def handle(self, event: Event) -> None:
        """Any button drags the map. One that is let go where it was pressed is a click."""
        self._stirred = self.app.seconds
        if event.type == pygame.MOUSEWHEEL:
            self.show.camera.zoom(event.y, self.app.pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed, self._dragging = event.pos, False
        elif event.type == pygame.MOUSEMOTION and self._pressed:
            moved = pygame.Vector2(self._pressed) - event.pos
            if not any(event.buttons):
                self._pressed = None
            elif self._dragging or moved.length() > _DRAG_PIXELS * self.app.scale:
                self.show.camera.pan(*moved)
                self._pressed, self._dragging = event.pos, True
        elif event.type == pygame.MOUSEBUTTONUP and self._pressed:
            self._pressed = None
            if not self._dragging:
                self.clicked(event.button)

    def clicked(self, button: int) -> None:
        self.show.skip()
