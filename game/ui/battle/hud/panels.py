"""All the panels of a battle that is being played, and how they make room for each other and for the map."""

from typing import TYPE_CHECKING

from game.battle.components import Unit
from game.ui import pacing, theme
from game.ui.battle import aids
from game.ui.battle.hud import bar, cue
from game.ui.battle.hud.forecast import ForecastPanel
from game.ui.battle.hud.layout import Layout, layout, least_hiding
from game.ui.battle.hud.telling import worth_showing
from game.ui.battle.marks import Marks
from game.ui.battle.tools import Tool
from game.ui.widgets import Box, Ui

if TYPE_CHECKING:
    from game.ui.battle.scene import BattleScene

_LINGER_SECONDS = 0.7  # a forecast stays while the pointer travels to its panel
_LAID_OUT_BY = 0.003  # seconds into a frame


class Panels:
    def __init__(self, scene: "BattleScene") -> None:
        self.scene, self.pointing, self.show = scene, scene.pointing, scene.show
        self.bar = bar.ActionBar()
        self._forecast: ForecastPanel | None = None
        self._forecast_until = 0.0
        self._waiting_since: float | None = None  # the frame in which a new forecast was put off
        self._side = 0  # which of its two places the forecast is in
        self._cue_box, self._forecast_box = Box(), Box()  # as last laid out
        self._carded: Unit | None = None  # stays on the card during the turns of the unseen

    @property
    def behind(self) -> bool:
        return self._waiting_since is not None

    @property
    def topic(self) -> str:
        """The forecast's, if it has odds."""
        return self._forecast.topic if self._forecast and self._forecast.odds else ""

    def follow(self) -> None:
        """Keeps the forecast in step with what is pointed at."""
        pointing, view, now = self.pointing, self.show.view, self.scene.app.seconds
        proposal, panel = pointing.proposal or pointing.hinted, self._forecast
        waited, self._waiting_since = self._waiting_since, None
        if proposal and worth_showing(view, proposal):
            warning = pointing.warning(proposal)
            outdated = not panel or panel.proposal is not proposal or panel.warning != warning
            # Laying it out takes a third of a frame, so it is left to the next if the proposal has taken long.
            if outdated and pacing.spent() > _LAID_OUT_BY and waited in (None, now):
                self._waiting_since = now
            elif outdated:
                self._forecast = ForecastPanel(view, proposal, warning)
                self.scene.drawer.make_way()
            self._forecast_until = now + _LINGER_SECONDS * bool(proposal.forecast)
        elif panel:
            outdated = not pointing.aim or panel.view is not view
            if outdated or (now > self._forecast_until and not self.scene.ui.has_pointer):
                self._forecast = None

    def keep_clear(self, screen: Box, clear: Box) -> Box:
        """On a cramped canvas the cue takes its room from the map's."""
        if theme.is_cramped(screen.size):
            clear.cut_bottom(self._cue_box.h, 0)
        return clear

    def keep_labels_clear(self, marks: Marks) -> None:
        room, panel = Box(marks.room), self.scene.ui.px(self._forecast_box)
        if panel.colliderect(room):
            room.cut_left(panel.right - room.x) if self._side else room.cut_right(room.right - panel.x)
            marks.room = room

    def draw(self, ui: Ui) -> None:
        scene, places, view, pointing = self.scene, layout(ui.screen), self.show.view, self.pointing
        line = self._cue()
        table = self._place_cue(ui, places, line)
        room = self._forecast_room(ui, places, self._cue_box or table)
        self._forecast_box = self._forecast.place(ui, room) if self._forecast else Box()
        surround = scene.draw_surround(ui, places, self._forecast_box, ("aids", "pause"))
        if self._forecast:
            ui.still(self._forecast.draw, ui, room)
        self._carded = view.active or (self._carded and view.named(self._carded.name))
        if self._carded:
            cost = view.rules.cost(pointing.tool.spell) if pointing.aim and pointing.tool and pointing.tool.spell else 0
            surround.draw_card(self._carded, cost)
        lit = {"ruler": pointing.measuring, "range_rings": pointing.rings, "threat": pointing.threats}
        box, draw_aids = surround.place("aids", places.toolbar), bar.draw_aids if places.toolbar else bar.list_aids
        if (
            box
            and (places.toolbar or not self.show.speech)
            and (action := ui.still(draw_aids, ui, box, lit, aids.reasons(scene)))
        ):
            scene.act(action)
        if not self.show.speech:
            self._draw_bar(ui, places.bar)
        if table and ui.button(table, "Game master's table", size=15):
            scene.act("game_master")
        if line and ui.still(cue.draw_cue, ui, self._cue_box, line):
            if line.button == "Do it":
                scene.act("confirm")
            else:
                self.show.journal.tip = ""
        scene.draw_speech(ui, places)

    def _forecast_room(self, ui: Ui, places: Layout, below: Box) -> Box:
        """It changes sides rather than hide its target, or else the drawer or the hero."""
        rooms = [places.forecast.copy(), places.aside.copy()]
        if below and ui.cramped:
            for room in rooms:
                room.h = below.y - 4 - room.y
        panel, camera, hero, drawer = self._forecast, self.show.camera, self.show.view.active, self.scene.drawer
        if panel is None:
            self._side = 0
        elif panel.proposal is (self.pointing.proposal or self.pointing.hinted) or not ui.has_pointer:
            sights = [camera.rect_of(panel.proposal.at)]
            if drawer.open and (ui.cramped or drawer.open == "minimap"):
                sights.append(ui.px(places.drawer))
            if hero and ui.cramped:
                sights.append(camera.rect_of(hero.tile))
            self._side = least_hiding([ui.px(panel.place(ui, room)) for room in rooms], sights, self._side)
        return rooms[self._side]

    def _cue(self) -> cue.Cue | None:
        pointing, tip, with_keys = self.pointing, self.show.journal.tip, self.scene.app.keymap.filled_in
        if self.show.speech or self.show.view.winner:
            return None
        if pointing.hinted:
            return cue.Cue(pointing.advice + with_keys(" {confirm} does it."), "Do it")
        if pointing.advice:
            return cue.Cue(pointing.advice)
        if pointing.aim and pointing.aim.spent and self.scene.director.history.can_undo:
            return cue.Cue(
                with_keys("Nothing is left to do. {end turn} ends the turn, and {undo} takes the move back.")
            )
        return cue.Cue(with_keys(tip), "Dismiss") if tip else None

    def _place_cue(self, ui: Ui, places: Layout, line: cue.Cue | None) -> Box:
        """Gives the place of the game master's button, which on a cramped canvas gives way to the cue."""
        above = places.cue.copy()
        if ui.cramped and self.scene.drawer.is_tall:
            above.cut_right(places.drawer.w, 4)
        seated = self.scene.director.gm and not self.show.speech and not (ui.cramped and line)
        table = above.cut_bottom(32).centred(190, 32) if seated else Box()
        self._cue_box = cue.place(ui, above, line) if line else Box()
        return table

    def _draw_bar(self, ui: Ui, room: Box) -> None:
        director, pointing, view = self.scene.director, self.pointing, self.show.view
        if director.march or director.finishing:
            if ui.button(room.centred(260, 50), "Stop marching" if director.march else "Take over again", primary=True):
                director.interrupt()
        elif director.waiting or (
            view.active and director.by_hand(view.active.side) and pointing.tools and not view.winner
        ):
            tools = pointing.tools if view.active else []
            spent = bool(view.active and not view.active.has_action)
            picked = ui.still(self.bar.draw, ui, room, tools, pointing.tool, spent, state=self.bar.page)
            if isinstance(picked, Tool):
                self.scene.pick(picked)
            elif picked:
                self.scene.act(picked)
        elif not view.winner:
            ui.label(ui.panel(room.centred(300, 46), padding=6), "Click to skip ahead", 16, theme.DIM, align="centre")
