"""Named actions and the keys that call them. A key is written as pygame names it, after any of ctrl+, alt+, shift+."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pygame

from game.names import keyword

EVERYWHERE, MAP, BATTLE, EDITOR = "Everywhere", "Map", "Battle", "Editor"


class Action(NamedTuple):
    name: str
    group: str
    description: str
    keys: tuple[str, ...]
    repeats: bool = False  # while the key is held


WAYS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}
_MODES = ("terrain", "heights", "pieces", "mission", "level", "sight", "findings")
_TOOLS = ("brush", "line", "rectangle", "outline", "fill", "pick")
ACTIONS = {
    action.name: action
    for action in (
        Action("confirm", EVERYWHERE, "Confirm", ("return",)),
        Action("cancel", EVERYWHERE, "Cancel, go back or pause", ("escape",)),
        Action("rule_book", EVERYWHERE, "Rule book", ("f1",)),
        Action("show_keys", EVERYWHERE, "Show the keys", ("f2", "?")),
        Action("next_pane", EVERYWHERE, "Next tab of a page", ("f3",)),
        Action("full_screen", EVERYWHERE, "Full screen", ("f11",)),
        *(Action(f"pan_{way}", MAP, f"Pan {way}", (way,)) for way in WAYS),
        *(Action(f"cursor_{way}", MAP, f"Cursor {way}", (key,), True) for way, key in zip(WAYS, "wasd", strict=True)),
        Action("zoom_in", MAP, "Zoom in", ("+", "="), True),
        Action("zoom_out", MAP, "Zoom out", ("-",), True),
        Action("centre", MAP, "Centre the view", ("c",)),
        Action("end_turn", BATTLE, "End the turn", ("space",)),
        Action("next_target", BATTLE, "Next target", ("e",), True),
        Action("previous_target", BATTLE, "Previous target", ("q",), True),
        Action("ruler", BATTLE, "Ruler", ("r",)),
        Action("range_rings", BATTLE, "Range rings", ("g",)),
        Action("threat", BATTLE, "Show what foes threaten", ("t",)),
        Action("inventory", BATTLE, "Inventory", ("i",)),
        Action("inspect", BATTLE, "Sheet of the one pointed at", ("x",)),
        Action("sneak", BATTLE, "Sneak", ("v",)),
        Action("undo", BATTLE, "Undo the move", ("z",)),
        Action("rewind", BATTLE, "Rewind", ("backspace",)),
        Action("hint", BATTLE, "Hint", ("h",)),
        Action("finish_fight", BATTLE, "Finish the fight", ("f",)),
        Action("goals", BATTLE, "Unfold the objectives", ("o",)),
        Action("minimap", BATTLE, "Unfold the minimap", ("n",)),
        Action("log", BATTLE, "Dice log", ("l",)),
        Action("game_master", BATTLE, "Game master's table", ("m",)),
        Action("quick_save", BATTLE, "Quick save", ("f5",)),
        Action("quick_load", BATTLE, "Quick load", ("f9",)),
        *(Action(f"action_{n}", BATTLE, f"Action {n}", (str(n % 10),)) for n in range(1, 11)),
        Action("play_level", EDITOR, "Play the level", ("f5",)),
        Action("run_lab", EDITOR, "Balance lab", ("f6",)),
        Action("save_level", EDITOR, "Save the level", ("ctrl+s",)),
        Action("undo_edit", EDITOR, "Undo the edit", ("ctrl+z",), True),
        Action("redo_edit", EDITOR, "Redo the edit", ("ctrl+y", "ctrl+shift+z"), True),
        *(Action(f"mode_{mode}", EDITOR, mode.title(), (str(n),)) for n, mode in enumerate(_MODES, 1)),
        *(Action(f"tool_{tool}", EDITOR, tool.title(), (key,)) for tool, key in zip(_TOOLS, "blrofp", strict=True)),
        Action("fold_panel", EDITOR, "Fold the panel away", ("h",)),
        Action("next_swatch", EDITOR, "Next in the palette", ("e",), True),
        Action("previous_swatch", EDITOR, "Previous in the palette", ("q",), True),
        Action("larger_brush", EDITOR, "Larger brush", ("x",)),
        Action("smaller_brush", EDITOR, "Smaller brush", ("z",)),
        Action("move_piece", EDITOR, "Move the piece", ("m",)),
        Action("copy_piece", EDITOR, "Copy the piece", ("ctrl+d",)),
        Action("delete_piece", EDITOR, "Delete the piece", ("delete", "backspace")),
    )
}
# Keys of these groups are live beside those of any other, while other groups never meet and may share keys.
_SHARED_GROUPS = (EVERYWHERE, MAP)
_MODIFIERS = (("ctrl+", pygame.KMOD_CTRL | pygame.KMOD_GUI), ("alt+", pygame.KMOD_LALT), ("shift+", pygame.KMOD_SHIFT))
_SHORT = {"return": "Enter", "escape": "Esc", "-": "−", "up": "↑", "down": "↓", "left": "←", "right": "→"}


def spellings(event: pygame.Event) -> list[str]:
    """The names of a key press, the most exact first. Signs go by what they type, whatever the keyboard's layout."""
    name = "return" if event.key == pygame.K_KP_ENTER else pygame.key.name(event.key) or event.unicode.lower()
    if not name or pygame.K_LCTRL <= event.key <= pygame.K_RGUI or event.key == pygame.K_MODE:
        return []
    prefix = "".join(word for word, mask in _MODIFIERS if event.mod & mask)
    if prefix not in ("", "shift+"):
        return [prefix + name]
    typed = event.unicode
    sign = [typed] if typed.strip() and typed.isprintable() and not typed.isalpha() else []
    return [*sign, prefix + name, name]


