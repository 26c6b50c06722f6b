"""The table of poses. An action is a row of key poses, each given as its changes to the stance in which it is done."""

from functools import cache
from itertools import pairwise

from game.ui.art.rig import WHOLE, Pose, Rig

RATE = 30  # poses a second
Changes = dict[str, float]
Keys = tuple[tuple[float, Changes], ...]  # each with the second at which it is reached

# The seconds after which an action lands or lets go.
IMPACT, RELEASE, CASTING = 0.2, 0.2, 0.36


def _set(**changes: float) -> Changes:
    return changes


_THRUSTING = ("", "spear", "knife", "short_sword")
_STANCES: dict[str, Changes] = {
    "crossbow": _set(intent=1, arm=18, reach=0.6, weapon=66, both=1, hold_y=13, loaded=1),
}
_CROUCH = _set(sink=0.26, lean=20, nod=-14, front=-32, back=30, arm=8, off_arm=-25, tail=-6)
_BEAST_CROUCH = _set(sink=0.24, lean=5, nod=6, front=-26, back=26, tail=-25)

_WIDE = _set(front=-14, back=14, sink=0.07)
_LUNGE = _set(front=-30, back=34, sink=0.2, tail=16, intent=1, lunge=0.14)
_RAISED = _set(intent=1, lean=-17, nod=2, arm=-56, reach=1.35, weapon=-26, off_arm=-40, front=-12, lunge=-0.08)
_OVER = _set(intent=1, lean=6, arm=-62, reach=1.25, weapon=42, front=-24, back=18, sink=0.06, lunge=0.08)
_SWUNG = _LUNGE | _set(lean=20, nod=-10, arm=-30, reach=1.2, weapon=98, off_arm=40, aim=0.6)
_POISED = _WIDE | _set(intent=1, lean=-12, nod=8, arm=55, reach=0.6, weapon=86, off_arm=-50, aim=1, lunge=-0.14)
_THRUST = _LUNGE | _set(lean=17, nod=-12, arm=-34, reach=1.3, weapon=92, off_arm=50, aim=1)
_NOCKED = _WIDE | _set(intent=1, arm=-20, reach=1.1, weapon=0, both=1, hold_x=-12, aim=1)
_DRAWN = _NOCKED | _set(lean=-7, nod=7, arm=-16, reach=1.25, hold_x=-30, loaded=1)
_LOOSED = _DRAWN | _set(lean=-3, weapon=7, hold_x=-40, hold_y=-4, loaded=0)
_LEVELLED = _WIDE | _set(lean=5, nod=5, arm=-20, reach=0.85, weapon=90, aim=1)
_KICKED = _LEVELLED | _set(lean=-9, reach=0.6, weapon=70, loaded=0, lunge=-0.08)
_WINDING = _WIDE | _set(nod=8, arm=16, reach=0.7, weapon=135, loaded=0, both=0)
_TURNS = [
    _WINDING | _set(off_arm=swing, off_reach=reach, lean=lean, sink=0.04 + lean / 120)
    for swing, reach, lean in ((-115, 0.7, 2), (-105, 1.3, 12), (-62, 1.2, 20), (-30, 0.7, 9))
]
_GATHERING = _WIDE | _set(intent=1, lean=8, nod=8, sink=0.14, arm=20, reach=0.7, off_arm=-55, both=0)
_INVOKING = _set(intent=1, lean=-7, nod=-8, arm=-62, reach=1.25, weapon=6, off_arm=112, off_reach=1.1, both=0, hop=0.06)
_HURLING = _LUNGE | _set(lean=13, nod=-8, arm=-42, reach=1.25, weapon=48, off_arm=70, both=0, lunge=0.05)
_BRACED = _WIDE | _set(intent=1, lean=-9, nod=10, sink=0.13, both=0)
_PARRYING = _BRACED | _set(arm=-16, reach=1.3, weapon=-22, off_arm=30)
_COVERED = _BRACED | _set(lean=4, arm=25, reach=0.7, weapon=-20, behind=1, off_arm=-112, off_reach=1.25)
_SWAYED = _set(lean=-24, nod=8, front=-22, back=14, sink=0.08, off_arm=50, arm=-20, lunge=-0.3, hop=0.06)
_STUNG = _set(lean=-20, nod=-16, jaw=22, arm=-30, weapon=-14, off_arm=55, both=0, front=-20, tail=-14, lunge=-0.16)
_REELING = _STUNG | _set(roll=-28, drop=0.1, hop=0.12, lunge=0, arm=-55, off_arm=90)
_STOOPING = _WIDE | _set(intent=1, lean=20, nod=4, sink=0.14, arm=-10, reach=1.2, off_arm=-65, stowed=1, both=0)
_AIRBORNE = _set(aloft=1, arm=-60, off_arm=100, both=0, front=-35, back=25, front_lift=0.15, tail=25, hop=0.45)
_SENSELESS = _set(shut=1, drop=1, both=0, loaded=0)
_LYING = _SENSELESS | _set(roll=-84, nod=-14, arm=48, off_arm=-8, front=-8, back=-8, weapon=172, behind=1, tail=-8)
_BELLY_UP = _SENSELESS | _set(
    roll=-172, drop=0.8, nod=24, jaw=20, front=-16, back=16, front_lift=0.15, back_lift=0.15, tail=-30
)


