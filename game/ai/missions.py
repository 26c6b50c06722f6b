"""The errands that a level's objectives give the party and those whom it rescues."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.ai import aids
from game.ai.chores import chore, loose
from game.ai.errands import Errand
from game.ai.legs import Legs, legs_of
from game.ai.memo import NOWHERE, Memo, recall
from game.ai.ranges import apart
from game.ai.routes import only, route
from game.ai.sweep import is_close, sweep
from game.battle import movement
from game.battle.commands import Cast, Command, Search, Take, Use
from game.battle.components import Unit
from game.battle.legality import refusal
from game.battle.view import View
from game.content.level import PARTY, Area, Objective, inside
from game.grid import sight
from game.grid.terrain import Tile
from game.rules.odds import odds

_WARD_CAUTION = 2.0  # for someone on whose life the mission hangs
_HASTE = 2.0
_ESCORT_TILES = 2
_DETOUR_METRES = 12  # for a chest or a lever that the mission may not need
_FIGHT_TILES = 12  # a foe this near is dealt with before an errand
_FIGHT_PATIENCE = 8  # turns without a blow, after which the errand comes first
_SNEAKS_PATIENCE = 30  # turns, after which a sneak whose way is barred attacks
_USUAL_DR = 8


def errand_of(view: View, unit: Unit, foes: Sequence[Unit], memo: Memo) -> Errand | None:
    """None leaves the unit to its behaviour."""
    name = unit.identity.name
    for goal in view.level.objectives:
        if name in goal.who and goal.goal == "rescue":
            return _ward(view, unit, memo, goal.area)
    if unit.identity.side != PARTY or unit.mind.behaviour not in (None, "hunt"):
        return None
    errand = _task(view, unit, foes, memo._replace(find=_find(view, unit, memo)))
    if any(name in goal.who and goal.goal in ("protect", "reach") for goal in view.level.objectives):
        armed = unit.kit.sheet.spells or len(view.rules.weapons(unit.kit.sheet)) > 1
        alone = not _escorts(view, unit)
        if errand is None and not armed and not alone:
            return _ward(view, unit, memo, None)
        return errand and replace(errand, shy=0 if alone else 1)
    return errand


def cornered_by(view: View, unit: Unit) -> list[Unit]:
    """Someone who keeps out of fights hits back only at those who have caught it."""
    return movement.engaged_by(view, unit)


def holding_out(view: View, unit: Unit) -> bool:
    goals = {goal.goal for goal in _open(view) if not goal.optional}
    return unit.side == PARTY and "hold" in goals and "defeat" not in goals


def wants_stealth(view: View, unit: Unit) -> bool:
    """Until the alarm is raised, on a level that starts the party hidden or asks that it stay so."""
    if view.alarm or unit.identity.side != PARTY:
        return False
    level = view.level
    return unit.stealth.sneaking or level.hidden_start or any(goal.goal == "unnoticed" for goal in level.objectives)


def _open(view: View) -> list[Objective]:
    """What is left to do: the optional first, since the battle ends with the last that is required, and escape last."""
    goals = [
        goal for goal, progress in zip(view.level.objectives, view.progress, strict=True) if _calls(goal, progress)
    ]
    return sorted(goals, key=lambda goal: (goal.goal == "escape", not goal.optional))


def _calls(goal: Objective, progress: str) -> bool:
    """Something that has been brought somewhere has to stay there."""
    if progress == "met":
        return goal.goal == "fetch" and goal.area is not None
    return progress == "open" and goal.goal not in ("protect", "unnoticed")


def _escorts(view: View, unit: Unit) -> list[Unit]:
    wards = {name for goal in view.level.objectives if goal.goal in ("rescue", "protect") for name in goal.who}
    return [u for u in view.units if u.side == PARTY and u.able and u is not unit and u.name not in wards]


def _ward(view: View, unit: Unit, memo: Memo, area: Area | None) -> Errand:
    """Makes for safety, or else keeps near the party."""
    legs = legs_of(view, unit)
    area = area or next((goal.area for goal in _open(view) if goal.goal == "escape"), None)
    way = route(view.grid, legs, unit.tile, area) if area else None
    if not way and (escorts := _escorts(view, unit)):
        nearest = min(escorts, key=lambda escort: apart(escort.tile, unit.tile))
        if apart(nearest.tile, unit.tile) > _ESCORT_TILES:
            way = route(view.grid, legs, unit.tile, only(nearest.tile), beside=True)
    targets = () if wants_stealth(view, unit) else cornered_by(view, unit)
    return Errand(memo, way, urgency=_HASTE, shy=_WARD_CAUTION, targets=targets)


def _task(view: View, unit: Unit, foes: Sequence[Unit], memo: Memo) -> Errand | None:
    goals = _open(view)
    required = [goal for goal in goals if not goal.optional]
    if all(goal.goal in ("defeat", "hold") for goal in goals):
        return None
    spotted = [foe for foe in foes if _has_spotted(view, foe, unit)]
    quiet = wants_stealth(view, unit) and memo.waited < _SNEAKS_PATIENCE
    fleeing = all(goal.goal in ("escape", "reach") for goal in required) and bool(required)
    pressed = [foe for foe in foes if apart(foe.tile, unit.tile) <= _FIGHT_TILES and _can_get_at(view, unit, foe)]
    weary = _FIGHT_PATIENCE <= memo.waited < _SNEAKS_PATIENCE
    if pressed and not quiet and not fleeing and not weary and not _has_job(unit, goals):
        return None
    errand = _pursued(view, unit, goals, memo)
    if errand is None or not quiet:
        return errand and replace(errand, urgency=_HASTE)
    if _stays_behind(view, unit, required):
        errand = Errand(memo)
    return replace(errand, stealthy=True, targets=spotted, urgency=_HASTE)


def _can_get_at(view: View, unit: Unit, foe: Unit) -> bool:
    way = route(view.grid, legs_of(view, unit), unit.tile, only(foe.tile), beside=True, widest=32)
    return way is not None and way.at(unit.tile) <= 4 * _FIGHT_TILES


def _has_spotted(view: View, foe: Unit, unit: Unit) -> bool:
    """Of a hidden party, any member that the foe is about to shout about."""
    party = (other for other in view.units if other.side == unit.side and other.able)
    return foe.mind.alert and any(
        view.has_noticed(foe, other) and sight.sees(view.grid, foe.tile, other.tile) for other in party
    )


def _has_job(unit: Unit, goals: Sequence[Objective]) -> bool:
    """It carries what has to be brought somewhere."""
    return any(goal.goal == "fetch" and goal.area and _carries(unit, goal.item) for goal in goals)


def _stays_behind(view: View, unit: Unit, required: Sequence[Objective]) -> bool:
    """If the alarm would lose the mission, only the best sneak goes, until the others are needed."""
    if not any(goal.goal == "unnoticed" and not goal.optional for goal in view.level.objectives):
        return False
    if not required or required[0].goal == "escape" or unit.name in required[0].who or _has_job(unit, required):
        return False

    def skill(sneak: Unit) -> tuple[float, ...]:
        drs = (_USUAL_DR - 3, _USUAL_DR, _USUAL_DR + 3)
        return tuple(odds(view.rules.check(view.fighter(sneak), "sneaking", dr)).likelihood for dr in drs)

    best = max(_escorts(view, unit), key=skill, default=unit)
    return skill(best) > skill(unit) and recall(best.mind.note).lap == 0


def _pursued(view: View, unit: Unit, goals: Sequence[Objective], memo: Memo) -> Errand | None:
    legs = legs_of(view, unit)
    nearest = chore(view, unit, legs, memo)
    seeking = any(goal.goal == "fetch" and goal.optional for goal in goals)
    if nearest and nearest.route and (seeking or nearest.route.at(unit.tile) <= _DETOUR_METRES):
        return nearest
    missing = False  # something that is required has still to be found, or got at
    for goal in goals:
        if goal.goal == "hold" or (goal.goal == "escape" and missing):
            continue
        if goal.goal == "defeat":
            if not goal.optional:
                return None
            continue
        for place, beside, deed in _steps(view, unit, goal, memo):
            if way := route(view.grid, legs, unit.tile, place, beside):
                return Errand(memo, way, deed)
        missing |= not goal.optional
    if not missing:
        return None
    return nearest or search(view, unit, legs, memo, None)


def _steps(view: View, unit: Unit, goal: Objective, memo: Memo) -> Iterator[tuple[Area, bool, Command | None]]:
    """The places that would further an objective: each with whether to stand beside it, and what to do there."""
    if goal.goal == "fetch":
        if any(_carries(other, goal.item) for other in view.units if other.side == PARTY and other.able):
            bearer = _carries(unit, goal.item)
            if goal.area and (bearer or not inside(goal.area, unit.tile)):
                yield from _delivery(view, unit, goal)
            return
        for tile, source, item in loose(view):
            if item.name == goal.item:
                yield only(tile), True, Take(item.name, source)
    elif goal.goal in ("rescue", "reach") and goal.who and unit.name not in goal.who:
        for other in (view.named(name) for name in goal.who):
            if other and other.health.bound:
                yield only(other.tile), True, Use(other.tile)
            elif other and not other.up and (cure := aids.cure(view, unit, other)[1]):
                yield only(other.tile), True, cure
            elif other and other.able and goal.area and not inside(goal.area, other.tile):
                yield from _escorting(view, unit, other, goal.area)
    elif goal.area:
        yield goal.area, False, None
    if goal.goal in ("fetch", "rescue") and memo.find != NOWHERE and not any(u.tile == memo.find for u in view.units):
        yield only(memo.find), True, None


def _delivery(view: View, unit: Unit, goal: Objective) -> Iterator[tuple[Area, bool, Command | None]]:
    assert goal.area
    bearer = next(u for u in view.units if u.side == PARTY and u.able and _carries(u, goal.item))
    if _carries(unit, goal.item):
        yield goal.area, False, None
    elif not inside(goal.area, bearer.tile):
        yield from _escorting(view, unit, bearer, goal.area)


def _escorting(view: View, unit: Unit, ward: Unit, area: Area) -> Iterator[tuple[Area, bool, Command | None]]:
    """Keeps a little ahead of someone who is on the way to an area."""
    if way := route(view.grid, legs_of(view, ward), ward.tile, area):
        ahead = [tile for tile, _ in zip(way.onward(ward.tile), range(6), strict=False) if not inside(area, tile)]
        yield only(ahead[-1] if ahead else ward.tile), True, None


def _carries(unit: Unit, name: str) -> bool:
    return any(item.name == name for item in unit.kit.sheet.gear)


def _find(view: View, unit: Unit, memo: Memo) -> Tile:
    """A captive, or a fallen bearer of what is sought, is known only while in sight, so its place is noted."""
    goals = [goal for goal in _open(view) if goal.goal in ("rescue", "fetch")]
    for other in view.units if goals else ():
        if any(
            (other.health.bound and other.name in goal.who) or (not other.up and _carries(other, goal.item))
            for goal in goals
        ):
            return other.tile
    party = [other for other in view.units if other.side == PARTY and other.able]
    for tile in (memo.find, *(recall(other.mind.note).find for other in party)) if goals else ():
        if tile != NOWHERE and not any(sight.sees(view.grid, other.tile, tile) for other in party):
            return tile
    return NOWHERE


def search(view: View, unit: Unit, legs: Legs, memo: Memo, bearing: Tile | None) -> Errand:
    """The party, once it has seen all that it can, looks for what is hidden."""
    secrets = unit.identity.side == PARTY and bool(view.level.objectives)
    way, memo = sweep(view, unit, legs, memo, bearing, secrets)
    close = is_close(memo, secrets)
    return Errand(memo, way, Search() if close and (unit.turn.moved or not way) else None, strolls=close, sweeps=True)


def hush(view: View, unit: Unit, errand: Errand) -> Command | None:
    """Silence, for a foe who is about to raise the alarm."""
    loud = (foe for foe in errand.targets or () if not foe.under("silence"))
    return next((cast for foe in loud if not refusal(view, cast := Cast("silence", foe.name))), None)
