"""Who gets an event. Widgets leave spots as they are drawn, and the next event is routed by those spots."""

from collections import Counter
from collections.abc import Collection

import pygame
from msgspec import Struct
from pygame import Event, Rect, Surface

from game.ui import theme
from game.ui.keys import Keymap
from game.ui.widgets.box import Box
from game.ui.widgets.canvas import Canvas, Text

FIRE = pygame.event.custom_type()  # a click, Enter, Space or the hotkey
ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
PAGING = (pygame.K_PAGEUP, pygame.K_PAGEDOWN)
_EDITING_CHORDS = (pygame.K_a, pygame.K_c, pygame.K_v, pygame.K_x, pygame.K_z)
Id = tuple[str, int]  # a name, and how many widgets before it have that name


class Spot(Struct):
    id: Id
    rect: Rect  # in pixels
    seen: Rect  # the part that is not scrolled out of sight
    area: Id | None  # the scroll area that it is in
    focusable: bool = False
    keys: Collection[int] = ()  # those that it takes while it has the focus
    typing: bool = False
    scrolls: bool = False
    default: bool = False
    owner: Id | None = None  # takes the focus when this part of it is clicked
    action: str | None = None
    tip: Text = ""
    topic: str = ""
    reason: str = ""  # why it is disabled
    event: Event | None = None  # handed to it in this pass

    @property
    def fired(self) -> bool:
        return self.event is not None and self.event.type == FIRE

    @property
    def key(self) -> int | None:
        return self.event.key if self.event and self.event.type == pygame.KEYDOWN else None

    @property
    def dragged(self) -> bool:
        return self.event is not None and self.event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION)


