"""What is met between a town and the next job, and what can come of it, written `{ do = "..." }`.

In any text, {marshal}, {deputy} and {outlaw} stand for names. The Deputy is drawn for the event.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.frontier.definitions.effects import Skill
from engine.frontier.definitions.ids import (
    AbilityId,
    DeputyId,
    GearId,
    ImprovementId,
    InjuryId,
    WeaponId,
)
from engine.frontier.definitions.kit import Entry
from engine.frontier.definitions.sheets import Gain, Rank
from engine.frontier.definitions.trail import Rep
from engine.kernel.schema import Between, Prose, Shift, Tagged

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


@frozen(kw_only=True)
class ChangeCoin(Consequence):
    """Give Coin, or take it. A choice that takes it outright needs that much in the purse."""

    by: Annotated[int, Between(-999, 999)]


@frozen(kw_only=True)
class ChangeRep(Consequence):
    """Give Rep, or take it."""

    by: Shift


@frozen(kw_only=True)
class Find(Consequence):
    """Put a weapon or gear in the inventory, or with neither named, a piece of salvage."""

    weapon: WeaponId | None = None
    gear: GearId | None = None


@frozen(kw_only=True)
class Lose(Consequence):
    """Take an item at random, a spare one if there is any. The Marshal's weapons are safe."""


@frozen(kw_only=True)
class Join(Consequence):
    """Add a Deputy of this discipline, or of a standard one at random. A choice needs room."""

    deputy: DeputyId | None = None
    rank: Rank = "regular"


@frozen(kw_only=True)
class Leave(Consequence):
    """The Deputy quits the Posse. One with a `grudge` keeps their kit, and may turn Outlaw."""

    grudge: bool = False


@frozen(kw_only=True)
class Learn(Consequence):
    """Give experience."""

    who: Whom = "deputy"
    amount: Annotated[int, Between(1, 12)]


@frozen(kw_only=True)
class Train(Consequence):
    """Change a Profile for good."""

    who: Whom = "deputy"
    gain: Gain


@frozen(kw_only=True)
class Injure(Consequence):
    """Give this lasting injury, or one at random."""

    who: Whom = "deputy"
    injury: InjuryId | None = None


@frozen(kw_only=True)
class Cure(Consequence):
    """Cure a lasting injury, the oldest."""

    who: Whom = "deputy"


@frozen(kw_only=True)
class Rest(Consequence):
    """The Deputy misses the next job."""


@frozen(kw_only=True)
class Omen(Consequence):
    """Make an ability a rule of the next battle."""

    ability: AbilityId


@frozen(kw_only=True)
class Found(Consequence):
    """Add an improvement to the camp, unless it is there already."""

    improvement: ImprovementId


@frozen(kw_only=True)
class Feed(Consequence):
    """Make the Outlaw grow, as if they had got away, or shrink if `by` is negative."""

    by: Shift = 1


@frozen(kw_only=True)
class Attempt(Consequence):
    """Have the Marshal or the Deputy check a skill, then do `passed` or `failed`."""

    who: Literal["marshal", "deputy"] = "deputy"
    skill: Skill
    modifier: Shift = 0
    passed: tuple[Consequence, ...] = ()
    failed: tuple[Consequence, ...] = ()


@frozen(kw_only=True)
class Gamble(Consequence):
    """Roll a d12, then do `passed` if it shows `at_most` or less, and otherwise `failed`."""

    at_most: Annotated[int, Between(1, 11)]
    passed: tuple[Consequence, ...] = ()
    failed: tuple[Consequence, ...] = ()


@frozen(kw_only=True)
class Needs:
    """What must be so. With a `discipline`, the Deputy drawn for an event is of that one."""

    rep_from: Rep = 0
    rep_to: Rep = 100
    discipline: DeputyId | None = None
    improvement: ImprovementId | None = None
    injured: bool = False
    """The Deputy has a lasting injury."""
    outlaw: bool = False
    """There is an Outlaw at large."""


@frozen(kw_only=True)
class Choice:
    """Its `needs` can ask for a discipline anywhere in the Posse."""

    text: Annotated[str, Between(1, 60)]
    needs: Needs = Needs()
    effects: Annotated[tuple[Consequence, ...], Between(1, 8)]


@frozen(kw_only=True)
class TrailEvent(Entry):
    """It comes once in a run at most. One choice must be open to any Posse."""

    needs: Needs = Needs()
    choices: Annotated[tuple[Choice, ...], Between(2, 4)]


def possible(effects: Iterable[Consequence]) -> Iterator[Consequence]:
    """These, and all that they may lead to."""
    for effect in effects:
        yield effect
        if isinstance(effect, Attempt | Gamble):
            yield from possible((*effect.passed, *effect.failed))


def price(choice: Choice) -> int:
    """The Coin that it takes whatever the dice say."""
    return -sum(e.by for e in choice.effects if isinstance(e, ChangeCoin) and e.by < 0)
