"""What the camp offers. The screen and the computer's steward are given the same choices, with the same checks."""

from collections.abc import Callable
from typing import NamedTuple

from game.battle.commands import RefusedError
from game.campaign.career import Company
from game.names import counted


class Choice(NamedTuple):
    name: str
    effect: Callable[[], str]  # gives a sentence on what happened
    detail: str = ""
    price: str = ""
    hindrance: str = ""  # why it cannot be taken
    icon: str = ""
    chosen: bool = False  # for one that can be taken back by taking it again

    def take(self) -> str:
        """Raises RefusedError, with nothing changed."""
        if self.hindrance:
            raise RefusedError("camp", self.hindrance)
        return self.effect()


def too_dear(company: Company, silver: int) -> str:
    return (
        f"That costs {silver} silver, and you have {max(0, company.silver)}." if silver > max(0, company.silver) else ""
    )


def days(count: int) -> str:
    return counted(count, "day")
