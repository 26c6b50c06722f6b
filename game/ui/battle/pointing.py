"""The player's hand on the map: the tile pointed at, the tool chosen, and the aids that are switched on."""

from collections.abc import Callable
from concurrent.futures import Future

from game.ai.threat import threat_map
from game.battle import arms
from game.battle.commands import Cast
from game.battle.view import View
from game.grid.terrain import Tile
from game.rules.spells import SPELLS
from game.ui import pacing, theme
from game.ui.battle.aiming import Aim, Proposal
from game.ui.battle.director import think
from game.ui.battle.marks import Marks
from game.ui.battle.risks import danger
from game.ui.battle.stage.stage import Stage
from game.ui.battle.tools import Tool, tools_for

_PROPOSED_BY = 0.005  # seconds into a frame


class Pointing:
    def __init__(self) -> None:
        self.tile: Tile | None = None
        self.came_from: Tile | None = None
        self.aim: Aim | None = None  # while the player is to act
        self.tools: list[Tool] = []
        self.tool: Tool | None = None
        self.armed: Proposal | None = None  # dangerous, and clicked once
        self.hinted: Proposal | None = None  # shows while no tile is pointed at
        self.advice = ""  # the hint in words
        self.measuring = self.rings = self.threats = False
        self.anchor: Tile | None = None  # of the ruler
        self.errand: tuple[str, Callable[[Tile], object]] | None = None  # the next click is for this instead
        self._question: object = None  # the last that was asked
        self._answer: Future[Proposal] | None = None  # while it is still to be taken
        self._proposal: Proposal | None = None
        self._threat: Future[dict[Tile, float]] | None = None

    def take_up(self, view: View | None) -> None:
        """With the view in which the player is to act, or None while that is not so."""
        if view is (self.aim.view if self.aim else None):
            return
        self.armed = self._proposal = self._threat = self.came_from = None
        self.drop_hint()
        self.aim = Aim(view, view.active) if view and view.active else None
        if self.aim:
            self.tools = tools_for(self.aim.view, self.aim.unit)
            self.tool = self.tools[0]

    def drop_hint(self) -> None:
        self.hinted, self.advice = None, ""

    def point_at(self, tile: Tile | None) -> None:
        if tile != self.tile:
            self.came_from, self.tile, self.armed = self.tile, tile, None

    @property
    def proposal(self) -> Proposal | None:
        """To be shown. One that takes long is worked out between frames, and the last stands in meanwhile."""
        if (answer := self._ask()) and pacing.ready(answer, _PROPOSED_BY):
            return self.certain_proposal()
        return self._proposal

    def certain_proposal(self) -> Proposal | None:
        """To be carried out."""
        if answer := self._ask():
            self._proposal, self._answer = answer.result(), None
        return self._proposal

    def _ask(self) -> Future[Proposal] | None:
        aim, tool, tile = self.aim, self.tool, None if self.measuring or self.errand else self.tile
        if (question := (aim, tool, tile, self.came_from)) != self._question:
            if self._answer:
                self._answer.cancel()
            self._question, self._answer = question, None
            if aim and tool and tile and aim.unit.able:
                self._answer = think(aim.propose, tool, tile, self.came_from)
            else:
                self._proposal = None
        return self._answer

    @property
    def pondering(self) -> bool:
        """A proposal or the threats are still to be shown."""
        return bool(self._answer or (self.threats and self.aim and not (self._threat and self._threat.done())))

    def warning(self, proposal: Proposal) -> str:
        risk = danger(proposal, self.aim.view) if self.aim else ""
        return risk and f"{risk}. {'Once more to do it.' if proposal is self.armed else 'Choose it twice to do it.'}"

    def put_down(self) -> bool:
        """Lets go of whatever is in hand. Gives whether anything was."""
        holding = (
            self.errand or self.measuring or self.armed or self.advice or (self.aim and self.tool != self.tools[0])
        )
        self.drop_hint()
        self.errand, self.measuring, self.armed = None, False, None
        self.tool = self.tools[0] if self.tools else None
        return bool(holding)

    def targets(self) -> list[Tile]:
        """What the keys for the next and previous target go through, the nearest first."""
        if not self.aim:
            return []
        view, unit, spell = self.aim.view, self.aim.unit, self.tool and self.tool.spell
        if (spell and not spell.harms and not spell.reach) or (self.tool and self.tool.deed == "drink"):
            tiles = [other.tile for other in view.units if other.side == unit.side and other.health.status != "dead"]
        else:
            tiles = [
                other.tile
                for other in view.units
                if other.health.bound or (other.able and view.hostile(unit.side, other.side))
            ]
            tiles += [other.tile for other in view.heard]
        workable = (p.tile for p in view.props.values() if not (p.open or p.thing.barred or p.thing.kind == "trap"))
        tiles = tiles or [tile for tile in workable if view.grid.metres(unit.tile, tile) <= unit.identity.run]
        return sorted(set(tiles), key=lambda tile: (view.grid.metres(unit.tile, tile), tile))

    def mark_ground(self, marks: Marks) -> dict[str, str]:
        aim, tool, proposal = self.aim, self.tool, self.proposal or self.hinted
        rings = {marks.view.active.name: theme.ACTIVE} if marks.view.active else {}
        if aim and tool:
            if self.threats:
                self._threat = self._threat or think(threat_map, aim.view, aim.unit)
                marks.threats(self._threat.result() if self._threat.done() else {})
            marks.movement(aim, running=tool is self.tools[0])
            self._mark_ranges(marks, aim, tool, proposal.way.tile if proposal and proposal.way else aim.unit.tile)
            if proposal:
                spell = SPELLS[proposal.command.spell] if isinstance(proposal.command, Cast) else tool.spell
                marks.under(proposal, aim.unit, spell.blast if spell else 0)
                for other in proposal.forecast.parties[1:] if proposal.forecast else ():
                    rings[other.name] = theme.FOE_RIM if aim.view.hostile(aim.unit.side, other.side) else theme.WARNING
        if self.tile:
            marks.cursor(self.tile, theme.BAD if proposal and proposal.reason else "#ffffff")
        return rings

    def _mark_ranges(self, marks: Marks, aim: Aim, tool: Tool, origin: Tile) -> None:
        weapon = tool.weapon if tool.weapon and tool.weapon.bands else None
        if self.rings and not weapon:
            weapon = next(iter(arms.weapons(aim.view, aim.unit, missile=True)), None)
        if weapon:
            marks.bands(aim.unit, weapon, origin)
        if tool.spell and tool.spell.reach:
            marks.ring(origin, tool.spell.reach, theme.MAGIC, f"Reach {tool.spell.reach} m")

    def mark_air(self, marks: Marks, stage: Stage) -> None:
        proposal = self.proposal or self.hinted
        if self.aim and proposal:
            marks.over(proposal, self.aim.unit, stage)
            if proposal is self.armed:
                marks.label(marks.centre(proposal.at, -0.8), self.warning(proposal), warning=True)
        if self.tile and self.measuring and (start := self.anchor or (self.aim and self.aim.unit.tile)):
            marks.ruler(start, self.tile)
        if self.tile and (self.errand or self.measuring):
            marks.label(marks.centre(self.tile, -0.9), self.errand[0] if self.errand else "Click to measure from here")
