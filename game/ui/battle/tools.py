"""What the action bar offers the active unit."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.battle import arms, commands, movement
from game.battle.commands import Command, RefusedError
from game.battle.components import Unit
from game.battle.legality import refusal
from game.battle.view import View
from game.rules.sheet import Weapon
from game.rules.spells import SPELLS, Spell


class Tool(NamedTuple):
    label: str
    icon: str
    note: str = ""
    tip: str = ""
    topic: str = ""
    reason: str = ""  # why it cannot be used now
    weapon: Weapon | None = None
    spell: Spell | None = None
    deed: str = ""  # aimed, but neither weapon nor spell: "pick", "force", "jump" or "drink"
    at_once: Command | None = None


def _why_not(*checks: Callable[[], object]) -> str:
    for check in checks:
        try:
            found = check()
        except RefusedError as error:
            return error.reason
        if isinstance(found, RefusedError):
            return found.reason
    return ""


def weapon_tools(view: View, unit: Unit) -> list[Tool]:
    """Bare hands are offered only to those who have nothing better."""
    weapons = view.rules.weapons(unit.kit.sheet)
    armed = any(not (weapon.bands or weapon.hindrance) and weapon.name != "unarmed" for weapon in weapons)
    tools = []
    for weapon in sorted(weapons, key=lambda weapon: bool(weapon.bands)):
        if weapon.name == "unarmed" and armed and unit.kit.drawn != "unarmed":
            continue
        missile = bool(weapon.bands)
        label = "Throw" if missile and weapon.item.melee is not None else weapon.name.split()[-1].capitalize()
        ranges = "".join(
            f"\n{band.name.capitalize()}: {band.metres:g} m" + f", DR {band.dr}" * bool(band.dr)
            for band in weapon.bands
        )
        tip = f"{weapon.name.capitalize()}: {weapon.damage} damage{f', {weapon.note}' * bool(weapon.note)}.{ranges}"
        reason = _why_not(partial(arms.check_attack, view, unit, missile), partial(arms.hindrance, view, unit, weapon))
        topic = "crossbows" if weapon.item.crossbow else "missiles" if missile else "melee"
        tools.append(Tool(label, weapon.item.model, weapon.damage.replace(" ", ""), tip, topic, reason, weapon))
    return tools


def _spell_tool(view: View, unit: Unit, spell: Spell) -> Tool:
    reach = f"Reaches {spell.reach} m." if spell.reach else "On oneself or a neighbour."
    cost = f"Costs {view.rules.cost(spell)} {view.rules.point_names[1]}, cast or not."
    reason = _why_not(partial(arms.check_spell, view, unit, spell.key))
    label = {
        "lightning_bolt": "Lightning",
        "water_breathing": "Breathe",
        "magic_armor": "Armor",
        "invisibility": "Invisible",
    }
    note = view.rules.difficulty(spell.dr).replace("skill", "").strip()
    tip = f"{spell.name}. {spell.effect} {reach} {cost}"
    return Tool(label.get(spell.key, spell.name), spell.key, note, tip, spell.key, reason, spell=spell)


def _at_once(view: View, command: Command, label: str, icon: str, tip: str, topic: str) -> Tool:
    return Tool(label, icon, "", tip, topic, _why_not(partial(refusal, view, command)), at_once=command)


def _occasional(view: View, unit: Unit) -> list[Tool]:
    """Those that are offered only when there is something to use them on."""
    near = [other for other in view.units if view.grid.metres(unit.tile, other.tile) <= 8]
    locks = [prop for prop in view.props.values() if prop.locked and view.grid.metres(unit.tile, prop.tile) <= 8]
    pockets = any(
        o.able and o.side != unit.side and not (view.hostile(unit.side, o.side) and view.has_noticed(o, unit))
        for o in near
    )
    height = view.grid[unit.tile].height
    offers = (
        (
            any(item.potion for item in unit.kit.sheet.gear),
            "drink",
            "healing_potion",
            "Heals a die. For oneself or a neighbour.",
            "objects",
            "",
        ),
        (
            pockets or any(prop.thing.lock for prop in locks),
            "pick",
            "lockpick",
            "Pick a lock or a pocket.",
            "sleight",
            "sleight",
        ),
        (
            any(prop.thing.force for prop in locks),
            "force",
            "force",
            "Break a lock. It is noisy.",
            "objects",
            "strength",
        ),
        (
            any(view.grid[t].height < height for t in view.grid.ledges(unit.tile)),
            "jump",
            "jump",
            "Jump down, and take the fall.",
            "climbing",
            "",
        ),
    )
    tools = []
    for offered, deed, icon, tip, topic, skill in offers:
        if offered:
            checks = [partial(arms.check_action, unit)] + [partial(arms.check_skill, view, unit, skill)] * bool(skill)
            tools.append(Tool(deed.capitalize(), icon, "", tip, topic, _why_not(*checks), deed=deed))
    return tools


def coming_icons(view: View) -> list[str]:
    """Of the weapons and spells of the side's next few to act."""
    sheets = [unit.kit.sheet for unit in view.still_to_act if unit.side == view.side][:3]
    return [name for sheet in sheets for name in (*sheet.spells, *(item.model for item in sheet.gear))]


def tools_for(view: View, unit: Unit) -> list[Tool]:
    """The first is the one in hand by default, which moves and does the obvious thing to whatever is clicked."""
    left, sneaking = movement.metres_left(view, unit), unit.stealth.sneaking
    move_tip = (
        f"Click a tile to move, or a foe to close in and attack. Up to {unit.identity.walk:g} m keeps the action; "
        f"up to {unit.identity.run:g} m gives it up."
    )
    sneak_tip = "Stop sneaking." if sneaking else "Move slowly, and be noticed only by those who win the roll."
    return [
        Tool("Move", "move", f"{left:.1f}".removesuffix(".0") + " m", move_tip, "movement"),
        *weapon_tools(view, unit),
        *(_spell_tool(view, unit, SPELLS[key]) for key in unit.kit.sheet.spells),
        _at_once(view, commands.Sneak(not sneaking), "Stand" if sneaking else "Sneak", "sneak", sneak_tip, "sneaking"),
        _at_once(view, commands.Search(), "Search", "search", "Look for traps and secrets within 6 m.", "objects"),
        *_occasional(view, unit),
    ]
