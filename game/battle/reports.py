"""What happened, as one side learnt of it."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from game.battle import events
from game.battle.components import Unit
from game.battle.events import Event
from game.battle.world import Entry, World
from game.rules.dice import Roll, added
from game.rules.spells import SPELLS


def without_armor(roll: Roll) -> Roll:
    """One's own damage roll, before a foe's secret armor."""
    if roll.purpose != "damage":
        return roll
    terms = tuple(term for term in roll.terms if term[0] != "armor")
    return replace(roll, terms=terms, total=sum(roll.faces) + added(terms))


def _blank(roll: Roll) -> Roll:
    return Roll(roll.who, roll.purpose, roll.sides, (), (), 0, success=roll.success)


class Report:
    """The events of one command."""

    def __init__(self, world: World, entries: list[Entry]) -> None:
        self._units, self._rules, self._entries = world.units, world.rules, entries

    def for_side(self, side: str | None) -> list[Event]:
        """With no side, all that the game master sees."""
        if side is None:
            sightings = events.Sighted | events.Vanished
            return _joined(
                entry.event for entry in self._entries if not (entry.only and isinstance(entry.event, sightings))
            )
        units = {unit.identity.name: unit for unit in self._units}
        told = (self._told(entry, side, units) for entry in self._entries if entry.only in (None, side))
        return _without_lone_ties(_joined(filter(None, told)))

    def _secret(self, unit: Unit, side: str) -> bool:
        return unit.side != side and self._rules.disguise(unit.kit.sheet) is not None

    def _told(self, entry: Entry, side: str, units: dict[str, Unit]) -> Event | None:
        event, seen = entry.event, entry.seen.get(side, 0)
        if isinstance(event, events.Act):
            parties = [units[name] for name in (event.actor, *event.targets)]
            return self._act(event, parties, [bool(seen >> unit.identity.number & 1) for unit in parties], side)
        if not isinstance(event, events.Personal) or entry.only:
            return event
        unit = units[event.unit]
        if not seen >> unit.identity.number & 1:
            return None
        if isinstance(event, events.Handled):
            return _handled(event, units, seen)
        if self._secret(unit, side):
            if isinstance(event, events.Harmed):
                return events.Harmed(event.unit, None, None) if event.points and event.points > 0 else None
            if isinstance(event, events.InitiativeRolled):
                return replace(event, rolls=tuple(map(_blank, event.rolls)))
        return event

    def _act(self, act: events.Act, parties: list[Unit], visible: list[bool], side: str) -> Event | None:
        stealthy = isinstance(act, events.Tried) and act.deed in ("notice", "pocket")
        if not (all(visible) if stealthy else any(visible)):
            return None
        secret = [self._secret(unit, side) for unit in parties]
        rolls = []
        for roll in act.rolls:
            if not visible[roll.who] or secret[roll.who]:
                rolls.append(_blank(roll))
            elif any(secret[1:]) or not all(visible[1:]):
                rolls.append(without_armor(roll))
            else:
                rolls.append(roll)
        names = [unit.name if seen else "" for unit, seen in zip(parties, visible, strict=True)]
        blast = isinstance(act, events.SpellCast) and SPELLS[act.spell].blast
        act = replace(
            act, actor=names[0], targets=tuple(filter(None, names[1:]) if blast else names[1:]), rolls=tuple(rolls)
        )
        return replace(act, metres=None) if isinstance(act, events.Shot) and not visible[0] else act


def _handled(event: events.Handled, units: dict[str, Unit], seen: int) -> events.Handled:
    """Without the name of a second party who is not seen."""
    other = units.get(event.what if event.verb == "frees" else event.to)
    if other is None or seen >> other.identity.number & 1:
        return event
    return replace(event, what="someone") if event.verb == "frees" else replace(event, to="")


def _without_lone_ties(told: list[Event]) -> list[Event]:
    """A die that settles a tie with nobody in sight would give away that someone hidden is tied."""
    ties = [event.tie for event in told if isinstance(event, events.InitiativeRolled) and event.tie is not None]
    if not ties:
        return told
    lone = {tie for tie, count in Counter(ties).items() if count == 1}
    return [
        events.InitiativeRolled(event.unit, ())
        if isinstance(event, events.InitiativeRolled) and event.tie in lone
        else event
        for event in told
    ]


def _joined(told: Iterable[Event]) -> list[Event]:
    """Steps are recorded one by one, since each may be seen or not. Those in a row make one move."""
    joined: list[Event] = []
    for event in told:
        last = joined[-1] if joined else None
        if isinstance(event, events.Moved) and isinstance(last, events.Moved) and last.unit == event.unit:
            joined[-1] = events.Moved(event.unit, last.path + event.path, last.metres + event.metres)
        else:
            joined.append(event)
    return joined
