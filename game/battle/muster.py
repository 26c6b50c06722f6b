"""The state in which a level's battle begins."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from game.battle.components import Health, Identity, Kit, Mind, Position, Stealth, Unit
from game.battle.state import Knowledge, Mission, Prop, State
from game.content.kinds import HEROES, KINDS
from game.content.level import PARTY, Level, Placement, Thing
from game.content.secret_rooms import walled_up
from game.grid.grid import Grid
from game.grid.terrain import Tile
from game.names import keyword
from game.rules.character import Character
from game.rules.dice import Stream
from game.rules.protocol import Ruleset
from game.rules.sheet import Experience, Sheet


class Recruit(Struct, frozen=True, omit_defaults=True):
    """Someone whom the player brings. What is left out is as the character starts."""

    name: str
    character: Character
    at: Tile | None = None  # one of the level's starts; else the next that is free
    sheet: Sheet | None = None
    body: int | None = None
    magic: int | None = None
    experience: Experience | None = None


def printed_heroes(level: Level) -> list[Recruit]:
    """Those of the six whom the level does not place itself."""
    placed = {keyword(placement.name) for placement in level.units}
    heroes = (KINDS[keyword(name)] for name in HEROES)
    return [Recruit(hero.kind, hero) for hero in heroes if keyword(hero.kind) not in placed]


@lru_cache(maxsize=1024)
def _shared(sheet: Sheet) -> Sheet:
    """Odds are cached by sheets, which are found sooner if equal ones are one object."""
    return sheet


def unit_from(number: int, placement: Placement, rules: Ruleset, recruit: Recruit | None = None) -> Unit:
    character = placement.character
    sheet = _shared((recruit and recruit.sheet) or rules.sheet(character))
    usable = [weapon for weapon in rules.weapons(sheet) if not weapon.hindrance]
    shoots = character.score("missile") > character.score("melee")
    held = next((w for w in usable if bool(w.bands) == shoots and w.name != "unarmed"), usable[0]).name
    health, kit = Health(rules.body(sheet), rules.magic(sheet), bound=placement.bound), Kit(sheet, held, held)
    kit.silver = placement.silver
    if recruit:
        health.body = health.body if recruit.body is None else recruit.body
        health.magic = health.magic if recruit.magic is None else recruit.magic
        kit.experience = Experience(dict(recruit.experience.points) if recruit.experience else {})
    if health.body <= 0:
        health.status = "unconscious"
    name, side, at = placement.name, placement.side, placement.at
    return Unit(
        Identity(
            number, name, side, character.kind, character.description, character.figure, character.walk, character.run
        ),
        Position(at, placement.reserve),
        health,
        kit,
        Mind(at, placement.alert, placement.distracted, False, placement.behaviour, placement.patrol, placement.follow),
        stealth=Stealth(placement.hidden and not rules.inability(sheet, "sneaking")),
    )


def unused_name(name: str, taken: Sequence[str]) -> str:
    keys = set(map(keyword, taken))
    candidates = (name if number == 1 else f"{name} {number}" for number in range(1, len(keys) + 2))
    return next(candidate for candidate in candidates if keyword(candidate) not in keys)


def _lined_up(level: Level, party: Sequence[Recruit]) -> list[tuple[Placement, Recruit | None]]:
    """In the level's order: those on the map in reading order, then each [[unit]]."""
    taken = {recruit.at for recruit in party} | {unit.at for unit in level.units if not unit.reserve}
    free = (tile for tile in level.starts if tile not in taken)
    line: list[tuple[Placement, Recruit | None]] = [(unit, None) for unit in level.units]
    for recruit in party:
        if at := recruit.at or next(free, None):
            name = unused_name(recruit.name, [unit.name for unit, _ in line])
            line.append((Placement(name, PARTY, at, recruit.character, hidden=level.hidden_start), recruit))
    if len(line) == len(level.units):
        return line
    return sorted(line, key=lambda pair: (1, 0, 0) if pair[0].listed else (0, pair[0].at[1], pair[0].at[0]))


def _prop(thing: Thing, rules: Ruleset) -> Prop:
    return Prop(
        thing,
        locked=bool(thing.lock or thing.force or thing.key),
        concealed=bool(thing.find) or thing.kind in ("secret_door", "trap"),
        items=tuple(map(rules.counterpart, thing.contains)),
        silver=thing.silver,
    )


def muster(level: Level, grid: Grid, rules: Ruleset, seed: int, party: Sequence[Recruit] | None) -> State:
    line = _lined_up(level, printed_heroes(level) if party is None and level.starts else party or ())
    units = [unit_from(number, placement, rules, recruit) for number, (placement, recruit) in enumerate(line)]
    props = {thing.name: _prop(thing, rules) for thing in level.things}
    # The other sides are at home here.
    knowledge = {
        unit.side: Knowledge(props={n: replace(p, concealed=False) for n, p in props.items()}) for unit in units
    }
    knowledge[PARTY] = Knowledge(walled_up(level, grid))
    mission = Mission(["open"] * len(level.objectives))
    return State(rules.key, tuple(sorted(rules.chosen)), Stream.seeded(seed), units, mission, knowledge, props)
