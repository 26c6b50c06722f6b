"""Rolling a plan with the battle's dice, and all that follows from any roll: wounds, luck and experience."""

from collections.abc import Callable, Iterable, Sequence

from game.battle import events
from game.battle.attempts import Attempt
from game.battle.components import Unit
from game.battle.systems import clues
from game.battle.systems.intents import Wound
from game.battle.world import World
from game.rules.dice import RealDice, Roll
from game.rules.odds import odds
from game.rules.plan import Outcome

# Makes the event of one blow from its actor, targets, rolls and success.
Teller = Callable[[str, tuple[str, ...], tuple[Roll, ...], bool], events.Act]


def tried(deed: str, what: str = "") -> Teller:
    return lambda actor, targets, rolls, success: events.Tried(actor, targets, rolls, success, deed, what)


def roll(
    world: World, attempt: Attempt, tell: Teller, tell_answer: Teller | None = None, counts: bool = True
) -> Outcome:
    """Gives the first blow's outcome. `counts` is off for rolls against friends, which teach nothing."""
    outcomes = []
    for blow in attempt.plan:
        parties = attempt.parties[::-1] if blow.answer else attempt.parties
        actor, dice = parties[0], RealDice(world.state.dice)
        outcome = blow.roll(dice)
        outcomes.append(outcome)
        teller = tell_answer if blow.answer and tell_answer else tell
        act = teller(actor.name, tuple([u.name for u in parties[1:]]), tuple(dice.rolls), outcome.success)
        world.report(act)
        clues.gather(world, act, parties, outcome.harm)
        actor.deeds.successes += outcome.success
        actor.deeds.expected += odds((blow._replace(answer=False) if blow.answer else blow,)).likelihood
        if counts:
            learn(world, parties, dice.earned)
        for who, points in enumerate(outcome.harm):
            if points or (who and outcome.success):
                world.intend(parties[who], Wound(points, actor))
    return outcomes[0]


def learn(world: World, parties: Sequence[Unit], earned: Iterable[tuple[int, str]]) -> None:
    for who, skill in earned:
        unit = parties[who]
        grown = world.rules.learn(unit.kit.sheet, unit.kit.experience, skill)
        if grown is not unit.kit.sheet:
            unit.kit.sheet = grown
            world.report(events.Improved(unit.name, skill))
