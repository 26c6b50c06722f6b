"""A player at a battle."""

from game.battle.history import History
from game.storage.saves import Table
from game.ui.battle.scene import BattleScene
from tests.ui.harness import Player


class Commander(Player):
    def __init__(self, battle, table=None, gm=False, size=(1600, 900), speed="instant"):
        super().__init__(size=size)
        self.app.change_settings(animation_speed=speed)
        self.battle, self.field = battle, BattleScene(History(battle), table or Table(), gm)
        self.open(self.field)
        self.settle()

    def settle(self):
        """Until the player is to act, someone speaks, or another screen opens."""
        for _ in range(20_000):
            self.app.step((), 1 / 60)
            if self.scene is not self.field or self.field.director.waiting or self.field.show.speech:
                self.app.step((), 1 / 60)
                if self.scene is not self.field or self.field.director.waiting or self.field.show.speech:
                    return
        raise AssertionError("the battle never waits for the player")

    def find(self, target):
        """A list is a tile."""
        if isinstance(target, list):
            camera = self.scene.show.camera
            camera.ensure_visible(target, at_once=True)
            return camera.rect_of(tuple(target)).center
        return super().find(target)

    def order(self, target):
        self.click(target)
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.press(key)
            self.settle()

    def unit(self, name):
        return self.battle.view(None).named(name)
