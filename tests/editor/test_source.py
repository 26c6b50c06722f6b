import copy
import random
import re

import pytest

from game.content.editing.source import Source
from tests.editor.samples import TEXTS, notes


@pytest.mark.parametrize(
    ("before", "address", "value", "after"),
    [
        ("a  =  1 # c\n", ("a",), 2, "a  =  2 # c\n"),
        ("Hidden-Start = true\n", ("hidden_start",), False, "Hidden-Start = false\n"),
        ("a = 1 # c\nb = 2\n", ("a",), None, "# c\nb = 2\n"),
        ("a = 1\r\nb = 2", ("c",), "x", 'a = 1\r\nb = 2\r\nc = "x"'),
        ("\ufeffa = 1\nb = 2\n", ("a",), None, "\ufeffb = 2\n"),
        ("a = 1\nmap = 'x'\n", ("dark",), True, "a = 1\ndark = true\nmap = 'x'\n"),
        ("t = { a = 1, b = 2 }", ("t", "b"), None, "t = { a = 1 }"),
        ("t = { a = 1, b = 2 }", ("t", "a"), None, "t = { b = 2 }"),
        ("t = {a = 1}", ("t", "b"), 2, "t = {a = 1, b = 2}"),
        ("l = ['a', 'b', 'c']", ("l",), ["a", "c"], "l = ['a', 'c']"),
        ("l = [\n  1, # c\n  2 # d\n]", ("l",), [1, 2, 3], "l = [\n  1, # c\n  2, # d\n  3\n]"),
        ("l = [1, # c\n  2]\n", ("l",), 5, "# c\nl = 5\n"),
        ("[legend]\nA = 1\n", ("legend", "a"), 2, "[legend]\nA = 1\na = 2\n"),
        ("m = 1\n\n# u\n[[u]]\n", ("legend", "#"), 2, 'm = 1\n\n[legend]\n"#" = 2\n\n# u\n[[u]]\n'),
        ("[[u]]\na = 1\n\n[[o]]\n\n[[u]]\na = 2\n", ("u", 1, "a"), 3, "[[u]]\na = 1\n\n[[o]]\n\n[[u]]\na = 3\n"),
        ("[[u]]\na = 1\n\n[[o]]\n", ("u", 1), {"a": 2}, "[[u]]\na = 1\n\n[[u]]\na = 2\n\n[[o]]\n"),
        ("[[u]]\na = [\n1,\n]\n", ("u", 1), {}, "[[u]]\na = [\n1,\n]\n\n[[u]]\n"),
        ("m = 1\n\n[[u]]\na = 1\n\n[[o]]\n", ("u", 0), None, "m = 1\n\n[[o]]\n"),
    ],
)
def test_an_edit_touches_only_what_it_concerns(before, address, value, after):
    assert Source(before).put(address, value).text == after


def test_a_single_table_becomes_a_list_when_it_gets_a_second():
    assert Source("[u] # c\na = 1\n").append(("u",), {"a": 2}).text == "[[u]] # c\na = 1\n\n[[u]]\na = 2\n"


def _addresses(value, address=()):
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, member in members:
        yield (*address, key)
        yield from _addresses(member, (*address, key))


def _pruned(value):
    """A table or a list that is only implied goes with its last member."""
    if isinstance(value, dict):
        return {key: kept for key, member in value.items() if (kept := _pruned(member)) not in ({}, [])}
    return [_pruned(member) for member in value] if isinstance(value, list) else value


@pytest.mark.parametrize("name", TEXTS)
def test_every_value_can_be_removed_replaced_and_added_to(name):
    source, rng = Source(TEXTS[name]), random.Random(1)
    for address in _addresses(source.data):
        old = source.get(*address)
        edits = [(address, None)]
        if isinstance(old, dict):
            edits.append(((*address, "new key"), rng.choice((1, {"a": [1]}))))
        elif isinstance(old, list):
            edits.append(((*address, len(old)), old[0]))
        else:
            edits.append((address, rng.choice(("a\n'b'\"", [1, [2]], {"c": True}))))
        for where, value in edits:
            holder = expected = copy.deepcopy(source.data)
            for key in where[:-1]:
                holder = holder[key]
            if value is None:
                del holder[where[-1]]
            elif isinstance(holder, list):
                holder[where[-1] : where[-1] + 1] = [value]
            else:
                holder[where[-1]] = value
            edited = source.put(where, value)
            assert _pruned(edited.data) == _pruned(expected), (where, value)
            assert notes(edited.text) == notes(source.text)
            assert set(re.findall(r"\r\n|\r|\n", edited.text)) == {source.line_end}
