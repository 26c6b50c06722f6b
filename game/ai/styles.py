"""What sets the three levels of play apart."""

from msgspec import Struct


class Style(Struct, frozen=True):
    """Weights are in a unit's worth, which is about 6 for a hero."""

    greedy: bool = False  # counts only the damage that it can expect to do now
    foresight: bool = False  # looks at the foes' best replies, in the order of turns
    guesses: bool = False  # sizes up a foe whose numbers are secret by what it has seen of it
    caution: float = 0  # how much the harm that it can expect counts against the harm that it does
    pull: float = 0.5  # what a full run towards its goal is worth, in goblins' blows
    distance: float = 0  # the share of its best range that it keeps from its quarry
    patience: int = 4  # turns of stand-off in which its caution runs out
    sharing: float = 0  # how far it counts on a foe choosing a better target
    lurking: float = 0  # the weight of a foe who has gone out of sight
    peeking: float = 0  # how likely it thinks that such a foe is still there
    pinning: float = 0  # the weight of what an engaged foe can no longer do to friends
    relief: float = 0  # the weight of the reply that a felled foe never makes
    second: float = 1  # the weight of a reply in the next round, against one in this
    warding: float = 1  # the weight of protective spells
    mending: float = 1  # the weight of healing
    company: float = 0  # the pull of its friends, against that of its goal
    stalks: int = 0  # tiles from a lead within which it moves as if in a fight


STYLES = {
    "easy": Style(greedy=True),
    "normal": Style(caution=0.28, pull=0.45, distance=0.8, warding=0.4, company=1.2),
    "hard": Style(
        foresight=True,
        guesses=True,
        caution=0.65,
        pull=0.3,
        distance=1,
        patience=6,
        sharing=0.9,
        lurking=0.1,
        peeking=0.7,
        pinning=0.7,
        relief=0.5,
        second=1.2,
        warding=0.8,
        mending=1.6,
        company=2.5,
        stalks=12,
    ),
}
