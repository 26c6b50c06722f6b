"""What a view holds in place of a unit whose numbers the side does not know."""

from functools import cache

from msgspec.structs import replace

from game.battle.components import Deeds, Effects, Health, Identity, Kit, Mind, Position, Stealth, Unit
from game.rules.character import CHARACTERISTICS, Character
from game.rules.gear import GEAR
from game.rules.protocol import Ruleset
from game.rules.sheet import Sheet

_WEAPON = GEAR["long_sword"]
_ANYONE = Character(scores=dict.fromkeys(CHARACTERISTICS, 3) | {"body_points": 6}, gear=(_WEAPON,))


@cache
def _anyones_sheet(rules: Ruleset) -> Sheet:
    return rules.sheet(_ANYONE)


def only_heard(rules: Ruleset, unit: Unit, round_number: int) -> Unit:
    """Being heard gives away a tile, and whether its owner is a foe who will engage you: not who or what it is."""
    sheet, tile, held = _anyones_sheet(rules), unit.tile, rules.counterpart(_WEAPON).name
    name = "Someone at {} {}".format(*tile)
    return Unit(
        Identity(unit.identity.number, name, unit.side, _ANYONE.kind, "", _ANYONE.figure, _ANYONE.walk, _ANYONE.run),
        Position(tile),
        Health(rules.body(sheet), 0, bound=unit.health.bound),
        Kit(sheet, held, held, secret=True),
        Mind(tile, unit.mind.alert),
        Effects({"invisibility": round_number}),
        stealth=Stealth(exposed=True),
    )


def disguised(rules: Ruleset, unit: Unit) -> Unit:
    """For rules that keep the numbers of another side's units secret, even in plain sight."""
    health, kit = unit.health, unit.kit
    stand_in = rules.disguise(kit.sheet)
    if stand_in is None:
        return unit
    if unit.up:
        full = rules.body(stand_in)
        body = full if health.body >= rules.body(kit.sheet) else full // 2
    else:
        body, stand_in = 0, replace(stand_in, gear=kit.sheet.gear)
    return replace(
        unit,
        health=Health(body, 0, health.status, health.bound),
        kit=Kit(stand_in, kit.held, kit.drawn, kit.reloading, 0 if unit.up else kit.silver, secret=True),
        deeds=Deeds(),
    )
