"""A turn with foes about: where to stand, and what to do from there."""

from collections.abc import Callable, Sequence

import numpy as np

from game.ai import aids, options, ranges, threat, travel
from game.ai.duels import arms_of, pace, stand_off
from game.ai.errands import Errand
from game.ai.nearby import friends_near
from game.ai.options import Option
from game.ai.ranges import Values
from game.ai.reach import Ground, Reach, reach, standing_still
from game.ai.styles import Style
from game.battle import movement
from game.battle.commands import Command
from game.battle.components import Unit
from game.battle.view import View
from game.grid.grid import EPSILON
from game.grid.terrain import TILE_METRES

_LEASH = 100.0  # the cost of going beyond it
_DEED = 3.0  # the value of the action that an errand calls for
_WATCHED = 0.25  # for each foe who could notice a sneak
_SECOND_THOUGHTS = 3  # metres that another move in the same turn has to be worth
_RETREAT_METRES = 1000.0  # added to the way of someone who must not give ground
_FLIGHT_METRES = 24.0
_FRIEND_TILES = 20
_LONELY = np.maximum(ranges.METRES, 6.0)  # nearer than this is company enough


def is_spent(unit: Unit, style: Style) -> bool:
    """Without foresight it makes one move, and another only if something cut a run short."""
    turn = unit.turn
    if style.foresight or not turn.moved or unit.has_action:
        return False
    return turn.acted or unit.identity.run - turn.moved < 2 * TILE_METRES


