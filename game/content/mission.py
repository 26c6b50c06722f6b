"""A level's objectives and triggers."""

from typing import cast, get_args

from game.content.definitions import CELL_KEYS, MAX_SILVER, Definitions
from game.content.ground import Ground
from game.content.level import Cause, Change, Check, Goal, Line, Objective, Trigger
from game.content.roster import Roster
from game.content.table import Table, Value, shown
from game.content.things import Props
from game.content.units import Cast
from game.rules.character import SKILLS

MAX_ROUNDS = 9999

# For each goal and cause: the keys that it needs, then those that it may have.
GOALS = {
    "defeat": ((), ("who",)),
    "reach": (("area",), ("who",)),
    "escape": (("area",), ()),
    "rescue": (("who",), ("area",)),
    "protect": (("who",), ()),
    "fetch": (("item",), ("area",)),
    "hold": (("rounds",), ()),
    "unnoticed": ((), ()),
}
CAUSES = {
    "start": ((), ()),
    "round": (("round",), ()),
    "enter": (("area",), ("who",)),
    "fall": ((), ("who",)),
    "open": (("of",), ()),
    "alarm": ((), ()),
    "free": ((), ("who",)),
    "objective": (("of",), ()),
    "passed": (("of",), ()),
    "failed": (("of",), ()),
}
EXAMPLES = {
    "area": "[[3, 4], [6, 8]]",
    "who": '"Leena"',
    "item": '"amulet"',
    "rounds": "10",
    "round": "3",
    "of": '"its name"',
}
_OBJECTIVE_KEYS = ("goal", "name", "text", "who", "area", "item", "rounds", "optional")
TRIGGER_KEYS = (
    *("on", "name", "round", "after", "area", "who", "of"),
    *("say", "check", "reinforce", "alert", "open", "change", "silver"),
)
_SKIPPED, _NEVER = ", so the trigger does without it", ", so the trigger never fires"


