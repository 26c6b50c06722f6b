"""The window itself: its size, full screen, and the difference between its points and its pixels."""

import os
import time

import pygame
from pygame import Event, Surface

from game.folders import ASSETS
from game.ui.theme import SMALLEST_WINDOW

_FRAME = 1 / 60


class Window:
    def __init__(self, size: tuple[int, int] | None) -> None:
        # Without this, Windows draws a small picture and stretches it on a high-DPI screen.
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
        pygame.display.init()
        if pygame.display.get_driver() == "x11":
            # X takes finished pixels through shared memory. SDL would load a whole OpenGL driver to pass them on.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        desktop = pygame.display.get_desktop_sizes()[0]
        self._window = pygame.Window("Amar Tactics", size or _fitted(desktop), resizable=True, allow_high_dpi=True)
        width, height = self._window.size
        self._window.minimum_size = (min(SMALLEST_WINDOW[0], width), min(SMALLEST_WINDOW[1], height))
        self._window.get_surface()  # which sets the format that surfaces are converted to
        self._full_screen = False
        pygame.key.set_repeat(350, 45)

    @property
    def surface(self) -> Surface:
        return self._window.get_surface()

    @property
    def is_visible(self) -> bool:
        """False where SDL has found no display, and draws into memory."""
        return pygame.display.get_driver() not in ("dummy", "offscreen")

    def wait(self, last_frame: float, patience: float | None, drowsy: bool) -> list[Event]:
        """Sleeps until events come or patience runs out, and at least until the next frame may be drawn."""
        # pygame's own event.wait wakes a thousand times a second.
        time.sleep(max(0.0, last_frame + _FRAME - time.perf_counter()))
        while not (events := pygame.event.get()):
            waited = time.perf_counter() - last_frame
            if patience is not None and waited >= patience:
                break
            nap = 0.25 if drowsy else _FRAME if waited > 2 else _FRAME / 3
            time.sleep(nap if patience is None else min(nap, patience - waited))
        return events

    def flip(self) -> None:
        self._window.flip()

    def close(self) -> None:
        self._window.destroy()

    def resize(self, size: tuple[int, int]) -> None:
        self._window.size = size

    def show_icon(self) -> None:
        path = ASSETS / "sprites" / "icons" / "app.png"
        self._window.set_icon(pygame.image.load(path))

    def set_full_screen(self, full: bool) -> None:
        if full and not self._full_screen:
            self._window.set_fullscreen(desktop=True)
        elif self._full_screen and not full:
            self._window.set_windowed()
        self._full_screen = full

    def in_pixels(self, event: Event) -> Event:
        density = self.surface.width / self._window.size[0]
        if density == 1:
            return event
        points = {name: event.dict[name] for name in ("pos", "rel") if name in event.dict}
        pixels = {name: (round(x * density), round(y * density)) for name, (x, y) in points.items()}
        return Event(event.type, event.dict | pixels)


def _fitted(desktop: tuple[int, int]) -> tuple[int, int]:
    width = max(SMALLEST_WINDOW[0], int(min(desktop[0], desktop[1] * 16 / 9) / 1.2) // 16 * 16)
    return min(width, desktop[0]), min(width * 9 // 16, desktop[1])
