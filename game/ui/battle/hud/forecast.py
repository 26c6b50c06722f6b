"""The forecast: the chance, each roll with its modifiers, the spread of damage, and who may fall."""

from fractions import Fraction

from game.battle import odds_words
from game.battle.forecast import Forecast, Stake
from game.battle.view import View
from game.battle.words import percent
from game.rules.dice import added
from game.ui import theme
from game.ui.art import sprites
from game.ui.battle.aiming import Proposal
from game.ui.battle.hud import parts, telling
from game.ui.text import Span
from game.ui.widgets import Box, Ui

_ROW, _BARS = 24, 78


def _padding(ui: Ui) -> int:
    return 8 if ui.cramped else 14


class ForecastPanel:
    """Lays itself out once unseen to learn its height, and where room is short puts what matters most on top."""

    def __init__(self, view: View, proposal: Proposal, warning: str) -> None:
        self.view, self.proposal, self.warning = view, proposal, warning
        self.title, self.icon, self.topic = telling.title(view, proposal)
        route = proposal.route
        self.odds = proposal.forecast or (route if route and (route.rolls or route.watchers) else None)
        self.about = telling.about(view, proposal)
        self._fits: dict[tuple[int, int], tuple[int, bool]] = {}

    def place(self, ui: Ui, room: Box) -> Box:
        return Box(room).cut_top(self._fit(ui, room)[0])

    def _fit(self, ui: Ui, room: Box) -> tuple[int, bool]:
        """Its height, and whether it is short of room."""
        key = (room.h, ui.px(room.w))
        if key not in self._fits:
            unseen, padding = Ui(), _padding(ui)
            unseen.scale, column = ui.scale, Box(0, 0, room.w - 2 * padding, 5000)
            self._content(unseen, column, short=False)
            height = column.y + 2 * padding - theme.GAP + 5
            self._fits[key] = min(room.h, height), height > room.h
        return self._fits[key]

    def draw(self, ui: Ui, room: Box) -> None:
        with ui.scroll(ui.panel(self.place(ui, room), padding=_padding(ui)), "forecast") as column:
            self._content(ui, column, short=self._fit(ui, room)[1])

    def _content(self, ui: Ui, column: Box, short: bool) -> None:
        odds = self.odds
        if odds:
            self._head(ui, column.cut_top(44, 4), odds)
        if short:
            self._warn(ui, column)
            self._outcome(ui, column)
        self._words(ui, column)
        if odds:
            self._dice(ui, column, odds)
            self._rolls(ui, column, odds)
            main = max(
                odds.stakes, key=lambda s: (s.unit.tile == self.proposal.at, max(s.harm, default=0)), default=None
            )
            if self.view.rules.detail > 1 and main and len(main.harm) > 1:
                self._spread(ui, column, main)
        if not short:
            self._outcome(ui, column)
            self._warn(ui, column)

    def _words(self, ui: Ui, column: Box) -> None:
        odds = self.odds
        for line in self.about:
            ui.paragraph(column, line, 15, theme.DIM if odds else theme.TEXT)
        if why := (odds and odds_words.hopeless(odds)) or telling.explanation(self.proposal):
            ui.paragraph(column, why, 16, theme.WARNING if odds or self.proposal.reason else theme.DIM)
        if (command := self.proposal.command) and (effect := telling.effect(command, odds)):
            ui.paragraph(column, effect, 15)

    def _outcome(self, ui: Ui, column: Box) -> None:
        if self.odds and not odds_words.needless(self.proposal.command, self.odds):
            self._stakes(ui, column, self.odds)
        self._watchers(ui, column)

    def _warn(self, ui: Ui, column: Box) -> None:
        if self.warning:
            ui.paragraph(column, [Span(self.warning, theme.WARNING, "bold")], 16)

    def _head(self, ui: Ui, box: Box, odds: Forecast) -> None:
        if box.w > 240:
            ui.image(box.cut_left(38, 6), sprites.icon(self.icon, ui.px(38)))
        chance = odds.chance if odds.rolls else odds.unnoticed
        figure = box.cut_right(84 if box.w > 200 else 68, 0)
        if chance is not None and not odds.unknown:
            meaning = "that your own roll succeeds; the foe's defence is secret" if odds.partial else "of success"
            ui.tip(figure, f"The exact chance {meaning}: {chance.numerator} in {chance.denominator}.", self.topic)
            exact = (
                f"{chance.numerator} in {chance.denominator}" if 0 < chance < 1 and chance.denominator < 1000 else ""
            )
            ui.label(figure.cut_bottom(15, 0), "your roll" if odds.partial else exact, 14, theme.DIM, align="right")
            ui.label(figure, percent(chance), 27, style="bold", align="right")
        ui.heading(box, self.title, ui.fitting_size(self.title, box.w, (21, 17, 15, 13)))

    def _dice(self, ui: Ui, column: Box, odds: Forecast) -> None:
        if len(odds.by_face) != 6 or not odds.chance:
            return
        side = 25 if self.view.rules.detail > 1 else min(40, (column.w - 20) // 6)
        row = column.cut_top(side + (0 if set(odds.by_face) <= {0, 1} else 16))
        ui.tip(row, "The faces of the first die, each with the chance of success once it has fallen.", "dice")
        for face, chance in enumerate(odds.by_face, 1):
            cell = row.cut_left(side if set(odds.by_face) <= {0, 1} else (column.w - 20) // 6, 4)
            ui.image(cell.cut_top(side, 0), sprites.die(face, 6, ui.px(side), theme.TEXT if chance else "#3c4150"))
            if cell.h:
                ui.label(cell, f"{round(chance * 100)}%", 13, theme.DIM, align="centre")
        if row.w > 64:
            least = odds.by_face.index(Fraction(1)) + 1 if 1 in odds.by_face else 0
            ui.label(row, "any face" if least == 1 else f"{least} or more", 15, theme.DIM, align="right")

    def _rolls(self, ui: Ui, column: Box, odds: Forecast) -> None:
        lines = dict.fromkeys(
            (odds_words.purpose(roll), odds_words.roll_line(odds, n), roll.who) for n, roll in enumerate(odds.rolls)
        )
        for purpose, line, who in list(lines)[: 6 if self.view.rules.detail > 1 else 1]:
            colour = theme.ACCENT if who == 0 else theme.FOE_RIM
            ui.tip(
                ui.paragraph(column, [Span(f"{purpose}  ", colour, "bold"), line], 15),
                f"{odds.parties[who].name} rolls this.",
                self.topic,
            )
            column.y -= theme.GAP - 2
        for name, chance, meaning, topic in (
            ("Takes hold", odds.takes_hold, "the spell is cast and is not resisted", self.topic),
            ("Stays afloat", odds.afloat, "the swimming roll succeeds, once in the water", "swimming"),
        ):
            if chance is not None:
                place = ui.paragraph(column, [Span(f"{name}  ", theme.ACCENT, "bold"), percent(chance)], 15)
                ui.tip(place, f"The chance that {meaning}.", topic)
        column.y += 4

    def _spread(self, ui: Ui, column: Box, stake: Stake) -> None:
        heals = min(stake.harm) < 0
        box = column.cut_top(_BARS)
        ui.tip(
            box,
            f"The chance of each number of points that {stake.unit.name} {'regains' if heals else 'loses'}.",
            "damage",
        )
        spread = sorted((abs(points), chance) for points, chance in stake.harm.items())
        tallest = max(Fraction(1, 3), *(chance for _, chance in spread))
        for cell, (points, chance) in zip(box.columns(len(spread), 3 if len(spread) < 12 else 1), spread, strict=True):
            foot = cell.cut_bottom(17, 1)
            if cell.w >= 16 or points % 3 == 0:
                ui.label(foot.inflate(4 if cell.w >= 16 else 14, 0), str(points), 14, style="bold", align="centre")
            bar = cell.cut_bottom(max(2, round(42 * chance / tallest)), 0)
            ui.plate(bar, "#555b6c" if not points else theme.GOOD if heals else "#ffb03a", radius=2)
            if cell.w >= 26:
                ui.label(
                    cell.cut_bottom(16).inflate(2, 0), f"{max(1, round(chance * 100))}%", 12, theme.DIM, align="centre"
                )

    def _stakes(self, ui: Ui, column: Box, odds: Forecast) -> None:
        active = self.view.active
        if not odds.stakes or not active:
            return
        heals = any(stake.harm and min(stake.harm) < 0 for stake in odds.stakes)
        head = column.cut_top(18, 0)
        wide, falling = (70, "KNOCK OUT") if column.w > 240 else (44, "FALLS")
        ui.label(head.cut_right(wide, 4), "" if heals else falling, 13, theme.ACCENT, "bold", "right")
        ui.label(head.cut_right(60, 4), "HEALS" if heals else "DAMAGE", 13, theme.ACCENT, "bold", "right")
        for stake in odds.stakes:
            row, unit = column.cut_top(_ROW, 0), stake.unit
            warn = not heals and not self.view.hostile(active.side, unit.side)
            if warn:
                ui.plate(row.inflate(6, 0), "#3f3a26")
            colour = theme.WARNING if warn else theme.TEXT
            ui.tip(
                row,
                f"{unit.name}: the least and most damage after armor, and the chance of being brought down.",
                "damage",
            )
            falls = "?" if stake.felled is None else "" if heals else percent(stake.felled) if unit.up else "down"
            ui.label(row.cut_right(wide, 4), falls, 16, colour, "bold", "right")
            ui.label(row.cut_right(46, 4), odds_words.harm_range(odds, stake), 16, colour, align="right")
            parts.side_mark(ui, row.cut_left(16, 5), self.view, unit, warn)
            armor = -added(self.view.rules.armor(self.view.fighter(unit)))
            facts = "" if unit.kit.secret or not armor else f"AP {armor}"
            if ui.text_width(unit.name, 16, "bold") + 36 < row.w:
                ui.label(row.cut_right(34, 2), facts, 13, theme.DIM, align="right")
            ui.label(row, unit.name, 16, colour, "bold")
        column.y += theme.GAP

    def _watchers(self, ui: Ui, column: Box) -> None:
        route = self.odds if self.odds and self.odds.watchers else self.proposal.route
        if route and route.watchers:
            names = ", ".join(f"{u.name} {'?' if p is None else percent(p)}" for u, p in route.watchers[:8])
            unnoticed = "" if route.unnoticed is None else f" Unnoticed by all: {percent(route.unnoticed)}."
            ui.tip(
                ui.paragraph(column, [Span("Could notice  ", theme.FOE_RIM, "bold"), f"{names}.{unnoticed}"], 15),
                "On the way there.",
                "sneaking",
            )
