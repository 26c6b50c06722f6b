"""The figures, objects and gauges in the order in which they are drawn. It is kept for as long as none changes."""

from collections.abc import Collection, Mapping, Sequence
from operator import itemgetter

from msgspec.structs import astuple
from pygame import BLEND_PREMULTIPLIED, Rect, Surface

from game.battle.state import Prop
from game.ui.battle.stage import gauges, pictures
from game.ui.battle.stage.puppets import Puppet, resting
from game.ui.board.camera import Camera
from game.ui.board.props import FOOT

_OPENED = {"chest": "chest_open", "lever": "lever_pulled", "trap": "trap_sprung"}
_LYING = 10_000  # rows: what lies on the ground is behind all that stands
_BEATS, _BEAT_SECONDS = 6, 0.44  # in a breath; neighbours begin theirs on different beats
_Placed = tuple[Surface, int, int]  # in pixels of the map
_Layer = tuple[float, _Placed]  # with how far down the map it is


def _sprite_name(prop: Prop) -> str:
    kind = prop.thing.kind
    if kind == "item":
        return kind if prop.items or prop.silver else ""
    return (_OPENED[kind] if prop.open else kind) if kind in _OPENED else ""


class Tableau:
    def __init__(self) -> None:
        self.studio = pictures.Studio()
        self._of: object = None
        self._pictures: list[_Placed] = []
        self._gauges: list[_Placed] = []

    def arrange(
        self,
        camera: Camera,
        puppets: Collection[Puppet],
        props: Sequence[Prop],
        rings: Mapping[str, str],
        seconds: float,
        breathing: bool,
    ) -> None:
        """`rings` gives the colours in which to outline some of the puppets."""
        area, tile = camera.visible().inflate(4, 6), camera.tile
        beat = int(seconds / _BEAT_SECONDS) if breathing else None
        states = [(*astuple(puppet), seconds) if puppet.action else astuple(puppet) for puppet in puppets]
        of, outdated = (area, tile, beat, dict(rings), list(props), states), self.studio.behind
        self.studio.begin_frame()
        if outdated or of != self._of:
            self._of, self._gauges = of, []
            layers = _objects(props, area, tile) + self._figures(puppets, area, tile, rings, seconds, beat)
            self._pictures = [placed for _, placed in sorted(layers, key=itemgetter(0))]

    def draw(self, surface: Surface, camera: Camera) -> None:
        left, top = camera.origin
        for placed, blend in ((self._pictures, BLEND_PREMULTIPLIED), (self._gauges, 0)):
            surface.fblits([(image, (left + x, top + y)) for image, x, y in placed], blend)

    def _figures(
        self,
        puppets: Collection[Puppet],
        area: Rect,
        tile: int,
        rings: Mapping[str, str],
        seconds: float,
        beat: int | None,
    ) -> list[_Layer]:
        standing = {(puppet.x, puppet.y) for puppet in puppets if puppet.look.status == "up"}
        figures = []
        self.studio.begin_sitting(tile)
        for number, puppet in enumerate(puppets):
            if not area.collidepoint(puppet.x, puppet.y):
                continue
            look, depth = puppet.look, puppet.y
            x, y = round((puppet.x + 0.5) * tile), round((depth + FOOT) * tile)
            if look.status == "up":
                crowded = (puppet.x, depth + 1) in standing
                for image, (dx, dy) in gauges.placed(puppet.health, puppet.badges, look.standing, tile, crowded):
                    self._gauges.append((image, x + dx, y + dy))
            else:
                depth -= _LYING
            if moving := puppet.moving(seconds):
                pose, shift = moving
                x, y, depth = x + round(shift.x * tile), y + round(shift.y * tile), depth + 0.01 + shift.x**2
            else:
                pose = resting(look)[beat is not None and (beat + number) % _BEATS < _BEATS // 2]
            image, (dx, dy) = self.studio.picture(puppet.name, look, pose, rings.get(puppet.name, ""), bool(moving))
            figures.append((depth, (image, x - dx, y - dy)))
        return figures


def _objects(props: Sequence[Prop], area: Rect, tile: int) -> list[_Layer]:
    layers = []
    for prop in props:
        if area.collidepoint(prop.tile) and (name := _sprite_name(prop)):
            (x, y), (image, (dx, dy)) = prop.tile, pictures.prop(name, tile)
            depth = y - 0.1 - _LYING * (prop.thing.kind != "chest")
            layers.append((depth, (image, round((x + 0.5) * tile) - dx, round((y + FOOT) * tile) - dy)))
    return layers
