"""The one check of a command, for the window, the text mode and the computer player alike.

It reads only a side's view, so a refusal can give nothing away.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from game.battle import arms, commands, handling, movement
from game.battle.commands import Command, RefusedError
from game.battle.components import Unit
from game.battle.view import View
from game.content.level import MAX_UNITS
from game.grid.terrain import Tile
from game.names import did_you_mean, keyword
from game.rules.character import SKILLS


def checked(view: View, command: Command) -> Command:
    """The command with all that it left open filled in. Raises RefusedError."""
    if view.winner:
        raise RefusedError("over", "The battle is over.")
    if isinstance(command, commands.Ruling):
        return _checked_ruling(view, command)
    unit = view.active
    if unit is None or view.side not in (None, unit.side):
        raise RefusedError("not_your_turn", "It is another side's turn.")
    if isinstance(command, commands.End):
        return command
    if not unit.able:
        raise RefusedError("down", f"{unit.name} is {unit.health.status}, and can only end the turn.")
    return _CHECKS[type(command)](view, unit, command)


def refusal(view: View, command: Command) -> RefusedError | None:
    try:
        checked(view, command)
    except RefusedError as error:
        return error
    return None


def _checked_ledge(view: View, unit: Unit, command: commands.Climb | commands.Jump) -> Command:
    arms.check_action(unit)
    if command.to not in view.grid.ledges(unit.tile):
        raise RefusedError("no_ledge", f"That is not a tile beside {unit.name} that is over 1 m higher or lower.")
    if isinstance(command, commands.Climb):
        arms.check_skill(view, unit, "climbing")
    elif view.grid[command.to].height > view.grid[unit.tile].height:
        raise RefusedError("no_ledge", "Nobody can jump up there.")
    if unit.turn.halted:
        raise RefusedError("no_movement", f"{unit.name} is struggling in the water.")
    movement.check_free(view, unit, command.to)
    return command


def _checked_search(view: View, unit: Unit, search: commands.Search) -> Command:
    arms.check_action(unit)
    arms.check_skill(view, unit, "awareness")
    return search


def _checked_sneak(view: View, unit: Unit, sneak: commands.Sneak) -> Command:
    if sneak.on == unit.stealth.sneaking:
        raise RefusedError("no_change", f"{unit.name} is {'already' if sneak.on else 'not'} sneaking.")
    if sneak.on:
        arms.check_skill(view, unit, "sneaking")
        if unit.ran:
            raise RefusedError("ran", f"{unit.name} has moved too far this turn to sneak.")
        for foe in view.foes(unit):
            if view.has_noticed(foe, unit) and view.could_notice(foe, unit, unit.tile, moving=True):
                raise RefusedError("noticed", f"{foe.name} has noticed {unit.name}. Get out of sight first.")
    return sneak


def _check_empty(view: View, tile: Tile) -> None:
    cell = view.grid[tile]
    if cell.terrain.blocks or cell.shut or view.standing_on(tile):
        raise RefusedError("blocked", "Nobody can be put there.")


def _checked_ruling(view: View, command: Command) -> Command:
    if view.side is not None:
        raise RefusedError("not_gm", "Only the game master can do that.")
    match command:
        case commands.SetDice(faces):
            if not all(1 <= face <= view.rules.largest_die for face in faces):
                raise RefusedError("bad_face", f"A die shows 1 to {view.rules.largest_die}.")
        case commands.Put(name, to):
            _check_empty(view, to)
            return commands.Put(arms.find_unit(view, name).name, to)
        case commands.Hurt(name, points):
            unit = arms.find_unit(view, name)
            if unit.health.status == "dead":
                raise RefusedError("dead", f"{unit.name} is dead.")
            if abs(points) > 999:
                raise RefusedError("bad_number", "A wound is at most 999 points.")
            return commands.Hurt(unit.name, points)
        case commands.Add(placement):
            _check_empty(view, placement.at)
            if len(view.units) >= MAX_UNITS:
                raise RefusedError("too_many", f"A battle holds at most {MAX_UNITS} units.")
        case commands.Call(name, skill, dr):
            if keyword(skill) not in SKILLS:
                raise RefusedError("no_skill", f'There is no skill called "{skill}".{did_you_mean(skill, SKILLS)}')
            if not 0 <= dr <= 99:
                raise RefusedError("bad_number", "A DR is from 0 to 99.")
            return replace(command, unit=arms.find_unit(view, name).name, skill=keyword(skill))
    return command


_CHECKS: dict[type, Callable[[View, Unit, Any], Command]] = {
    commands.Move: movement.checked_move,
    commands.Climb: _checked_ledge,
    commands.Jump: _checked_ledge,
    commands.Strike: arms.checked_attack,
    commands.Shoot: arms.checked_attack,
    commands.Cast: arms.checked_cast,
    commands.Wield: handling.checked_wield,
    commands.Drop: handling.checked_drop,
    commands.Take: handling.checked_take,
    commands.Give: handling.checked_give,
    commands.Drink: handling.checked_drink,
    commands.Use: handling.checked_use,
    commands.Pick: handling.checked_pick,
    commands.Force: handling.checked_force,
    commands.Search: _checked_search,
    commands.Sneak: _checked_sneak,
}
