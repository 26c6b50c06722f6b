"""Each event as a short performance."""

from msgspec.structs import replace
from pygame import Vector2

from game.battle import events
from game.grid.terrain import Tile
from game.names import spoken
from game.ui import sound, theme
from game.ui.art.sprites import Outfit
from game.ui.battle import sides
from game.ui.battle.stage import effects, fighting
from game.ui.battle.stage.performer import Performance, Performer
from game.ui.battle.stage.puppets import Look, Puppet, puppet_of

# Seconds for a tile. Others hurry on a long way, so that eight foes who each walk and attack take under five seconds.
_STEP, _HURRIED_STEP, _HURRIED_WALK = 0.15, 0.065, 0.26
_LEDGE = {"climb": 0.7, "jump": 0.45}
_STRIDES = 2.6  # a second, at an unhurried walk
_FOAM = "#bfe4ee"
_HANDLING_SOUNDS = {"door": "door", "secret door": "door", "chest": "chest", "lever": "lever"}
_DEED_SOUNDS = {"swim": "splash", "trap": "trap", "drink": "drink", "lock": "lock", "force": "block"}
_DEED_ACTIONS = {"lock": "handle", "pocket": "handle", "search": "handle", "force": "thrust"}
_FAILURES = {"climb": "Slips", "swim": "Struggles", "lock": "Stays locked", "force": "Holds", "pocket": "Caught"}


