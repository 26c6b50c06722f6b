"""A TOML text, changed by splicing: whatever an edit does not concern keeps its bytes, and no comment is ever lost.

tomlkit writes the new keys and values. Its own documents will not do: merely by reading and writing, they move a
[[unit]] that follows an [[object]] up to the other units.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import tomlkit

from game.content.faults import Address
from game.content.places import Place, Places
from game.content.spelling import match
from game.content.syntax import normalised

LINE_END = re.compile(r"\r\n|\r|\n")
Splice = tuple[int, int, str]


def written(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key(key)} = {written(each)}' for key, each in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    return str(tomlkit.item(value).as_string())


def listed(value: Any) -> list[Any]:
    """Where a list is wanted, a single value will do."""
    return value if isinstance(value, list) else [] if value is None else [value]


def _key(*parts: str | int) -> str:
    return ".".join(tomlkit.key(part).as_string() for part in parts if isinstance(part, str))


def _pair(keys: Address, value: Any) -> str:
    if keys == ("say",) and isinstance(value, list):
        return "".join(["say = [\n", *(f"  {written(line)},\n" for line in value), "]"])
    return f"{_key(*keys)} = {written(value)}"


def table_text(address: Address, table: Mapping[str, Any]) -> str:
    return _section(f"[{_key(*address)}]", table)


def _section(heading: str, table: Mapping[str, Any]) -> str:
    return "\n".join([heading, *(_pair((key,), value) for key, value in table.items())])


class Source:
    """Never changes: each edit gives another. An address may spell its keys otherwise than the author does."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def data(self) -> dict[str, Any]:
        return tomllib.loads(normalised(self.text))

    @cached_property
    def places(self) -> Places:
        return Places(self.text)

    @cached_property
    def line_end(self) -> str:
        first = LINE_END.search(self.text)
        return first[0] if first else "\n"

    def get(self, *address: str | int) -> Any:
        """The value, or None."""
        return self._follow(address)[1]

    def each(self, *address: str | int) -> list[Address]:
        """The addresses of a list's members."""
        return [(*address, n) for n in range(len(listed(self.get(*address))))]

    def entries(self, *address: str | int) -> list[Address]:
        """The addresses of a table's values."""
        table = self.get(*address)
        return [(*address, key) for key in table] if isinstance(table, dict) else []

    def typed(self, address: Address) -> Address:
        """The address as the author spells it."""
        return self._follow(address)[0]

    def lines_of(self, address: Address) -> range:
        places = self.places.under(self.typed(address))
        if not places:
            return range(0)
        ends = places[0].start, max(place.end for place in places)
        first, last = (len(LINE_END.findall(self.text, 0, at)) + 1 for at in ends)
        return range(first, last + 1)

    def put(self, address: Address, value: Any) -> "Source":
        """None removes. Of a list or a table, only the members that differ are touched."""
        address, old = self._follow(address)
        if repr(old) == repr(value):
            return self
        if value is None:
            return self._remove(address)
        if old is None:
            return self._add(address, value)
        if isinstance(old, dict) and isinstance(value, dict):
            source = self
            for key in (*value, *(key for key in old if key not in value)):
                source = source.put((*address, key), value.get(key))
            return source
        if isinstance(old, list) and isinstance(value, list):
            return self._put_list(address, old, value)
        place = self.places.found.get(address)
        return self.replace({address: value}) if place and place.value else self._remove(address).put(address, value)

    def append(self, address: Address, value: Any) -> "Source":
        address, old = self._follow(address)
        if old is None or isinstance(old, list):
            return self.put((*address, len(old or ())), value)
        place = self.places.found.get(address)
        if place is None:
            return self._remove(address).put(address, [old, value])
        start = place.value or place.start
        return self.spliced([(start, start, "["), (place.end, place.end, "]")]).append(address, value)

    def replace(self, values: Mapping[Address, Any]) -> "Source":
        """Many values at once, each of which is written out in the text at its typed address."""
        splices = []
        for address, value in values.items():
            place = self.places.found[address]
            assert place.value
            splices += [*self._rescued_comments(place), (place.value, place.end, written(value))]
        return self.spliced(splices) if splices else self

    def renamed(self, address: Address, key: str) -> "Source":
        """The table or value under another key, wherever that is written."""
        address = self.typed(address)
        return self.spliced((start, end, _key(key)) for other, start, end in self.places.keys if other == address)

    def spliced(self, splices: Iterable[Splice]) -> "Source":
        """New text gets the author's line ends."""
        parts, done = [], 0
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            parts += [self.text[done:start], text.replace("\n", self.line_end)]
            done = max(done, end)
        return Source("".join([*parts, self.text[done:]]))

    def _follow(self, address: Address) -> tuple[Address, Any]:
        typed: list[str | int] = []
        value: Any = self.data
        for key in address:
            if isinstance(key, int):
                if key == 0 and value is not None and not isinstance(value, list):
                    continue
                value = value[key] if isinstance(value, list) and key < len(value) else None
            elif isinstance(value, dict):
                # Letter case tells the legend's characters apart.
                if key not in value and len(key) > 1:
                    key = next((other for other in value if match(other, (key,))), key)
                value = value.get(key)
            else:
                value = None
            typed.append(key)
        return tuple(typed), value

    def _put_list(self, address: Address, old: list[Any], new: list[Any]) -> "Source":
        source, kept = self, list(old)
        while len(kept) > len(new):
            gone = next((n for n, member in enumerate(new) if member != kept[n]), len(kept) - 1)
            source = source._remove((*address, gone))
            del kept[gone]
        for index, member in enumerate(new):
            source = source.put((*address, index), member)
        return source

    def _add(self, address: Address, value: Any) -> "Source":
        parent, key = address[:-1], address[-1]
        if not isinstance(self.get(*parent), list if isinstance(key, int) else dict):
            return self.put(parent, [value] if isinstance(key, int) else {key: value})
        holder = self.places.found.get(parent)
        if holder and holder.value:
            return self._add_member(holder, written(value) if isinstance(key, int) else _pair(address[-1:], value))
        if holder:
            return self._add_under(holder, address, value)
        below = self.places.under(parent)
        first = below[0]
        if isinstance(key, int):
            return self._add_after(
                max(place.end for place in below), "\n" + _section(self.text[first.start : first.end], value)
            )
        if first.holder is None:
            return self.spliced([(first.start, first.start, table_text(parent, {key: value}) + "\n\n")])
        dotted = f"{_key(*address[len(first.holder.address) :])} = {written(value)}"
        return self._add_member(first.holder, dotted) if first.holder.value else self._add_line(first, dotted)

    def _add_under(self, heading: Place, address: Address, value: Any) -> "Source":
        if not heading.address and isinstance(value, dict):
            return self._add_after((heading.members or [heading])[-1].end, "\n" + table_text(address, value))
        if not heading.address and isinstance(value, list) and value and isinstance(value[0], dict):
            sections = (_section(f"[[{_key(*address)}]]", table) for table in value)
            return self._add_after(len(self.text.rstrip()), "\n" + "\n\n".join(sections))
        # The level's settings stay together above its map.
        above = [each for each in heading.members if each.start < self._map_start(heading)]
        return self._add_line((above or heading.members or [heading])[-1], _pair(address[-1:], value))

    def _map_start(self, heading: Place) -> int:
        drawn = self.places.found.get(self.typed(("map",)))
        return drawn.start if drawn and not heading.address else len(self.text)

    def _add_line(self, after: Place, text: str) -> "Source":
        return self._add_after(after.end, self._indent(after) + text)

    def _add_after(self, offset: int, text: str) -> "Source":
        end = self._end_of_line(offset)
        return self.spliced([(end, end, f"\n{text}")])

    def _add_member(self, holder: Place, text: str) -> "Source":
        if not holder.members:
            padded = f" {text} " if self.text[holder.end - 1] == "}" else text
            return self.spliced([(holder.end - 1, holder.end - 1, padded)])
        last = holder.members[-1]
        end = self._end_of_line(last.comma or last.end)
        if end >= holder.end or self.text[holder.end - 1] == "}":
            return self.spliced([(last.end, last.end, f", {text}")])
        comma = [] if last.comma else [(last.end, last.end, ",")]
        return self.spliced([*comma, (end, end, f"\n{self._indent(last)}{text}{',' if last.comma else ''}")])

    def _remove(self, address: Address) -> "Source":
        places = [
            place
            for place in self.places.under(address)
            if not (place.holder and place.holder.value and len(place.holder.address) >= len(address))
        ]
        if len(places) > 1 and any(place.holder and place.holder.value for place in places):
            # Dotted keys in an inline table go one at a time, since each changes the commas round the next.
            return self._remove(places[-1].address)._remove(address)
        return self.spliced(splice for place in places for splice in self._cuts(place))

    def _cuts(self, place: Place) -> list[Splice]:
        cuts, start, end = self._rescued_comments(place), place.start, place.end
        if place.comma and not self.text[end : place.comma].strip():
            end = place.comma + 1
        elif place.comma:
            cuts.append((place.comma, place.comma + 1, ""))
        elif place.holder and len(place.holder.members) > 1 and (comma := place.holder.members[-2].comma):
            cuts.append((comma, comma + 1, ""))
        line_start, line_end = self._start_of_line(start), self._end_of_line(end)
        before, after = self.text[line_start:start], self.text[end:line_end]
        if before.strip() and not place.comma:
            return [*cuts, (line_start + len(before.rstrip()), end, "")]
        if before.strip() or after.strip():
            return [*cuts, (start, line_end - len(after.lstrip()), "")]
        if place.value is None:
            line_start = self._start_of_blank_line(line_start)
        return [*cuts, (line_start, line_end + len(self._break_at(line_end)), "")]

    def _rescued_comments(self, place: Place) -> list[Splice]:
        """Those inside a value that goes are put above the line that held it."""
        inside = [text for offset, text in self.places.comments if place.start <= offset < place.end]
        while place.holder and place.holder.value:
            place = place.holder
        start = self._start_of_line(place.start)
        return [(start, start, f"{text}\n") for text in inside]

    def _indent(self, place: Place) -> str:
        line = self.text[self._start_of_line(place.start) : place.start]
        return line[: len(line) - len(line.lstrip())]

    def _start_of_line(self, offset: int) -> int:
        start = max(self.text.rfind("\n", 0, offset), self.text.rfind("\r", 0, offset)) + 1
        return start or int(self.text.startswith("\ufeff"))

    def _start_of_blank_line(self, line_start: int) -> int:
        """Of the line above, if that is blank."""
        above = self._start_of_line(max(0, line_start - 1 - self.text.endswith("\r\n", 0, line_start)))
        return line_start if self.text[above:line_start].strip() else above

    def _end_of_line(self, offset: int) -> int:
        found = LINE_END.search(self.text, offset)
        return found.start() if found else len(self.text)

    def _break_at(self, offset: int) -> str:
        found = LINE_END.match(self.text, offset)
        return found[0] if found else ""
