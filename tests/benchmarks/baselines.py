"""What the game is measured against. Machines drift, so each is taken just before the figures that stand beside it."""

import math
import random
import statistics
from collections import deque
from dataclasses import dataclass
from functools import cache
from itertools import product

import pygame
import pyscroll

from tests.benchmarks.levels import mirror_rows
from tests.benchmarks.measuring import Baseline, timed

BARE_WINDOW = "import pygame; pygame.display.init(); pygame.display.set_mode((1600, 900)); pygame.display.flip()"
SCREEN, PAN_PIXELS, FRAMES = (1920, 1080), 8, 600
_TILE = 48


class _TwoLayers(pyscroll.data.PyscrollDataAdapter):
    """Ground everywhere, and a translucent bush on three tiles in ten."""

    tile_size, map_size, visible_tile_layers = (_TILE, _TILE), (256, 256), (0, 1)

    def __init__(self, chance):
        super().__init__()
        self.ground = pygame.image.frombuffer(chance.randbytes(4 * _TILE**2), self.tile_size, "RGBX").convert()
        self.bush = pygame.Surface(self.tile_size, pygame.SRCALPHA)
        pygame.draw.circle(self.bush, "green", self.bush.get_rect().center, 20)
        self.bushes = {tile for tile in product(range(256), repeat=2) if chance.random() < 0.3}

    def get_animations(self):
        return []

    def _get_tile_image(self, x, y, layer):
        return (self.bush if (x, y) in self.bushes else None) if layer else self.ground


def pyscroll_frame(screen):
    """pyscroll scrolls a map diagonally, with 60 sprites between its two layers."""
    chance = random.Random(1)
    layers = _TwoLayers(chance)
    renderer = pyscroll.BufferedRenderer(layers, SCREEN)
    places = ([chance.randrange(side - _TILE) for side in SCREEN] for _ in range(60))
    sprites = [(layers.bush, layers.bush.get_rect(topleft=place), 0) for place in places]

    def frame(number):
        renderer.center((2000 + PAN_PIXELS * number,) * 2)
        renderer.draw(screen, screen.get_rect(), sprites)

    return Baseline("pyscroll_frame", statistics.median(timed(frame, number) for number in range(FRAMES)))


@dataclass
class _Fighter:
    side: int
    at: tuple[int, int]
    body: int
    armor: int
    awareness: int
    melee: int
    damage: int
    missile: int
    metres: int
    missile_damage: int
    reload: int
    ready: int = 0


# The six heroes, from `body` to `reload`.
_SHEETS = {
    "A": (6, 1, 3, 4, 0, 4, 15, 0, 1),
    "E": (6, 0, 1, 3, 0, 1, 0, 0, 1),
    "B": (8, 3, 1, 5, 4, 2, 40, 4, 2),
    "S": (7, 2, 1, 3, 0, 6, 40, 4, 2),
    "H": (5, 1, 5, 3, 0, 5, 30, 2, 1),
    "L": (4, 0, 3, 2, 0, 1, 0, 0, 1),
}


class _BareField:
    """Moves, melee and missiles on the mirror map, and nothing else. Distances and sight are remembered."""

    def __init__(self):
        marks = {(x, y): mark for y, row in enumerate(mirror_rows()) for x, mark in enumerate(row)}
        self.floor = {tile for tile, mark in marks.items() if mark != "#"}
        self.heroes = [(mark.islower(), tile, *_SHEETS[mark.upper()]) for tile, mark in marks.items() if mark.isalpha()]
        self.around = {tile: list(self._around(*tile)) for tile in self.floor}
        self.distances, self.sees = cache(self._distances), cache(self._sees)

    def _around(self, x, y):
        for to_x, to_y in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            if (to_x, to_y) != (x, y) and self.floor >= {(to_x, to_y), (to_x, y), (x, to_y)}:
                yield to_x, to_y

    def _distances(self, goal):
        steps, frontier = {goal: 0}, deque([goal])
        while frontier:
            here = frontier.popleft()
            fresh = [tile for tile in self.around[here] if tile not in steps]
            steps.update(dict.fromkeys(fresh, steps[here] + 1))
            frontier.extend(fresh)
        return steps

    def _sees(self, start, end):
        (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
        length = max(abs(across), abs(down))
        return all((round(x + across * n / length), round(y + down * n / length)) in self.floor for n in range(length))

    def battle(self, seed):
        share = random.Random(seed).random
        fighters = [_Fighter(*hero) for hero in self.heroes]

        def die():
            return 1 + int(6 * share())

        for round_ in range(1, 101):
            for fighter in sorted(fighters, key=lambda each: die() + each.awareness, reverse=True):
                foes = [each for each in fighters if each.body > 0 and each.side != fighter.side]
                if not foes:
                    return
                if fighter.body > 0:
                    self._turn(fighter, foes, fighters, round_, die)

    def _turn(self, me, foes, fighters, round_, die):
        foe = min(foes, key=lambda each: math.dist(me.at, each.at))
        metres, engaged = 2 * math.dist(me.at, foe.at), foe.at in self.around[me.at]
        difficulty = 5 + 5 * (2 * metres > me.metres) + 5 * (metres > me.metres)
        if not engaged and round_ >= me.ready and difficulty <= 6 + me.missile and self.sees(me.at, foe.at):
            me.ready = round_ + me.reload
            if me.missile + die() >= difficulty:
                foe.body -= max(0, me.missile_damage + die() - foe.armor)
            return
        reached, taken = {me.at}, {each.at for each in fighters if each.body > 0}
        for _ in range(0 if engaged else 3):
            reached |= {tile for here in reached for tile in self.around[here] if tile not in taken}
        me.at = min(reached, key=self.distances(foe.at).get)
        if foe.at in self.around[me.at] and me.melee + die() > foe.melee + die():
            foe.body -= max(0, me.damage + die() - foe.armor)


def bare_battle():
    field = _BareField()
    return Baseline("bare_battle", statistics.median(timed(field.battle, seed) for seed in range(400)))
