"""The computer player's next command."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from game.ai import aids, behaviours, chores, missions, ranges, travel
from game.ai.duels import arms_of, duel, mark_of, weapons_only
from game.ai.errands import Errand
from game.ai.guesses import informed
from game.ai.legs import legs_of
from game.ai.memo import Memo, recall
from game.ai.nearby import foes_near, leads_near
from game.ai.ranges import apart
from game.ai.reach import reach
from game.ai.routes import only, route
from game.ai.styles import STYLES, Style
from game.ai.tactics import Skirmish, flight, is_spent
from game.battle import movement
from game.battle.commands import Command, End, Sneak, Wield
from game.battle.components import Unit
from game.battle.legality import refusal
from game.battle.view import View
from game.content.level import NEUTRAL, PARTY
from game.grid.grid import EPSILON
from game.grid.terrain import TILE_METRES
from game.rules.protocol import Ruleset
from game.rules.sheet import Sheet

LEVELS = tuple(STYLES)
_STAND_OFF_TILES = 24
_LONG_SUFFERING = 3  # times the usual patience, for sneaks and for those who must not get hurt
_BYSTANDER_TILES = 16
_NURSING_TILES = 12
# A move that something unseen stops at once costs nothing, and could be tried for ever.
_MOST_MOVES = 20


def choose(view: View, level: str = "normal") -> Command:
    """For `view.active`. Always legal, and a function of the view alone."""
    unit = view.active
    if unit is None or not unit.able or unit.turn.moves >= _MOST_MOVES:
        return End()
    style = STYLES[level]
    return _Turn(informed(view) if style.guesses else view, unit, style).command()


class _Turn:
    __slots__ = ("_errand", "foes", "memo", "style", "unit", "view")

    def __init__(self, view: View, unit: Unit, style: Style) -> None:
        self.view, self.unit, self.style = view, unit, style
        self.memo = recall(unit.mind.note)
        self.foes = foes_near(view, unit) if unit.mind.alert else []
        self._errand: Errand | None = None

    def errand(self) -> Errand:
        if self._errand is None:
            errand = behaviours.errand_of(self.view, self.unit, self.foes, self.memo)
            # Caution runs out in a stand-off, so that two careful sides do come to blows.
            # Whoever may not go for its foe would only stand to be shot.
            if errand.memo.waited and errand.route and (errand.quarry or not errand.leash):
                patience = self.style.patience * (_LONG_SUFFERING if errand.shy or errand.stealthy else 1)
                errand = replace(errand, caution=max(0, 1 - errand.memo.waited / patience))
            self._errand = errand
        return self._errand

    def command(self) -> Command:
        view, unit = self.view, self.unit
        if unit.identity.side == PARTY:
            if command := self._free_action():
                return command
        elif unit.identity.side == NEUTRAL and (fighters := _fighters_near(view, unit)) and not self.errand().shy:
            return self._step_aside(fighters) or End(unit.mind.note)
        if self.foes:
            command = None if is_spent(unit, self.style) else self._fight()
        else:
            command = self._fight() if self._stalks() else self._go_about()
        return command or self._ready_weapon() or End(self._remembered().note())

    def _stalks(self) -> bool:
        """With a foe just out of sight, its one move of the turn is made as in a fight."""
        unit, tiles = self.unit, self.style.stalks
        # Whoever is tied to a post or a leader would step aside in one turn, and back in the next.
        if not tiles or not unit.mind.alert or unit.turn.moved or unit.mind.behaviour in ("guard", "follow"):
            return False
        return bool(leads_near(self.view, unit, tiles))

    def _free_action(self) -> Command | None:
        view, unit = self.view, self.unit
        if not (view.level.objectives or view.props or view.level.hidden_start or unit.stealth.sneaking):
            return None
        if not unit.turn.moved and not unit.turn.acted:
            hides = missions.wants_stealth(view, unit) or (unit.stealth.sneaking and bool(self.foes))
            if hides != unit.stealth.sneaking and not refusal(view, Sneak(hides)):
                return Sneak(hides)
        return chores.within_reach(view, unit)

    def _fight(self) -> Command | None:
        view, unit = self.view, self.unit
        hushes = "silence" in unit.kit.sheet.spells and view.level.objectives and self.errand().stealthy
        if hushes and (command := missions.hush(view, unit, self.errand())):
            return command
        return Skirmish(view, unit, self.foes, self.style, self.errand).command()

    def _go_about(self) -> Command | None:
        """With no foe in sight."""
        view, unit, errand = self.view, self.unit, self.errand()
        if unit.mind.alert and not self.style.greedy and not errand.stealthy:
            errand = self._nursing() or errand
        if command := errand.ready(view):
            return command
        if not errand.route:
            return None
        metres = movement.metres_left(view, unit)
        if errand.strolls:
            metres = min(metres, unit.identity.walk - unit.turn.moved)
        if metres + EPSILON < TILE_METRES or (errand.sweeps and unit.turn.moved) or self._lies_low():
            return travel.hurdle(view, unit, errand.route, metres)
        return travel.advance(view, unit, errand.route, metres)

    def _lies_low(self) -> bool:
        """Whoever has just ducked out of sight, or is reloading there, does not walk straight back."""
        view, unit = self.view, self.unit
        reloading = any(ready > view.round for _, ready in unit.kit.reloading)
        if self.style.greedy or not (unit.turn.moved or reloading):
            return False
        return bool(leads_near(view, unit, _STAND_OFF_TILES))

    def _nursing(self) -> Errand | None:
        """Between fights, the wounded nearby are healed and the drowning saved."""
        view, unit = self.view, self.unit
        if not aids.can_cure(view, unit):
            return None
        tiles = 1 if unit.mind.behaviour == "hold" else _NURSING_TILES
        near = (other for other in view.units if other.side == unit.side and apart(other.tile, unit.tile) <= tiles)
        for _, cure, patient in sorted(((*aids.cure(view, unit, u), u) for u in near), key=lambda found: -found[0]):
            if cure is None:
                break
            if view.within_reach(unit, patient.tile):
                return Errand(self.memo, None, cure)
            way = route(view.grid, legs_of(view, unit, careful=True), unit.tile, only(patient.tile), True, 32)
            helpless = patient.swim.failed or not patient.up
            if way and tiles > 1 and helpless and way.at(unit.tile) <= 3 * _NURSING_TILES:
                return Errand(self.memo, way, cure)
        return None

    def _step_aside(self, fighters: Sequence[Unit]) -> Command | None:
        if self.unit.mind.behaviour == "hold" or self.unit.turn.moved:
            return None
        within = reach(self.view, self.unit, movement.metres_left(self.view, self.unit))
        best = within.best(flight(within.ground, fighters) + within.ground.effort)
        return within.move(best) if best else None

    def _ready_weapon(self) -> Command | None:
        """Where the weapon in hand is the only one for the next round, takes up the one that it will want."""
        view, unit = self.view, self.unit
        rules, held = view.rules, unit.kit.held
        if not unit.mind.alert or not _is_committed(rules, unit.kit.sheet, held):
            return None
        arms = weapons_only(arms_of(view, unit, later=True))
        codes: tuple[int, ...] = ()
        if self.foes:
            foe = self.foes[0]
            table = duel(arms, mark_of(view, foe), False, False, True, False)
            code = ranges.code(ranges.advancing(view.grid, foe.tile, unit.identity.walk), foe.tile, unit.tile)
            codes = (ranges.CODES if code == ranges.BESIDE else ranges.BESIDE if code == ranges.CHARGE else code,)
        else:
            table = duel(arms, mark_of(view, unit), False, False, True, False)
        names = (table.blow(code).name for code in (*codes, 10 * ranges.NEAREST, ranges.BESIDE))
        name = next(filter(None, names), held)
        return Wield(name) if name != held and not refusal(view, Wield(name)) else None

    def _remembered(self) -> Memo:
        view, unit = self.view, self.unit
        memo = self.errand().memo if self._errand or view.level.objectives else self.memo
        if unit.turn.acted or unit.turn.attacked_in == view.round:
            waited = 0
        elif (self.foes and apart(self.foes[0].position.tile, unit.position.tile) <= _STAND_OFF_TILES) or (
            view.leads and leads_near(view, unit, _STAND_OFF_TILES)
        ):
            waited = memo.waited + 1
        else:
            waited = max(0, memo.waited - 1)
        return memo if waited == memo.waited else memo._replace(waited=waited)


def _fighters_near(view: View, unit: Unit) -> list[Unit]:
    """Those near a bystander who have a foe in its sight."""
    armed = [other for other in view.units if other.able and other.side != NEUTRAL and other.mind.alert]
    sides = list(dict.fromkeys(other.side for other in armed))
    at_war = {side for side in sides if any(view.hostile(side, other) for other in sides)}
    return [other for other in armed if other.side in at_war and apart(other.tile, unit.tile) <= _BYSTANDER_TILES]


@lru_cache(maxsize=1024)
def _is_committed(rules: Ruleset, sheet: Sheet, held: str) -> bool:
    return any(rules.commitment(weapon, held) for weapon in rules.weapons(sheet))
