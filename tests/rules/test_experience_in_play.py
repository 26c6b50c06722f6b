"""Each kind of success that could have failed is counted in a battle."""

import pytest

from game.battle.commands import Pick, Search
from tests.scene import rolled, scene, unit


@pytest.mark.parametrize(("dr", "face", "points"), [(7, 4, {"awareness": 1}), (7, 3, {}), (4, 1, {})])
def test_a_search(dr, face, points):
    battle = scene("A...#g", f'[[object]]\nkind = "trap"\nat = [3, 0]\nspot = {dr}', turn="Aleena")
    rolled(battle, Search(), face)
    assert unit(battle, "Aleena").kit.experience.points == points


def test_a_picked_pocket():
    battle = scene("Ag", turn="Aleena")
    rolled(battle, Pick("Goblin"), 6, 1)
    assert unit(battle, "Aleena").kit.experience.points == {"sleight": 1}