def _held(changes: Changes, start: float, end: float, over: float) -> Keys:
    return (start, changes), (end, changes), (over, {})


_ACTIONS: dict[str, Keys] = {
    "swing": ((0.1, _RAISED), (0.135, _RAISED), (0.167, _OVER), *_held(_SWUNG, IMPACT, 0.32, 0.5)),
    "thrust": ((0.1, _POISED), (0.135, _POISED), *_held(_THRUST, IMPACT, 0.32, 0.5)),
    "throw": ((0.1, _RAISED), (0.135, _RAISED), *_held(_HURLING | _set(thrown=1), RELEASE, 0.36, 0.5)),
    "bow": ((0.04, _NOCKED), (0.11, _DRAWN), (0.175, _DRAWN), *_held(_LOOSED, RELEASE, 0.42, 0.6)),
    "crossbow": (
        (0.1, _LEVELLED),
        (0.175, _LEVELLED),
        (0.21, _KICKED),
        (0.4, _LEVELLED | _set(loaded=0)),
        (0.6, _set(loaded=0)),
    ),
    "crank": (*((0.1 + n / 10, _TURNS[n % 4]) for n in range(8)), (1, {})),
    "cast": ((0.08, _GATHERING), (0.2, _INVOKING), (0.3, _INVOKING), *_held(_HURLING, CASTING, 0.6, 0.8)),
    "parry": ((0.12, _PARRYING), (IMPACT, _PARRYING), *_held(_PARRYING | _set(lean=-16, lunge=-0.14), 0.24, 0.4, 0.56)),
    "cover": ((0.12, _COVERED), (IMPACT, _COVERED), *_held(_COVERED | _set(lean=-5, lunge=-0.14), 0.24, 0.4, 0.56)),
    "dodge": ((0.08, {}), *_held(_SWAYED, IMPACT, 0.32, 0.5)),
    "flinch": ((0, _STUNG | _set(flash=0.55)), (0.1, _STUNG | _set(flash=0.2)), (0.17, _STUNG), (0.36, {})),
    "fall": (
        (0, _STUNG | _set(flash=0.55, lunge=0)),
        (0.14, _REELING),
        (0.34, _LYING),
        (0.4, _LYING | _set(hop=0.06, nod=6)),
        (0.5, _LYING),
    ),
    "rise": ((0, _LYING), (0.2, _CROUCH), (0.36, {})),
    "handle": _held(_STOOPING, 0.1, 0.26, 0.4),
    "jump": ((0.08, _CROUCH), (0.25, _AIRBORNE), (0.42, _CROUCH), (0.56, {})),
}
_REARED = _set(lean=-14, nod=-10, jaw=34, sink=0.1, tail=14, front=-14, back=10, lunge=-0.12)
_BITING = _set(lean=9, nod=6, front=-30, back=28, tail=-10, lunge=0.28)
_BEAST_ACTIONS: dict[str, Keys] = {
    "thrust": (
        (0.1, _REARED),
        (0.167, _BITING | _set(lean=-8, jaw=40, hop=0.16, lunge=0.15)),
        *_held(_BITING, IMPACT, 0.3, 0.5),
    ),
    "fall": (
        (0, _STUNG | _set(flash=0.55, lunge=0)),
        (0.17, _set(roll=-85, hop=0.25)),
        (0.34, _BELLY_UP),
        (0.5, _BELLY_UP),
    ),
    "rise": ((0, _BELLY_UP), (0.36, {})),
}

