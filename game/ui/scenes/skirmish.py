"""Setting up a skirmish: the map, the rules, both parties, and who plays each."""

from pathlib import Path

from msgspec.structs import replace

from game.battle.muster import Recruit
from game.content.kinds import HEROES
from game.content.level import ENEMY, PARTY
from game.content.library import Entry
from game.rules.systems import RULESETS
from game.storage.saves import HUMAN, Table
from game.storage.settings import OPPONENTS
from game.ui import theme
from game.ui.art import sprites
from game.ui.scenes.characters_sheet import portrait, stand
from game.ui.scenes.rules_choice import choose_options, choose_rules
from game.ui.scenes.shelf import TUTORIAL, Shelf
from game.ui.scenes.skirmish_field import LARGEST_PARTY, SIDES, Field, Places, lined_up, skirmish
from game.ui.scenes.skirmish_pickers import MapPage, MapPicker, RecruitPicker, recruit
from game.ui.widgets import Box, Ui

# Each side's name, colour and base.
_LOOKS = {PARTY: ("Blue side", theme.FRIEND, "friend"), ENEMY: ("Orange side", theme.FOE, "foe")}
_FIELD = "Map and rules"
_PLAYERS = {HUMAN: "A person", **{level: f"Computer: {level}" for level in OPPONENTS}}
_DISTANCES = {16: "Start close", 36: "Start apart", 70: "Start far off"}
# About an even match for the six heroes under Amar Lite.
_RIVALS = ("knight", "guard", "guard", "crossbowman", "crossbowman", "crossbowman", "necromancer", "cloak")


