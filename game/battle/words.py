"""Events in words, for the log and the text mode alike."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from game.battle import events
from game.battle.state import DRAW
from game.battle.tips import is_tip
from game.content.level import PARTY
from game.names import capitalised, spoken
from game.rules.dice import Roll, Terms
from game.rules.sheet import formula
from game.rules.spells import SPELLS

Tone = Literal["plain", "unit", "good", "bad", "die", "heading", "speech"]


class Word(NamedTuple):
    text: str
    tone: Tone = "plain"
    unit: str = ""  # whose name or die it is, or for whom it is good or bad
    sides: int = 0


Phrase = list[Word]

_VERDICTS = {
    "attack": ("hit", "miss"),
    "block": ("blocked", "not blocked"),
    "dodge": ("dodged", "not dodged"),
    "parry": ("parried", "not parried"),
    "spell_casting": ("cast", "fails"),
    "save": ("resists", "no save"),
    "resistance": ("resists", "succumbs"),
}
_DEEDS = {
    "climb": "tries to climb {}",
    "jump": "jumps {}",
    "swim": "swims ({})",
    "trap": "springs a trap",
    "drink": "uses the {}",
    "lock": "tries the lock of the {}",
    "pocket": "tries the pocket of",
    "force": "tries to force the {}",
    "search": "searches",
    "sneak": "keeps to the shadows",
    "notice": "may notice",
    "spot": "looks twice",
    "check": "is tested in {}",
}
_STATUS = {"up": " comes to", "unconscious": " passes out", "dead": " is dead"}
_STATES = {
    "sneaking": ("starts sneaking", "stops sneaking"),
    "surprised": ("is surprised", "recovers from the surprise"),
}


def percent(chance: Fraction) -> str:
    """Never rounds a doubt to 0% or 100%."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def signed(terms: Terms) -> str:
    return "".join(f" {'−' if value < 0 else '+'} {abs(value)} {name}" for name, value in terms)


def _made_of(terms: Terms) -> str:
    return terms[0][0] if len(terms) == 1 else signed(terms).removeprefix(" + ")


def recipe(roll: Roll) -> str:
    """A roll before it is made."""
    dice = formula(roll.sides, count=len(roll.faces))
    if roll.under:
        return f"{dice} at or under {roll.against} ({_made_of(roll.terms)})"
    return dice + signed(roll.terms)


def _name(name: str) -> Word:
    return Word(name or "Someone", "unit", name)


def _roll(roll: Roll, who: str, named: bool) -> Phrase:
    verdicts = _VERDICTS.get(roll.purpose, ("succeeds", "fails"))
    verdict = [] if roll.success is None else [Word(verdicts[not roll.success], "good" if roll.success else "bad", who)]
    if not roll.faces:
        return [_name(who), Word(", unseen roll: "), *verdict] if verdict else []
    phrase = [_name(who), Word(" ")] if named else []
    for number, face in enumerate(roll.faces):
        phrase += [*([Word(" + ")] if number else []), Word(str(face), "die", who, roll.sides)]
    if roll.under:
        phrase.append(Word(f" needs {roll.against} or less ({_made_of(roll.terms)})"))
    else:
        total = f" = {roll.total}" if roll.terms or len(roll.faces) > 1 else ""
        what = f" {roll.purpose}" if roll.purpose in ("damage", "healing", "fall", "drowning") else ""
        against = "" if roll.against is None else f" against DR {roll.against}"
        phrase.append(Word(f"{signed(roll.terms)}{total}{what}{against}"))
    return [*phrase, Word(": "), *verdict] if verdict else phrase


def _headline(act: events.Act) -> Phrase:
    actor, targets = _name(act.actor), [_name(name) for name in act.targets]
    target = targets[:1] or [Word("empty air")]
    if isinstance(act, events.Struck):
        weapon = "" if act.weapon == "unarmed" else f" with the {act.weapon}"
        return [actor, Word(" strikes back at " if act.answer else " strikes "), *target, Word(weapon)]
    if isinstance(act, events.Shot):
        distance = "" if act.metres is None else f" at {act.metres:.1f} m"
        return [actor, Word(" shoots at "), *target, Word(f" with the {act.weapon}{distance}")]
    if isinstance(act, events.SpellCast):
        spell = SPELLS[act.spell]
        return [actor, Word(f" casts {spell.name}"), *([] if spell.blast else [Word(" on "), *target])]
    assert isinstance(act, events.Tried)
    others = [word for word in targets if word.unit != act.actor]
    deed = _DEEDS[act.deed].format(spoken(act.what)) + (" on" if others and act.deed == "drink" else "")
    return [actor, Word(f" {deed} " if others else f" {deed}"), *others]


