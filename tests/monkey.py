"""Random commands, legal and not, and what must hold after any of them."""

from game.battle import commands as c
from game.battle import words
from game.battle.commands import RefusedError
from game.battle.movement import destinations
from game.rules.spells import SPELLS


def random_command(rng, battle):
    view = battle.view(battle.side_to_act)
    me = view.active
    name = rng.choice(battle.state.units).name
    if rng.random() < 0.7:
        name = rng.choice(sorted(view.units, key=lambda u: view.grid.metres(me.tile, u.tile))[:4]).name
    spread = rng.choice((1, 1, 3, 7))
    tile = (me.tile[0] + rng.randint(-spread, spread), me.tile[1] + rng.randint(-spread, spread))
    target = rng.choice((name, name, tile))
    item = rng.choice([item.name for u in view.units for item in u.kit.sheet.gear] + ["silver", "", "unarmed"])
    kind = rng.randrange(26)
    if kind < 4 and me.able and (ways := destinations(view, me)):
        goal = rng.choice([u.tile for u in battle.state.units] + [p.tile for p in battle.state.props.values()])
        way = min(ways.values(), key=lambda way: view.grid.metres(way.tile, goal))
        return c.Move(way.tile, way.path, wary=kind == 0)
    return rng.choice(
        (
            *(c.End(), c.End(), c.End(), c.Move(tile), c.Move(tile), c.Climb(tile), c.Jump(tile)),
            *(c.Strike(target), c.Strike(name), c.Shoot(target), c.Strike(target, item), c.Shoot(target, item)),
            c.Cast(rng.choice(me.kit.sheet.spells or tuple(SPELLS)), target),
            c.Cast(rng.choice(me.kit.sheet.spells or ("",)), target),
            *(c.Wield(item), c.Take(item), c.Give(item, name), c.Drink(rng.choice(("", name))), c.Use(tile)),
            rng.choice((c.Drop(item), c.Search(), c.Sneak(False))),
            *(c.Pick(target), c.Force(tile), c.Sneak()),
        )
    )


def check_invariants(battle):
    view = battle.view(None)
    standing = [unit.tile for unit in view.units if unit.up]
    assert len(standing) == len(set(standing))
    for unit in view.units:
        normal = view.rules.body(unit.kit.sheet)
        assert unit.health.body <= normal
        assert 0 <= unit.health.magic <= view.rules.magic(unit.kit.sheet)
        assert (unit.health.status == "dead") == (unit.health.body <= -normal)
        assert unit.up == (unit.health.body > 0) or "undead" in unit.kit.sheet.traits
        assert unit.turn.moved <= unit.identity.run + 1e-6
        assert not view.grid[unit.tile].terrain.blocks


def play_at_random(rng, battle, commands, after=None):
    """Gives how many commands were carried out."""
    done = 0
    for _ in range(commands):
        if battle.state.winner:
            break
        command, before = random_command(rng, battle), battle.snapshot()
        try:
            forecast = battle.forecast(command)
            assert battle.snapshot() == before
            assert 0 <= forecast.chance <= 1
            report = battle.do(command)
        except RefusedError as refusal:
            assert refusal.reason.endswith((".", "?"))
            assert battle.snapshot() == before
            continue
        done += 1
        check_invariants(battle)
        for side in (None, *battle.state.knowledge):
            words.sentences(report.for_side(side))
        if after:
            after(command, report)
    return done
