"""The rule systems that can be played. A new one is added here and nowhere else."""

from collections.abc import Iterable
from functools import cache

from game.rules.amar_lite import AmarLite
from game.rules.d20.ruleset import D20
from game.rules.lite_lite import LiteLite
from game.rules.protocol import Ruleset

RULESETS: dict[str, Ruleset] = {rules.key: rules for rules in (AmarLite(), LiteLite(), D20())}


def ruleset(key: str, options: Iterable[str] = ()) -> Ruleset:
    """The system with those of the options switched on that it has."""
    return _with_options(key, frozenset(options) & frozenset(RULESETS[key].options))


@cache
def _with_options(key: str, chosen: frozenset[str]) -> Ruleset:
    # One object for each choice, since odds are cached by it.
    return type(RULESETS[key])(chosen) if chosen else RULESETS[key]
