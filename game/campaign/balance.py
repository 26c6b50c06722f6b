"""A campaign in the balance lab: each mission is fought by companies that have come through those before it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.lab import Result, Trial, outcomes
from game.campaign import missions, steward
from game.campaign.career import Career
from game.campaign.tale import Campaign
from game.content.level import PARTY

COMPANIES = 10


class Line(NamedTuple):
    name: str
    result: Result
    deaths: float  # in the party, for each battle
    unluckiest: tuple[str, float]  # who most often fell before their first turn, and in what share of their battles


def balance(campaign: Campaign, battles: int, system: str, difficulty: str = "normal", seed: int = 0) -> Iterator[Line]:
    """A line for each mission, up to the first that is never won."""
    careers = [Career.begin(campaign, system, (), difficulty, seed=seed)]
    for mission in campaign.missions:
        result, victors = Result(), []
        fielded: dict[str, int] = {}
        count = min(COMPANIES, battles)
        for number in range(count):
            career = careers[number % len(careers)]
            career = replace(career, company=career.company.copy())
            steward.keep_camp(career)
            trial = trial_of(career, (seed * len(campaign.missions) + career.won) * COMPANIES + number)
            played = list(outcomes(trial, len(range(number, battles, count))))
            for outcome in played:
                result.add(outcome)
            for recruit in trial.party or ():
                fielded[recruit.name] = fielded.get(recruit.name, 0) + len(played)
            if won := [outcome.number for outcome in played if outcome.winner == PARTY]:
                fight(career, trial, won[0])
                victors.append(career)
        early = {name: result.units[name].fell_before_acting / times for name, times in fielded.items()}
        deaths = sum(result.units[name].died for name in fielded) / battles
        yield Line(mission.level.name, result, deaths, max(early.items(), key=lambda pair: pair[1], default=("", 0)))
        if not (careers := victors):
            return


def trial_of(career: Career, seed: int) -> Trial:
    level, party = missions.set_out(career)
    players = {unit.side: career.difficulty for unit in level.units if unit.side != PARTY}
    return Trial(level, seed, career.system, players, party)


def fight(career: Career, trial: Trial, number: int) -> bool:
    """Plays one of the trial's battles, and brings the party home if it wins."""
    battle = trial.start(number)
    for command in trial.commands(battle):
        battle.do(command)
    return missions.come_home(career, battle)
