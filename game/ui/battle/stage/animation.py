"""Each event as a short performance. A performance is a generator that yields once a frame."""

import math
from collections.abc import Iterator

from pygame import Vector2

from game.battle import events
from game.battle.view import View
from game.names import spoken
from game.rules.spells import SPELLS
from game.ui import sound, theme
from game.ui.battle import sides
from game.ui.battle.stage import effects
from game.ui.battle.stage.puppets import Look, Puppet
from game.ui.battle.stage.stage import Stage
from game.ui.board.camera import Camera, Point
from game.ui.board.props import FOOT

Performance = Iterator[None]
# Eight foes who each walk 6 m and attack take under five seconds.
STEP, WIND_UP, RECOVERY, FLIGHT, FALL = 0.075, 0.13, 0.14, 0.2, 0.16
_MISSILES = {"sling": "stone", "knife": "knife", "hatchet": "hatchet", "spear": "spear"}
_HANDLING_SOUNDS = {"door": "door", "secret door": "door", "chest": "chest", "lever": "lever"}
_DEED_SOUNDS = {"swim": "splash", "trap": "trap", "drink": "drink", "lock": "lock", "force": "block"}
_FAILURES = {"climb": "Slips", "swim": "Struggles", "lock": "Stays locked", "force": "Holds", "pocket": "Caught"}


