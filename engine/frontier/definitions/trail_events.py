"""What is met between a town and the next job, and what can come of it, written `{ do = "..." }`.

In any text, {marshal}, {deputy} and {outlaw} stand for names. The Deputy is drawn for the event.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal

from attrs import field, frozen

from engine.frontier.definitions.effects import Skill
from engine.frontier.definitions.ids import (
    AbilityId,
    AdventureId,
    CounterId,
    DeputyId,
    GearId,
    ImprovementId,
    InjuryId,
    KeepsakeId,
    QuirkId,
    TalentId,
    TrailEventId,
    WeaponId,
)
from engine.frontier.definitions.kit import Entry
from engine.frontier.definitions.sheets import Gain, Rank
from engine.frontier.definitions.trail_needs import Needs
from engine.kernel.marks import Between, Id, Prose, Shift, Tagged

NAMES = ("marshal", "deputy", "outlaw")

Whom = Literal["marshal", "deputy", "everyone"]


@frozen(kw_only=True)
class Consequence(Tagged):
    """Something that comes of a choice on the trail."""

    tag_key = "do"
    variants: ClassVar[dict[str, Any]] = {}


@frozen(kw_only=True)
class Say(Consequence):
    """Tell what happened."""

    text: Prose
    """What players see."""


@frozen(kw_only=True)
class ChangeCoin(Consequence):
    """Give Coin, or take it. A choice that takes it outright needs that much in the purse."""

    by: Annotated[int, Between(-999, 999)]
    """The change in Coin."""


@frozen(kw_only=True)
class ChangeRep(Consequence):
    """Give Rep, or take it."""

    by: Shift
    """The change in Rep."""


@frozen(kw_only=True)
class Find(Consequence):
    """Put a weapon or gear in the inventory, or with neither named, a piece of salvage."""

    weapon: WeaponId | None = None
    """The weapon found."""
    gear: GearId | None = None
    """The gear found."""


@frozen(kw_only=True)
class Lose(Consequence):
    """Take an item at random, a spare one if there is any. The Marshal's weapons are safe."""


@frozen(kw_only=True)
class GainKeepsake(Consequence):
    """Give the Posse this Keepsake, unless it has it, or else draw one that it has a use for."""

    keepsake: KeepsakeId | None = None
    """Which Keepsake."""
    tagged: Id | None = None
    """With none named, the one drawn has this tag."""


@frozen(kw_only=True)
class LoseKeepsake(Consequence):
    """Take this Keepsake, or one at random. A choice that takes it outright needs it."""

    keepsake: KeepsakeId | None = None
    """Which Keepsake."""


@frozen(kw_only=True)
class GainTalent(Consequence):
    """Teach the Deputy this Talent if they can learn it, or else one of theirs at random."""

    talent: TalentId | None = None
    """Which Talent."""


@frozen(kw_only=True)
class Join(Consequence):
    """Add a Deputy of this discipline, or of a standard one at random. A choice needs room."""

    deputy: DeputyId | None = None
    """Their discipline."""
    rank: Rank = "regular"
    """Their rank."""


@frozen(kw_only=True)
class Leave(Consequence):
    """The Deputy quits the Posse. One with a `grudge` keeps their kit, and may turn Outlaw."""

    grudge: bool = False
    """Whether they part on bad terms."""


@frozen(kw_only=True)
class Learn(Consequence):
    """Give experience."""

    who: Whom = "deputy"
    """Who learns."""
    amount: Annotated[int, Between(1, 12)]
    """How many points."""


@frozen(kw_only=True)
class Train(Consequence):
    """Change a Profile for good."""

    who: Whom = "deputy"
    """Who changes."""
    gain: Gain
    """The changes."""


@frozen(kw_only=True)
class Injure(Consequence):
    """Give this lasting injury, or one at random."""

    who: Whom = "deputy"
    """Who is hurt."""
    injury: InjuryId | None = None
    """Which injury."""


@frozen(kw_only=True)
class Cure(Consequence):
    """Cure a lasting injury, the oldest."""

    who: Whom = "deputy"
    """Who is cured."""


@frozen(kw_only=True)
class Wound(Consequence):
    """Give Wounds to carry through a land. They never take anybody's last Health."""

    who: Whom = "deputy"
    """Who is wounded."""
    amount: Annotated[int, Between(1, 12)] = 1
    """How many Wounds."""


@frozen(kw_only=True)
class Heal(Consequence):
    """Heal Wounds that are being carried through a land."""

    who: Whom = "deputy"
    """Who is healed."""
    amount: Annotated[int, Between(1, 12)] = 1
    """How many Wounds."""


@frozen(kw_only=True)
class ChangeFrak(Consequence):
    """Give back a land's FRAK, or take it. A choice that takes it outright needs that much."""

    by: Shift
    """The change in FRAK, which never goes above what a land starts with."""


@frozen(kw_only=True)
class ChangeQuirk(Consequence):
    """Give the Deputy this quirk, in place of any that they have."""

    quirk: QuirkId
    """Which quirk."""


