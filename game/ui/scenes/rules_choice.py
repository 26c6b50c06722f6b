"""Choosing a rule system, and its optional rules."""

from game.names import spoken
from game.rules.protocol import Ruleset
from game.rules.systems import RULESETS
from game.ui.widgets import Box, Ui


def choose_rules(ui: Ui, box: Box, key: str, *, summed_up: bool = False) -> str:
    """With `summed_up`, the system's summary is the tip."""
    titles = {key: rules.title for key, rules in RULESETS.items()}
    tip, topic = (RULESETS[key].summary, "about") if summed_up else ("", "")
    return ui.choice(box, "Rules", titles, key, caption=0, tip=tip, topic=topic)


def choose_options(ui: Ui, column: Box, rules: Ruleset, chosen: frozenset[str]) -> frozenset[str]:
    """The options of other systems stay as they are."""
    cells = column.cells(len(rules.options), 200, 30, 4)
    for (option, sentence), cell in zip(rules.options.items(), cells, strict=True):
        on = ui.toggle(cell, spoken(option).capitalize(), option in chosen, tip=sentence)
        chosen = chosen | {option} if on else chosen - {option}
    return chosen
