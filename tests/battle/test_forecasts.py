"""A forecast is the frequency of each outcome when the running battle is forced through every sequence of faces."""

from collections import Counter, defaultdict
from fractions import Fraction

import pytest

from game.rules.spells import SPELLS
from tests.scene import entry, foe, game, hero


def outcomes(played, lines, given=()):
    """Each outcome's chance, its first act, and the units afterwards."""
    battle, start, faces = played.battle, played.battle.snapshot(), []
    while True:
        battle.restore(start)
        battle.state.dice.waiting = [*given, *faces] + [1] * 12
        acts = [event for line in lines for event in played.session.answer(line).data["events"] if "actor" in event]
        sides = [roll["sides"] for act in acts for roll in act["rolls"] for _ in roll["faces"]][len(given) :]
        faces += [1] * (len(sides) - len(faces))
        chance = Fraction(1)
        for count in sides:
            chance /= count
        yield chance, acts, {unit.name: unit for unit in battle.state.units}
        while faces and faces[-1] == sides[len(faces) - 1]:
            faces.pop()
        if not faces:
            return
        faces[-1] += 1


def frequencies(played, lines, given=()):
    before = {name: (unit["body"], unit["status"]) for name, unit in played.state["units"].items()}
    found = {"chance": Fraction(0), "unnoticed": Fraction(0), "takes_hold": Fraction(0)}
    lost, felled, noticed = defaultdict(Counter), Counter(), Counter()
    for chance, acts, units in outcomes(played, lines, given):
        found["chance"] += chance * all(act["success"] for act in acts if _decides(act))
        found["takes_hold"] += chance * any(unit.under("freeze") for unit in units.values())
        watchers = [act["actor"] for act in acts if act.get("deed") == "notice" and act["success"]]
        found["unnoticed"] += chance * (not watchers)
        noticed.update(dict.fromkeys(watchers, chance))
        for name, unit in units.items():
            lost[name][before[name][0] - unit.health.body] += chance
            felled[name] += chance * (before[name][1] == "up" and not unit.up)
    hurt = [name for name, spread in lost.items() if max(spread) > 0]
    return {key: str(chance) for key, chance in found.items()} | {
        "damage": {name: {str(n): str(p) for n, p in lost[name].items()} for name in hurt},
        "healing": {name: {str(-n): str(p) for n, p in s.items()} for name, s in lost.items() if min(s) < 0},
        "felled": {name: str(felled[name]) for name in hurt},
        "noticed_by": {name: str(chance) for name, chance in noticed.items()},
    }


def _decides(act):
    return not act.get("answer") and act.get("deed") not in ("notice", "sneak")


ABLE = {"melee": 4, "missile": 5, "climbing": 3, "swimming": 2, "sleight": 3, "sneaking": 3, "spell_casting": 4}
HERO = hero(gear=["bow", "spear", "leather", "healing potion"], spells=list(SPELLS), magical_aptitude=4, **ABLE)
WEAK = {"weapon_skill": 2, "missile_skill": 3, "weapon": "cudgel"}
TRAP = entry("object", kind="trap", at=[2, 0], spot=2)
SCENES = {
    "blow": ("hg", "strike Goblin", {}),
    "blow by surprise": ("hf", "strike Foe", {"h": HERO | {"hidden": True}, "f": foe(alert=False, melee=4)}),
    "blow at the unseen": ("hf", "strike 1 0", {"f": foe(hidden=True, sneaking=50, melee=2)}),
    "blow after a move into the dark": (
        "th...g",
        "move 4 0 then strike Goblin",
        {"top": "dark = true", "t": '"torch"'},
    ),
    "blow after a door": ("h+.f\n##A.", "move 2 0 then strike Foe", {"f": foe(melee=3)}),
    "shot into cover": ("h...f", "shoot Foe", {"f": foe(terrain="undergrowth", body_points=4)}),
    "shot from the next band": ("h" + "." * 8 + "g", "move 2 0 then shoot Goblin", {}),
    "shot through a door": ("h+..g\n    A", "move 1 0 then shoot Goblin", {}),
    "fireball": ("hgA\n.f.", "cast fireball 1 0", {}),
    "lightning after a move": ("h......g", "move 2 0 then cast lightning_bolt Goblin", {}),
    "freeze": ("h.f", "cast freeze Foe", {"f": foe(magical_aptitude=4)}),
    "freeze on oneself": ("h", "cast freeze Hero", {}),
    "healing": ("h", "cast healing Hero", {}),
    "potion": ("h", "drink", {}),
    "climb up": ("hc", "climb 1 0", {"h": HERO | {"height": 0}, "c": {"height": 11}}),
    "climb down": ("hc", "climb 1 0", {"h": HERO | {"height": 7}, "c": {"height": 0}}),
    "jump": ("hc", "jump 1 0", {"h": HERO | {"height": 7}, "c": {"height": 0}}),
    "swim": ("hur", "move 2 0", {"u": '"undercurrents"', "r": '"rapids"'}),
    "swim into the dark": ("th.r", "move 3 0", {"top": "dark = true", "t": '"torch"', "r": '"undercurrents"'}),
    "sneak": (
        "h....fk",
        "move 3 0",
        {"h": HERO | {"hidden": True}, "f": foe(awareness=2), "k": foe("Kim", awareness=4)},
    ),
    "lock": ("h+", "pick 1 0", {"more": entry("object", kind="door", at=[1, 0], lock=7)}),
    "force": ("h+", "force 1 0", {"more": entry("object", kind="door", at=[1, 0], force=14)}),
    "pocket": ("hf", "pick Foe", {"f": foe(side="neutral", awareness=2)}),
    "d20 blow": ("hg", "strike Goblin", {"rules": "d20", "h": hero(d20=WEAK), "top": 'options = "critical hits"'}),
    "d20 shot": ("h..g", "shoot Goblin", {"rules": "d20", "h": hero(d20=WEAK | {"weapon": "shortbow"})}),
    "Lite Lite shot": ("h..g", "shoot Goblin", {"rules": "lite-lite"}),
}


