"""What a campaign asks of a side. Every choice is a list, with a reason for all that is barred."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import gcd
from typing import Any, ClassVar, TypeVar

from attrs import field, frozen

from engine.kernel import amending
from engine.kernel.amending import Digests, Renames
from engine.kernel.decisions import Answer, Decision, Seat, Verb
from engine.kernel.marks import Id
from engine.kernel.rules import Rule, draw
from engine.kernel.spelling import capitalised, unknown
from engine.kernel.walking import references
from engine.skirmish.campaign.state import AnyCampaign, Place, Tally
from engine.skirmish.decisions import Offer

T = TypeVar("T")

Judge = Callable[[Any, Seat, Any], str | None]
"""Why an answer is illegal in a campaign, for a seat."""

_MOST_FACES = 900


class CampaignAnswer(Answer):
    """A rulebook's own family starts with a copy of these `variants`."""

    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = {}


@frozen
class Onward(CampaignAnswer):
    """Be done with this stage, or let its chance go by."""


@frozen
class Agree(CampaignAnswer):
    """Take the chance that is offered."""


@frozen
class Nominate(CampaignAnswer):
    """Choose one of the roster."""

    place: Place


@frozen
class Take(CampaignAnswer):
    """Choose an entry, of the kind that the question is about."""

    entry: Id


@frozen
class BattleReport:
    """The base of a rulebook's `Report`, which gives the type of its `results`, one for a side."""

    tally: Tally
    results: tuple[Any, ...]


@frozen(kw_only=True)
class PackChanges:
    """The base of a rulebook's `Amend`, which gives the type of its content's `changes`."""

    changes: Any
    renamed: Renames = field(factory=dict)
    digests: Digests = field(factory=dict)

    def applied_to(self, run: AnyCampaign) -> Any:
        return amending.amended(run, self.changes, self.renamed, self.digests)


@frozen(kw_only=True)
class Listed(Decision):
    """A choice from a list of offers, some of which may be barred.

    An answer of a kind that is `judged` is legal if its judge says so, listed or not. That is how a
    player may alter one that is offered, as by naming and arming a recruit.
    """

    run: AnyCampaign
    seat: Seat
    subject: str
    offers: Mapping[Answer, str | None]
    """Each answer, with the reason if it is barred. The first is the one that does least."""
    judged: Mapping[type[Answer], Judge] = field(factory=dict)
    place: int = 0
    """The place on the roster of the member whom it is about."""
    about: Any = None
    """What else it is about, such as a price."""

    def verbs(self) -> Sequence[Verb]:
        return [Verb(kind) for kind in dict.fromkeys(map(type, self.offers))]

    def options(self, verb: Verb) -> Sequence[Answer]:
        return [a for a, barred in self.offers.items() if type(a) is verb.kind and not barred]

    def refusal(self, answer: Answer) -> str | None:
        if judge := self.judged.get(type(answer)):
            return judge(self.run, self.seat, answer)
        # Not looked up, since an answer of another kind may have no hash.
        listed = (barred for each, barred in self.offers.items() if each == answer)
        return next(listed, "That is not one of the choices.")


def listed(
    run: AnyCampaign, subject: str, offers: Iterable[Answer | Offer], **details: Any
) -> Listed:
    """A `Listed` decision for the side whose turn it is."""
    judged = details.get("judged", {})

    def weighed(each: Answer | Offer) -> tuple[Answer, str | None]:
        if isinstance(each, Offer):
            return each.answer, each.barred
        judge = judged.get(type(each))
        return each, judge(run, run.turn, each) if judge else None

    weighed_offers = dict(map(weighed, offers))
    return Listed(run=run, seat=run.turn, subject=subject, offers=weighed_offers, **details)


def choose(
    run: AnyCampaign, subject: str, offers: Iterable[Answer | Offer], **details: Any
) -> Rule[Any]:
    """Ask a side to choose. If only one answer is legal, it is taken without asking."""
    decision = listed(run, subject, offers, **details)
    if decision.is_forced() and not decision.judged:
        return next(decision.answers())
    return (yield decision)


def stray(content: Any, built: object) -> str | None:
    """What is wrong with something that a player built, if it names what the content lacks."""
    for _, kind, name in references(built):
        if name not in getattr(content, kind):
            return unknown(kind, name, getattr(content, kind))
    return None


def first_of(faults: Iterable[str]) -> str | None:
    """The first of a force's faults, as the reason why an answer is barred."""
    return next(map(capitalised, faults), None)


def roll_on(weights: Mapping[T, int], purpose: str, by: str = "") -> Rule[T | None]:
    """One entry of a table, by the smallest die that will do. None if nothing has weight."""
    unit = max(gcd(*weights.values()), -(-sum(weights.values()) // _MOST_FACES), 1)
    drawn = yield from draw({each: -(-n // unit) for each, n in weights.items()}, purpose, by=by)
    return drawn[0] if drawn else None


@frozen
class Reporting(Decision):
    """The wait for a battle. Only the report of the battle that is due can answer it."""

    kind: type[Answer]
    seat: Seat = 0

    def verbs(self) -> Sequence[Verb]:
        return ()

    def options(self, verb: Verb) -> Sequence[Answer]:
        return ()

    def refusal(self, answer: Answer) -> str | None:
        return None if type(answer) is self.kind else "The battle must be fought first."
