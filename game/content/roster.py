"""Unique names, and the lookup of names that a level's parts call each other by."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from game.content.table import Value, shown
from game.names import did_you_mean, keyword


class Roster:
    """Equal names get numbers. The name without its number then stands for all of them."""

    def __init__(self, what: str, wanted: Sequence[str]) -> None:
        self._what = what
        self.names: list[str] = []
        self._meant: dict[str, list[str]] = {}
        times = Counter(map(keyword, wanted))
        taken = {word for word, number in times.items() if number == 1}
        numbers = {word: count(1) for word in times}
        for name in wanted:
            word, unique = keyword(name), name
            if times[word] > 1:
                unique = next(f"{name} {n}" for n in numbers[word] if keyword(f"{name} {n}") not in taken)
                taken.add(keyword(unique))
                self._meant.setdefault(word, []).append(unique)
            self.names.append(unique)
        self._meant |= {keyword(name): [name] for name in self.names}

    def __contains__(self, name: str) -> bool:
        return keyword(name) in self._meant

    def meant(self, name: str) -> list[str]:
        return self._meant.get(keyword(name), [])

    def spelt(self, name: str) -> str:
        """The roster's own spelling, if the name is that of just one member."""
        found = self.meant(name)
        return found[0] if len(found) == 1 else name

    def find(self, value: Value, outcome: str = "") -> tuple[str, ...]:
        """An unknown name is an error, unless an `outcome` says how the level does without it."""
        words = []
        for member in value.each():
            name = member.name()
            if name in self:
                words.append(keyword(name))
            elif name and not (outcome and value.report.enough_warnings):
                cure = did_you_mean(name, self.names) or " Use a name that the level gives."
                (member.warn if outcome else member.error)(f"no {self._what} is named {shown(name)}{outcome}.{cure}")
        return tuple(dict.fromkeys(name for word in dict.fromkeys(words) for name in self._meant[word]))

    def find_one(self, value: Value, outcome: str = "") -> str:
        found = self.find(value, outcome)
        if len(found) > 1:
            value.error(f'{shown(value.raw)} is more than one {self._what}. Name just one, such as "{found[0]}".')
        return found[0] if found else ""
