"""Between two people at one keyboard."""

from pygame import Surface

from game.ui import theme
from game.ui.app import App
from game.ui.battle import sides
from game.ui.battle.director import Director
from game.ui.scenes.message import Message

_BASES = {"friend": "round", "foe": "six-sided", "neutral": "square", "other": "square"}


class Curtain(Message):
    def paint(self, surface: Surface) -> None:
        surface.fill(theme.PANEL_BOTTOM)


def pass_on(app: App, director: Director) -> None:
    """The curtain falls only if the two know different things."""
    battle = director.battle
    mine, theirs = ({unit.name for unit in battle.view(side).units} for side in (director.side, battle.side_to_act))
    director.hand_over()
    turn = f"{sides.called(director.side)}'s turn"
    if mine != theirs or any(unit.kit.secret for unit in director.show.view.units):
        bases = _BASES[battle.level.standing(director.side)]
        advice = f"Its figures stand on {bases} bases. The other player looks away now."
        app.push(Curtain(turn, advice, {"Ready": None}))
    else:
        app.toast(f"{turn}.")
