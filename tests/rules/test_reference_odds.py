"""Odds against figures that were worked out apart from this code."""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from game.rules.odds import odds
from game.rules.spells import SPELLS
from tests.rules.bench import AMAR, carrying, kind, shot, strike

REFERENCE = tomllib.loads(Path(__file__).with_name("reference_odds.toml").read_text("utf-8"))


@pytest.mark.parametrize(("pair", "expected"), REFERENCE["melee"].items())
def test_melee(pair, expected):
    found = odds(strike(AMAR, *map(kind, pair.split(">"))))
    assert found.chance == Fraction(expected["hit"])
    assert found.harm[1] == {int(points): Fraction(chance) for points, chance in expected["lost"].items()}


@pytest.mark.parametrize(("name", "expected"), REFERENCE["missile"].items())
def test_missiles(name, expected):
    slinger = carrying(kind(name), "sling")
    assert [str(odds(shot(AMAR, slinger, kind("goblin"), metres)).chance) for metres in (7, 15, 30)] == expected


@pytest.mark.parametrize(("spell", "expected"), REFERENCE["spells"].items())
def test_spells(spell, expected):
    for wizard in ("Endragoel", "Alathriel"):
        assert str(odds(AMAR.cast(kind(wizard), SPELLS[spell], (kind("goblin"),))).chance) == expected


@pytest.mark.parametrize(("name", "expected"), REFERENCE["climb"].items())
def test_climbs(name, expected):
    surfaces = ("steep_slope", "tree", "cliff", "castle_wall", "rope")
    assert [str(odds(AMAR.climb(kind(name), surface, 10)).chance) for surface in surfaces] == expected
