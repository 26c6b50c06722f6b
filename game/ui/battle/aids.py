"""The player's aids: measuring, hints, going back, quick saves and the game master's table."""

from typing import TYPE_CHECKING

from game.battle.commands import Sneak
from game.storage import slots
from game.ui.battle.keeper import wait_for_writes
from game.ui.battle.screens import game_master, pause, rewind

if TYPE_CHECKING:
    from game.ui.battle.scene import BattleScene


def reasons(scene: "BattleScene") -> dict[str, str]:
    """Why each aid cannot be used just now, where that is so."""
    found = {} if scene.pointing.aim else dict.fromkeys(("inventory", "hint", "undo", "sneak"), "Wait for your turn.")
    if not scene.director.history.can_undo:
        found["undo"] = "Nothing can be undone: a die fell, something was seen, or the turn is new."
    if scene.director.table.trial:
        found |= dict.fromkeys(("quick_save", "quick_load"), "A trial leaves your saves alone. Rewind goes back in it.")
    if not scene.app.settings.rewind_allowed:
        found["rewind"] = "Rewinding is switched off in the settings."
    return found


def use(scene: "BattleScene", action: str) -> None:
    pointing, director, app, aim = scene.pointing, scene.director, scene.app, scene.pointing.aim
    if reason := reasons(scene).get(action):
        app.refuse(reason)
        return
    match action:
        case "ruler":
            pointing.measuring, pointing.anchor = not pointing.measuring, None
        case "range_rings":
            pointing.rings = not pointing.rings
        case "threat":
            pointing.threats = not pointing.threats
            if pointing.threats:
                app.toast("Each figure is the harm to expect if the turn ends on that tile.")
        case "sneak" if aim:
            director.order([Sneak(not aim.unit.stealth.sneaking)])
        case "hint" if aim:
            scene.adviser.ask(aim)
        case "undo":
            director.undo()
        case "rewind":
            app.push(rewind.Rewind(director))
        case "finish_fight" if director.finishing:
            director.interrupt()
        case "finish_fight":
            pause.offer_to_finish(scene)
        case "game_master":
            game_master.sit_down(scene)
        case "quick_save":
            scene.keeper.photograph(app.surface)
            scene.keeper.save(slots.quick_save(), "Quick save", "Saved.")
        case "quick_load":
            wait_for_writes()
            if slots.quick_save().exists():
                app.open_file(slots.quick_save())
            else:
                app.refuse("There is no quick save yet.")