class Animator(Performer):
    _deed = ""  # the last that was tried, which tells how a ledge is passed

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
        level, flipped = self.view.level, event.at[0] > self.view.grid.width / 2
        look = Look(Outfit(level.pictures.get(event.figure, event.figure)), level.standing(event.side), flipped)
        if unit := next((unit for unit in self.view.units if unit.name == event.unit), None):
            look = puppet_of(self.view, unit, flipped).look
        look = replace(look, status=event.status, swimming=self.view.grid[event.at].terrain.deep)
        self.stage.puppets[event.unit] = Puppet(event.unit, *event.at, look)

    def _personal(self, event: events.Personal, puppet: Puppet) -> Performance:
        match event:
            case events.Vanished():
                del self.stage.puppets[event.unit]
            case events.Moved(path=path):
                yield from self.follow((puppet.x, puppet.y), path[-1])
                yield from self._walk(puppet, path) if event.metres else self._pass_ledge(puppet, path[-1])
            case events.Placed(at=tile):
                puppet.x, puppet.y = tile
            case events.TurnBegan():
                self._crank(puppet)
            case events.Harmed(points=points, body=body):
                self._harm(puppet, points, body)
            case events.StatusChanged(status=status):
                self._change_status(puppet, status)
            case events.Alerted():
                self.say(puppet, "!", theme.WARNING, 0.6)
            case events.Improved(skill=skill):
                self.say(puppet, f"+1 {spoken(skill)}", theme.ACTIVE)
            case events.Found(what=what, at=(x, y)):
                self.show(effects.floating((x + 0.5, y + 0.5), f"A {what}!", theme.WARNING))
            case events.Stopped(why=why):
                self.say(puppet, why.removeprefix("is ").capitalize(), theme.WARNING, 0.26)
            case events.Handled(verb=verb, what=what):
                self._handle(puppet, verb, what)

    def _walk(self, puppet: Puppet, path: tuple[Tile, ...]) -> Performance:
        own = any(unit.name == puppet.name and unit.side == self.view.side for unit in self.view.units)
        step = _STEP if own else max(_HURRIED_STEP, min(_STEP, _HURRIED_WALK / len(path)))
        for number, tile in enumerate(path):
            wet = self.view.grid[tile].terrain.deep
            if wet or number % round(_STEP / step) == 0:
                sound.play("splash" if wet else "step")
            yield from self._travel(puppet, tile, step * (2.4 if wet else 1), "walk", _STRIDES * (_STEP / step) ** 0.5)

    def _pass_ledge(self, puppet: Puppet, tile: Tile) -> Performance:
        jumps = self._deed == "jump"
        if jumps:
            self.begin(puppet, "jump")
        yield from self._travel(puppet, tile, _LEDGE["jump" if jumps else "climb"], "" if jumps else "climb", _STRIDES)
        sound.play("splash" if puppet.look.swimming else "step")

    def _travel(self, puppet: Puppet, tile: Tile, seconds: float, gait: str, rate: float) -> Performance:
        start = Vector2(puppet.x, puppet.y)
        puppet.face(tile[0])
        for t in self.over(seconds):
            puppet.x, puppet.y = start.lerp(tile, t)
            if t >= 0.5:
                self._enter(puppet, tile)
            if gait and self.moving:
                puppet.stride("swim" if puppet.look.swimming else gait, self.stage.seconds * rate)
            yield
        (puppet.x, puppet.y), puppet.gait = tile, None
        self._enter(puppet, tile)
        if puppet.look.swimming:
            self.show(effects.ripple(puppet.feet, _FOAM, 0.4, 0.8, 2), effects.sparks(puppet.feet, (_FOAM,), 6, 0.5))

    def _enter(self, puppet: Puppet, tile: Tile) -> None:
        puppet.look = replace(puppet.look, swimming=self.view.grid[tile].terrain.deep)

    def _crank(self, puppet: Puppet) -> None:
        """At the start of each turn that a crossbow takes to reload."""
        winding = any(unit.name == puppet.name and unit.up and unit.kit.reloading for unit in self.view.units)
        if winding and puppet.style == "crossbow":
            sound.play("crank")
            self.begin(puppet, "crank")

    def _handle(self, puppet: Puppet, verb: str, what: str) -> None:
        sound.play(_HANDLING_SOUNDS.get(what, "coin" if "silver" in what else "button"))
        if verb != "wields":
            self.begin(puppet, "handle")
        if verb in ("takes", "steals"):
            self.say(puppet, f"+ {what}", theme.ACTIVE, 0.26)

    def _harm(self, puppet: Puppet, points: int | None, body: int | None) -> None:
        if puppet.health and body is not None:
            puppet.health = (body, puppet.health[1])
        if points is None:
            self.say(puppet, "Wounded", theme.BAD)
        elif points > 0:
            self.say(puppet, f"−{points}", "#ff6a55", 0.56)
        elif points < 0:
            self.say(puppet, f"+{-points}", theme.GOOD, 0.56)
        else:
            self.say(puppet, "0", theme.MOVEMENT, 0.5)
        if (points is None or points > 0) and not puppet.action:
            self.begin(puppet, "flinch")

    def _change_status(self, puppet: Puppet, status: str) -> None:
        was_up = puppet.look.status == "up"
        if was_up and status != "up":
            sound.play("fall")
            self.begin(puppet, "fall")
        puppet.look = replace(puppet.look, status=status)
        if not was_up:
            self.begin(puppet, "rise")

    def _act(self, act: events.Act) -> Performance:
        actor = self.stage.puppets.get(act.actor)
        targets = [puppet for name in act.targets if (puppet := self.stage.puppets.get(name))]
        if isinstance(act, events.Struck | events.Shot | events.SpellCast):
            yield from self.follow(*([(actor.x, actor.y)] if actor else []), act.at)
            if actor:
                actor.face(act.at[0])
        self._throw_dice(act)
        if isinstance(act, events.Struck):
            yield from fighting.strike(self, act, actor, targets)
        elif isinstance(act, events.Shot):
            yield from fighting.shoot(self, act, actor, targets)
        elif isinstance(act, events.SpellCast):
            yield from fighting.cast(self, act, actor, targets)
        elif isinstance(act, events.Tried):
            yield from self._try(act, actor)

    def _try(self, act: events.Tried, actor: Puppet | None) -> Performance:
        if act.deed in _LEDGE:
            self._deed = act.deed if act.success else "jump"  # who slips on the way down, drops
        if act.deed in _DEED_ACTIONS:
            self.begin(actor, _DEED_ACTIONS[act.deed])
        sound.play(_DEED_SOUNDS.get(act.deed, "dice"))
        yield from self.wait(0.1 if act.deed in ("sneak", "notice") else 0.3)
        if not act.success and act.deed in _FAILURES:
            self.say(actor, _FAILURES[act.deed], theme.BAD)

    def _throw_dice(self, act: events.Act) -> None:
        for who, name in enumerate((act.actor, *act.targets)):
            rolls = [roll for roll in act.rolls if roll.who == who and roll.faces]
            if rolls and (puppet := self.stage.puppets.get(name)):
                sound.play("dice")
                colour = sides.die_colour(sides.COLOURS[puppet.look.standing])
                dice = effects.tumbling((puppet.x + 0.5, puppet.y - 1), rolls, colour, self.view.rules.detail < 2)
                self.show(dice._replace(slot=(name, "dice")))
