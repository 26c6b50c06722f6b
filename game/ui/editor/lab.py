"""The balance lab, run beside the editor: its figures in the panel, and where each side falls on the map."""

import math

import pygame
from pygame import Surface

from game.ai.lab import Result
from game.content.level import PARTY
from game.ui import theme
from game.ui.art import sprites
from game.ui.editor.desk import Desk
from game.ui.editor.forms import ROW
from game.ui.editor.lab_worker import Run
from game.ui.editor.marks import Marks
from game.ui.widgets import Box, Span, Ui

BATTLES = (50, 200, 1000)


class Lab:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.battles = BATTLES[1]
        self.run: Run | None = None
        self._text = ""  # of the level that was run

    @property
    def running(self) -> bool:
        return self.run is not None and self.run.running

    def start(self) -> None:
        """Unless that very run is under way, or has been made."""
        run, draft = self.run, self._desk.draft
        sound = run and (run.running or run.result.battles == run.battles) and run.battles == self.battles
        if not (sound and self._text == draft.source.text):
            self.stop()
            self.run, self._text = Run(draft.level, self.battles), draft.source.text

    def stop(self) -> None:
        if self.run:
            self.run.stop()

    def update(self) -> None:
        if self.run:
            self.run.gather()

    def mark(self, marks: Marks) -> None:
        """A blot's area is in proportion to how many fell on its tile."""
        result, side = self.run.result if self.run else Result(), marks.camera.tile
        spots = [(count, tile, name) for name, tiles in result.falls.items() for tile, count in tiles.items()]
        most, view = max(spots, default=(1,))[0], marks.camera.visible()
        for count, tile, name in sorted(spots, reverse=True):
            if view.collidepoint(tile):
                radius = max(2, (side / 2 - 2) * math.sqrt(count / most))
                marks.surface.blit(_blot(name, side, radius), marks.camera.rect_of(tile))
        for unit in self._desk.draft.level.units:
            if figures := result.units.get(unit.name):
                words = "falls " * (side > 50 * marks.scale) + f"{figures.fell / result.battles:.0%}"
                marks.tag(words, _colour(unit.side), 12, midtop=marks.camera.rect_of(unit.at).midbottom)

    def panel(self, ui: Ui, body: Box) -> None:
        run, foot = self.run, body.cut_bottom(ROW)
        if self.running:
            if ui.button(foot.cut_right(70), "Stop", size=15):
                self.stop()
        elif ui.button(
            foot.cut_right(70), "Run", size=15, reason="Mend the faults first." * bool(self._desk.draft.errors)
        ):
            self.start()
        self.battles = ui.choice(foot, "Battles", BATTLES, self.battles, caption=0, tip="How many battles to play.")
        with ui.scroll(body, "lab") as column:
            if run is None:
                return
            result = run.result
            ui.label(column.cut_top(20, 2), f"{result.battles} of {run.battles} battles", 15, theme.DIM)
            bar = column.cut_top(6)
            ui.plate(bar, radius=3)
            ui.plate(bar.cut_left(bar.w * result.battles // run.battles), theme.ACCENT, radius=3)
            if self._text != self._desk.draft.source.text:
                ui.paragraph(column, "The level has changed since this run.", 15, theme.WARNING)
            if run.fault:
                ui.paragraph(column, run.fault, colour=theme.WARNING)
            elif run.running and not result.battles:
                ui.paragraph(column, "The computer is playing every side. You can go on editing.", 15, theme.DIM)
            if result.battles:
                _figures(ui, column, result)


def _colour(side: str) -> str:
    return theme.FRIEND if side == PARTY else theme.FOE


def _blot(side: str, size: int, radius: float) -> Surface:
    """A disc for the party, and a diamond for the others."""
    blot, middle = Surface((size, size), pygame.SRCALPHA), size / 2
    corners = [(middle + radius * dx, middle + radius * dy) for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    for colour, stroke in ((_colour(side) + "b8", 0), (theme.INK, 1)):
        if side == PARTY:
            pygame.draw.circle(blot, colour, (middle, middle), radius, stroke)
        else:
            pygame.draw.polygon(blot, colour, corners, stroke)
    return blot


def _figures(ui: Ui, column: Box, result: Result) -> None:
    low, high = result.interval()
    head = column.cut_top(34, 0)
    ui.tip(
        head,
        "The share of these battles that it won. The true chance is very likely within the interval.",
        "objectives",
    )
    ui.label(head, f"The party wins {result.rate():.0%}", 26, theme.TEXT, "bold")
    words = f"95% interval: {low:.0%} to {high:.0%}. {result.mean_rounds:.1f} rounds on average."
    ui.paragraph(column, words + f" Draws: {result.draws}." * bool(result.draws), 15, theme.DIM)
    party, others = Span("the party", theme.FRIEND, "bold"), Span("the others", theme.FOE, "bold")
    ui.paragraph(
        column,
        ["Discs show where ", party, " falls, and diamonds ", others, ". Under each piece is how often it falls."],
        15,
        theme.DIM,
    )
    meaning = "The mean damage dealt and taken in a battle, and the share of battles in which it is brought down."
    ui.tip(_row(ui, column, ("Each battle", "Deals", "Takes", "Falls"), theme.DIM), meaning, "damage")
    for name, unit in result.units.items():
        dealt, taken, fell = (total / result.battles for total in (unit.dealt, unit.taken, unit.fell))
        row = _row(ui, column, (name, f"{dealt:.1f}", f"{taken:.1f}", f"{fell:.0%}"), _colour(unit.side))
        ui.image(
            Box(row).cut_left(12),
            sprites.glyph("shield" if unit.side == PARTY else "diamond", ui.px(12), _colour(unit.side)),
        )
        ui.tip(row, f"{name}, of the side “{unit.side}”. {meaning}", "damage", focusable=False)


def _row(ui: Ui, column: Box, cells: tuple[str, ...], colour: str) -> Box:
    whole = column.cut_top(22, 0)
    row = Box(whole)
    row.cut_left(12, 4)
    for cell in reversed(cells[1:]):
        ui.label(row.cut_right(46, 2), cell, 15, align="right")
    ui.label(row, cells[0], 15, colour)
    return whole
