"""A figure as jointed pieces, and where a pose puts each of them.

Lengths are in the units of the drawing, from the feet of a figure that faces right. Angles are clockwise degrees.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from pygame import Vector2

HELD = ("weapon", "fist", "shield")
BONES = ("tail", "back_leg", "front_leg", "torso", "head", "jaw", "arm", "off_arm", *HELD)
# Where the arms of an ordinary figure point at rest.
_ARM, _OFF_ARM = 25, 105
_STRETCH = 7  # how far an arm may slide out of its shoulder


class Pose(NamedTuple):
    """All are numbers, so that any two poses can be mixed. A yes is 1."""

    lean: float = 0
    sink: float = 0  # of the hips, as a share of their height
    nod: float = 0
    jaw: float = 0
    shut: float = 0  # the eyes
    tail: float = 0  # or cape
    front: float = 0  # the leg's swing: below 0 is forwards
    back: float = 0
    front_lift: float = 0  # as a share of the hips' height
    back_lift: float = 0
    striding: float = 0  # the back foot points forwards too
    intent: float = 0  # at 0 the arms swing from where they are drawn, and at 1 from where an ordinary figure's are
    arm: float = 0
    reach: float = 1  # of the hand, in arm's lengths
    off_arm: float = 0
    off_reach: float = 1
    weapon: float = 7  # 0 is upright and 90 is level
    both: float = 0  # the off hand is on the weapon...
    hold_x: float = 0  # ...at this point of its drawing
    hold_y: float = 0
    behind: float = 0  # the weapon is behind the figure
    stowed: float = 0  # weapon and shield are out of sight
    thrown: float = 0  # the weapon alone is
    loaded: float = 0
    roll: float = 0  # of the whole figure, about its middle
    drop: float = 0  # at 1 its middle is on the ground
    wade: float = 0  # at 1 the ground is at its shoulders
    aloft: float = 0  # off its base
    aim: float = 0  # how far the weapon follows a target that is up or down the map
    lunge: float = 0  # of the whole picture towards its target, in tiles
    hop: float = 0
    flash: float = 0


class Piece(Struct, frozen=True, array_like=True):
    bone: str
    joint: tuple[float, float]
    limb: tuple[float, float] = (0, 0)  # of an arm: from its joint to its hand
    box: tuple[int, int, int, int] = (0, 0, 0, 0)  # its picture on the figure's sheet
    anchor: tuple[int, int] = (0, 0)  # its joint in that picture


class Placed(NamedTuple):
    bone: str
    piece: Piece | None  # None for a weapon or shield that the figure is not drawn with
    at: Vector2  # of its joint
    degrees: float
    mirrored: bool = False


class Rig(Struct, frozen=True):
    pieces: tuple[Piece, ...]  # from the back
    weapon: str = ""  # the keyword of its usual one, "unarmed", or "" if it can hold none
    size: float = 1  # of what it holds

    def piece(self, bone: str) -> Piece | None:
        return next((piece for piece in self.pieces if piece.bone == bone), None)

    def joint(self, bone: str) -> Vector2:
        return Vector2(piece.joint if (piece := self.piece(bone)) else (0, -60))

    def arranged(self, pose: Pose) -> list[Placed]:
        """From the back."""
        hips, neck = self.joint("torso"), self.joint("head")
        middle = Vector2(0, 0.75 * neck.y)
        shift = Vector2(0, pose.drop * (-10 - middle.y) - pose.wade * 0.4 * (neck.y + hips.y))
        placed = sorted(_Body(self, pose).placed(), key=lambda place: _depth(place.bone, pose))
        return [
            place._replace(at=(place.at - middle).rotate(pose.roll) + middle + shift, degrees=place.degrees + pose.roll)
            for place in placed
        ]


WHOLE = Rig((Piece("torso", (0, 0)),))  # of a picture that has no joints


def _depth(bone: str, pose: Pose) -> int:
    if bone == "off_arm":
        return 3 if pose.both > 0.5 or abs(pose.off_arm) > 60 else 0
    return {"weapon": -1 if pose.behind > 0.5 else 1, "fist": 2, "shield": 4}.get(bone, 0)


class _Body:
    """The legs, arms and head hang from the torso, the jaw from the head, and what is held from the hands."""

    def __init__(self, rig: Rig, pose: Pose) -> None:
        self.rig, self.pose = rig, pose
        self.hips = rig.joint("torso")
        self.height = max(20, -self.hips.y)

    def _carried(self, point: Vector2 | tuple[float, float]) -> Vector2:
        return (point - self.hips).rotate(self.pose.lean) + self.hips + (0, self.pose.sink * self.height)

    def placed(self) -> Iterator[Placed]:
        pose, arms = self.pose, {place.bone: place for place in self._arms()}
        for piece in self.rig.pieces:
            at = self._carried(piece.joint)
            match piece.bone:
                case "torso":
                    yield Placed("torso", piece, at, pose.lean)
                case "tail":
                    yield Placed("tail", piece, at, pose.lean + pose.tail)
                case "head":
                    yield Placed("head", piece, at, pose.lean + pose.nod)
                case "jaw":
                    neck = self.rig.joint("head")
                    at = self._carried(neck + (piece.joint - neck).rotate(pose.nod))
                    yield Placed("jaw", piece, at, pose.lean + pose.nod + pose.jaw)
                case "front_leg":
                    yield Placed("front_leg", piece, at - (0, pose.front_lift * self.height), pose.front)
                case "back_leg":
                    at.y -= pose.back_lift * self.height
                    yield Placed("back_leg", piece, at, pose.back, pose.striding > 0.5)
                case "arm" | "off_arm":
                    yield arms.pop(piece.bone)
        yield from arms.values()

    def _hand(self, arm: Piece, ordinary: float, swing: float, reach: float) -> Vector2:
        length, drawn = Vector2(arm.limb).as_polar()
        degrees = drawn + (ordinary - drawn) * self.pose.intent + swing + self.pose.lean
        return self._carried(arm.joint) + Vector2(min(length * reach, length + _STRETCH), 0).rotate(degrees)

    def _reaching(self, arm: Piece, hand: Vector2) -> Placed:
        """An arm has no elbow: it points at its hand, and slides through its shoulder to end there."""
        degrees = Vector2(arm.limb).angle_to(hand - self._carried(arm.joint))
        return Placed(arm.bone, arm, hand - Vector2(arm.limb).rotate(degrees), degrees)

    def _arms(self) -> Iterator[Placed]:
        rig, pose = self.rig, self.pose
        arm, off_arm = rig.piece("arm"), rig.piece("off_arm")
        if not arm or not off_arm:
            return
        hand = self._hand(arm, _ARM, pose.arm, pose.reach)
        hold = hand + Vector2(pose.hold_x, pose.hold_y).rotate(pose.weapon) * rig.size
        off_hand = self._hand(off_arm, _OFF_ARM, pose.off_arm, pose.off_reach).lerp(hold, pose.both)
        # However far off the weapon is, the arm stays on its shoulder.
        shoulder = self._carried(off_arm.joint)
        off_hand = shoulder.move_towards(off_hand, Vector2(off_arm.limb).length() + _STRETCH)
        yield (placed := self._reaching(arm, hand))
        yield self._reaching(off_arm, off_hand)
        if fist := rig.piece("fist"):
            yield Placed("fist", fist, hand, placed.degrees)
            if max(pose.stowed, pose.thrown) < 0.5:
                yield Placed("weapon", rig.piece("weapon"), hand, pose.weapon)
            if max(pose.stowed, pose.both) < 0.5:
                yield Placed("shield", rig.piece("shield"), off_hand, pose.lean)
