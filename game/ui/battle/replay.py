"""Watching a recorded battle, with pause, step and speed."""

import math

from game.battle.history import History, OutOfStepError, repeat
from game.content.level import PARTY
from game.storage.saves import HUMAN, Table
from game.ui import theme
from game.ui.battle.field import Field
from game.ui.battle.hud.layout import layout
from game.ui.battle.journal import Journal
from game.ui.battle.show import Show
from game.ui.scene import FULL_RATE
from game.ui.widgets import Box, Ui

SPEEDS = {0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×"}
_SPEECH_SECONDS, _COMMANDS_A_FRAME = 2.5, 12
_WIDEST = 700


class ReplayScene(Field):
    def __init__(self, history: History, table: Table) -> None:
        self.history, self.battle = history, history.at_start()
        person = next((side for side, player in table.players.items() if player == HUMAN), PARTY)
        # A battle that is not over may yet be resumed, so its secrets are kept.
        self.viewer = None if history.battle.state.winner or person not in self.battle.state.knowledge else person
        super().__init__(Show(self.battle.view(self.viewer)))
        self.played, self.length = 0, len(history.record.commands)
        self.paused, self.speed, self._spoken = False, 1.0, 0.0

    def frame_rate(self) -> int:
        return super().frame_rate() if self.paused or self.played >= self.length else FULL_RATE

    def update(self, dt: float) -> None:
        super().update(dt)
        show = self.show
        dt *= self.speed
        self._spoken = self._spoken + dt * (not self.paused) if show.speech else 0
        if self._spoken > _SPEECH_SECONDS:
            show.skip()
        show.stage.update(dt)
        show.advance(dt)
        if not (self.paused or show.busy):
            self._play_next(_COMMANDS_A_FRAME)

    def _play_next(self, most: int) -> None:
        """Passes over commands that show nothing."""
        for command, checksum in self.history.record.commands[self.played : min(self.length, self.played + most)]:
            try:
                told = repeat(self.battle, command, checksum).for_side(self.viewer)
            except OutOfStepError as error:
                self.length = self.played
                self.app.refuse(str(error))
                return
            self.played += 1
            if told:
                self.show.present(told, self.battle.view(self.viewer), self.played)
                return

    def _step(self) -> None:
        self.paused = True
        while self.show.busy:
            self.show.speech = None
            self.show.advance(math.inf)
        self._play_next(self.length)

    def _restart(self) -> None:
        self.battle, self.played, self.show.journal = self.history.at_start(), 0, Journal()
        self.paused = True
        self.show.cut_to(self.battle.view(self.viewer))

    def act(self, action: str) -> None:
        if action == "cancel":
            self.close()
        elif action in ("next_target", "previous_target"):
            speeds = list(SPEEDS)
            place = speeds.index(self.speed) + (1 if action == "next_target" else -1)
            self.speed = speeds[max(0, min(len(speeds) - 1, place))]
        super().act(action)

    def draw(self, ui: Ui) -> None:
        places = layout(ui.screen)
        controls = places.bar.move(0, -places.speech.h - 8) if self.show.speech else places.bar
        surround = self.draw_surround(ui, places, controls.centred(_WIDEST, controls.h))
        if self.show.view.active:
            surround.draw_card(self.show.view.active)
        self._controls(ui, controls)
        self.draw_speech(ui, places)

    def _controls(self, ui: Ui, room: Box) -> None:
        inside = ui.panel(room.centred(_WIDEST, room.h), padding=5 if ui.cramped else 12)
        track = inside.cut_top(15, 2) if ui.cramped else inside.cut_top(20)
        ui.tip(track, "The commands that have been shown, of all in the record.")
        ui.label(track.cut_right(110), f"{self.played} of {self.length}", 15, theme.DIM, align="right")
        track = track.centred(track.w, 8)
        ui.plate(track, radius=3)
        ui.plate(track.move_to(w=track.w * self.played // max(1, self.length)), theme.ACCENT, radius=3)
        over = "The record ends here." if self.played >= self.length else ""
        if ui.button(
            inside.cut_left(ui.button_width("Pause") + 12),
            "Play" if self.paused else "Pause",
            primary=True,
            action="end_turn",
            reason=over,
        ):
            self.paused = not self.paused
        if ui.button(
            inside.cut_left(ui.button_width("Step")), "Step", action="confirm", reason=over, tip="One command."
        ):
            self._step()
        if ui.button(inside.cut_left(ui.button_width("Restart")), "Restart", action="rewind"):
            self._restart()
        if ui.button(inside.cut_right(ui.button_width("Close")), "Close"):
            self.close()
        self.speed = ui.choice(inside, "Speed", SPEEDS, self.speed, caption=0)