@frozen(kw_only=True)
class Rest(Consequence):
    """The Deputy misses the next job."""


@frozen(kw_only=True)
class Omen(Consequence):
    """Make an ability a rule of the next battle."""

    ability: AbilityId
    """The rule, which works as a Complication's does."""


@frozen(kw_only=True)
class Build(Consequence):
    """Add an improvement to the camp, unless it is there already."""

    improvement: ImprovementId
    """What is added."""


@frozen(kw_only=True)
class GrowOutlaw(Consequence):
    """Make the Outlaw grow, as if they had got away, or shrink if `by` is negative."""

    by: Shift = 1
    """How many times."""


@frozen(kw_only=True)
class Attempt(Consequence):
    """Have the Marshal or the Deputy check a skill, then do `passed` or `failed`."""

    who: Literal["marshal", "deputy"] = "deputy"
    """Who tries."""
    skill: Skill
    """What is checked."""
    modifier: Shift = 0
    """Added to the skill."""
    passed: tuple[Consequence, ...] = ()
    """What comes of a pass."""
    failed: tuple[Consequence, ...] = ()
    """What comes of a failure."""


@frozen(kw_only=True)
class Gamble(Consequence):
    """Roll a d12, then do `passed` if it shows `at_most` or less, and otherwise `failed`."""

    at_most: Annotated[int, Between(1, 11)]
    """The highest face that passes."""
    passed: tuple[Consequence, ...] = ()
    """What comes of a pass."""
    failed: tuple[Consequence, ...] = ()
    """What comes of a failure."""


@frozen(kw_only=True)
class Count(Consequence):
    """Change a counter that is kept on the run."""

    counter: CounterId
    """Which counter."""
    by: Annotated[int, Between(-999, 999)] = 1
    """The change. A counter stays between 0 and its `most`."""


@frozen(kw_only=True)
class Follow(Consequence):
    """Have another event follow, for the same Deputy, unless it has come already.

    It comes in place of the draw or, in a land, between stops. It waits for as long as its `needs`
    are not met. Give it `weight = 0` if it should come in no other way.
    """

    event: TrailEventId
    """What follows."""
    after: Annotated[int, Between(0, 9)] = 0
    """How many jobs come in between. With none, it follows at once."""


@frozen(kw_only=True)
class OfferJob(Consequence):
    """Put an Adventure on the job board until it is won, whatever its `weight` and `needs`.

    In a land, it takes the place of an ordinary fight whenever the road leads to one.
    """

    adventure: AdventureId
    """The job."""


@frozen(kw_only=True)
class Choice:
    """One way to meet an event. Its `needs` can ask for a discipline anywhere in the Posse."""

    text: Annotated[str, Between(1, 60)]
    """What players see."""
    needs: Needs = field(factory=Needs)
    """When it can be chosen."""
    effects: Annotated[tuple[Consequence, ...], Between(1, 8)]
    """What comes of it, in order."""


@frozen(kw_only=True)
class TrailEvent(Entry):
    """A choice between town and the next job, which comes once in a run at most.

    One choice must be open to any Posse. In any text, {marshal}, {deputy} and {outlaw} stand for
    names. The Deputy is drawn for the event.
    """

    needs: Needs = field(factory=Needs)
    """When it can come."""
    choices: Annotated[tuple[Choice, ...], Between(2, 4)]
    """What the Posse can do."""


def possible(effects: Iterable[Consequence]) -> Iterator[Consequence]:
    """These, and all that they may lead to."""
    for effect in effects:
        yield effect
        if isinstance(effect, Attempt | Gamble):
            yield from possible((*effect.passed, *effect.failed))


def price(choice: Choice) -> int:
    """The Coin that it takes whatever the dice say."""
    return -sum(e.by for e in choice.effects if isinstance(e, ChangeCoin) and e.by < 0)


def frak_price(choice: Choice) -> int:
    """The FRAK that it takes whatever the dice say."""
    return -sum(e.by for e in choice.effects if isinstance(e, ChangeFrak) and e.by < 0)


def spends(choice: Choice) -> bool:
    """Whether it takes Coin, FRAK, an item or a Keepsake, whatever the dice say."""
    staked = any(isinstance(each, Lose | LoseKeepsake) for each in choice.effects)
    return bool(staked or price(choice) or frak_price(choice))


def quirks(choice: Choice) -> list[str]:
    """The quirks that it gives whatever the dice say."""
    return [each.quirk for each in choice.effects if isinstance(each, ChangeQuirk)]


def may_lose_deputy(choice: Choice) -> bool:
    return any(isinstance(each, Leave) for each in possible(choice.effects))


def is_always_open(choice: Choice) -> bool:
    """Whether any Posse can make it, whatever it has."""
    barred = any(isinstance(each, Join | Build) for each in possible(choice.effects))
    staked = any(isinstance(each, LoseKeepsake) for each in choice.effects)
    return choice.needs == Needs() and not (barred or staked or price(choice) or frak_price(choice))
