"""The camp's middle panel: one member, and all that can be done for them."""

from collections import Counter
from collections.abc import Callable, Iterable

from game.campaign import growth, recovery, roster, trade
from game.campaign.career import Career, Member
from game.campaign.choices import Choice, days
from game.names import spoken
from game.rules.sheet import Fighter
from game.rules.spells import SPELLS
from game.ui import meanings, theme
from game.ui.art import sprites
from game.ui.camp.parts import note, offer, section
from game.ui.widgets import Box, Ui


def prospects(career: Career, member: Member) -> tuple[str, bool]:
    """The member's experience and what it can be turned into, and whether anything can be raised now."""
    advances = career.rules.advances(member.sheet, member.experience)
    earned = f"Experience {sum(member.experience.points.values())}"
    lengths = [advance.days for advance in advances if advance.days]
    if member.course:
        return f"{earned}  ·  will train for {member.course}", True
    if len(lengths) < len(advances):
        return f"{earned}  ·  can raise a skill now", True
    if lengths and min(lengths) <= career.company.days_left:
        return f"{earned}  ·  can train now", True
    if lengths:
        return f"{earned}  ·  can train with {days(min(lengths))} in hand", False
    return f"{earned}  ·  nothing to raise yet", False


class Tab:
    """One pass over a tab. `pressed` is the choice that the player made in it, if any."""

    def __init__(self, ui: Ui, column: Box, career: Career, member: Member) -> None:
        self.ui, self.column, self.career, self.member = ui, column, career, member
        self.pressed: Choice | None = None

    def _offer(self, choices: Iterable[Choice], otherwise: str = "") -> None:
        top = self.column.y
        for choice in choices:
            self.pressed = offer(self.ui, self.column, choice) or self.pressed
        if self.column.y == top and otherwise:
            note(self.ui, self.column, otherwise)

    def sheet(self) -> None:
        ui, column, member = self.ui, self.column, self.member
        if recovery.wounds(self.career, member):
            section(ui, column, "Wounds")
            self._offer(recovery.cures(self.career, member), "With no healer and no potion, only rest will help.")
            column.cut_top(0)
        rows = self.career.rules.rows(Fighter(member.sheet, magic=member.magic))
        for row, cell in zip(rows, column.cells(len(rows), 196, 30, 4), strict=True):
            ui.plate(cell, f"{theme.WELL}70")
            ui.tip(cell, row.meaning, "sheet")
            cell = cell.inset(10, 0)
            ui.label(cell.cut_right(46, 0), row.value, colour=theme.ACTIVE, style="bold", align="right")
            ui.label(cell, row.label, 16)
        column.cut_top(0)
        if member.sheet.spells:
            section(ui, column, "Spells")
            note(ui, column, ", ".join(SPELLS[key].name for key in member.sheet.spells))
        if earned := [f"{spoken(name)} {points}" for name, points in member.experience.points.items() if points]:
            section(ui, column, "Experience")
            ui.tip(note(ui, column, ", ".join(earned).capitalize()), *meanings.EXPERIENCE)

    def gear(self) -> None:
        if burden := self.career.rules.burden(self.member.sheet):
            self.ui.tip(note(self.ui, self.column, burden[0].upper() + burden[1:]), *meanings.BURDEN)
        self._things(self.member, None, "Carried", "Nothing.")
        self._things(None, self.member, "In the baggage", "Nothing. To hand something over, stow it here first.")

    def _things(self, holder: trade.Holder, taker: trade.Holder, title: str, otherwise: str) -> None:
        section(self.ui, self.column, title)
        items = Counter(trade.held(self.career.company, holder))
        for item, count in items.items():
            handing = trade.handing(self.career, holder, taker, item)
            handing = handing._replace(name=f"{item.name} × {count}") if count > 1 else handing
            sale = trade.selling(self.career, holder, item)
            self.pressed = offer(self.ui, self.column, handing, other=sale) or self.pressed
        if not items:
            note(self.ui, self.column, otherwise)
        self.column.cut_top(0)

    def shop(self) -> None:
        self._offer(trade.wares(self.career, self.member), "Nothing is for sale here.")

    def learn(self) -> None:
        section(self.ui, self.column, "Skills")
        self._offer(growth.advances(self.career, self.member), "Nothing to raise yet. That takes more missions.")
        if spells := growth.spells(self.career, self.member):
            self.column.cut_top(0)
            section(self.ui, self.column, "Spells")
            self._offer(spells)

    def hire(self) -> None:
        for choice in roster.hirelings(self.career):
            face = sprites.portrait(choice.icon, self.ui.px(38))
            self.pressed = offer(self.ui, self.column, choice, face) or self.pressed
        self.column.cut_top(0)
        face = sprites.portrait(self.member.character.figure, self.ui.px(38))
        self.pressed = offer(self.ui, self.column, roster.dismissal(self.career, self.member), face) or self.pressed


TABS: dict[str, Callable[[Tab], None]] = {
    "Sheet": Tab.sheet,
    "Gear": Tab.gear,
    "Shop": Tab.shop,
    "Learn": Tab.learn,
    "Hire": Tab.hire,
}
