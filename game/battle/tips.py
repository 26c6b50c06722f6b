"""Advice that a level gives the player. How to do a thing differs between the window and the text mode."""

from typing import Literal

from game.battle.events import Event, Said
from game.names import keyword

Medium = Literal["window", "text"]
_MEDIA: dict[str, Medium | None] = {"tip": None, "window_tip": "window", "text_tip": "text"}


def is_tip(speaker: str) -> bool:
    return keyword(speaker) in _MEDIA


def is_told_in(medium: Medium, event: Event) -> bool:
    return not isinstance(event, Said) or _MEDIA.get(keyword(event.who)) in (None, medium)
