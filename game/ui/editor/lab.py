"""The balance lab, run beside the editor: its figures in the panel, and where each side falls on the map."""

import math

import pygame
from pygame import Surface

from game.ai.lab import Result
from game.content.level import PARTY
from game.ui import theme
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

    def under_pieces(self, marks: Marks) -> None:
        """A disc's area is in proportion to how many fell on its tile."""
        falls, side = self.run.result.falls if self.run else {}, marks.camera.tile
        spots = [(count, tile, name) for name, tiles in falls.items() for tile, count in tiles.items()]
        most, view = max(spots, default=(1,))[0], marks.camera.visible()
        for count, tile, name in sorted(spots, reverse=True):
            if view.collidepoint(tile):
                disc, middle = Surface((side, side), pygame.SRCALPHA), (side // 2, side // 2)
                radius = max(2, (side / 2 - 2) * math.sqrt(count / most))
                pygame.draw.circle(disc, _colour(name) + "b8", middle, radius)
                marks.surface.blit(disc, marks.camera.rect_of(tile))
                pygame.draw.aacircle(marks.surface, theme.INK, marks.camera.rect_of(tile).center, radius + 1, 1)

    def over_pieces(self, marks: Marks) -> None:
        result = self.run.result if self.run else Result()
        for unit in self._desk.draft.level.units:
            if figures := result.units.get(unit.name):
                words = f"falls {figures.fell / result.battles:.0%}"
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


def _figures(ui: Ui, column: Box, result: Result) -> None:
    low, high = result.interval()
    ui.label(column.cut_top(34, 0), f"The party wins {result.rate():.0%}", 26, theme.TEXT, "bold")
    words = f"95% interval: {low:.0%} to {high:.0%}. {result.mean_rounds:.1f} rounds on average."
    ui.paragraph(column, words + f" Draws: {result.draws}." * bool(result.draws), 15, theme.DIM)
    party, others = Span("the party", theme.FRIEND, "bold"), Span("the others", theme.FOE, "bold")
    ui.paragraph(column, ["Discs show where ", party, " and ", others, " fall."], 15, theme.DIM)
    _row(ui, column, ("Each battle", "Deals", "Takes", "Falls"), theme.DIM)
    for name, unit in result.units.items():
        dealt, taken, fell = (total / result.battles for total in (unit.dealt, unit.taken, unit.fell))
        _row(ui, column, (name, f"{dealt:.1f}", f"{taken:.1f}", f"{fell:.0%}"), _colour(unit.side))


def _row(ui: Ui, column: Box, cells: tuple[str, ...], colour: str) -> None:
    row = column.cut_top(22, 0)
    for cell in reversed(cells[1:]):
        ui.label(row.cut_right(46, 2), cell, 15, align="right")
    ui.label(row, cells[0], 15, colour)