def key_label(key: str) -> str:
    return _SHORT.get(key) or key.title()


class Keymap:
    def __init__(self, rebound: Mapping[str, Sequence[str]]) -> None:
        self.keys = {name: action.keys for name, action in ACTIONS.items()}
        for name, keys in rebound.items():
            if name in ACTIONS:
                for rival in (rival for key in keys for rival in self.rivals(name, key)):
                    self.keys[rival] = tuple(key for key in self.keys[rival] if key not in keys)
                self.keys[name] = tuple(keys)

    def action(self, event: pygame.Event, groups: Sequence[str]) -> str | None:
        live = [name for name, action in ACTIONS.items() if action.group == EVERYWHERE or action.group in groups]
        return next((name for key in spellings(event) for name in live if key in self.keys[name]), None)

    def label(self, name: str) -> str:
        """The action's first key as players read it, or nothing if it has none."""
        return key_label(self.keys[name][0]) if self.keys[name] else ""

    def filled_in(self, text: str) -> str:
        """With its key in place of each action's name in braces, such as {end turn}."""

        def key(found: re.Match[str]) -> str:
            name = keyword(found[1])
            return (self.label(name) or "no key") if name in ACTIONS else found[0]

        return re.sub(r"\{([\w -]+)\}", key, text)

    def rivals(self, name: str, key: str) -> list[str]:
        """The other actions that would be in conflict if this one had the key."""
        group = ACTIONS[name].group
        return [
            other.name
            for other in ACTIONS.values()
            if other.name != name
            and key in self.keys[other.name]
            and (other.group == group or group in _SHARED_GROUPS or other.group in _SHARED_GROUPS)
        ]

    def rebound(self, name: str, key: str) -> dict[str, list[str]]:
        """The setting in which the action has this key. An action that loses its only key gets the old one, if free."""
        after = Keymap({})
        after.keys = self.keys | {name: (key,)}
        for rival in self.rivals(name, key):
            left = tuple(each for each in self.keys[rival] if each != key)
            after.keys[rival] = left or tuple(old for old in self.keys[name][:1] if not after.rivals(rival, old))
        return {each: list(keys) for each, keys in after.keys.items() if keys != ACTIONS[each].keys}
