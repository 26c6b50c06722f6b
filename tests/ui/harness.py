"""Drives any scene as a player would, with no display, and checks its layout."""

import pygame
from pygame import Event

from game.ui.app import App

EXTREMES = [(size, percent) for size in ((1280, 720), (3840, 2160)) for percent in (100, 200)]
MIDDLE = (1920, 1080), 150
# The least room in which no column is a tab; a 5:4 window; an ultra-wide one.
ODD_SHAPES = [((1280, 720), 130), ((1280, 1024), 200), ((1720, 720), 200)]
_LEAST_SCROLL_HEIGHT, _LEAST_CONTROL = 40, 20  # design units
LONG_NAMES = ("Αλέξανδρος Παπαδημητρακόπουλος ο Μεγαλοπρεπής", "Святослава Всеволодовна Преображенская-Щедрина")
_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}


def key_events(chord):
    """Its press and its release."""
    *held, name = chord.split("+") if chord != "+" else [chord]
    key = ord(name) if len(name) == 1 else pygame.key.key_code(name)
    details = {"key": key, "mod": sum(_MODIFIERS[each] for each in held), "unicode": name * (len(name) == 1)}
    return [Event(pygame.KEYDOWN, details), Event(pygame.KEYUP, details)]


class Player:
    _last = None

    def __init__(self, scene=None, size=(1280, 720), percent=100):
        if Player._last:
            Player._last.window.close()
        self.app = Player._last = App(size)
        self.app.recording = True
        self.app.change_settings(interface_scale=percent, reduced_motion=True)
        if scene:
            self.open(scene)

    @property
    def scene(self):
        return self.app.scenes[-1]

    @property
    def texts(self):
        """Each piece of text in sight, whole even if it is shown with an ellipsis."""
        return [each.text for each in self._written()]

    def sees(self, words):
        return words in " ".join(text.strip() for text in self.texts)

    def open(self, scene):
        self.app.push(scene)
        self.app.step()

    def send(self, kind, **details):
        self.app.step([Event(kind, details)], 1 / 60)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.app.step((), 0.1)

    def resize(self, size, percent=100):
        self.app.window.resize(size)
        self.app.change_settings(interface_scale=percent)
        self.app.step()

    def press(self, *keys):
        """Keys as the keymap writes them: "tab", "shift+tab", "return", "ctrl+z", "?"."""
        for chord in keys:
            self.app.step(key_events(chord), 1 / 60)

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def find(self, target):
        """The pixel of a widget's label, or else of a text, scrolled into sight if need be. A pixel is itself."""
        if not isinstance(target, str):
            return tuple(target)
        for _ in range(200):
            spots = [spot for spot in self.scene.ui.spots if spot.id[0] == target]
            if not spots:
                places = [each.rect.center for each in self._written() if each.text == target]
                assert places, f"No {target!r} among {self.texts}"
                return places[-1]
            spot = spots[0]
            if spot.seen.collidepoint(spot.rect.center):
                return spot.rect.center
            area = next(each for each in self.scene.ui.spots if each.id == spot.area)
            self.wheel(area.seen.center, 1 if spot.rect.centery < area.rect.centery else -1)
        raise AssertionError(f"{target!r} cannot be scrolled into sight")

    def hover(self, target):
        place = self.find(target)
        self.send(pygame.MOUSEMOTION, pos=place, rel=(0, 0), buttons=(0, 0, 0))
        return place

    def click(self, target, button=pygame.BUTTON_LEFT):
        place = self.hover(target)
        self.send(pygame.MOUSEBUTTONDOWN, pos=place, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=place, button=button)

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        start, end = self.hover(start), self.find(end)
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        moved, buttons = (end[0] - start[0], end[1] - start[1]), tuple(int(button == n) for n in (1, 2, 3))
        self.send(pygame.MOUSEMOTION, pos=end, rel=moved, buttons=buttons)
        self.send(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def wheel(self, target, notches):
        self.hover(target)
        self.send(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches))

    def tab_to(self, label):
        for _ in range(300):
            if self.scene.ui.focus and self.scene.ui.focus[0] == label:
                return
            self.press("tab")
        raise AssertionError(f"Tab never reaches {label!r}")

    def screenshot(self, path):
        pygame.image.save(self.app.surface, path)

    def layout_faults(self, may_shorten=LONG_NAMES):
        """Whatever is cut off or overlaps. Only text that holds one of `may_shorten` may end in an ellipsis."""
        window = self.app.surface.get_rect()
        ui = self.scene.ui
        drawn = [each for each in ui.drawn if each.rect or each.kind == "control"]
        faults = [
            f"{spot.id[0]!r} scrolls in a slit"
            for spot in ui.spots
            if spot.scrolls and pygame.K_DOWN in spot.keys and spot.rect.h < ui.px(_LEAST_SCROLL_HEIGHT)
        ]
        for each in drawn:
            scrolls = each.clip != window
            inside = each.clip.left <= each.rect.left and each.rect.right <= each.clip.right
            if not (inside if scrolls else window.contains(each.rect)):
                faults.append(f"{each.kind} {each.text!r} is clipped")
            if each.kind == "shortened" and not any(name in each.text for name in may_shorten):
                faults.append(f"{each.text!r} is shortened")
            if each.kind == "control" and min(each.rect.size) < ui.px(_LEAST_CONTROL) - 1:
                faults.append(f"control {each.text!r} is too small to hit")
        rects = [each.rect for each in drawn]
        pairs = ((a, drawn[m]) for n, a in enumerate(drawn) for m in a.rect.collidelistall(rects) if m > n)
        return faults + [f"{a.kind} {a.text!r} overlaps {b.kind} {b.text!r}" for a, b in pairs if _collide(a, b)]

    def each_pane(self):
        """Brings each of the scene's panes to the front in turn, or just the scene if all are in sight."""
        ui, front = self.scene.ui, self.scene.ui.pane
        for name in [spot.id[0] for spot in ui.spots if spot.owner == ("panes", 0)] or [front]:
            self._turn_to(name)
            yield name
        self._turn_to(front)

    def _turn_to(self, pane):
        if self.scene.ui.pane != pane:
            self.scene.ui.pane, self.scene.ui.unsettled = pane, True
            self.app.step()

    def check_layout(self, may_shorten=LONG_NAMES, cases=(*EXTREMES, MIDDLE)):
        """Asserts that every pane of the top scene is whole, to the end of whatever scrolls, at each size and scale."""
        before = self.app.surface.size, self.app.settings.interface_scale
        for size, percent in cases:
            self.resize(size, percent)
            for pane in self.each_pane():
                faults = self.layout_faults(may_shorten)
                assert not faults, f"At {size} and {percent}% {pane}: {faults}"
        self.resize(*before)

    def _written(self):
        drawn = self.scene.ui.drawn
        return [each for each in drawn if each.kind in ("text", "shortened") and each.rect.colliderect(each.clip)]


def _collide(a, b):
    first, second = (a.rect, b.rect) if a.clip == b.clip else (a.rect.clip(a.clip), b.rect.clip(b.clip))
    if a.layer != b.layer or min(first.clip(second).size) <= 1:
        return False
    kinds = {each.kind.replace("shortened", "text") for each in (a, b)}
    if len(kinds) == 1:
        return True
    # Things may lie wholly within a panel, and text within a control, whose key badge juts out a little.
    return not (first.inflate(12, 12).contains(second) or second.inflate(12, 12).contains(first))