class Skirmish(MapPage):
    def __init__(self) -> None:
        self.shelf = Shelf()
        self.entry: Entry | None = None
        self.field: Field | None = None
        self.places: Places = [], []
        self.rules, self.options = next(iter(RULESETS)), frozenset[str]()
        self.dark, self.metres = False, 36
        self.parties = {PARTY: [*map(recruit, HEROES)], ENEMY: [*map(recruit, _RIVALS)]}
        self.players: dict[str, str] = {}

    def enter(self) -> None:
        self.players = self.players or {PARTY: HUMAN, ENEMY: self.app.settings.opponent}

    def rules_in_play(self) -> str:
        return self.rules

    def update(self, dt: float) -> None:
        super().update(dt)
        maps = (each for each in self.shelf.entries if each.level and each.id != TUTORIAL)
        if self.entry is None and (first := next(maps, None)):
            self._choose(first)

    def dropped(self, path: Path) -> None:
        if entry := self.entry_for(path):
            self._choose(entry)

    def draw(self, ui: Ui) -> None:
        sides = {_LOOKS[side][0]: side for side in SIDES}
        blue, orange = sides
        ui.pane = ui.pane or _FIELD
        panes, foot = self.frame_panes(ui, "Skirmish", 1480, 860, {blue: 25, _FIELD: 54, orange: 25}, gap=16)
        for name, box in panes.items():
            if name in sides:
                self._party(ui, box, sides[name])
            elif ui.cramped:
                picture, terms = box.split((5, 4), 12)
                self._map(ui, picture)
                self._terms(ui, terms)
            else:
                terms = box.cut_bottom(124)
                self._map(ui, box)
                self._terms(ui, terms)
        objection = self._objection()
        if ui.button(
            foot.cut_right(140 if ui.cramped else 220, 16), "Fight", primary=True, size=theme.LARGE, reason=objection
        ):
            self._fight()
        people = sum(player == HUMAN for player in self.players.values())
        notes = ("The computer plays both sides, and you watch.", "", "Two people take turns at this keyboard.")
        ui.label(foot, objection or notes[people], 15, theme.WARNING if objection else theme.DIM, align="right")

    def _choose(self, entry: Entry) -> None:
        assert entry.level
        self.entry, self.field, self.dark = entry, Field(entry.level), entry.level.dark
        self.places = self.field.places(self.metres)

    def _map(self, ui: Ui, box: Box) -> None:
        top = box.cut_top(36)
        if ui.button(top.cut_right(ui.button_width("Change map")), "Change map"):
            self.app.push(MapPicker(self.shelf, self.entry, self._choose))
        ui.plate(box, theme.WELL, theme.BORDER, 2)
        if not (self.entry and self.field):
            return
        ui.heading(top, self.entry.name, ui.fitting_size(self.entry.name, top.w, (21, 17)))
        across, down = self.field.grid.width, self.field.grid.height
        room = ui.px(box.inset(2))
        fit = min(room.w / across, room.h / down)
        # At a whole number of pixels to a tile, the map fills its picture.
        tile = min(96, int(fit)) if fit >= 5 else fit
        size = max(1, round(across * tile)), max(1, round(down * tile))
        if picture := self.shelf.picture(self.entry, size, urgent=True):
            ui.image(box, picture)
        left, top_edge = room.centerx - size[0] / 2, room.centery - size[1] / 2
        for side, who, (x, y) in sorted(lined_up(self.parties, self.places), key=lambda member: member[2][1]):
            foot = left + (x + 0.5) * tile, top_edge + (y + 0.7) * tile
            stand(ui, foot, who.character, RULESETS[self.rules], _LOOKS[side][2], max(16, round(tile)))

    def _terms(self, ui: Ui, box: Box) -> None:
        self.rules = choose_rules(ui, box.cut_top(36, 6), self.rules, summed_up=True)
        tip = f"The parties start about {self.metres} m apart, if the map has room."
        metres = ui.choice(box.cut_top(36), "Start", _DISTANCES, self.metres, caption=0, tip=tip)
        if metres != self.metres:
            self.metres, self.places = metres, self.field.places(metres) if self.field else self.places
        night = box.cut_top(30, 4) if ui.cramped else box.cut_left(120)
        tip = "Most are worse at all rolls outside a light."
        self.dark = ui.toggle(night.cut_top(30), "Darkness", self.dark, tip=tip, topic="darkness")
        self.options = choose_options(ui, box, RULESETS[self.rules], self.options)

    def _party(self, ui: Ui, box: Box, side: str) -> None:
        (name, colour, base), party = _LOOKS[side], self.parties[side]
        ui.plate(box, f"{colour}14", f"{colour}70", 6, fade_to=f"{theme.WELL}60")
        box = box.inset(12)
        members = box.cut_right(box.w * 3 // 5, 16) if ui.cramped else box
        top = box.cut_top(28)
        ui.image(top.cut_left(32), sprites.base(base, ui.px(34)).image)
        ui.label(top.cut_right(50, 0), f"{len(party)} of {LARGEST_PARTY}", theme.SMALL, theme.DIM, align="right")
        ui.label(top, name, theme.LARGE, colour, "bold")
        self.players[side] = ui.choice(box.cut_top(36, 10), f"{name}: player", _PLAYERS, self.players[side], caption=0)
        add, clear = box.cut_bottom(36).columns(2)
        with ui.scroll(members, side) as column:
            for (number, who), row in zip(enumerate(party[:]), column.cells(len(party), column.w, 44), strict=True):
                if self._member(ui, row, who, colour):
                    del party[number]
        if ui.button(add, "Add…"):
            self.shelf.rest()
            self.app.push(RecruitPicker(f"Add to the {name.lower()}", party, self.rules, colour))
        if ui.button(clear, "Clear", reason="" if party else "There is nobody here."):
            party.clear()

    def _member(self, ui: Ui, row: Box, who: Recruit, colour: theme.Colour) -> bool:
        """Returns whether to remove it."""
        portrait(ui, row.cut_left(44), who.character.figure, colour)
        remove = row.cut_right(28, 2).centred(28, 28)
        if (note := who.character.description) and ui.text_width(note, theme.SMALL) <= row.w:
            ui.label(row.cut_bottom(22, 0), note, theme.SMALL, theme.DIM)
        ui.label(row, who.name, 16, style="bold")
        return ui.button(remove, f"Remove {who.name}", mark="cross")

    def _objection(self) -> str:
        if not self.entry:
            return "Reading the maps…" if self.shelf.busy else "Choose a map."
        for side, places in zip(SIDES, self.places, strict=True):
            name = _LOOKS[side][0].lower()
            if not self.parties[side]:
                return f"The {name} has nobody on it."
            if len(self.parties[side]) > len(places):
                return f"This map has room for {len(places) or 'nobody'} on the {name}."
        return ""

    def _fight(self) -> None:
        from game.ui.launch import play_level

        assert self.field
        self.shelf.rest()
        options = tuple(option for option in RULESETS[self.rules].options if option in self.options)
        level = skirmish(self.field.level, self.parties, self.places)
        level = replace(level, rules=self.rules, options=options, dark=self.dark)
        play_level(self.app, level, table=Table(dict(self.players)))
