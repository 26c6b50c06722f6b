"""What all performances have in common. A performance is a generator that yields once a frame."""

import math
from collections.abc import Iterator

from game.battle.view import View
from game.ui.battle.stage import effects
from game.ui.battle.stage.puppets import Puppet
from game.ui.battle.stage.stage import Stage
from game.ui.board.camera import Camera, Point

Performance = Iterator[None]
_LINES, _LINE_HEIGHT = 3, 0.5


class Performer:
    def __init__(self, stage: Stage, camera: Camera, view: View) -> None:
        self.stage, self.camera = stage, camera
        self.view = view  # as it will be when the performance is over
        self.time = 0.0  # that this frame may still spend; infinite to skip

    @property
    def moving(self) -> bool:
        """Not skipping, nor with reduced motion."""
        return self.time != math.inf and not self.stage.calm

    def over(self, seconds: float) -> Iterator[float]:
        """Shares from 0 to 1, one for each frame that ends before the time is up."""
        spent = 0.0
        while spent + self.time < seconds:
            spent, self.time = spent + self.time, 0
            yield spent / seconds
        self.time = max(0, self.time - (seconds - spent))  # which rounding can take just below 0

    def wait(self, seconds: float) -> Performance:
        for _ in self.over(seconds):
            yield

    def show(self, *shown: effects.Effect) -> None:
        self.stage.add(*(effect for effect in shown if effect.tells or self.moving))

    def say(self, puppet: Puppet | None, words: str, colour: str, size: float = 0.3) -> None:
        """Under what is still being said there, or else in place of the oldest."""
        if puppet:
            ages = {effect.slot: number for number, (_, effect) in enumerate(self.stage.effects)}
            line = min(range(_LINES), key=lambda line: ages.get((puppet.name, line), -1))
            at = puppet.brow[0], puppet.brow[1] + line * _LINE_HEIGHT
            self.show(effects.floating(at, words, colour, size)._replace(slot=(puppet.name, line)))

    def begin(self, puppet: Puppet | None, action: str, towards: Point | None = None) -> None:
        """Nothing waits for the action to end. The frozen and the fallen do not stir."""
        if puppet and self.moving and puppet.look.status == "up" and (action == "fall" or not puppet.look.frozen):
            puppet.begin(action, self.stage.seconds - self.time, towards)

    def follow(self, *tiles: Point) -> Performance:
        for tile in tiles:
            self.camera.ensure_visible(tile, padding=0.6, at_once=self.stage.calm)
        if not self.camera.viewport.collidepoint(self.camera.to_screen(*tiles[-1])):
            yield from self.wait(0.15)
