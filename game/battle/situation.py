"""Questions about the field that have one answer for the true battle and for a side's view of it."""

from collections.abc import Mapping, Sequence

from game.battle import light
from game.battle.components import Unit
from game.battle.light import Lamp
from game.battle.state import Prop
from game.content.level import Level
from game.grid import sight
from game.grid.grid import EPSILON, Grid
from game.grid.terrain import Tile
from game.rules.dice import Terms
from game.rules.protocol import Ruleset
from game.rules.sheet import Fighter, Sheet
from game.rules.spells import FREEZE_PENALTY

SURPRISE_PENALTY = -2
DARKNESS_PENALTY = {"goblin": 0, "dwarf": -1, "half_elf": -1}
HUMAN_DARKNESS_PENALTY = -2
EARSHOT_METRES = 20

_NO_EFFECTS: frozenset[str] = frozenset()


class Situation:
    level: Level
    rules: Ruleset
    grid: Grid
    round: int
    units: Sequence[Unit]
    props: Mapping[str, Prop]
    enemies: Mapping[str, frozenset[str]]  # for each side in the battle, those that are hostile to it
    _lamps: list[Lamp] | None = None

    def hostile(self, a: str, b: str) -> bool:
        return a != b and self.level.hostile(a, b)

    def foes(self, unit: Unit) -> list[Unit]:
        """Those who can fight it."""
        enemies = self.enemies[unit.identity.side]
        return [other for other in self.units if other.identity.side in enemies and other.able]

    def named(self, name: str) -> Unit | None:
        for unit in self.units:
            if unit.identity.name == name:
                return unit
        return None

    def standing_on(self, tile: Tile) -> Unit | None:
        for unit in self.units:
            if unit.position.tile == tile and unit.up:
                return unit
        return None

    def anyone_on(self, tile: Tile) -> Unit | None:
        """Whoever stands there, or else lies there alive."""
        lying = (u for u in self.units if u.tile == tile and u.health.status != "dead" and not u.position.reserve)
        return self.standing_on(tile) or next(lying, None)

    def prop_on(self, tile: Tile) -> Prop | None:
        """The object there that can be worked: not a dropped item, nor a trap in the floor."""
        return next((p for p in self.props.values() if p.tile == tile and p.thing.kind not in ("item", "trap")), None)

    def within_reach(self, unit: Unit, tile: Tile) -> bool:
        return tile == unit.position.tile or tile in self.grid.reach(unit.position.tile)

    def has_noticed(self, watcher: Unit, unit: Unit) -> bool:
        """For a watcher who has a line of sight to it."""
        if not watcher.mind.alert:
            return False
        if "invisibility" in unit.effects.last_round:
            return unit.stealth.exposed
        return not unit.stealth.sneaking or watcher.identity.number in unit.stealth.noticed_by

    def could_notice(self, watcher: Unit, unit: Unit, tile: Tile, moving: bool) -> bool:
        """Whether the watcher could see the unit on that tile or, if it is invisible, hear its steps."""
        if not sight.sees(self.grid, watcher.tile, tile):
            return False
        if not unit.under("invisibility"):
            return True
        return moving and not unit.under("silence") and self.grid.metres(watcher.tile, tile) <= EARSHOT_METRES + EPSILON

    def distraction(self, watcher: Unit) -> Terms:
        return (("distracted", -watcher.mind.distracted),) if watcher.mind.distracted and not watcher.mind.alert else ()

    def lamps(self) -> list[Lamp]:
        """Lights that are carried or have been dropped."""
        if self._lamps is None:
            self._lamps = light.carried(self.units) + self._other_lamps()
        return self._lamps

    def _other_lamps(self) -> list[Lamp]:
        """Those that none of `units` carries."""
        return light.dropped(self.props.values())

    def lit(self, tile: Tile) -> bool:
        if not self.level.dark or light.lit_by_terrain(self.grid, tile):
            return True
        return any(light.shines(self.grid, lamp, tile) for lamp in self.lamps())

    def in_darkness(self, unit: Unit) -> bool:
        """Even a shaded light serves its bearer."""
        return self.level.dark and not light.brightest(unit.kit.sheet) and not self.lit(unit.position.tile)

    def fighter(self, unit: Unit, attacked: bool = False) -> Fighter:
        """The unit as the dice rules need it; with `attacked`, as it will be once an attack has surprised it."""
        kit, effects = unit.kit, unit.effects.last_round
        penalties: Terms = ()
        if "freeze" in effects:
            penalties += (("Freeze", FREEZE_PENALTY),)
        if "surprised" in effects or (attacked and not unit.mind.alert):
            penalties += (("surprised", SURPRISE_PENALTY),)
        if self.level.dark and (darkness := _darkness(kit.sheet)) and self.in_darkness(unit):
            penalties += (("darkness", darkness),)
        spells = frozenset(effects) if effects else _NO_EFFECTS
        return Fighter(kit.sheet, unit.able, unit.health.magic, spells, penalties, kit.held)


def _darkness(sheet: Sheet) -> int:
    return 0 if "sees_in_dark" in sheet.traits else DARKNESS_PENALTY.get(sheet.race, HUMAN_DARKNESS_PENALTY)