_STEP = _set(striding=1, lean=7, nod=-4, tail=12)
_PADDLING = _set(stowed=1, both=0, intent=1, wade=1, sink=0)
_STROKE = _PADDLING | _set(lean=30, nod=-26, front=55, back=70, tail=20, reach=1.2)
_CLINGING = _set(aloft=1, stowed=1, both=0, intent=1, nod=-10, reach=1.25, off_reach=1.15)
# Each is gone round and round, from one pose to the next with none between.
_CYCLES: dict[str, tuple[Changes, ...]] = {
    "breathe": ({}, _set(sink=-0.04, front_lift=-0.04, back_lift=-0.04, nod=-2, arm=-4, off_arm=4, tail=4, jaw=7)),
    "walk": (
        _STEP | _set(front=-24, back=48, sink=0.08, arm=14, off_arm=-34),
        _STEP | _set(front=0, back=30, back_lift=0.2, sink=-0.02, arm=6, off_arm=-14),
        _STEP | _set(front=24, back=-8, back_lift=0.18, sink=-0.05, arm=-6, off_arm=8, tail=18),
        _STEP | _set(front=50, back=-28, sink=0.08, arm=-14, off_arm=26),
        _STEP | _set(front=32, back=-4, front_lift=0.2, sink=-0.02, arm=-6, off_arm=8),
        _STEP | _set(front=-6, back=22, front_lift=0.18, sink=-0.05, arm=6, off_arm=-14, tail=18),
    ),
    "float": (
        _PADDLING | _set(arm=-26, off_arm=72, front=-14, back=14),
        _PADDLING | _set(arm=-8, off_arm=50, front=10, back=-10, wade=1.05),
    ),
    "swim": (
        _STROKE | _set(arm=-95, off_arm=10, front=40),
        _STROKE | _set(arm=-70, off_arm=70, wade=0.94),
        _STROKE | _set(arm=-25, off_arm=125, back=45),
        _STROKE | _set(arm=30, off_arm=190, wade=1.04),
    ),
    "climb": (
        _CLINGING | _set(reach=1.45, arm=-76, off_arm=64, lean=-5, back=22, back_lift=0.35),
        _CLINGING | _set(arm=-55, off_arm=105, front_lift=0.12, back_lift=0.12),
        _CLINGING | _set(arm=-15, off_arm=122, off_reach=1.3, lean=5, front=-22, front_lift=0.35),
        _CLINGING | _set(arm=-55, off_arm=105, front_lift=0.12, back_lift=0.12),
    ),
}
_TROT = (
    _set(front=-22, back=22, sink=0.04, nod=3, tail=-8),
    _set(front=-8, back=8, back_lift=0.14, lean=-2),
    _set(front=8, back=-8, back_lift=0.14, sink=-0.05, tail=6),
    _set(front=22, back=-22, sink=0.04, nod=3, tail=-8),
    _set(front=8, back=-8, front_lift=0.14, lean=2),
    _set(front=-8, back=8, front_lift=0.14, sink=-0.05, tail=6),
)
_BEAST_CYCLES = {
    "walk": _TROT,
    "swim": tuple(step | _set(wade=0.9, lean=-12) for step in _TROT),
    "climb": tuple(step | _set(roll=-40, aloft=1) for step in _TROT),
}
_WADDLE = tuple(
    _set(lean=lean, hop=hop) for lean, hop in ((7, 0), (3, 0.07), (-3, 0.07), (-7, 0), (-3, 0.07), (3, 0.07))
)
_CYCLES_BY_STYLE = {"beast": _BEAST_CYCLES, "whole": {"walk": _WADDLE, "climb": _WADDLE}}


def style_of(rig: Rig, weapon: str) -> str:
    """How a figure stands and fights with the weapon of that keyword."""
    if not rig.piece("arm"):
        return "whole" if rig is WHOLE else "beast"
    if weapon.endswith("bow"):
        return "crossbow" if weapon.endswith("crossbow") else "bow"
    return "thrust" if weapon in _THRUSTING else "swing"


def _changed(pose: Pose, changes: Changes) -> Pose:
    return pose._replace(**changes)


def stance(style: str, crouching: bool) -> Pose:
    crouch = (_BEAST_CROUCH if style == "beast" else _CROUCH) if crouching else {}
    return Pose(**(crouch | _STANCES.get(style, {})))


def lying(style: str) -> Pose:
    return action("fall", style, False)[-1]


@cache
def cycle(name: str, style: str, crouching: bool) -> tuple[Pose, ...]:
    """Breathing and walking are added to the stance, so that a crouch is kept."""
    steps, rest = _CYCLES_BY_STYLE.get(style, {}).get(name) or _CYCLES[name], stance(style, crouching)
    if name not in ("breathe", "walk"):
        return tuple(Pose(**step) for step in steps)
    walking = rest._replace(front=0, back=0, sink=rest.sink * 0.7) if name == "walk" else rest
    return tuple(_changed(walking, {key: getattr(walking, key) + by for key, by in step.items()}) for step in steps)


@cache
def action(name: str, style: str, crouching: bool) -> tuple[Pose, ...]:
    """A pose for every tick of `RATE`."""
    rest = stance(style, crouching)
    keys = _BEAST_ACTIONS[name] if style == "beast" and name in _BEAST_ACTIONS else _ACTIONS[name]
    ticks = [(0, rest), *((round(second * RATE), _changed(rest, changes)) for second, changes in keys)]
    between = (
        _mixed(a, b, (n - start) / (end - start)) for (start, a), (end, b) in pairwise(ticks) for n in range(start, end)
    )
    return (*between, ticks[-1][1])


def _mixed(start: Pose, end: Pose, share: float) -> Pose:
    share = share * share * (3 - 2 * share)
    return Pose(*(a + (b - a) * share for a, b in zip(start, end, strict=True)))
