"""Events as they are read aloud: a line for each deed, and with the places that a picture would show."""

from collections.abc import Sequence

from game.battle import events, words
from game.battle.view import View
from game.cli.text.prose import listed, metres, place

# What a march of many rounds leaves out.
_ROUTINE = (events.RoundBegan, events.InitiativeRolled, events.Moved, events.Vanished)


def _line(view: View, event: events.Event) -> str:
    match event:
        case events.Moved(unit=name, path=(*_, (x, y))):
            return f"{name} moves {metres(event.metres)} to {x} {y}." if event.metres else f"{name} is now at {x} {y}."
        case events.Placed(unit=name, at=(x, y)):
            return f"{name} is now at {x} {y}."
        case events.Sighted(status="up"):
            return f"{event.unit} comes into sight at {event.at[0]} {event.at[1]}."
        case events.Vanished():
            gone = view.named(event.unit) is None
            return f"{event.unit} is out of sight." if gone else ""
        case events.Found():
            return f"{event.unit} finds a {event.what} {place(view, event.at)}."
    return " ".join(words.sentences([event]))


def news(view: View, told: Sequence[events.Event], briefly: bool = False) -> list[str]:
    lines: list[str] = []
    order: list[str] = []
    for event in told:
        if briefly and isinstance(event, _ROUTINE):
            continue
        if isinstance(event, events.InitiativeRolled):
            order.append(event.unit)
            continue
        if order:
            lines.append(f"Turn order: {listed(order)}.")
            order = []
        if line := _line(view, event):
            lines.append(line)
    return lines + [f"Turn order: {listed(order)}."] * bool(order)
