"""Fighters for one rule system, and plans played with given faces."""

from msgspec.structs import replace

from game.content.kinds import KINDS
from game.names import keyword
from game.rules.character import Character
from game.rules.dice import RealDice, Stream
from game.rules.gear import GEAR
from game.rules.sheet import Fighter
from game.rules.systems import RULESETS

AMAR, LITE, D20 = RULESETS["amar-lite"], RULESETS["lite-lite"], RULESETS["d20"]
FROZEN = {"penalties": (("Freeze", -2),), "effects": frozenset({"freeze"})}


def fighter(rules, character, **state):
    sheet = rules.sheet(character)
    return Fighter(sheet, **{"magic": rules.magic(sheet)} | state)


def kind(name, rules=AMAR, **state):
    return fighter(rules, KINDS[keyword(name)], **state)


def gear(*names):
    return tuple(GEAR[keyword(name)] for name in names)


def amar(*items, **scores):
    """Strong enough for anything, unless a strength is given."""
    return fighter(AMAR, Character(scores={"strength": 20, "body_points": 6} | scores, gear=gear(*items)))


def lite(specialty, *items, spells=()):
    return fighter(LITE, Character(gear=gear(*items), spells=spells, own={"lite_lite": {"specialty": specialty}}))


def d20(weapon="sword", armor="cloth", **written):
    abilities = dict.fromkeys(("strength", "constitution", "dexterity", "intelligence", "spirit", "charisma"), 12)
    own = abilities | {"weapon_skill": 12, "dodge": 6, "parry": 8, "weapon": weapon, "armor": keyword(armor)} | written
    return fighter(D20, Character(own={"d20": own}), held=weapon)


def carrying(who, *items):
    return replace(who, sheet=replace(who.sheet, gear=gear(*items)))


def arm(rules, who, name=None, missile=False):
    """The named weapon, or else the best."""
    return next(w for w in rules.weapons(who.sheet) if bool(w.bands) == missile and name in (None, w.name))


def strike(rules, attacker, defender, name=None, answer=False):
    return rules.strike(attacker, defender, arm(rules, attacker, name), (), answer)


def shot(rules, attacker, target, metres, name=None, extra=()):
    return rules.shoot(attacker, target, arm(rules, attacker, name, missile=True), metres, extra)


def table(*faces):
    return RealDice(Stream(0, list(faces)))


def played(plan, *faces):
    """Whether it succeeds, and the points lost by whoever acts and by each target. It must use just these faces."""
    dice, lost = table(*faces), {}
    outcomes = [blow.roll(dice) for blow in plan]
    for blow, outcome in zip(plan, outcomes, strict=True):
        for who, points in enumerate(outcome.harm):
            if points:
                lost[blow.party(who)] = lost.get(blow.party(who), 0) + points
    assert dice.stream.drawn == len(faces)
    return outcomes[0].success, lost


def earned(plan, *faces):
    dice = table(*faces)
    plan[0].roll(dice)
    assert dice.stream.drawn == len(faces)
    return dice.earned


def order(rules, fighters, *faces):
    """The places in `fighters`, in the order of their turns."""
    dice = table(*faces)
    places = rules.initiative(dice, fighters)
    assert dice.stream.drawn == len(faces)
    return sorted(range(len(fighters)), key=lambda who: places[who].rank, reverse=True)
