"""A small pack, and battles that end as a test wants them to."""

from functools import cache

from game.battle.battle import Battle
from game.battle.commands import Hurt
from game.campaign import missions
from game.campaign.career import Career
from game.campaign.reader import read_campaign
from game.content.level import PARTY
from game.folders import LEVELS

FIRST = """
map = '''
@@@.....g
........g
'''
[legend]
g = { kind = "goblin", silver = 3 }
"""
SECOND = """
map = '''
@@......w
'''
[legend]
w = "wolf"
"""
CAMPAIGN = """
name = "Two Errands"
party = ["Aleena", "Barghan", "Alathriel"]
ending = ["All is well.", ["Barghan", "Good."]]

[[mission]]
level = "first.toml"
days = 40
advance = 100
reward = 20
story = [["Leena", "Goblins."]]

[[mission]]
level = "second"
days = 2
magic = false
story = [["Aleena", "A wolf."], ["Barghan", "Only one?"]]
"""


def write_pack(folder, campaign=CAMPAIGN, **levels):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in ({"campaign": campaign, "first": FIRST, "second": SECOND} | levels).items():
        (folder / f"{name}.toml").write_text(text, "utf-8")
    return folder / "campaign.toml"


def begin(folder, system="amar-lite", **more):
    return Career.begin(read_campaign(write_pack(folder)).campaign, system, seed=1, **more)


@cache
def shipped():
    return read_campaign(LEVELS / "campaign" / "campaign.toml", advise=False).campaign


def member(career, name):
    return next(each for each in career.company.members if each.name == name)


def choice(choices, name):
    return next(each for each in choices if each.name == name)


def start(career):
    level, party = missions.set_out(career)
    return Battle.start(level, career.system, career.options, 1, party)


def finish(battle, won=True, **wounds):
    """The game master deals the wounds, and then fells the losing side."""
    for name, points in wounds.items():
        battle.do(Hurt(name, points))
    for unit in battle.state.units:
        if (unit.side == PARTY) != won and unit.up and not battle.state.winner:
            battle.do(Hurt(unit.name, unit.health.body))
    return battle
