"""What the form of each subject asks for. A value that equals its field's default is not written."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, get_args

from game.content import reader, things
from game.content.definitions import CELL_KEYS, MAX_HEIGHT, MAX_SILVER, PLAIN_HUMAN
from game.content.editing.draft import Draft, Subject
from game.content.editing.pieces import SORTING
from game.content.editing.references import names, sources
from game.content.editing.source import listed
from game.content.faults import Address
from game.content.figures import FIGURES
from game.content.kinds import HEROES
from game.content.level import ENEMY, NEUTRAL, PARTY, SECRET_DOOR_DR, Behaviour, Trap
from game.content.mission import MAX_ROUNDS
from game.content.spelling import match
from game.content.units import UNIT_KEYS
from game.grid.terrain import CURRENTS, SURFACES, THEMES
from game.names import keyword, spoken
from game.rules.character import CHARACTERISTICS, HIGHEST_SCORE, SKILLS, TRAITS
from game.rules.spells import SPELLS
from game.rules.systems import RULESETS

Control = Literal["heading", "name", "text", "flag", "whole", "one", "many", "area", "route", "lines", "part", "add"]
Options = Mapping[Any, str]  # what is written, and what is shown for it

GOALS = {
    "defeat": "Defeat foes",
    "reach": "Reach a place",
    "escape": "Escape with everyone",
    "rescue": "Rescue someone",
    "protect": "Protect someone",
    "fetch": "Fetch an item",
    "hold": "Hold out",
    "unnoticed": "Stay unnoticed",
}
CAUSES = {
    "start": "The battle begins",
    "round": "A round begins",
    "enter": "An area is entered",
    "fall": "Someone falls",
    "free": "Someone is freed",
    "alarm": "The alarm is raised",
    "open": "An object is opened",
    "objective": "An objective is met",
    "passed": "A check is passed",
    "failed": "A check is failed",
}
_ANYONE = {
    "defeat": "every foe",
    **dict.fromkeys(("reach", "enter"), "anyone of the party"),
    **dict.fromkeys(("fall", "free"), "anyone"),
}
# Keys that are sound, though no form may ask for them.
_UNASKED = {
    "level": reader.LEVEL_KEYS,
    "unit": ("at", "start", *UNIT_KEYS, *CELL_KEYS),
    "object": ("at", "kind", "trap"),
}


class Field(NamedTuple):
    """A "part" is a table that is there or not, and "add" appends to a list: `sample` is what each writes."""

    keys: Address
    label: str
    control: Control
    default: Any = None
    options: Options = MappingProxyType({})
    span: tuple[int, int] = (0, HIGHEST_SCORE)
    tip: str = ""
    sample: Any = None
    free: bool = False  # a word of the author's own will do too
    pictures: Literal["", "figure", "icon", "terrain"] = ""
    empty: str = ""  # what a list means when it has no members
    repeats: bool = False  # a list may hold the same thing twice


def _field(key: str | Address, control: Control, default: Any = None, label: str = "", **more: Any) -> Field:
    keys = (key,) if isinstance(key, str) else key
    return Field(keys, label or spoken(str(keys[-1])).capitalize(), control, default, **more)


def _heading(label: str) -> Field:
    return Field((), label, "heading")


def _words(keywords: Iterable[str]) -> dict[Any, str]:
    return {spoken(word): spoken(word[0].upper() + word[1:]) for word in keywords if word}


def _names(found: Iterable[str]) -> dict[Any, str]:
    return {name: name for name in found if name}


def fields(draft: Draft, subject: Subject) -> list[Field]:
    address = draft.address(subject)
    if address is None:
        return []
    forms = {"level": _level, "unit": _unit, "object": _object, "objective": _objective, "trigger": _trigger}
    return list(forms[subject.sort](draft, subject, address))


def value_of(draft: Draft, subject: Subject, keys: Address) -> Any:
    address = draft.address(subject) or ()
    entry = draft.source.get(*address)
    if isinstance(entry, str):  # a legend's entry that is just a kind
        return entry if keys == ("kind",) else None
    return draft.source.get(*address, *keys)


def unknown_keys(draft: Draft, subject: Subject) -> list[str]:
    """Those that are misspelt or do not apply, and so have no field."""
    address = draft.address(subject)
    table = draft.source.get(*address) if address is not None else None
    if not (draft.errors and isinstance(table, dict)):
        return []
    known = {str(field.keys[0]) for field in fields(draft, subject) if field.keys} | {*_UNASKED.get(subject.sort, ())}
    return [key for key in table if not match(key, known)]


def _sides(draft: Draft) -> dict[Any, str]:
    return _words((PARTY, ENEMY, NEUTRAL, *(unit.side for unit in draft.level.units)))


def _gear(draft: Draft) -> dict[str, Any]:
    return {"options": _words(item.name for item in draft.definitions.gear.values()), "pictures": "icon", "free": True}


def _level(draft: Draft, subject: Subject, address: Address) -> Iterator[Field]:
    yield _field("name", "name", draft.path.stem)
    yield _field("description", "text", tip="Shown in the list of levels")
    yield _field("theme", "one", "forest", options=_words(THEMES))
    yield _field("dark", "flag", False, tip="Outside a light, those who do not see in the dark roll worse.")
    yield _field("hidden_start", "flag", False, "Heroes start sneaking")
    if draft.level.tiled:
        yield _field("own_tiles", "flag", True, "Draw Tiled's tiles", tip="Otherwise the game paints the terrain.")
    yield _field("rules", "one", "amar-lite", options={key: rules.title for key, rules in RULESETS.items()})
    if options := RULESETS[draft.level.rules].options or draft.level.options:
        yield _field("options", "many", [], "Optional rules", options=_words(options))
    groups, sides = listed(draft.source.get("alliances")), _sides(draft)
    if groups and isinstance(groups[0], str):
        yield _field("alliances", "many", [], "Allies", options=sides)
        return
    for n in range(len(groups)):
        yield _field(("alliances", n), "many", [], f"Alliance {n + 1}", options=sides)
    yield _field("alliances", "add", label="Add an alliance", sample=[PARTY], tip="Sides that are friends.")


def _unit(draft: Draft, subject: Subject, address: Address) -> Iterator[Field]:
    unit, kinds = draft.level.units[subject.number], draft.definitions.kinds
    kind = match(str(value_of(draft, subject, ("kind",))), kinds) or ""
    base = kinds.get(kind, PLAIN_HUMAN)
    others = _names(name for name in names(draft, "unit") if name != unit.name)
    yield _field("name", "name", base.kind)
    yield _field("kind", "one", options={spoken(key): each.kind for key, each in kinds.items()}, pictures="figure")
    yield _field("side", "one", PARTY if kind in HEROES else ENEMY, options=_sides(draft), free=True)
    usual = "Patrol" if unit.patrol else "Follow" if unit.follow else "Hunt once alert"
    yield _field("behaviour", "one", options={None: usual} | _words(get_args(Behaviour)))
    yield _field("patrol", "route", [])
    yield _field("follow", "one", options={None: "Nobody"} | others, pictures="figure")
    yield _field("alert", "flag", True, tip="The unalert keep to their post or patrol until they notice a foe.")
    if not unit.alert:
        yield _field("distracted", "whole", 0, tip="Taken off its AWARENESS rolls while it is unalert.")
    yield _field("hidden", "flag", False, tip="Starts sneaking.")
    yield _field("bound", "flag", False, tip="Takes no turns until a neighbour frees it.")
    yield _field("reserve", "flag", False, "In reserve", tip="Off the map until a trigger brings it on.")
    yield _field("gear", "many", [item.name for item in base.gear], repeats=True, **_gear(draft))
    yield _field("spells", "many", list(map(spoken, base.spells)), options=_words(SPELLS), pictures="icon")
    yield _heading("Sheet")
    for key in CHARACTERISTICS:
        yield _field(key, "whole", base.score(key), span=(int(key == "body_points"), HIGHEST_SCORE))
    yield _field("walk", "whole", round(base.walk), span=(0, 60), tip="Metres a turn, with an action.")
    usual_run = 2 * unit.character.walk if value_of(draft, subject, ("walk",)) is not None else base.run
    yield _field("run", "whole", round(usual_run), span=(0, 120), tip="Metres a turn, without an action.")
    yield _field("silver", "whole", 0, span=(0, MAX_SILVER))
    yield _field("race", "name", spoken(base.race))
    yield _field("figure", "one", spoken(base.figure), options=_words(FIGURES), pictures="figure", free=True)
    yield _field("traits", "many", list(map(spoken, base.traits)), options=_words(TRAITS))
    yield _field("description", "text", tip="A few words for its card")
    for rules in RULESETS.values():
        if rules.fields:
            yield _heading(rules.title)
        for key, allowed in rules.fields.items():
            options = {n: str(n) for n in allowed} if isinstance(allowed, range) else _words(allowed)
            yield _field((keyword(rules.key), key), "one", options={None: "Derived"} | options)


def _object(draft: Draft, subject: Subject, address: Address) -> Iterator[Field]:
    thing = draft.level.things[subject.number]
    others = _names(name for name in names(draft, "object") if name != thing.name)
    known = (
        _field("contains", "many", [], repeats=True, **_gear(draft)),
        _field("silver", "whole", 0, span=(0, MAX_SILVER)),
        _field("opens", "many", [], options=others),
        _field("lock", "whole", 0, "Lock DR", tip="For SLEIGHT. With 0 it has no lock to pick."),
        _field("force", "whole", 0, "Force DR", tip="For STRENGTH, which is noisy."),
        _field("key", "one", **_gear(draft) | {"options": {None: "None"} | _gear(draft)["options"]}),
        _field("barred", "flag", False, tip="Only a lever or a trigger opens it."),
        _field(
            "find",
            "whole",
            SECRET_DOOR_DR * (thing.kind == "secret_door"),
            "Find DR",
            tip="For AWARENESS, if it is concealed.",
        ),
    )
    yield _field("name", "name", thing.name)
    yield from (field for field in known if field.keys[0] in things.KEYS_OF[thing.kind])
    if thing.kind != "trap":
        yield _field("trap", "part", label="Trapped", sample=True)
    if thing.trap:
        within = () if thing.kind == "trap" else ("trap",)
        yield _field((*within, "spot"), "whole", Trap().spot, "Spot DR", tip="For AWARENESS.")
        yield _field((*within, "damage"), "whole", Trap().damage, span=(-5, 99), tip="Added to a die.")
        yield _field((*within, "through_armor"), "flag", False)


def _sorted_by(draft: Draft, subject: Subject, address: Address, label: str, options: Options) -> Iterator[Field]:
    """The goal or the cause, and the keys that go with it."""
    key, table = SORTING[subject.sort]
    kind = match(str(draft.source.get(*address, key)), table) or ""
    units = _names(names(draft, "unit"))
    known = {
        "area": _field("area", "area", [] if "area" in table.get(kind, ((), ()))[1] else None),
        "who": _field("who", "many", [], options=units, pictures="figure", empty=_ANYONE.get(kind, "")),
        "item": _field("item", "one", **_gear(draft)),
        "rounds": _field("rounds", "whole", span=(1, MAX_ROUNDS)),
        "round": _field("round", "whole", span=(1, MAX_ROUNDS)),
        "of": _field("of", "one", label="Which", options=_names(sources(draft, kind))),
    }
    yield _field(key, "one", label=label, options=options)
    yield from (known[name] for group in table.get(kind, ()) for name in group)


def _objective(draft: Draft, subject: Subject, address: Address) -> Iterator[Field]:
    yield from _sorted_by(draft, subject, address, "Goal", GOALS)
    yield _field("text", "text", tip="What the player reads")
    yield _field("optional", "flag", False)
    yield _field("name", "name", "", tip="For triggers to refer to.")


def _trigger(draft: Draft, subject: Subject, address: Address) -> Iterator[Field]:
    units: dict[str, Any] = {"options": _names(names(draft, "unit")), "pictures": "figure"}
    reserves = _names(unit.name for unit in draft.level.units if unit.reserve)
    yield from _sorted_by(draft, subject, address, "When", CAUSES)
    yield _field("after", "whole", 0, "Rounds later", span=(0, MAX_ROUNDS))
    yield _field("name", "name", "", tip="For the triggers that follow its check.")
    speakers = _names([*names(draft, "unit"), *(draft.definitions.kinds[hero].kind for hero in HEROES)])
    yield _field("say", "lines", [], "Dialogue", options={"": "Narrator"} | speakers, free=True, pictures="figure")
    yield _field("reinforce", "many", [], options=reserves, pictures="figure", tip="Units in reserve come on.")
    yield _field("alert", "many", [], tip="Units wake and hunt.", **units)
    yield _field("open", "many", [], options=_names(names(draft, "object")), tip="Objects open.")
    yield _field("silver", "whole", 0, span=(0, MAX_SILVER), tip="Paid to the party.")
    yield _field("check", "part", label="Call for a check", sample={"skill": "awareness", "dr": 7})
    if draft.source.get(*address, "check") is not None:
        yield _field(("check", "skill"), "one", options=_words(SKILLS))
        yield _field(("check", "dr"), "whole", label="DR", span=(1, 99))
        yield _field(
            ("check", "who"), "one", None, "Rolled by", options={None: "Whoever"} | _names(names(draft, "unit"))
        )
    grounds = _words((*draft.definitions.terrains, *CURRENTS[1:]))
    for n in range(len(listed(draft.source.get(*address, "change")))):
        area = draft.area_at(*address, "change", n, "area") or (0, 0, 0, 0)
        cell = draft.grid[area[:2]]
        yield _field(("change", n), "part", label=f"Change {n + 1} of the map")
        yield _field(("change", n, "area"), "area")
        yield _field(("change", n, "terrain"), "one", options=grounds, pictures="terrain")
        yield _field(("change", n, "height"), "whole", round(cell.height), span=(-MAX_HEIGHT, MAX_HEIGHT))
        yield _field(("change", n, "climb"), "one", spoken(cell.climb), options=_words(SURFACES))
    middle = [draft.size[0] // 2, draft.size[1] // 2]
    yield _field("change", "add", label="Add a change of the map", sample={"area": middle, "terrain": "rough"})
