"""The performances of blows, shots and spells. Each lasts until it lands: the figures recover while play goes on."""

import math

from game.battle import events
from game.rules.spells import SPELLS
from game.ui import sound, theme
from game.ui.art.poses import CASTING, IMPACT, RELEASE
from game.ui.battle.stage import effects, spells
from game.ui.battle.stage.performer import Performance, Performer
from game.ui.battle.stage.puppets import CHEST, Puppet
from game.ui.board.props import FOOT

_FLIGHT, _PAUSE = 0.11, 0.05
_THROWN = {"sling": "stone", "knife": "knife", "hatchet": "hatchet", "spear": "spear"}
_DEFENCES = {"block": "Blocked", "parry": "Parried", "dodge": "Dodged"}
_BLOOD = ("#ff4a32", "#ff8a5a", "#ffe0b0")


def _guard(target: Puppet, defence: str) -> str:
    if defence not in ("block", "parry") or target.style in ("beast", "whole"):
        return "dodge"
    return "cover" if target.look.outfit.shield else "parry"


def strike(show: Performer, act: events.Struck, actor: Puppet | None, targets: list[Puppet]) -> Performance:
    defence = next((roll.purpose for roll in act.rolls if roll.who == 1 and roll.success), "")
    source = (actor.x, actor.y) if actor else None
    if actor:
        actor.wield(act.look)
        show.begin(actor, "swing" if actor.style == "swing" else "thrust", act.at)
    for target in targets:
        target.face(actor.x if actor else target.x)
        if not act.success:
            show.begin(target, _guard(target, defence), source)
    yield from show.wait(IMPACT / 2)
    sound.play("swing")
    yield from show.wait(IMPACT / 2)
    clash = not act.success and defence in ("block", "parry")
    sound.play("hit" if act.success else "block" if clash else "miss")
    for target in targets:
        if actor and actor.style == "swing":
            show.show(effects.slash(target.chest, actor.look.flipped))
        if act.success:
            show.begin(target, "flinch", source)
            show.show(effects.sparks(target.chest, _BLOOD, 10, 0.55))
        else:
            show.say(target, _DEFENCES.get(defence, "Miss"), theme.TEXT)
        if clash:
            show.show(effects.sparks(target.hand, ("#ffffff", "#ffe28a"), 12, 0.55))
    yield from show.wait(_PAUSE)


def shoot(show: Performer, act: events.Shot, actor: Puppet | None, targets: list[Puppet]) -> Performance:
    action = "crossbow" if "crossbow" in act.look else "throw" if act.look in _THROWN else "bow"
    end = (act.at[0] + 0.5, act.at[1] + FOOT - CHEST) if act.success else (act.at[0] + 1.0, act.at[1] + 0.9)
    if actor:
        actor.wield(act.look)
        show.begin(actor, action, act.at)
        yield from show.wait(RELEASE)
    sound.play(action)
    if actor:
        seconds = _FLIGHT * min(1.3, 0.6 + math.dist(actor.hand, end) / 20)
        name = "bolt" if action == "crossbow" else _THROWN.get(act.look, "arrow")
        show.show(effects.missile(actor.hand, end, name, seconds))
        yield from show.wait(seconds)
    sound.play("hit" if act.success else "miss")
    show.show(effects.sparks(end, _BLOOD if act.success else ("#8a7a60",), 9, 0.45))
    for target in targets:
        if act.success:
            show.begin(target, "flinch", (actor.x, actor.y) if actor else None)
        else:
            show.say(target, "Miss", theme.TEXT)


def cast(show: Performer, act: events.SpellCast, actor: Puppet | None, targets: list[Puppet]) -> Performance:
    spell = SPELLS[act.spell]
    feet = (act.at[0] + 0.5, act.at[1] + (0.5 if spell.blast else FOOT))
    chest = feet if spell.blast else (feet[0], feet[1] - CHEST)
    if actor:
        show.begin(actor, "cast", act.at)
        show.show(*spells.gathering(spell.key, actor.hand, actor.feet, CASTING))
    yield from show.wait(CASTING)
    if not act.success:
        sound.play("miss")
        show.say(actor, "Fizzles", theme.DIM)
        yield from show.wait(_PAUSE)
        return
    sound.play(spell.key)  # which begins with the flight
    if actor and spell.reach:
        flight, seconds = spells.flight(spell.key, actor.hand, chest)
        show.show(flight)
        yield from show.wait(seconds)
    show.show(*spells.landing(spell.key, chest, feet))
    if any(roll.who and roll.success for roll in act.rolls) and targets:
        show.say(targets[0], "Resists", theme.TEXT)
    source = act.at if spell.blast or not actor else (actor.x, actor.y)
    for target in targets if spell.damage is not None else ():
        show.begin(target, "flinch", source)
    if spell.blast and show.moving:
        show.stage.shaking_until = show.stage.seconds + 0.35
    yield from show.wait(0.25 if spell.blast else _PAUSE)
