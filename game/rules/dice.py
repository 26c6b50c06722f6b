"""Dice. A rule is a function of frozen inputs and a `Dice`; real dice play it, and `odds` runs it down every path."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

Term = tuple[str, int]  # a named number that is added to a die
Terms = tuple[Term, ...]


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    """One throw, with all that the log shows of it."""

    who: int  # 0 for whoever acts, then the targets in order
    purpose: str
    sides: int
    faces: tuple[int, ...]
    terms: Terms
    total: int
    against: int | None = None
    success: bool | None = None
    under: bool = False  # the terms add up to `against`, and the die has to be at or under it

    def succeeds_with(self, face: int) -> bool:
        """For a roll of one die against a number."""
        assert self.against is not None
        return face <= self.against if self.under else face + added(self.terms) >= self.against


def added(terms: Terms) -> int:
    total = 0
    for _, value in terms:
        total += value
    return total


class Dice(ABC):
    """Throws dice and keeps the record of one blow."""

    def __init__(self) -> None:
        self.rolls: list[Roll] = []
        self.earned: list[tuple[int, str]] = []

    @abstractmethod
    def face(self, sides: int, cuts: Sequence[int] | None = None) -> int:
        """With `cuts`, the caller tells faces apart only by which of those values they have reached."""

    def total(self, who: int, purpose: str, terms: Terms = (), sides: int = 6, count: int = 1) -> int:
        faces = (self.face(sides),) if count == 1 else tuple([self.face(sides) for _ in range(count)])
        total = sum(faces) + added(terms)
        self.rolls.append(Roll(who, purpose, sides, faces, terms, total))
        return total

    def match(self, who: int, purpose: str, terms: Terms, dr: int) -> bool:
        """A die plus the terms, which succeeds if it matches the DR."""
        bonus = added(terms)
        face = self.face(6, (dr - bonus,))
        success = face + bonus >= dr
        self.rolls.append(Roll(who, purpose, 6, (face,), terms, face + bonus, dr, success))
        return success

    def under(self, who: int, purpose: str, terms: Terms) -> tuple[bool, bool]:
        """A d20 at or under the terms: whether it succeeds, and whether it is a natural 1."""
        target = added(terms)
        face = self.face(20, (2, target + 1))
        self.rolls.append(Roll(who, purpose, 20, (face,), terms, face, target, face <= target, under=True))
        return face <= target, face == 1

    def margin(self, who: int, purpose: str, terms: Terms) -> int:
        """How far a d20 falls under the terms."""
        target, face = added(terms), self.face(20)
        self.rolls.append(Roll(who, purpose, 20, (face,), terms, face, target, under=True))
        return target - face

    def credit(self, who: int, skill: str) -> None:
        """Notes a success that could have failed, for experience."""
        self.earned.append((who, skill))


class WrongFaceError(Exception):
    """A face that was rolled at the table is not on the die that the rules call for."""


_64_BITS = 2**64 - 1


class Stream(Struct):
    """The coming faces. SplitMix64: one number of state, and the same faces on every machine and Python."""

    state: int
    waiting: list[int] = []  # rolled at a real table, and taken first
    drawn: int = 0

    @classmethod
    def seeded(cls, seed: int | None = None) -> "Stream":
        return cls(_scramble((fresh_seed() if seed is None else seed) & _64_BITS))

    def draw(self, sides: int) -> int:
        self.drawn += 1
        if self.waiting:
            face = self.waiting.pop(0)
            if face > sides:
                raise WrongFaceError(f"The rules call for a d{sides}, which has no {face}. Give the dice again.")
            return face
        self.state = (self.state + 0x9E3779B97F4A7C15) & _64_BITS
        return (_scramble(self.state) * sides >> 64) + 1


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8)) >> 1


def _scramble(z: int) -> int:
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _64_BITS
    z = (z ^ z >> 27) * 0x94D049BB133111EB & _64_BITS
    return z ^ z >> 31


class RealDice(Dice):
    def __init__(self, stream: Stream) -> None:
        super().__init__()
        self.stream = stream

    def face(self, sides: int, cuts: Sequence[int] | None = None) -> int:
        return self.stream.draw(sides)