class Animator:
    def __init__(self, stage: Stage, camera: Camera, view: View) -> None:
        self.stage, self.camera = stage, camera
        self.view = view  # as it will be when the performance is over
        self.time = 0.0  # that this frame may still spend; infinite to skip

    def _over(self, seconds: float) -> Iterator[float]:
        """Shares from 0 to 1, one for each frame that ends before the time is up."""
        spent = 0.0
        while spent + self.time < seconds:
            spent, self.time = spent + self.time, 0
            yield spent / seconds
        self.time -= seconds - spent

    def _wait(self, seconds: float) -> Performance:
        for _ in self._over(seconds):
            yield

    def _show(self, *shown: effects.Effect) -> None:
        self.stage.add(*(effect for effect in shown if effect.tells or self.time != math.inf))

    def _say(self, puppet: Puppet | None, words: str, colour: str, size: float = 0.3) -> None:
        if puppet:
            self._show(effects.floating(puppet.chest, words, colour, size))

    def _follow(self, *tiles: Point) -> Performance:
        for tile in tiles:
            self.camera.ensure_visible(tile, padding=0.6, at_once=self.stage.calm)
        if not self.camera.viewport.collidepoint(self.camera.to_screen(*tiles[-1])):
            yield from self._wait(0.15)

    def perform(self, event: events.Event) -> Performance:
        if isinstance(event, events.Act):
            yield from self._act(event)
        elif isinstance(event, events.Sighted):
            self._appear(event)
            if event.status == "up" and self.view.hostile(self.view.side or "", event.side):
                self.camera.ensure_visible(event.at, padding=0.8, at_once=self.stage.calm)
        elif isinstance(event, events.Personal) and (puppet := self.stage.puppets.get(event.unit)):
            yield from self._personal(event, puppet)
        elif isinstance(event, events.AlarmRaised | events.Paid):
            sound.play("coin" if isinstance(event, events.Paid) else "alarm")

    def _appear(self, event: events.Sighted) -> None:
        figure = self.view.level.pictures.get(event.figure, event.figure)
        look = Look(
            figure, self.view.level.standing(event.side), None, event.at[0] > self.view.grid.width / 2, event.status
        )
        self.stage.puppets[event.unit] = Puppet(event.unit, *event.at, look)

    def _personal(self, event: events.Personal, puppet: Puppet) -> Performance:
        match event:
            case events.Vanished():
                del self.stage.puppets[event.unit]
            case events.Moved(path=path):
                yield from self._follow((puppet.x, puppet.y), path[-1])
                for tile in path:
                    yield from self._step(puppet, tile, STEP if event.metres else 4 * STEP)
            case events.Placed(at=tile):
                puppet.x, puppet.y = tile
            case events.Harmed(points=points, body=body):
                self._harm(puppet, points, body)
            case events.StatusChanged(status=status):
                yield from self._fall(puppet, status)
            case events.Alerted():
                self._say(puppet, "!", theme.WARNING, 0.6)
            case events.Improved(skill=skill):
                self._say(puppet, f"+1 {spoken(skill)}", theme.ACTIVE)
            case events.Found(what=what, at=(x, y)):
                self._show(effects.floating((x + 0.5, y + 0.5), f"A {what}!", theme.WARNING))
            case events.Stopped(why=why):
                self._say(puppet, why.removeprefix("is ").capitalize(), theme.WARNING, 0.26)
            case events.Handled(verb=verb, what=what):
                sound.play(_HANDLING_SOUNDS.get(what, "coin" if "silver" in what else "button"))
                if verb in ("takes", "steals"):
                    self._say(puppet, f"+ {what}", theme.ACTIVE, 0.26)

    def _step(self, puppet: Puppet, tile: Point, seconds: float) -> Performance:
        start = Vector2(puppet.x, puppet.y)
        wet = self.view.grid[int(tile[0]), int(tile[1])].terrain.deep
        puppet.face(tile[0])
        sound.play("splash" if wet else "step")
        for t in self._over(seconds * (2 if wet else 1)):
            puppet.x, puppet.y = start.lerp(tile, t)
            if not self.stage.calm:
                puppet.lift = math.sin(t * math.pi) * seconds * 1.3
                puppet.tilt = 6 * math.sin((t + sum(tile)) * math.pi)
            yield
        (puppet.x, puppet.y), puppet.lift, puppet.tilt = tile, 0, 0
        puppet.look = puppet.look._replace(swimming=wet)
        if wet:
            self._show(effects.ripple(puppet.feet, "#d8f2ee", 0.3, 0.7))

    def _harm(self, puppet: Puppet, points: int | None, body: int | None) -> None:
        if puppet.health and body is not None:
            puppet.health = (body, puppet.health[1])
        if points is None:
            self._say(puppet, "Wounded", theme.BAD)
        elif points:
            self._say(
                puppet, f"−{points}" if points > 0 else f"+{-points}", "#ff6a55" if points > 0 else theme.GOOD, 0.56
            )
        else:
            self._say(puppet, "0", theme.MOVEMENT, 0.5)

    def _fall(self, puppet: Puppet, status: str) -> Performance:
        if status != "up" and puppet.look.status == "up":
            sound.play("fall")
            for t in self._over(FALL):
                puppet.tilt = (-75 if puppet.look.flipped else 75) * t * t
                yield
        puppet.tilt, puppet.look = 0, puppet.look._replace(status=status)

    def _act(self, act: events.Act) -> Performance:
        actor = self.stage.puppets.get(act.actor)
        targets = [puppet for name in act.targets if (puppet := self.stage.puppets.get(name))]
        if isinstance(act, events.Struck | events.Shot | events.SpellCast):
            yield from self._follow(*([(actor.x, actor.y)] if actor else []), act.at)
            if actor:
                actor.face(act.at[0])
        self._throw_dice(act)
        if isinstance(act, events.Struck):
            yield from self._strike(act, actor, targets)
        elif isinstance(act, events.Shot):
            yield from self._shoot(act, actor, targets)
        elif isinstance(act, events.SpellCast):
            yield from self._cast(act, actor, targets)
        elif isinstance(act, events.Tried):
            sound.play(_DEED_SOUNDS.get(act.deed, "dice"))
            yield from self._wait(0.1 if act.deed in ("sneak", "notice") else 0.3)
            if not act.success and act.deed in _FAILURES:
                self._say(actor, _FAILURES[act.deed], theme.BAD)

    def _throw_dice(self, act: events.Act) -> None:
        for who, name in enumerate((act.actor, *act.targets)):
            rolls = [roll for roll in act.rolls if roll.who == who and roll.faces]
            if rolls and (puppet := self.stage.puppets.get(name)):
                sound.play("dice")
                colour = sides.die_colour(sides.COLOURS[puppet.look.standing])
                self._show(
                    effects.tumbling((puppet.x + 0.5, puppet.y - 0.85), rolls, colour, self.view.rules.detail < 2)
                )

    def _lean(
        self, puppet: Puppet | None, towards: Point, reach: float, seconds: float, back: bool = False
    ) -> Performance:
        for t in self._over(seconds):
            if puppet and not self.stage.calm and (way := Vector2(towards) - (puppet.x, puppet.y)):
                share = 1 - t if back else t * t
                puppet.lunge = (way.normalize().x * reach * share, way.normalize().y * reach * share)
                puppet.tilt = -math.copysign(1, way.x) * reach * share * 35
            yield
        if puppet:
            puppet.lunge, puppet.tilt = (0, 0), 0

    def _land(
        self, act: events.Act, actor: Puppet | None, targets: list[Puppet], at: Point, reach: float
    ) -> Performance:
        """The attacker draws back while those who are hit flinch."""
        for _ in self._lean(actor, at, reach, RECOVERY, back=True):
            for target in targets if act.success and not self.stage.calm else ():
                target.flash = 0.55
                target.lunge = (math.copysign(0.1, target.x - actor.x) if actor else 0.1, 0)
            yield
        for target in targets:
            target.flash, target.lunge = 0, (0, 0)

    def _strike(self, act: events.Struck, actor: Puppet | None, targets: list[Puppet]) -> Performance:
        if actor:
            actor.look = actor.look._replace(weapon=act.look)
        sound.play("swing")
        yield from self._lean(actor, act.at, 0.45, WIND_UP)
        defence = next((roll.purpose for roll in act.rolls if roll.who == 1 and roll.success), "")
        sound.play("hit" if act.success else "block" if defence in ("block", "parry") else "miss")
        for target in targets:
            if actor:
                target.face(actor.x)
            self._show(effects.slash(target.chest, bool(actor and actor.look.flipped)))
            if act.success:
                self._show(effects.sparks(target.chest, ("#ff5a3a", "#ffd0a0"), 10, 0.55))
            else:
                self._say(
                    target, {"block": "Blocked", "parry": "Parried", "dodge": "Dodged"}.get(defence, "Miss"), theme.TEXT
                )
                self._show(*([effects.emblem(target.chest, "shield", theme.MOVEMENT)] if defence else []))
        yield from self._land(act, actor, targets, act.at, 0.45)

    def _shoot(self, act: events.Shot, actor: Puppet | None, targets: list[Puppet]) -> Performance:
        crossbow = "crossbow" in act.look
        end = (act.at[0] + 0.5, act.at[1] + FOOT - 0.55) if act.success else (act.at[0] + 1.0, act.at[1] + 0.9)
        sound.play("crossbow" if crossbow else "throw" if act.look in _MISSILES else "bow")
        if actor:
            actor.look = actor.look._replace(weapon=act.look)
            seconds = FLIGHT * min(1.5, 0.7 + math.dist(actor.chest, end) / 20)
            self._show(
                effects.missile(actor.chest, end, "bolt" if crossbow else _MISSILES.get(act.look, "arrow"), seconds)
            )
            yield from self._wait(seconds)
        sound.play("hit" if act.success else "miss")
        self._show(effects.sparks(end, ("#ff5a3a", "#ffd0a0") if act.success else ("#8a7a60",), 9, 0.45))
        if not act.success and targets:
            self._say(targets[0], "Miss", theme.TEXT)
        yield from self._land(act, actor, targets, act.at, -0.08)

    def _cast(self, act: events.SpellCast, actor: Puppet | None, targets: list[Puppet]) -> Performance:
        spell = SPELLS[act.spell]
        feet = (act.at[0] + 0.5, act.at[1] + (0.5 if spell.blast else FOOT))
        chest = feet if spell.blast else (feet[0], feet[1] - 0.55)
        if actor:
            self._show(
                effects.flare(actor.chest, "#7a58e0", 1, 0.45), effects.ripple(actor.feet, theme.MAGIC, 0.9, 0.3)
            )
        yield from self._lean(actor, act.at, 0.15, 0.2)
        if not act.success:
            sound.play("miss")
            self._say(actor, "Fizzles", theme.DIM)
            yield from self._wait(RECOVERY)
            return
        if actor and spell.key == "lightning_bolt":
            self._show(effects.lightning(actor.chest, chest))
        elif actor and spell.reach:
            seconds = 0.42 if spell.blast else FLIGHT
            cold = effects.comet(actor.chest, chest, seconds, ("#ffffff", "#a8e4ff", "#6a8cff"), 0.2)
            self._show(effects.comet(actor.chest, chest, seconds) if spell.blast else cold)
            yield from self._wait(seconds)
        sound.play(spell.key)
        self._show(*effects.spell_landing(spell.key, chest, feet))
        if any(roll.who and roll.success for roll in act.rolls) and targets:
            self._say(targets[0], "Resists", theme.TEXT)
        if spell.blast and self.time != math.inf:
            self.stage.shaking_until = self.stage.seconds + 0.35
            yield from self._wait(0.25)
        yield from self._land(act, actor, targets if spell.harms else [], act.at, 0.15)
