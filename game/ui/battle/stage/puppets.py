"""A unit as it stands on the stage: how it looks, and the pose that it is in."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from pygame import Vector2

from game.battle import status
from game.battle.components import Unit
from game.battle.view import View
from game.ui.art import poses, sprites
from game.ui.art.rig import Pose
from game.ui.art.sprites import Outfit
from game.ui.battle import sides
from game.ui.battle.stage import gauges
from game.ui.board.camera import Point
from game.ui.board.props import FOOT

CHEST = 0.6  # how far above its feet a figure is hit, in tiles
_AIM_STEP = 35  # degrees: a weapon points level, or this far up or down


class Look(Struct, frozen=True, cache_hash=True):
    """All but the pose that decides a picture."""

    outfit: Outfit
    standing: str
    flipped: bool = False
    status: str = "up"
    sneaking: bool = False
    invisible: bool = False
    bound: bool = False
    frozen: bool = False
    swimming: bool = False
    unlit: bool = False


class Action(NamedTuple):
    poses: tuple[Pose, ...]
    began: float
    way: Vector2  # to its target: of length 1, or 0 if it has none

    def tick(self, seconds: float) -> int:
        return round((seconds - self.began) * poses.RATE)

    def pose(self, seconds: float) -> Pose:
        pose = self.poses[min(self.tick(seconds), len(self.poses) - 1)]
        turn = round(self.way.y * 0.9) * _AIM_STEP * pose.aim
        return pose._replace(arm=pose.arm + turn * 0.8, weapon=pose.weapon + turn) if turn else pose


class Puppet(Struct):
    name: str
    x: float
    y: float
    look: Look
    health: tuple[int, int] | None = None
    badges: tuple[gauges.Badge, ...] = ()
    action: Action | None = None  # runs to its end by itself, while the battle goes on
    gait: Pose | None = None  # while it is on its way

    @property
    def feet(self) -> Point:
        return self.x + 0.5, self.y + FOOT

    @property
    def chest(self) -> Point:
        return self.x + 0.5, self.y + FOOT - (CHEST if self.look.status == "up" and not self.look.swimming else 0.15)

    @property
    def brow(self) -> Point:
        """Words float up from here, where they hide neither the fight nor the dice."""
        return self.chest[0], self.chest[1] - 0.6

    @property
    def hand(self) -> Point:
        """About where a missile or a spell leaves it."""
        return self.chest[0] + (-0.4 if self.look.flipped else 0.4), self.chest[1] - 0.08

    @property
    def style(self) -> str:
        return sprites.style(self.look.outfit)

    def face(self, x: float) -> None:
        if x != self.x and self.look.status == "up" and not self.look.frozen:
            self.look = replace(self.look, flipped=x < self.x)

    def wield(self, weapon: str) -> None:
        self.look = replace(self.look, outfit=self.look.outfit._replace(weapon=weapon))

    def begin(self, action: str, seconds: float, towards: Point | None = None) -> None:
        way = Vector2(towards) - (self.x, self.y) if towards else Vector2()
        self.action = Action(poses.action(action, self.style, self.look.sneaking), seconds, way and way.normalize())

    def stride(self, gait: str, rounds: float) -> None:
        steps = poses.cycle(gait, self.style, self.look.sneaking)
        self.action, self.gait = None, steps[int(rounds * len(steps)) % len(steps)]

    def moving(self, seconds: float) -> tuple[Pose, Vector2] | None:
        """Its pose and how far off its place that takes it, in tiles, unless it is at rest."""
        pose = self.action.pose(seconds) if self.action else self.gait
        if pose is None:
            return None
        shift = (self.action.way if self.action else Vector2()) * pose.lunge - (0, pose.hop)
        wade = 1 if self.look.swimming and self.action and self.look.status == "up" else pose.wade
        return pose._replace(lunge=0, hop=0, wade=wade), shift


@lru_cache(maxsize=256)
def resting(look: Look) -> tuple[Pose, ...]:
    """Breathing out and breathing in."""
    style = sprites.style(look.outfit)
    if look.status != "up":
        return (poses.lying(style),) * 2
    breaths = poses.cycle("float" if look.swimming else "breathe", style, look.sneaking)
    return (breaths[0],) * 2 if look.frozen else breaths


def puppet_of(view: View, unit: Unit, flipped: bool) -> Puppet:
    figure, bound = unit.identity.figure, unit.health.bound
    outfit = Outfit(
        view.level.pictures.get(figure, figure),
        "unarmed" if bound else sides.weapon_look(unit, unit.kit.held),
        None if unit.kit.secret else not bound and any(item.shield for item in unit.kit.sheet.gear),
        bool(status.reloading(view, unit)),
    )
    look = Look(
        outfit,
        view.level.standing(unit.side),
        flipped,
        unit.health.status,
        unit.stealth.sneaking,
        unit.under("invisibility"),
        bound,
        unit.under("freeze"),
        view.grid[unit.tile].terrain.deep,
        view.in_darkness(unit),
    )
    health = None if unit.kit.secret else (unit.health.body, view.rules.body(unit.kit.sheet))
    return Puppet(unit.name, *unit.tile, look, health, gauges.badges(view, unit))