class Focus(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.keymap = Keymap({})
        self.pointer = (-1, -1)  # in pixels
        self.by_keyboard = False
        self.keeps_keys = False
        self.focus: Id | None = None
        self.held: Id | None = None
        self.hovered: Spot | None = None
        self.spots: list[Spot] = []
        self.unsettled = False  # the layout has changed under a widget's feet, and needs another pass
        self.refusal = self.asked_topic = ""
        self._names: Counter[str] = Counter()
        self._delivery: tuple[Id, Event] | None = None
        self._area: Id | None = None
        self._reveal: Spot | None = None
        self._focus_was = Rect()

    @property
    def has_pointer(self) -> bool:
        """Whether the pointer is over the interface."""
        return self.held is not None or self._under_pointer() is not None

    @property
    def focused(self) -> Spot | None:
        return next((spot for spot in self.spots if spot.id == self.focus), None) if self.focus else None

    @property
    def pointed_at(self) -> Spot | None:
        """What the player is attending to, with whichever of keyboard and mouse was used last."""
        return self.focused if self.by_keyboard else self._under_pointer()

    def panel(self, box: Rect, title: str = "", padding: int = theme.PADDING) -> Box:
        """A plate with gold corners that keeps the pointer from what is behind it. Returns the room inside."""
        self._panel(box)
        self.spot(box, "panel")
        inside = Box(box).inset(padding)
        if title:
            self.heading(inside.cut_top(28), title)
        return inside

    def raise_layer(self) -> None:
        """Declares that what follows is meant to cover what came before, as a pop-up does."""
        self.layer += 1

    def give_focus(self, name: str | None) -> None:
        self.focus = None if name is None else (name, 0)

    def spot(self, box: Rect, name: str) -> Spot:
        """Claims a box for a widget. The spot carries the event that was routed to it, if any."""
        rect = self.px(box)
        spot = Spot((name, self._names[name]), rect, rect.clip(self.clip), self._area)
        self._names[name] += 1
        if self._delivery and self._delivery[0] == spot.id:
            spot.event, self._delivery = self._delivery[1], None
        self.spots.append(spot)
        return spot

    def is_hovered(self, spot: Spot) -> bool:
        return self.hovered is not None and self.hovered.id == spot.id and not self.by_keyboard

    def ring(self, box: Rect, spot: Spot) -> None:
        if self.by_keyboard and spot.id == self.focus:
            self.plate(box.inflate(6, 6), None, theme.FOCUS, radius=7, stroke=2)

    def begin(self, surface: Surface, scale: float, showing: bool) -> None:
        self.hovered = self._under_pointer()
        self.surface, self.scale, self.showing = surface, scale, showing
        self.cramped = theme.is_cramped(self.screen.size)
        self.spots, self.layer, self.unsettled, self._area = [], 0, False, None
        self._names.clear()
        self._set_clip(surface.get_rect())

    def end(self) -> None:
        self._delivery = None
        self.surface.set_clip(None)
        if focused := self.focused:
            self._focus_was = focused.rect
        elif self.keeps_keys and self.focus:
            self.focus = None
        elif not self.keeps_keys and (stops := self._stops()):
            was = pygame.Vector2(self._focus_was.center)
            nearest = min(stops, key=lambda spot: was.distance_to(spot.rect.center))
            first = min(stops, key=lambda spot: (not spot.default, spot.action == "cancel"))
            self.focus = (nearest if self.focus else first).id
            self.unsettled = True
        now = self._under_pointer()
        self.unsettled |= (now and now.id) != (self.hovered and self.hovered.id)

    def route_mouse(self, event: Event) -> bool:
        """Whether the interface takes the event. If so, the scene is drawn once more to hand it over."""
        spot = self._under_pointer()
        if event.type == pygame.MOUSEWHEEL:
            areas = [each for each in self.spots if each.scrolls and each.seen.collidepoint(self.pointer)]
            return self._deliver(areas[-1].id, event) if areas else spot is not None
        if event.type == pygame.MOUSEMOTION:
            return self.held is not None and self._deliver(self.held, event)
        if event.type == pygame.MOUSEBUTTONUP:
            if event.button != pygame.BUTTON_LEFT or self.held is None:
                return False
            held, self.held = self.held, None
            return self._deliver(held, Event(FIRE)) if spot and spot.id == held else True
        if spot is None or event.button != pygame.BUTTON_LEFT:
            self.focus = None if self.keeps_keys else self.focus
            self.asked_topic = spot.topic if spot and event.button == pygame.BUTTON_RIGHT else ""
            return spot is not None
        self.held = spot.id
        if self.keeps_keys and not spot.typing:
            self.focus = None
        elif spot.focusable or spot.owner:
            self.focus = spot.owner or spot.id
        return self._deliver(spot.id, event)

    def route_key(self, event: Event, repeated: bool) -> bool:
        spot = self.focused
        if event.type == pygame.TEXTINPUT:
            return spot is not None and spot.typing and self._deliver(spot.id, event)
        if event.key == pygame.K_TAB:
            return self._tab(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        if spot is None:
            return event.key in PAGING and self._page(None, event)
        if event.key in spot.keys or (spot.typing and _edits(event)):
            return self._deliver(spot.id, event)
        if event.key in ARROWS:
            return self._arrow(spot, event, repeated)
        if event.key in PAGING:
            return self._page(spot.area, event)
        if event.key in (*ENTER, pygame.K_SPACE) and not spot.typing and not event.mod & pygame.KMOD_ALT:
            return repeated or self._deliver(spot.id, Event(FIRE))
        if event.key == pygame.K_ESCAPE and self.keeps_keys:
            self.focus = None
            return True
        return False

    def route_action(self, action: str) -> bool:
        spot = next((spot for spot in self.spots if spot.action == action), None)
        return spot is not None and self._deliver(spot.id, Event(FIRE))

    def _shortened(self, box: Rect, text: str) -> None:
        """The whole text becomes the tip of the widget that it is on or, if it is on none, a tip of its own."""
        middle = self.px(box).center
        holder = next((spot for spot in reversed(self.spots) if spot.rect.collidepoint(middle)), None)
        if holder is None or not (holder.focusable or holder.owner or holder.tip) or holder.scrolls:
            holder = self.spot(box, "whole text")
        holder.tip = holder.tip or text

    def _deliver(self, to: Id, event: Event) -> bool:
        self._delivery = (to, event)
        return True

    def _under_pointer(self) -> Spot | None:
        under = Rect(self.pointer, (1, 1)).collidelistall([spot.seen for spot in self.spots])
        return self.spots[under[-1]] if under else None

    def _stops(self) -> list[Spot]:
        return [spot for spot in self.spots if spot.focusable]

    def _move_focus(self, spot: Spot | None) -> bool:
        self.focus, self._reveal = spot.id if spot else None, spot
        return True

    def _tab(self, way: int) -> bool:
        stops: list[Spot | None] = [None] if self.keeps_keys else []
        stops += self._stops()
        now = next((n for n, spot in enumerate(stops) if (spot and spot.id) == self.focus), -1)
        return bool(stops) and self._move_focus(stops[(now + way) % len(stops)])

    def _page(self, area: Id | None, event: Event) -> bool:
        """Scrolls this area or, with none, the one drawn last that has more to show."""
        longer = [spot.id for spot in self.spots if spot.scrolls and {pygame.K_UP, pygame.K_DOWN} & {*spot.keys}]
        return self._deliver(area or longer[-1], event) if area or longer else False

    def _arrow(self, start: Spot, event: Event, repeated: bool) -> bool:
        """Moves to the nearest widget that way. Text beyond a scroll area's last widget is scrolled through first."""
        way = ARROWS[event.key]
        nearest = _nearest(self._stops(), start, way)
        area = next((spot for spot in self.spots if spot.id == start.area), None)
        if area and event.key in area.keys and not (nearest and nearest.area == area.id):
            return self._deliver(area.id, event)
        # A menu wraps round, but a key that is held down, or meant for a list or a field, stops at the end.
        if nearest is None and way[1] and not (repeated or start.scrolls or start.typing or self.keeps_keys):
            return self._tab(way[1])
        return self._move_focus(nearest or start)


def _nearest(stops: list[Spot], start: Spot, way: tuple[int, int]) -> Spot | None:
    """Within a scroll area first, and never one that is hidden in another."""

    def distance(spot: Spot) -> tuple[bool, float]:
        a, b = start.rect, spot.rect
        across, down = max(0, a.x - b.right, b.x - a.right), max(0, a.y - b.bottom, b.y - a.bottom)
        ahead, aside = (across, down) if way[0] else (down, across)
        return spot.area != start.area, ahead + 4 * aside + abs(a.x - b.x) / 100 + abs(a.y - b.y) / 100

    def lies_ahead(spot: Spot) -> bool:
        a, b = (start.rect, spot.rect) if sum(way) > 0 else (spot.rect, start.rect)
        return b.x >= a.right - 2 if way[0] else b.y >= a.bottom - 2

    ahead = [spot for spot in stops if lies_ahead(spot) and (spot.seen or spot.area == start.area)]
    return min(ahead, key=distance, default=None)


def _edits(event: Event) -> bool:
    """Whether a text field should have the key, as against the scene's shortcuts."""
    if event.key in (pygame.K_ESCAPE, pygame.K_UP, pygame.K_DOWN, *ENTER) or pygame.K_F1 <= event.key <= pygame.K_F12:
        return False
    chord = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT
    return not chord or event.key in _EDITING_CHORDS or not pygame.K_a <= event.key <= pygame.K_z
