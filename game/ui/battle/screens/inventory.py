"""A unit's whole sheet and, for the one whose turn it is, picking up, dropping and handing over."""

from msgspec.structs import replace

from game.battle import commands as c
from game.battle import handling, status
from game.battle.components import Unit
from game.battle.legality import refusal
from game.battle.view import View
from game.names import capitalised
from game.rules.gear import Item
from game.rules.spells import SPELLS
from game.ui import meanings, theme
from game.ui.art import sprites
from game.ui.battle import sides
from game.ui.battle.director import Director
from game.ui.battle.hud import parts
from game.ui.keys import BATTLE
from game.ui.scenes.page import Page
from game.ui.widgets import Box, Ui

_ITEM, _BUTTON = 50, 66


class Inventory(Page):
    overlay = True
    key_groups = (BATTLE,)

    def __init__(self, director: Director, name: str) -> None:
        self.director, self.name = director, name
        self.giving: Item | None = None

    def enter(self) -> None:
        self.ui.give_focus("Back")

    def act(self, action: str) -> None:
        super().act("cancel" if action == "inventory" else action)

    def draw(self, ui: Ui) -> None:
        view = self.director.show.view
        unit = view.named(self.name)
        acting = unit is not None and unit is view.active and self.director.waiting
        ui.pane = ui.pane or ("Gear" if acting else "Sheet")
        panes, foot = self.frame_panes(ui, self.name, 1060, 720, {"Sheet": 1, "Gear": 2}, gap=22)
        if unit is None:
            return
        if box := panes.get("Sheet"):
            with ui.scroll(box, "sheet") as column:
                self._sheet(ui, column, view, unit)
        if box := panes.get("Gear"):
            with ui.scroll(box, "gear") as column:
                self._gear(ui, column, view, unit, acting)
                if acting:
                    self._within_reach(ui, column, view, unit)
        if not unit.kit.secret:
            silver = f"{unit.kit.silver} silver"
            purse = foot.cut_right(ui.text_width(silver))
            ui.tip(purse, *meanings.SILVER)
            ui.label(purse, silver, colour=theme.ACCENT)

    def _sheet(self, ui: Ui, column: Box, view: View, unit: Unit) -> None:
        head = column.cut_top(84)
        parts.face(ui, head.cut_left(84, 12), view, unit.identity.figure, sides.colour(view, unit.side))
        ui.label(head.cut_top(24, 0), unit.identity.description or unit.identity.kind, colour=theme.DIM)
        sheet, rules = unit.kit.sheet, view.rules
        figures = ((unit.health.body, rules.body(sheet)), (unit.health.magic, rules.magic(sheet)))
        shown = 0 if unit.kit.secret else 2 if sheet.spells else 1
        for name, (left, full), meaning in zip(rules.point_names, figures[:shown], meanings.POINTS, strict=False):
            line = head.cut_top(24, 0)
            ui.tip(line, *meaning)
            ui.label(line, f"{name} {left} of {full}", style="bold")
        if facts := status.conditions(view, unit):
            ui.paragraph(column, ", ".join(facts).capitalize(), 16, theme.ACCENT)
        if unit.kit.secret:
            ui.paragraph(column, "Under these rules, nobody knows how hard a foe is.", 16, theme.DIM)
            return
        points = {name.replace("_", " ").capitalize(): count for name, count in unit.kit.experience.points.items()}
        rows = rules.rows(view.fighter(unit))
        for row, line in zip(rows, column.cells(len(rows), 300, 24, 2), strict=True):
            line.w -= 16 * (line.right < column.right)
            ui.tip(line, row.meaning, "sheet")
            ui.label(line.cut_right(50), row.value, style="bold", align="right")
            if count := points.pop(row.label, 0):
                ui.label(line.cut_right(90), f"{count} success{'es' * (count != 1)}", 14, theme.DIM, align="right")
            ui.label(line, row.label)
        for name, count in points.items():
            line = column.cut_top(24, 2)
            ui.tip(line, *meanings.EXPERIENCE)
            ui.label(line, f"{name}: {count}", colour=theme.DIM)
        if sheet.spells:
            ui.paragraph(column, "Spells: " + ", ".join(SPELLS[key].name for key in sheet.spells), 16, theme.MAGIC)

    def _item(self, ui: Ui, row: Box, view: View, item: Item, note: str = "") -> None:
        ui.image(row.cut_left(44, 8), sprites.icon(item.model, ui.px(42)))
        name, facts = row.inset(0, 3).rows(2, 0)
        ui.label(name, capitalised(item.name) + note, style="bold")
        description = view.rules.describe(item)
        ui.tip(facts, *meanings.gear(description))
        ui.label(facts, description, ui.fitting_size(description, facts.w, (14, 13, 11), "regular"), theme.DIM)

    def _button(self, ui: Ui, row: Box, label: str, command: c.Command, after: str = "") -> None:
        why = refusal(self.director.show.view, command)
        if ui.button(
            row.cut_right(_BUTTON, 6).inset(0, 8), label, size=15, reason=why.reason if why else "", tip=after
        ):
            self.giving = None
            if isinstance(command, c.Drink):
                self.close()
                self.director.order([command])
            else:
                self.director.play_at_once(command)

    def _after(self, view: View, unit: Unit, gained: Item | None = None, lost: Item | None = None) -> str:
        gear = [*unit.kit.sheet.gear, *([gained] if gained else [])]
        if lost:
            gear.remove(lost)
        burden = view.rules.burden(replace(unit.kit.sheet, gear=tuple(gear)))
        return burden and f"{unit.name} afterwards: {burden}"

    def _gear(self, ui: Ui, column: Box, view: View, unit: Unit, acting: bool) -> None:
        head = column.cut_top(28)
        ui.heading(head.cut_left(120), "Carried", 20)
        ui.tip(head, *meanings.BURDEN)
        ui.label(head, "" if unit.kit.secret else view.rules.burden(unit.kit.sheet), 16, theme.ACCENT, align="right")
        near = [
            o
            for o in view.units
            if o is not unit and o.able and not view.hostile(unit.side, o.side) and view.within_reach(unit, o.tile)
        ]
        for number, item in enumerate(unit.kit.sheet.gear):
            row, first = column.cut_top(_ITEM, 2), unit.kit.sheet.gear.index(item) == number
            if acting:
                self._button(ui, row, "Drop", c.Drop(item.name), self._after(view, unit, lost=item))
                why = "" if near else "No friend is within reach."
                if ui.button(
                    row.cut_right(_BUTTON, 6).inset(0, 8),
                    "Give",
                    size=15,
                    selected=item == self.giving and first,
                    reason=why,
                ):
                    self.giving = None if item == self.giving else item
                if item.potion:
                    self._button(ui, row, "Drink", c.Drink())
                elif item.is_weapon and item.name != unit.kit.held:
                    self._button(ui, row, "Wield", c.Wield(item.name))
            self._item(ui, row, view, item, " (in hand)" * (item.name == unit.kit.held and first))
            for other in near if acting and item == self.giving and first else ():
                line = column.cut_top(_ITEM - 4, 0).inset(30, 0)
                self._button(ui, line, "Hand", c.Give(item.name, other.name))
                ui.label(line, self._after(view, other, gained=item) or f"To {other.name}", 15, theme.ACCENT)
        if not unit.kit.sheet.gear:
            ui.label(column.cut_top(28), "Nothing.", colour=theme.DIM)

    def _within_reach(self, ui: Ui, column: Box, view: View, unit: Unit) -> None:
        for hoard in handling.hoards(view, unit):
            column.cut_top(4)
            ui.heading(column.cut_top(28), hoard.name if isinstance(hoard.owner, Unit) else "Within reach", 20)
            if hoard.silver:
                row = column.cut_top(_ITEM, 2)
                self._button(ui, row, "Take", c.Take(c.SILVER, hoard.name))
                ui.tip(row, *meanings.SILVER)
                ui.image(row.cut_left(44, 8), sprites.icon("silver", ui.px(42)))
                ui.label(row, f"{hoard.silver} silver", style="bold")
            for item in hoard.items:
                row = column.cut_top(_ITEM, 2)
                self._button(ui, row, "Take", c.Take(item.name, hoard.name))
                after = self._after(view, unit, gained=item).partition(" afterwards: ")[2]
                ui.label(row.cut_right(200 if after else 0), after and f"then {after}", 14, theme.ACCENT, align="right")
                self._item(ui, row, view, item)
