"""One playing of a campaign. Saves hold these structures, so a renamed field needs a migration."""

from collections.abc import Iterable, Sequence
from copy import deepcopy

from msgspec import Struct, field
from msgspec.structs import replace

from game.battle.muster import Recruit, unused_name
from game.campaign.opposition import opened
from game.campaign.tale import MAX_MEMBERS, Campaign, Mission, Passage, Story
from game.names import keyword
from game.rules.character import Character
from game.rules.dice import Stream
from game.rules.gear import Item
from game.rules.protocol import Ruleset
from game.rules.sheet import Experience, Sheet
from game.rules.systems import ruleset


class Member(Struct, eq=False):
    name: str
    character: Character
    sheet: Sheet
    body: int
    magic: int
    experience: Experience = field(default_factory=Experience)
    going: bool = False  # on the next mission
    course: str = ""  # the label of the advance that the next month of training is for
    rested: int = 0  # days towards a week

    @property
    def awake(self) -> bool:
        return self.body > 0

    def carry(self, gear: Iterable[Item]) -> None:
        self.sheet = replace(self.sheet, gear=tuple(gear))


class Company(Struct):
    """All that the camp can change."""

    dice: Stream
    members: list[Member] = []
    baggage: list[Item] = []
    silver: int = 0  # below 0 is a debt
    day: int = 1
    days_left: int = 0
    gone: list[str] = []  # the dead, and those sent home

    def copy(self) -> "Company":
        return deepcopy(self)

    def enlist(self, name: str, character: Character, rules: Ruleset) -> Member:
        sheet = rules.sheet(character)
        member = Member(self.free_name(name), character, sheet, rules.body(sheet), rules.magic(sheet))
        self.members.append(member)
        return member

    def free_name(self, name: str) -> str:
        return unused_name(name, [*(member.name for member in self.members), *self.gone])

    def lose(self, member: Member) -> None:
        self.members.remove(member)
        self.baggage += member.sheet.gear
        self.gone.append(member.name)


class Career(Struct):
    campaign: Campaign  # whole, so that a save outlives changes to the pack
    system: str
    options: tuple[str, ...]
    difficulty: str
    company: Company
    won: int = 0  # missions
    departed: Company | None = None  # as it was on last setting out for the present mission
    heard: bool = False  # the present story
    news: list[str] = []  # of the last mission

    @classmethod
    def begin(
        cls,
        campaign: Campaign,
        system: str,
        options: Iterable[str] = (),
        difficulty: str = "normal",
        guests: Sequence[Recruit] = (),
        seed: int | None = None,
    ) -> "Career":
        """Guests are the player's own characters, who have the first claim on a place in the party."""
        company = Company(Stream.seeded(seed))
        career = cls(campaign, system, tuple(options), difficulty, company)
        for guest in guests[: MAX_MEMBERS - len(campaign.party)]:
            company.enlist(guest.name, guest.character, career.rules)
        for character in campaign.party:
            company.enlist(character.kind, character, career.rules)
        career.pitch_camp()
        return career

    @property
    def rules(self) -> Ruleset:
        return ruleset(self.system, self.options)

    @property
    def finished(self) -> bool:
        return self.won >= len(self.campaign.missions)

    @property
    def mission(self) -> Mission:
        """The next; or the last, once all are won."""
        return self.campaign.missions[min(self.won, len(self.campaign.missions) - 1)]

    @property
    def places(self) -> int:
        return len(opened(self.mission.level).starts)

    @property
    def party(self) -> list[Member]:
        return [member for member in self.company.members if member.going]

    @property
    def story(self) -> Story:
        """What is told now. Those who are gone say nothing."""
        story = self.campaign.ending if self.finished else self.mission.story
        gone = set(map(keyword, self.company.gone))
        passages: list[Passage] = [each for each in story.passages if keyword(each.who) not in gone]
        return replace(story, passages=tuple(passages))

    def pitch_camp(self) -> None:
        """Hands over what comes before the next mission, and proposes a party for it."""
        company, mission = self.company, self.mission
        company.days_left += mission.days
        company.silver += mission.advance
        for member in company.members:
            member.going = False
        self.fill_party()
        bearers = iter(self.party)
        for item in map(self.rules.counterpart, mission.gifts):
            if item.trifle and (bearer := next(bearers, None)):
                bearer.carry((*bearer.sheet.gear, item))
            else:
                company.baggage.append(item)

    def fill_party(self) -> None:
        """Where magic is forbidden, those who live by it are asked last."""
        idle = [member for member in self.company.members if member.awake and not member.going]
        idle.sort(key=lambda member: bool(member.sheet.spells) and not self.mission.magic)
        for member in idle[: max(0, self.places - len(self.party))]:
            member.going = True