class Skirmish:
    """One decision. `errand` is asked for only if the unit may move, since finding a route is the dearest part."""

    def __init__(
        self, view: View, unit: Unit, foes: Sequence[Unit], style: Style, errand: Callable[[], Errand]
    ) -> None:
        self.view, self.unit, self.foes, self.style, self.errand = view, unit, foes, style, errand
        self.pull = style.pull * pace(view.rules) / max(unit.identity.run, TILE_METRES)  # for each metre

    def command(self) -> Command | None:
        """None when the turn is over."""
        view, unit, style = self.view, self.unit, self.style
        acting = unit.has_action
        metres, walk = (0, 0) if unit.mind.behaviour == "hold" else movement.allowances(view, unit)
        if metres + EPSILON < TILE_METRES:
            return self._on_the_spot() if acting else None
        if acting and unit.turn.moved and not style.foresight and (command := self._on_the_spot()):
            return command
        errand = self.errand()
        if style.greedy and not acting and unit.turn.acted and not errand.shy:
            return None
        # A search remembers only what is seen from where a turn ends, so a second move could undo the first for ever.
        if errand.sweeps and unit.turn.moved:
            return _best_here(self._options(standing_still(view, unit), errand)) if acting else None
        return self._planned(errand, metres, walk if acting else None) or (
            travel.hurdle(view, unit, errand.route, metres) if errand.route else None
        )

    def _options(self, within: Reach, errand: Errand | None) -> list[Option]:
        view, unit, style = self.view, self.unit, self.style
        foes = self.foes if errand is None or errand.targets is None else errand.targets
        found = options.attacks(view, unit, foes, within, style)
        if not style.greedy:
            found += aids.helps(view, unit, self.foes, within, style)
        if style.peeking and view.leads and errand and errand.targets is None:
            found += options.peeks(view, unit, within, style)
        if errand and errand.deed and errand.route:
            values = (errand.route.over(within.ground) == 0) * _DEED
            found.append(Option(values, errand.ready(view)))
        return found

    def _on_the_spot(self) -> Command | None:
        plain = not self.view.level.objectives and self.unit.mind.behaviour is None and not self.unit.stealth.sneaking
        return _best_here(self._options(standing_still(self.view, self.unit), None if plain else self.errand()))

    def _planned(self, errand: Errand, metres: float, walk: float | None) -> Command | None:
        """`walk` is how far it can go and still act, if it can act at all."""
        view, unit, style = self.view, self.unit, self.style
        if walk is None:
            return self._moved(reach(view, unit, metres, rough=not style.foresight), errand)
        thorough = style.foresight or errand.shy
        if not (thorough or errand.deed or aids.could_help(unit) or options.any_in_range(view, unit, self.foes)):
            return self._moved(reach(view, unit, metres, rough=True), errand)
        within = reach(view, unit, metres if thorough else walk)
        found = self._options(within, errand)
        if not found:
            return self._moved(within if thorough else reach(view, unit, metres, rough=True), errand)
        gains = found[0].values
        for option in found[1:]:
            gains = np.maximum(gains, option.values)
        if thorough:
            return self._foreseen(within, found, errand, walk)
        best = within.best(gains + within.ground.effort)
        if gains[best] <= (0 if style.greedy else self.pull * errand.urgency * unit.identity.walk):
            return self._moved(reach(view, unit, metres, rough=True), errand) or _best_here(found)
        if best and not style.greedy:
            places = self._places(within.ground, errand, True)[0]
            totals = gains + places
            best = within.best(totals)
            # Acting first leaves the whole walk for getting out of the way.
            if gains[0] and gains[0] + places[within.best(places)] >= totals[best]:
                best = 0
        elif errand.leash:
            best = within.best(gains + within.ground.effort - self._straying(within.ground, errand))
        return within.move(best) if best else _best_here(found)

    def _moved(self, within: Reach, errand: Errand) -> Command | None:
        best = within.best(self._places(within.ground, errand, False)[0])
        return within.move(best, wary=self.style.foresight) if best else None

    def _foreseen(self, within: Reach, found: list[Option], errand: Errand, walk: float) -> Command | None:
        """Weighs each move, action and move on, and the replies to where that ends, against a plain run."""
        ground = within.ground
        places, replies = self._places(ground, errand, any(option.foe for option in found))
        places = within.free(places)
        run = int(places.argmax())
        near = [
            number for number in np.flatnonzero(ground.metres <= walk + EPSILON).tolist() if places[number] > -np.inf
        ]
        ends = self._retreats(within, places, near, walk)
        best, stand, command = places[run], run, None
        for option in found:
            gains = option.values[near]
            totals = np.where(gains > 0, gains + places[ends], -np.inf) + ground.effort[near]
            if option.foe in replies and option.felled is not None:
                totals += option.felled[near] * replies[option.foe][ends] * self.style.relief
            if totals[top := totals.argmax()] > best:
                best, stand, command = totals[top], near[top], option.command
        return within.move(stand, wary=stand == run) if stand else command or _best_here(found)

    def _retreats(self, within: Reach, places: Values, near: list[int], walk: float) -> list[int]:
        """For each tile to act from, the best tile that the rest of the walk leads to."""
        ground, values = within.ground, places.tolist()
        ends = []
        for number in near:
            way, end = ground.ways[number], number
            if walk - way.metres + EPSILON >= TILE_METRES and (within.engaged is None or not within.engaged[number]):
                for tile in ranges.stops(self.view.grid, way.tile, walk - way.metres):
                    other = ground.index.get(tile, number)
                    if values[other] > values[end]:
                        end = other
            ends.append(end)
        return ends

    def _places(self, ground: Ground, errand: Errand, armed: bool) -> tuple[Values, dict[Unit, Values]]:
        """What ending the turn on each tile is worth, and what each foe's reply takes of that.

        Whoever is `armed` with an attack this turn comes no nearer than it has to.
        """
        view, unit, style = self.view, self.unit, self.style
        places, replies = ground.effort, {}
        if errand.route:
            metres = errand.route.over(ground)
            if errand.quarry and not armed and self._must_close(errand):
                metres[metres > metres[0]] += _RETREAT_METRES
            elif errand.quarry and style.distance and (armed or unit.turn.acted or unit.kit.reloading):
                np.maximum(metres, stand_off(view, unit, errand.quarry) * style.distance * errand.caution, out=metres)
            places = places - metres * (self.pull * errand.urgency)
        caution = max(style.caution, errand.shy) * errand.caution
        if caution and style.foresight:
            foreseen = threat.replies(view, unit, self.foes, ground, style)
            places = places - foreseen.total * caution
            replies = foreseen.by_foe
        elif caution and (danger := threat.danger(view, unit, self.foes, ground)) is not None:
            places = places - danger * caution
        if style.company and errand.quarry and errand.caution:
            places = places - self._loneliness(ground) * (style.company * self.pull * errand.caution)
        if unit.turn.moved and not unit.turn.acted:
            places = places + ground.where((unit.tile,), self.pull * _SECOND_THOUGHTS)
        if errand.leash:
            places = places - self._straying(ground, errand)
        if errand.shy and not errand.route:
            places = places + flight(ground, self.foes) * self.pull
        if errand.stealthy:
            for foe in self.foes:
                codes = ground.read(ranges.standing(view.grid, foe.tile), foe.tile)
                places = places - (codes != ranges.UNSEEN) * (_WATCHED * pace(view.rules) * errand.caution)
        return places, replies

    def _must_close(self, errand: Errand) -> bool:
        """Whoever can only fight hand to hand would have to win back any ground that it gave."""
        return not (errand.shy or self.unit.kit.reloading) and arms_of(self.view, self.unit, later=True).tiles <= 1

    def _loneliness(self, ground: Ground) -> Values | float:
        """The metres to the middle of its friends nearby who are on the move."""
        x = y = count = 0
        for friend in friends_near(self.view, self.unit, _FRIEND_TILES):
            if friend.mind.alert and friend.mind.behaviour in (None, "hunt"):
                x, y, count = x + friend.position.tile[0], y + friend.position.tile[1], count + 1
        return ground.read(_LONELY, (x // count, y // count)) if count else 0

    @staticmethod
    def _straying(ground: Ground, errand: Errand) -> Values:
        assert errand.leash
        anchor, metres = errand.leash
        beyond = ground.metres_to(anchor) > metres + EPSILON
        # Whoever is beyond the leash already may take any way back.
        return np.where(beyond, 0.0 if beyond[0] else _LEASH, 0.0)


def _best_here(found: Sequence[Option]) -> Command | None:
    best, command = 0.0, None
    for option in found:
        if option.command and option.values[0] > best:
            best, command = option.values[0], option.command
    return command


def flight(ground: Ground, feared: Sequence[Unit]) -> Values:
    """The metres to the nearest of them, as far as that matters."""
    metres = np.full(len(ground.ways), _FLIGHT_METRES)
    for other in feared:
        np.minimum(metres, ground.metres_to(other.tile), out=metres)
    return metres
