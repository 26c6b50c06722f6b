"""Growing between missions, in whatever way the rule system allows, and learning spells."""

from msgspec.structs import replace

from game.campaign.career import Career, Member
from game.campaign.choices import Choice, too_dear
from game.rules.sheet import Advance
from game.rules.spells import SPELLS, Spell


def course(career: Career, member: Member) -> Advance | None:
    """What the member would gain from the next spell of training."""
    found = career.rules.advances(member.sheet, member.experience) if member.awake else []
    return next((advance for advance in found if advance.days and advance.label == member.course), None)


def advances(career: Career, member: Member) -> list[Choice]:
    """One that takes time is only chosen here, since the whole company trains in the same month."""
    return [_advance(career, member, advance) for advance in career.rules.advances(member.sheet, member.experience)]


def _advance(career: Career, member: Member, advance: Advance) -> Choice:
    chosen = member.course == advance.label

    def enrol() -> str:
        member.course = "" if chosen else advance.label
        return f"{member.name} will {'rest' if chosen else 'train for ' + advance.label}."

    def grow() -> str:
        member.magic += career.rules.magic(advance.sheet) - career.rules.magic(member.sheet)
        member.sheet, member.experience = advance.sheet, advance.experience
        return f"{member.name} now has {advance.label}."

    if not advance.days:
        return Choice(advance.label, grow, advance.price.capitalize(), "Raise", _asleep(member), "book")
    detail = f"Takes {advance.price} and {career.campaign.fees.tutor} silver."
    return Choice(advance.label, enrol, detail, "Chosen" if chosen else "Choose", _asleep(member), "book", chosen)


def spells(career: Career, member: Member) -> list[Choice]:
    """Nothing for someone who cannot cast."""
    if career.rules.inability(member.sheet, "spell_casting") or not career.rules.magic(member.sheet):
        return []
    return [_spell(career, member, SPELLS[key]) for key in career.campaign.spells if key not in member.sheet.spells]


def _spell(career: Career, member: Member, spell: Spell) -> Choice:
    fee = career.campaign.fees.spell

    def learn() -> str:
        career.company.silver -= fee
        member.sheet = replace(member.sheet, spells=(*member.sheet.spells, spell.key))
        return f"{member.name} learns {spell.name}."

    hindrance = _asleep(member) or too_dear(career.company, fee)
    return Choice(spell.name, learn, spell.effect, f"{fee} silver", hindrance, spell.key)


def _asleep(member: Member) -> str:
    return "" if member.awake else f"{member.name} is unconscious."
