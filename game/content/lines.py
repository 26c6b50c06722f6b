"""Where things stand in a TOML text, which tomllib does not tell."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from game.content.faults import Address

# A string that is left open runs to the end of its line or of the text, so that no text takes more than one pass.
STRING = (
    r"'''(?s:.*?)(?:'{3,5}|\Z)"
    r'|"""(?s:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'[^'\n]*+'?"
    r'|"(?:[^"\\\n]++|\\.?)*+"?'
)
_TOKEN = re.compile(rf"""{STRING}|#.*|[^\s"'#\[\]{{}},=.]+|[^ \t]""")

Token = tuple[str, int]


class Lines:
    """Call it with an address for that value's line, or else that of the nearest table around it."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __call__(self, address: Address) -> int:
        while address and address not in self._found:
            address = address[:-1]
        return self._found.get(address, 1)

    def first_line_inside(self, address: Address) -> int:
        """The line on which a string's content starts: TOML drops a line break that follows the opening quotes."""
        line = self(address)
        opening = self._text.split("\n", line)[line - 1]
        return line + opening.endswith(("'''", '"""')) * (opening.count("'''") + opening.count('"""') == 1)

    @cached_property
    def _found(self) -> dict[Address, int]:
        return _Scan(self._text).found


class _Scan:
    """Follows the structure of a text that is known to be valid."""

    def __init__(self, text: str) -> None:
        self.found: dict[Address, int] = {}
        self._tokens = _tokens(text)
        self._counts: Counter[Address] = Counter()
        table: Address = ()
        for token in self._tokens:
            if token[0] == "[":
                table = self._header()
            elif token[0] not in "]\n":
                self._pair(table, token)

    def _header(self) -> Address:
        token = next(self._tokens)
        repeated = token[0] == "["
        address = self._key((), next(self._tokens) if repeated else token, "]")
        if repeated:
            self._counts[address] += 1
            address = (*address, self._counts[address] - 1)
        self.found[address] = token[1]
        return address

    def _key(self, address: Address, token: Token, end: str) -> Address:
        while token[0] != end:
            text, line = token
            if text != ".":
                if address in self._counts:
                    address = (*address, self._counts[address] - 1)
                address = (*address, tomllib.loads(f"key = {text}")["key"] if text[0] in "\"'" else text)
                self.found.setdefault(address, line)
            token = next(self._tokens)
        return address

    def _pair(self, table: Address, token: Token) -> str:
        address = self._key(table, token, "=")
        return self._value(address, next(self._tokens))

    def _value(self, address: Address, token: Token) -> str:
        """Returns the mark that follows the value."""
        self.found.setdefault(address, token[1])
        if token[0] in ("[", "{"):
            self._members(address, listed=token[0] == "[")
        return next((text for text, _ in self._tokens if text in ",]}\n"), "\n")

    def _members(self, address: Address, listed: bool) -> None:
        index = 0
        for token in self._tokens:
            if token[0] in ",\n":
                continue
            if token[0] in "]}":
                return
            if (self._value((*address, index), token) if listed else self._pair(address, token)) in "]}":
                return
            index += 1


def _tokens(text: str) -> Iterator[Token]:
    line = 1
    for token in _TOKEN.findall(text):
        if token[0] != "#":
            yield token, line
        line += token.count("\n")
