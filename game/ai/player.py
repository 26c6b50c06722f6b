"""The computer player's next command."""

from game.battle import movement
from game.battle.commands import Command, End, Move, Shoot, Strike
from game.battle.legality import refusal
from game.battle.view import View

LEVELS = ("easy", "normal", "hard")


def choose(view: View, level: str = "normal") -> Command:
    """For `view.active`. Always legal, and a function of the view alone."""
    unit = view.active
    if unit is None or not unit.able or not unit.mind.alert:
        return End()
    foes = sorted(view.foes(unit), key=lambda foe: view.grid.metres(unit.tile, foe.tile))
    for foe in foes[:8]:
        for attack in (Strike(foe.name), Shoot(foe.name)):
            if not refusal(view, attack):
                return attack
    if unit.turn.moved or unit.turn.acted:
        return End()
    goal = foes[0].tile if foes else next(iter(view.leads.values()), (view.grid.width // 2, view.grid.height // 2))
    ways = movement.destinations(view, unit, movement.metres_left(view, unit, acting=True), swim=False)
    way = min(ways.values(), key=lambda way: view.grid.metres(way.tile, goal))
    return Move(way.tile, way.path) if way.before else End()
