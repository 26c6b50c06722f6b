"""Playing a battle: turns keys and clicks into orders."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Surface

from game.ai.march import March
from game.battle import commands as c
from game.battle.history import History
from game.grid.terrain import Tile
from game.storage import saves, slots
from game.storage.saves import Table
from game.ui import pacing, sound
from game.ui.art import sprites
from game.ui.battle import aids, hints
from game.ui.battle.aiming import Proposal
from game.ui.battle.director import Director
from game.ui.battle.field import Field
from game.ui.battle.hud.panels import Panels
from game.ui.battle.keeper import Keeper, wait_for_writes
from game.ui.battle.marks import Marks
from game.ui.battle.pointing import Pointing
from game.ui.battle.screens import ending, handover, inventory, pause
from game.ui.battle.tools import Tool, coming_icons
from game.ui.battle.watcher import LevelWatcher
from game.ui.keys import WAYS
from game.ui.scene import FULL_RATE
from game.ui.widgets import Box, Ui

_QUICK_FRAME, _LATEST_AUTOSAVE = 0.005, 0.25  # seconds


class BattleScene(Field):
    def __init__(self, history: History, table: Table, gm: bool = False) -> None:
        self.director = Director(history, table, gm)
        super().__init__(self.director.show)
        self.keeper, self.pointing = Keeper(history, table), Pointing()
        self.watcher, self.adviser = LevelWatcher(table), hints.Adviser()
        self.panels = Panels(self)
        self._turn: tuple[int, int] | None = None  # the last that was announced
        self._turn_began = 0.0
        self._recorded = len(history.record.commands)
        self._wants_autosave = self._ended = self._loots = self._steering = False

    # Time

    def frame_rate(self) -> int:
        working = not (self.director.waiting or self.director.over or self.show.speech)
        awaited = self.keeper.busy or self.adviser.busy or self.pointing.pondering or self.panels.behind
        return FULL_RATE if working or awaited or self._wants_autosave else super().frame_rate()

    def update(self, dt: float) -> None:
        super().update(dt)
        director, app = self.director, self.app
        director.opponent = app.settings.opponent
        director.update(dt, app.settings.pace)
        for notice in (*director.notices, *self.keeper.news()):
            app.toast(notice)
        director.notices.clear()
        if director.other_player_next:
            handover.pass_on(app, director)
        self.pointing.take_up(self.show.view if director.waiting else None)
        if director.waiting:
            self._await_player()
        elif director.over and not self._ended and not self.show.stage.effects:
            self._ended = True
            self.keeper.autosave()
            self._record()
            app.push(ending.Ending(self))
        self._follow_pointer()
        self.watcher.check(self, director.battle.state.rules, director.battle.state.options)

    def _await_player(self) -> None:
        state, aim = self.director.battle.state, self.pointing.aim
        self._ended = False
        if self._turn != (state.round, state.place):
            self._turn, self._wants_autosave, self.panels.bar.page = (state.round, state.place), True, 0
            self._turn_began = self.app.seconds
            sound.play("turn")
            pacing.afterwards(partial(sprites.read_icons_ahead, coming_icons(self.show.view)))
            if aim:
                self.frame(aim.unit)
                self.pointing.point_at(aim.unit.tile if self._steering else self.pointing.tile)
        if aim and self._loots:
            self._loots = False
            self.app.push(inventory.Inventory(self.director, aim.unit.name))
        elif aim and (
            not aim.unit.able or (self.app.settings.auto_end_turn and aim.spent and not self.director.history.can_undo)
        ):
            self.director.order([c.End()])
        if aim and (advice := self.adviser.advice(aim)):
            self.pointing.put_down()
            self.pointing.hinted, self.pointing.advice = advice.proposal, advice.words
            self._steering = True
            self.pointing.point_at(None)

    def _follow_pointer(self) -> None:
        pointing = self.pointing
        if not self._steering:
            pointing.point_at(None if self.ui.has_pointer or self.app.pointer[0] < 0 else self._tile_under_pointer())
        self.panels.follow()

    def _tile_under_pointer(self) -> Tile | None:
        camera, view, tool = self.show.camera, self.show.view, self.pointing.tool
        tile = camera.tile_at(self.app.pointer)
        at_tiles = self.pointing.measuring or self.pointing.errand or (tool and tool.spell and tool.spell.blast)
        puppet = None if at_tiles or view.standing_on(tile) else self.show.stage.figure_at(camera, self.app.pointer)
        other = view.named(puppet.name) if puppet else None
        # A friend's head must not keep the player from the tile behind it.
        if other and view.active and (other.side != view.active.side or (tool and tool.spell)):
            return other.tile
        return tile if tile in view.grid else None

    # Drawing

    def paint(self, surface: Surface) -> None:
        super().paint(surface)
        # A turn's first frames have enough to do.
        waited = self.app.seconds - self._turn_began
        if self._wants_autosave and waited > (0 if pacing.spent() < _QUICK_FRAME else _LATEST_AUTOSAVE):
            self._wants_autosave = False
            self.keeper.photograph(surface)
            pacing.afterwards(self.keeper.autosave)

    def mark_ground(self, marks: Marks) -> dict[str, str]:
        return self.pointing.mark_ground(marks)

    def mark_air(self, marks: Marks) -> None:
        self.pointing.mark_air(marks, self.show.stage)
        self.panels.keep_labels_clear(marks)

    def clear_part(self, screen: Box) -> Box:
        return self.panels.keep_clear(screen, super().clear_part(screen))

    def draw(self, ui: Ui) -> None:
        self.panels.draw(ui)

    # Input

    def topic_in_play(self) -> str:
        tool = self.pointing.tool
        return self.panels.topic or (tool.topic if tool else "")

    def handle(self, event: Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._steering = False
            self._follow_pointer()
        super().handle(event)

    def clicked(self, button: int) -> None:
        pointing = self.pointing
        if button == pygame.BUTTON_LEFT:
            pointing.drop_hint()
            self._confirm()
        elif button == pygame.BUTTON_RIGHT and not pointing.put_down():
            self._inspect(pointing.tile)

    def _inspect(self, tile: Tile | None) -> None:
        if unit := tile and self.show.view.anyone_on(tile):
            self.app.push(inventory.Inventory(self.director, unit.name))

    def _confirm(self) -> None:
        pointing, director = self.pointing, self.director
        proposal = pointing.hinted or pointing.certain_proposal()
        if not director.waiting:
            director.hurry()
        elif pointing.errand and pointing.tile:
            (_, errand), pointing.errand = pointing.errand, None
            errand(pointing.tile)
        elif pointing.measuring:
            pointing.anchor = pointing.tile
        elif proposal:
            self._carry_out(proposal)

    def _carry_out(self, proposal: Proposal) -> None:
        if proposal.reason:
            self.app.refuse(proposal.reason)
        elif proposal.march:
            self.director.march = March(proposal.at)
        elif self.pointing.warning(proposal) and self.pointing.armed is not proposal:
            self.pointing.armed = proposal
        elif proposal.commands or proposal.loots:
            self._loots = proposal.loots
            self.director.order(proposal.commands)
        else:
            self._inspect(proposal.at)

    def pick(self, tool: Tool) -> None:
        if not self.pointing.aim:
            return
        self.pointing.put_down()
        if tool.reason:
            self.app.refuse(tool.reason)
        elif tool.at_once:
            self.director.order([tool.at_once])
        else:
            self.pointing.tool = tool

    def _steer(self, tile: Tile) -> None:
        if tile in self.show.view.grid:
            self._steering = True
            self.pointing.drop_hint()
            self.pointing.point_at(tile)
            self.show.camera.ensure_visible(tile, 1, at_once=self.show.stage.calm)

    def act(self, action: str) -> None:
        pointing, view, camera = self.pointing, self.show.view, self.show.camera
        here = pointing.tile or (view.active.tile if view.active else (0, 0))
        if action.startswith("cursor_"):
            dx, dy = WAYS[action.removeprefix("cursor_")]
            self._steer((here[0] + dx, here[1] + dy))
        elif action in ("next_target", "previous_target") and (tiles := pointing.targets()):
            way = 1 if action == "next_target" else -1
            self._steer(tiles[(tiles.index(here) + way) % len(tiles) if here in tiles else min(0, way)])
            pointing.came_from = None
        elif action.startswith("action_") and (number := int(action.removeprefix("action_"))) <= len(pointing.tools):
            self.pick(pointing.tools[number - 1])
        elif action == "confirm" and self.director.waiting and not (self._steering or pointing.hinted):
            # Enter once too often after a speech must not act on wherever the mouse rests.
            self._steer(view.active.tile if view.active else here)
        elif action == "confirm":
            self._confirm()
        elif action == "end_turn":
            self.director.order([c.End()]) if self.director.waiting else self.director.hurry()
        elif action == "cancel" and (self.director.march or self.director.finishing):
            self.director.interrupt()
        elif action == "pause" or (action == "cancel" and not pointing.put_down()):
            self.app.push(pause.Pause(self))
        elif action == "inventory" and pointing.aim:
            self._inspect(pointing.aim.unit.tile)
        elif action == "inspect":
            self._inspect(pointing.tile)
        else:
            aids.use(self, action)
        in_sight = camera.viewport.collidepoint(camera.rect_of(here).center)
        super().act(action)
        if action == "zoom_in" and in_sight:
            camera.ensure_visible(here, 0.5, at_once=True)

    # Leaving

    def reopen(self) -> None:
        """The end screen has been put aside, and comes back if the battle is still over."""
        self._ended = False

    def _record(self) -> None:
        """A battle that is left unfinished can be resumed from its record, even once the autosave has moved on."""
        if self._recorded != (count := len(self.director.history.record.commands)) and not self.director.table.trial:
            self._recorded = count
            self.keeper.save(slots.new_replay(self.director.battle.level.name), "")

    def leave(self) -> None:
        super().leave()
        if self._recorded != len(self.director.history.record.commands):
            self.keeper.autosave()
        self._record()
        wait_for_writes()
        for notice in self.keeper.news():
            self.app.toast(notice)

    def rescue(self) -> list[Path]:
        return saves.rescue(self.director.history, self.director.table)