@pytest.mark.parametrize("name", SCENES)
def test_the_odds_are_the_frequencies(name):
    drawing, line, keys = SCENES[name]
    played = game(drawing, **{"h": HERO | {"awareness": 9}} | keys)
    if "hidden" in keys.get("h", ()):
        played = next(
            p for seed in range(99) if (p := game(drawing, seed=seed, turn=None, **keys)).state["active"] == "Hero"
        )
    played.do("hurt Hero 3")
    odds = played.odds(line)
    assert odds["chance"] != "0"
    found = frequencies(played, line.split(" then "))
    assert odds == {"ok": True} | {key: found[key] for key in odds if key != "ok"}


def test_the_answer_of_an_exchange_is_in_the_odds():
    played = game("hg", rules="lite-lite")
    odds = played.odds("strike Goblin")
    assert odds["damage"]["Hero"] == frequencies(played, ["strike Goblin"], given=(1, 6))["damage"]["Hero"]


def test_a_known_trap_counts_only_if_the_water_before_it_is_crossed():
    played = game("hu.", TRAP, h=HERO | {"awareness": 9}, u='"strong undercurrents"')
    played.do("search")
    odds = played.again().odds("move 2 0")
    found = frequencies(played, ["move 2 0"])
    assert (odds["chance"], odds["damage"]) == (found["chance"], found["damage"])


@pytest.mark.parametrize(("line", "start", "landing"), [("climb", 0, 7), ("climb", 4, 0), ("jump", 4, 0)])
def test_a_known_trap_on_the_landing_is_in_the_odds(line, start, landing):
    trap = entry("object", kind="trap", at=[1, 0], spot=2)
    keys = {"awareness": 9, "body_points": 7, "height": start}
    played = game("hc", trap, h=HERO | keys, c={"height": landing})
    played.do("search")
    odds = played.again().odds(f"{line} 1 0")
    found = frequencies(played, [f"{line} 1 0"])
    assert odds == {"ok": True} | {key: found[key] for key in ("chance", "damage", "felled")}


def test_water_on_the_landing_is_in_the_odds():
    played = game("hc", h=HERO | {"height": 4}, c={"current": "strong undercurrents"})
    assert (played.chance("climb 1 0"), played.odds("climb 1 0")["afloat"]) == ("2/3", "1/2")
    assert played.odds("jump 1 0")["afloat"] == frequencies(played, ["jump 1 0"])["chance"]


def test_who_watches_the_landing_is_in_the_odds():
    played = game(
        "hc.f", h=HERO | {"height": 2, "hidden": True, "awareness": 9}, c={"height": 0}, f=foe(awareness=2, height=0)
    )
    odds, found = played.odds("jump 1 0"), frequencies(played, ["jump 1 0"])
    assert (odds["noticed_by"], odds["unnoticed"]) == (found["noticed_by"], found["unnoticed"])
