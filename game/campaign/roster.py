"""Who is in the company, and who goes on the next mission."""

from game.campaign.career import Career, Member
from game.campaign.choices import Choice, too_dear
from game.campaign.tale import MAX_MEMBERS
from game.rules.character import Character


def going(career: Career, member: Member) -> Choice:
    def change() -> str:
        member.going = not member.going
        return ""

    hindrance = ""
    if not member.awake:
        hindrance = f"{member.name} is unconscious, and has to be healed or to rest."
    elif not member.going and len(career.party) >= career.places:
        hindrance = f"This mission has room for {career.places}. Leave someone else behind first."
    return Choice(f"{member.name} goes", change, hindrance=hindrance, chosen=member.going)


def unready(career: Career) -> str:
    """Why the party cannot set out, or nothing."""
    return "" if career.party else "Nobody is going. Choose the party, or hire someone."


def doubts(career: Career) -> list[str]:
    """What a player may have overlooked, and could still put right."""
    rules, party, company = career.rules, career.party, career.company
    hurt = [each.name for each in party if 2 * each.body <= rules.body(each.sheet)]
    tired = [each.name for each in party if each.sheet.spells and each.magic < rules.magic(each.sheet)]
    idle = [each.name for each in company.members if each.awake and not each.going]
    found = (
        ("Badly hurt", hurt),
        ("In need of sleep", tired if company.days_left and career.mission.magic else []),
        ("Left behind, though there is room", idle if len(party) < career.places else []),
    )
    return [f"{what}: {', '.join(names)}." for what, names in found if names]


def short_handed(career: Career) -> bool:
    awake = sum(member.awake for member in career.company.members)
    return awake < min(career.places, len(career.campaign.party))


def hirelings(career: Career) -> list[Choice]:
    """There is always someone: once all have been hired, their like come in their place."""
    everyone = career.campaign.hirelings
    fresh = [each for each in everyone if career.company.free_name(each.kind) == each.kind]
    return [_hiring(career, each) for each in fresh or everyone]


def _hiring(career: Career, character: Character) -> Choice:
    company, fee = career.company, career.campaign.fees.hireling

    def hire() -> str:
        company.silver -= fee
        member = company.enlist(character.kind, character, career.rules)
        member.going = len(career.party) < career.places
        return f"{member.name} joins the company."

    dear = too_dear(company, fee)
    # A party that has lost someone can always fill the place, if need be in debt.
    hindrance = "" if short_handed(career) else dear
    price = f"{fee} on credit" if dear and not hindrance else f"{fee} silver"
    if len(company.members) >= MAX_MEMBERS:
        hindrance = f"A company has {MAX_MEMBERS} members at most. Send someone home first."
    sheet = career.rules.sheet(character)
    kit = ", ".join(item.name for item in sheet.gear)
    detail = ". ".join(filter(None, (character.description, kit.capitalize())))
    return Choice(company.free_name(character.kind), hire, detail, price, hindrance, character.figure)


def dismissal(career: Career, member: Member) -> Choice:
    def dismiss() -> str:
        career.company.lose(member)
        return f"{member.name} goes home."

    hindrance = "Somebody has to stay." if len(career.company.members) == 1 else ""
    return Choice(f"Send {member.name} home", dismiss, "For good. The gear stays with you.", "Send home", hindrance)
