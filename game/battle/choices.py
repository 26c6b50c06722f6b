"""What the active unit could do from where it stands, other than move."""

from collections.abc import Iterator

from game.battle import arms, handling
from game.battle import commands as c
from game.battle.components import Unit
from game.battle.legality import checked
from game.battle.view import View
from game.grid.terrain import Tile
from game.rules.spells import SPELLS


def _candidates(view: View, unit: Unit) -> Iterator[c.Command]:
    foes = view.foes(unit)
    friends = [other for other in view.units if other.side == unit.side]
    targets: list[c.Target] = [*(foe.name for foe in foes), *(foe.tile for foe in view.heard)]
    for target in targets:
        yield c.Strike(target)
        if arms.weapons(view, unit, missile=True):
            yield c.Shoot(target)
    for key in unit.kit.sheet.spells:
        spell = SPELLS[key]
        for other in foes if spell.harms else friends + foes * (spell.reach > 0):
            yield c.Cast(key, other.name)
    yield from (c.Drink(other.name) for other in friends if other.health.body < view.rules.body(other.kit.sheet))
    for tile in view.grid.ledges(unit.tile):
        yield from (c.Climb(tile), c.Jump(tile))
    for tile in sorted(view.grid.reach(unit.tile)):
        yield from at_hand(tile)
    for hoard in handling.hoards(view, unit):
        names = dict.fromkeys([item.name for item in hoard.items] + [c.SILVER] * bool(hoard.silver))
        yield from (c.Take(name, hoard.name) for name in names)
    yield from (c.Sneak(not unit.stealth.sneaking), c.Search())


def at_hand(tile: Tile) -> tuple[c.Command, ...]:
    """The ways to work whatever is on a tile, the gentlest first."""
    return c.Use(tile), c.Pick(tile), c.Force(tile)


def choices(view: View) -> list[c.Command]:
    """Checked commands. Attacks on friends and the fallen are allowed too, but not offered."""
    found = []
    for command in _candidates(view, view.active) if view.active else ():
        try:
            found.append(checked(view, command))
        except c.RefusedError:
            continue
    return found