def _act(act: events.Act) -> list[Phrase]:
    parties = (act.actor, *act.targets)
    lines = [_headline(act)]
    lines += filter(None, (_roll(roll, parties[roll.who], named=roll.who > 0) for roll in act.rolls))
    if isinstance(act, events.Tried) and (act.deed == "search" or not act.rolls) and not act.success:
        lines.append([Word("finds nothing" if act.deed == "search" else "fails without a roll", "bad")])
    return lines


def _personal(event: events.Personal) -> Phrase:
    match event:
        case events.Sighted(status="up"):
            return [Word(" comes into sight")]
        case events.InitiativeRolled(rolls=(roll,)) if roll.faces:
            return [Word(" "), *_roll(roll, event.unit, named=False)]
        case events.Moved(metres=metres) if metres:
            return [Word(f" moves {metres:.1f} m")]
        case events.Stopped(why=why):
            return [Word(f" {why}, and stops")]
        case events.Placed(at=(x, y)):
            return [Word(f" is now at {x}, {y}")]
        case events.Harmed(points=None):
            return [Word(" is "), Word("wounded", "bad", event.unit)]
        case events.Harmed(points=int(points), body=body):
            change = (
                Word(f"loses {points}", "bad", event.unit)
                if points > 0
                else Word(f"regains {-points}", "good", event.unit)
            )
            return (
                [Word(" "), change, Word(f", {'down' if points > 0 else 'up'} to {body}".replace("-", "−"))]
                if points
                else []
            )
        case events.StatusChanged(status=status):
            return [Word(_STATUS[status], "good" if status == "up" else "bad", event.unit)]
        case events.EffectChanged(effect=effect, on=on) if effect in _STATES:
            return [Word(f" {_STATES[effect][not on]}")]
        case events.EffectChanged(effect=effect, on=on):
            return [Word(f" is {'' if on else 'no longer '}under {SPELLS[effect].name}")]
        case events.Alerted():
            return [Word(" is alert")]
        case events.Improved(skill=skill):
            return [Word(f" gains a point of {spoken(skill)}", "good")]
        case events.Handled(verb=verb, what=what, to=to):
            article = "" if verb in ("frees", "steals") or what[:1].isdigit() else "the "
            thing = "bare hands" if what == "unarmed" else f"{article}{what}"
            return [Word(f" {verb} {thing}"), *([Word(" to "), _name(to)] if to else [])]
        case events.Found(what=what):
            return [Word(f" finds a {what}", "good")]
    return []


def result(winner: str) -> str:
    return (
        "Nobody wins" if winner == DRAW else "The party wins" if winner == PARTY else f"The {spoken(winner)} side wins"
    )


def phrases(event: events.Event) -> list[Phrase]:
    """The lines that tell of an event; none if it needs no telling."""
    match event:
        case events.Act():
            return _act(event)
        case events.Personal():
            rest = _personal(event)
            return [[_name(event.unit), *rest]] if rest else []
        case events.RoundBegan(round=number):
            return [[Word(f"Round {number}", "heading")]]
        case events.Said(who=who, text=text):
            return [[*([_name("Tip" if is_tip(who) else who), Word(": ")] if who else []), Word(text, "speech")]]
        case events.ObjectiveChanged(text=text, progress=progress):
            state = {"met": "Done", "failed": "Failed", "open": "To do again"}[progress]
            return [[Word(f"{state}: {text}", "good" if progress == "met" else "bad")]]
        case events.AlarmRaised():
            return [[Word("The alarm is raised", "bad")]]
        case events.Paid(silver=silver):
            return [[Word(f"The party {'gets' if silver > 0 else 'pays'} {abs(silver)} silver", "good")]]
        case events.Ended(winner=winner):
            return [[Word(result(winner), "heading")]]
    return []


def plain(phrase: Sequence[Word]) -> str:
    text = "".join(f"rolls {word.text}" if word.tone == "die" else word.text for word in phrase)
    text = text.replace("+ rolls", "and")
    return capitalised(text) + ("" if text.rstrip("”\"'").endswith((".", "!", "?", "…")) else ".")


def sentences(told: Iterable[events.Event]) -> list[str]:
    return [plain(phrase) for event in told for phrase in phrases(event)]
