"""What a click on a tile would do: the commands, where from, and their forecast."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from game.ai import march
from game.ai.travel import safe_path, toward
from game.battle import commands as c
from game.battle import handling, movement, odds_words
from game.battle.choices import at_hand, choices
from game.battle.components import Unit
from game.battle.forecast import Forecast, forecast, forecast_way
from game.battle.legality import checked, refusal
from game.battle.view import View
from game.grid import sight
from game.grid.grid import EPSILON
from game.grid.paths import Way
from game.grid.terrain import Tile
from game.rules.sheet import Weapon
from game.ui.battle.tools import Tool, weapon_tools

_TOO_FAR = ("too_far", "no_movement", "out_of_reach", "out_of_range", "no_sight")


class Proposal(NamedTuple):
    at: Tile
    way: Way | None = None  # walked first
    command: c.Command | None = None  # done at its end
    forecast: Forecast | None = None  # of the command
    route: Forecast | None = None  # of the way
    reason: str = ""  # why nothing can be done
    code: str = ""  # of that reason
    march: tuple[Tile, ...] = ()  # the way that the whole party would take
    remark: str = ""  # why it does no more than go nearer
    loots: bool = False
    wary: bool = True
    spends_action: bool = False  # by moving away from a foe

    @property
    def commands(self) -> list[c.Command]:
        move = [c.Move(self.way.tile, self.way.path, self.wary)] if self.way else []
        return [*move, *([self.command] if self.command else [])]


def _worth(odds: Forecast, unit: Unit) -> float:
    """Harm that can be expected, or just the chance where that cannot be known."""
    if odds.partial:
        return float(odds.chance)
    harms = ((-1 if s.unit.name == unit.name else 1) * n * p for s in odds.stakes for n, p in s.harm.items())
    return float(sum(harms)) + float(odds.chance) / 1000


class Aim:
    """For one view, in which it is the player's turn."""

    def __init__(self, view: View, unit: Unit) -> None:
        self.view, self.unit = view, unit
        self._proposals: dict[tuple[Tool, Tile, Tile | None], Proposal] = {}

    @cached_property
    def ways(self) -> dict[Tile, Way]:
        return movement.destinations(self.view, self.unit) if self.unit.able else {}

    @cached_property
    def approaches(self) -> list[Way]:
        """The dry ways after which it can still act, the shortest first."""
        metres = movement.metres_left(self.view, self.unit, acting=True)
        ways = movement.destinations(self.view, self.unit, metres, swim=False).values()
        return sorted(ways, key=lambda way: (way.metres, way.tile))

    @cached_property
    def walkable(self) -> frozenset[Tile]:
        """Where it can go and keep its action."""
        metres = movement.metres_left(self.view, self.unit, acting=True)
        return (
            frozenset()
            if self.unit.turn.acted
            else self._filled(t for t, way in self.ways.items() if way.metres <= metres + EPSILON)
        )

    @cached_property
    def reachable(self) -> frozenset[Tile]:
        return self._filled(self.ways)

    @cached_property
    def spent(self) -> bool:
        """It can neither move nor act, nor open anything."""
        acted = not self.unit.has_action
        return acted and len(self.ways) < 2 and not any(isinstance(choice, c.Use) for choice in choices(self.view))

    @cached_property
    def watched(self) -> frozenset[Tile]:
        """The tiles in its reach on which a foe who has not noticed it could."""
        foes = [foe for foe in self.view.foes(self.unit) if not self.view.has_noticed(foe, self.unit)]
        return frozenset(t for t in self.ways if any(self.view.could_notice(foe, self.unit, t, True) for foe in foes))

    def _filled(self, tiles: Iterable[Tile]) -> frozenset[Tile]:
        """With the tiles of friends among them, which would otherwise be holes in the outline."""
        found = set(tiles)
        friends = (u.tile for u in self.view.units if u.up and u.side == self.unit.side)
        amid = [tile for tile in friends if sum(step[0] in found for step in self.view.grid.steps(tile)) > 3]
        return frozenset(found.union(amid)) if len(found) > 1 else frozenset()

    def propose(self, tool: Tool, tile: Tile, came_from: Tile | None = None) -> Proposal:
        """A foe is struck from `came_from`, the tile that the pointer has just left, if that can be done."""
        key = (
            tool,
            tile,
            came_from if self.view.standing_on(tile) and came_from in self.view.grid.reach(tile) else None,
        )
        if key not in self._proposals:
            # In an open fight, one more foe coming into sight is no reason to break off a move.
            wary = self.unit.stealth.sneaking or not march.objection(self.view)
            self._proposals[key] = self._propose(*key)._replace(wary=wary)
        return self._proposals[key]

    def _propose(self, tool: Tool, tile: Tile, came_from: Tile | None) -> Proposal:
        other = self.view.anyone_on(tile)
        target: c.Target = other.name if other else tile
        if tool.weapon:
            return self._attack(tool.weapon, tile, came_from, stay=True)
        if spell := tool.spell:
            aim = tile if spell.blast else target
            return self._nearest(tile, c.Cast(spell.key, aim), spell.reach)
        if tool.deed:
            deeds: dict[str, c.Command] = {"pick": c.Pick(tile), "force": c.Force(tile), "jump": c.Jump(tile)}
            if tool.deed == "drink":
                return (
                    self._nearest(tile, c.Drink(other.name)) if other else Proposal(tile, reason="Choose who drinks.")
                )
            return self._nearest(tile, deeds[tool.deed])
        return self._obvious(tile, came_from)

    def _obvious(self, tile: Tile, came_from: Tile | None) -> Proposal:
        view, unit = self.view, self.unit
        other, prop = view.standing_on(tile), view.prop_on(tile)
        if (other and other.able and view.hostile(unit.side, other.side)) or any(u.tile == tile for u in view.heard):
            weapons = [tool.weapon for tool in weapon_tools(view, unit) if tool.weapon]
            best = self._best([self._attack(weapon, tile, came_from, stay=False) for weapon in weapons[::-1]])
            hopeless = best.forecast and odds_words.hopeless(best.forecast)
            return self._nearer(best, hopeless or best.reason) if hopeless or best.code in _TOO_FAR else best
        if (other and other.health.bound) or (prop and not prop.open) or view.grid[tile].shut:
            return self._work(tile)
        if other:
            return Proposal(tile, loots=other is unit and bool(handling.hoards(view, unit)))
        if prop and prop.thing.kind == "chest" and (prop.items or prop.silver):
            taking = self._nearest(tile, c.Take(prop.items[0].name if prop.items else c.SILVER))
            return taking._replace(command=None, forecast=None, loots=True) if taking.command else self._travel(taking)
        if tile in self.ways:
            heap = any(p.tile == tile and (p.items or p.silver) for p in view.props.values())
            return self._walk(tile, self.ways[tile])._replace(loots=heap)
        if any(tile in view.grid.ledges(way.tile) for way in self.approaches):
            return self._nearest(tile, c.Climb(tile))
        why = refusal(view, c.Move(tile))
        if why is None:
            return Proposal(tile, reason="The move would end before that tile, in a foe's reach or at a trap.")
        refused = Proposal(tile, reason=why.reason, code=why.code)
        return self._travel(refused) if why.code in _TOO_FAR else refused

    def _walk(self, tile: Tile, way: Way) -> Proposal:
        engaged = bool(movement.engaged_by(self.view, self.unit))
        return Proposal(tile, way, route=forecast_way(self.view, self.unit, way), spends_action=engaged)

    def _work(self, tile: Tile) -> Proposal:
        """The gentlest way that has a chance."""
        tries = [self._nearest(tile, deed) for deed in at_hand(tile)]
        possible = [proposal for proposal in tries if proposal.forecast]
        if possible:
            chosen = next((p for p in possible if p.forecast and p.forecast.chance), possible[0])
            return chosen._replace(remark=tries[1].reason) if chosen is tries[2] else chosen
        if tile in self.ways:
            return self._walk(tile, self.ways[tile])
        if tries[0].code in _TOO_FAR:
            return self._travel(tries[0])
        return next((p for p in tries if p.code in ("acted", "ran") and tries[0].code == "locked"), tries[0])

    def _travel(self, refused: Proposal) -> Proposal:
        """Towards something out of reach: the whole party if no foe is alert, else this unit as far as it gets."""
        if march.objection(self.view):
            return self._nearer(refused, refused.reason)
        beside = [tile for tile, _, _ in self.view.grid.steps(refused.at)]
        if refused.code == "out_of_reach" and beside and all(tile not in self.ways for tile in beside):
            crowd = [unit.name for tile in beside if (unit := self.view.standing_on(tile))]
            if crowd and self.view.grid.metres(self.unit.tile, refused.at) <= self.unit.identity.walk:
                return refused._replace(
                    reason=f"There is no room beside it: {' and '.join(crowd[:3])} would have to move."
                )
        path = safe_path(self.view, self.unit, refused.at)
        return Proposal(refused.at, march=path) if path else refused

    def _nearer(self, refused: Proposal, why: str) -> Proposal:
        step = toward(self.view, refused.at) if len(self.ways) > 1 else None
        if isinstance(step, c.Move) and step.to in self.ways and not movement.engaged_by(self.view, self.unit):
            return self._walk(refused.at, self.ways[step.to])._replace(remark=why)
        return refused

    def _best(self, proposals: list[Proposal]) -> Proposal:
        possible = [(proposal, proposal.forecast) for proposal in proposals if proposal.forecast]
        if not possible:
            return min(proposals, key=lambda proposal: (proposal.code != "reloading", proposal.code not in _TOO_FAR))
        return max(possible, key=lambda pair: (_worth(pair[1], self.unit), not pair[0].way))[0]

    def _from(self, way: Way, tile: Tile, command: c.Command) -> Proposal:
        there = movement.after_move(self.view, self.unit, way)
        try:
            command = checked(there, command)
        except c.RefusedError as error:
            return Proposal(tile, reason=error.reason, code=error.code)
        route = forecast_way(self.view, self.unit, way) if way.before else None
        return Proposal(tile, way if way.before else None, command, forecast(there, command), route)

    def _in_range(self, tile: Tile, metres: float) -> list[Way]:
        grid = self.view.grid
        if not metres:
            return [
                way
                for way in self.approaches
                if way.tile == tile or tile in grid.reach(way.tile) or tile in grid.ledges(way.tile)
            ]
        return [
            w
            for w in self.approaches
            if grid.metres(w.tile, tile) <= metres + EPSILON and sight.sees(grid, w.tile, tile)
        ]

    def _nearest(self, tile: Tile, command: c.Command, metres: float = 0) -> Proposal:
        first = None
        for way in self._in_range(tile, metres)[:8] or self.approaches[:1]:
            proposal = self._from(way, tile, command)
            if proposal.command:
                return proposal
            first = first or proposal
        return first or Proposal(tile)

    def _attack(self, weapon: Weapon, tile: Tile, came_from: Tile | None, stay: bool) -> Proposal:
        """With `stay`, it moves only if it has no chance from where it stands."""
        if not weapon.bands:
            chosen = [
                way for way in self.approaches if way.tile == came_from and not self.view.within_reach(self.unit, tile)
            ]
            strike = c.Strike(tile, weapon.name)
            return self._from(chosen[0], tile, strike) if chosen else self._nearest(tile, strike)
        shoot, tried = c.Shoot(tile, weapon.name), {}
        here = self._from(self.approaches[0], tile, shoot)
        if stay and here.forecast and here.forecast.chance:
            return here
        for way in self._in_range(tile, weapon.bands[-1].metres):
            kind = (weapon.band(self.view.grid.metres(way.tile, tile)), self.view.lit(way.tile))
            if kind not in tried and (proposal := self._from(way, tile, shoot)).command:
                tried[kind] = proposal
        return self._best([here, *tried.values()])
