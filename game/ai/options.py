"""The attacks that a unit could make, and what each is worth from each tile."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from game.ai import ranges
from game.ai.duels import Arms, Duel, arms_of, duel, mark_of, spell_value
from game.ai.nearby import friends_near, leads_near
from game.ai.ranges import Values, apart
from game.ai.reach import Reach
from game.ai.styles import Style
from game.battle.commands import Cast, Command
from game.battle.components import Unit
from game.battle.view import View
from game.content.level import PARTY
from game.grid import sight
from game.grid.terrain import TILE_METRES, Tile

_BLASTS_WEIGHED = 3
_FRIENDLY_FIRE = 1.5
_NAMED_FOE = 2  # the weight of a foe whom an objective names


class Option(Struct):
    values: Values  # from each tile
    command: Command | None  # from the unit's own tile
    foe: Unit | None = None
    felled: Values | None = None


def any_in_range(view: View, unit: Unit, foes: Sequence[Unit]) -> bool:
    """False only if a walk leads to no attack."""
    at, farthest = unit.position.tile, arms_of(view, unit).tiles + unit.identity.walk // TILE_METRES
    return any(apart(at, foe.position.tile) <= farthest for foe in foes)


def attacks(view: View, unit: Unit, foes: Sequence[Unit], within: Reach, style: Style) -> list[Option]:
    arms, grid = arms_of(view, unit), view.grid
    at, farthest = unit.position.tile, arms.tiles + within.ground.tiles
    found = []
    for foe in foes:
        tile, unseen = foe.position.tile, foe in view.heard
        if apart(at, tile) > farthest:
            continue
        table = duel(arms, mark_of(view, foe), grid.has_cover and grid[tile].terrain.cover, unseen, style.greedy, False)
        seen = within.ground.read(ranges.standing(grid, tile), tile)
        codes = seen if within.engaged is None else seen + within.engaged
        values = table.values.take(codes)
        if not values.item(values.argmax()):
            continue
        if view.level.objectives and not style.greedy and _is_named(view, unit, foe):
            values *= _NAMED_FOE
        command = _command(table, codes.item(0), tile if unseen else foe.identity.name)
        found.append(Option(values, command, foe, table.felled(codes) if style.relief else None))
    if arms.blast:
        found += _blasts(view, unit, arms, foes, within, style.greedy)
    return found


def peeks(view: View, unit: Unit, within: Reach, style: Style) -> Iterator[Option]:
    """Stepping out to attack a foe where it was last seen, who is taken to be like the unit itself."""
    grid, arms = view.grid, arms_of(view, unit)
    eyes = [unit, *friends_near(view, unit, ranges.RADIUS)]
    for lead in leads_near(view, unit, min(arms.tiles, ranges.RADIUS - 2 * within.ground.tiles) + within.ground.tiles):
        if not any(sight.sees(grid, lead, other.tile) for other in eyes):
            table = duel(arms, mark_of(view, unit), grid[lead].terrain.cover, False, False, bool(arms.blast))
            codes = within.ground.read(ranges.standing(grid, lead), lead)
            values = table.values.take(codes) * style.peeking
            values[0] = 0
            yield Option(values, None)


def _command(table: Duel, code: int, target: str | Tile) -> Command | None:
    blow = table.blow(code)
    if blow.kind is None:
        return None
    return Cast(blow.name, target) if issubclass(blow.kind, Cast) else blow.kind(target, blow.name)


def _is_named(view: View, unit: Unit, foe: Unit) -> bool:
    return unit.side == PARTY and any(goal.goal == "defeat" and foe.name in goal.who for goal in view.level.objectives)


def _blasts(view: View, unit: Unit, arms: Arms, foes: Sequence[Unit], within: Reach, points: bool) -> Iterator[Option]:
    spell, grid, ground = arms.blast, view.grid, within.ground
    assert spell
    farthest = spell.reach + spell.blast + ground.tiles * TILE_METRES
    at, span = unit.position.tile, (farthest + 2 * spell.blast) // TILE_METRES
    near = [foe.position.tile for foe in foes if grid.metres(at, foe.position.tile) <= farthest]
    if not near:
        return
    aims = dict.fromkeys(frozenset().union(*(sight.spread(grid, tile, spell.blast) for tile in near)), 0.0)
    for other in view.known:
        tile = other.position.tile
        if other is unit or other.health.status == "dead" or apart(tile, at) > span:
            continue
        if catching := aims.keys() & sight.spread(grid, tile, spell.blast):
            value = _blasted(view, unit, other, spell_value(arms, spell, mark_of(view, other), points))
            for aim in catching:
                aims[aim] += value
    ranked = sorted(
        (-value, (x - at[0]) ** 2 + (y - at[1]) ** 2, (x, y)) for (x, y), value in aims.items() if value > 0
    )
    given = 0
    for _, _, aim in ranked:
        if given == _BLASTS_WEIGHED:
            return
        if apart(aim, unit.tile) * TILE_METRES > farthest - spell.blast:
            continue
        values: Values = np.where(ground.read(ranges.standing(grid, aim), aim) <= 2 * spell.reach, aims[aim], 0.0)
        for tile in ground.index.keys() & sight.spread(grid, aim, spell.blast):
            values[ground.index[tile]] = 0
        if values.item(values.argmax()):
            given += 1
            yield Option(values, Cast(spell.key, aim) if values[0] else None)


def _blasted(view: View, unit: Unit, other: Unit, value: float) -> float:
    """Captives and bystanders count as friends."""
    if view.hostile(unit.side, other.side) and not other.health.bound:
        return value if other.up else 0
    return -_FRIENDLY_FIRE * value if other.up else -value / 2