class Mission:
    """A trigger's reference to nothing is a warning, and is left out of the level."""

    def __init__(self, top: Table, ground: Ground, definitions: Definitions, units: Cast, props: Props) -> None:
        self._ground, self._definitions, self._cast, self._props = ground, definitions, units, props
        self._reserves = {unit.name for unit in units.units if unit.reserve}
        self.objective_tables = top["objective"].tables(_OBJECTIVE_KEYS)
        self._objectives, names = _named("objective", self.objective_tables)
        self.objectives = tuple(map(self._objective, self.objective_tables, names))
        tables = top["trigger"].tables(TRIGGER_KEYS)
        self._triggers, names = _named("trigger", tables)
        read = zip(tables, map(self._trigger, tables, names), strict=True)
        self.triggers = _that_can_fire({table: trigger for table, trigger in read if trigger})

    def _objective(self, table: Table, name: str) -> Objective:
        goal = table.need("goal", '"defeat"').choice(get_args(Goal))
        if goal:
            _check_keys(table, f'goal = "{goal}"', *GOALS[goal])
        item = self._definitions.named_items(table["item"])
        return Objective(
            cast(Goal, goal or "defeat"),
            name,
            text=table["text"].text(),
            who=self._cast.roster.find(table["who"]),
            area=table["area"].area(self._ground.size),
            item=item[0].name if item else "",
            rounds=table["rounds"].whole(0, 1, MAX_ROUNDS),
            optional=table["optional"].flag(),
        )

    def _trigger(self, table: Table, name: str) -> Trigger | None:
        cause = table.need("on", '"start"').choice(get_args(Cause))
        if cause:
            _check_keys(table, f'on = "{cause}"', *CAUSES[cause])
        sources = {"open": self._props.roster, "objective": self._objectives}.get(cause, self._triggers)
        units = self._cast.roster
        trigger = Trigger(
            cast(Cause, cause or "start"),
            name,
            round=table["round"].whole(0, 1, MAX_ROUNDS),
            after=table["after"].whole(0, 0, MAX_ROUNDS),
            area=table["area"].area(self._ground.size),
            who=units.find(table["who"], _SKIPPED if len(table["who"].each()) > 1 else _NEVER),
            of=sources.find_one(table["of"], _NEVER) if cause else "",
            say=self._lines(table["say"]),
            check=self._check(table["check"]),
            reinforce=self._reinforcements(table["reinforce"]),
            alert=units.find(table["alert"], _SKIPPED),
            open=self._props.roster.find(table["open"], _SKIPPED),
            change=tuple(filter(None, map(self._change, table["change"].tables(("area", *CELL_KEYS))))),
            silver=table["silver"].whole(high=MAX_SILVER),
        )
        # Without its `who`, a trigger would fire for anyone.
        dangles = (table["who"].raw and not trigger.who) or ("of" in table and not trigger.of)
        return None if dangles else trigger

    def _lines(self, value: Value) -> tuple[Line, ...]:
        lines = []
        for member in value.each():
            if isinstance(member.raw, str) and member.raw in self._cast.roster and member is not value:
                said = shown(member.raw)
                member.warn(f'{said} is read as narration. For speech, write [[{said}, "..."]].')
            if line := read_line(member):
                lines.append(Line(self._cast.roster.spelt(line.who), line.text))
        return tuple(lines)

    def _check(self, value: Value) -> Check | None:
        table = value.table(("skill", "dr", "who"))
        if not isinstance(value.raw, dict):
            return None
        skill = table.need("skill", '"awareness"').choice(SKILLS)
        return Check(skill, table.need("dr", "7").whole(0, 1), self._cast.roster.find_one(table["who"], _SKIPPED))

    def _reinforcements(self, value: Value) -> tuple[str, ...]:
        names = self._cast.roster.find(value, _SKIPPED)
        for member in {str(member.raw): member for member in value.each()}.values():
            found = self._cast.roster.meant(str(member.raw))
            if found and self._reserves.isdisjoint(found):
                member.warn(f"{shown(member.raw)} is on the map from the start. Give the unit: reserve = true")
        return tuple(name for name in names if name in self._reserves)

    def _change(self, table: Table) -> Change | None:
        area = table.need("area", EXAMPLES["area"]).area(self._ground.size)
        if not any(key in table for key in CELL_KEYS):
            table.need("terrain", '"rough"')
        cell = self._definitions.cell(table, self._ground[area[:2] if area else (0, 0)])
        return Change(area, cell) if area else None


def read_line(value: Value) -> Line | None:
    """Of a trigger's dialogue, or of a campaign's story."""
    if isinstance(value.raw, str):
        return Line("", value.text())
    if not isinstance(value.raw, list) or len(value.raw) != 2:
        value.refuse('a line. Write "narration" or ["Barghan", "what he says"]')
        return None
    who, text = value.each()
    return Line("" if who.raw == "" else who.name(), text.text())


def _named(what: str, tables: list[Table]) -> tuple[Roster, list[str]]:
    """Only those that have a name can be referred to."""
    given = [table["name"].name() for table in tables]
    roster = Roster(what, [name for name in given if name])
    unique = iter(roster.names)
    return roster, [name and next(unique) for name in given]


def _check_keys(table: Table, sort: str, needed: tuple[str, ...], optional: tuple[str, ...]) -> None:
    for key, example in EXAMPLES.items():
        if key in needed:
            if table.need(key, example).raw == []:
                table[key].error(f"the list is empty. Write, for example: {key} = {example}")
        elif key in table and key not in optional:
            table[key].error(f"this does not apply to {sort}. Remove it.")


def _that_can_fire(triggers: dict[Table, Trigger]) -> tuple[Trigger, ...]:
    """Leaves out those that wait for a check which is never made."""
    while True:
        checks = {trigger.name for trigger in triggers.values() if trigger.check}
        idle = [t for t, trigger in triggers.items() if trigger.on in ("passed", "failed") and trigger.of not in checks]
        if not idle:
            return tuple(triggers.values())
        for table in idle:
            trigger = triggers.pop(table)
            table["of"].warn(f"the trigger {shown(trigger.of)} makes no check{_NEVER}. Give that one a check.")
