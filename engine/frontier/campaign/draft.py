"""The draft: what is on offer at each step, and the decision that picks from it.

The seed makes every offer, and no die is thrown, so each pick can be undone and everyone who
shares a seed is offered the same.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal

from attrs import evolve, frozen

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import ledger, prerequisites, roster
from engine.frontier.campaign.decisions import Pausing
from engine.frontier.campaign.state import NOBODY, OWNER, Applicant, Campaign, Encounter, Pioneer
from engine.frontier.definitions.trail_events import Choice, price
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream

OFFERED = 3
UNNAMED = "A new Posse"

Step = Literal["marshal", "deputy", "bargain", "ready"]


def stream(run: Campaign, name: str) -> Stream:
    return run.stream(f"draft/{name}")


def _dealt(run: Campaign, name: str, weights: Mapping[str, int]) -> list[str]:
    """All that has a weight, in an order that the seed picks."""
    left, dice = {k: weight for k, weight in weights.items() if weight}, stream(run, name)
    order = []
    while left:
        order.append(dice.weighted(list(left), list(left.values())))
        del left[order[-1]]
    return order


def _hand(deck: Sequence[str], number: int) -> list[str]:
    """The cards of one deal, counted from 0. A short deck goes round again."""
    return [deck[(number * OFFERED + n) % len(deck)] for n in range(min(OFFERED, len(deck)))]


def deputies_wanted(run: Campaign) -> int:
    return max(1, run.usual_saddles - 1)


def marshals(run: Campaign) -> list[str]:
    """Those whom nobody has drafted, or all of them if that leaves none."""
    listed = [name for name, each in run.content.marshal.items() if each.weight]
    return [name for name in listed if all(p.marshal != name for p in run.purses)] or listed


def founder(run: Campaign, seat: Seat, marshal: str) -> Pioneer:
    entry = run.content.marshal[marshal]
    return Pioneer(
        id=len(run.pioneers) + 1,
        seat=seat,
        name=entry.name,
        training=entry.training,
        founder=True,
        rides=True,
    )


def applicants(run: Campaign, seat: Seat) -> list[Applicant]:
    """A seat's next three, whatever its partner picks."""
    return _deal(run, len(run.deputies(seat)) * len(run.setup.foundings) + seat)


def passed_over(run: Campaign) -> list[Applicant]:
    """Those whom the draft offered, and who have had no part in the run."""
    deals = deputies_wanted(run) * len(run.setup.foundings) if run.purses[0].marshal else 0
    known = {each.name for each in run.pioneers.values()}
    hands = (_deal(run, number) for number in range(deals))
    return [each for hand in hands for each in hand if each.name not in known]


def _deal(run: Campaign, number: int) -> list[Applicant]:
    """No discipline, name or quirk is offered twice while others are left."""
    content = run.content
    names = {name: each.weight for each in content.names.values() for name in each.names}
    disciplines = _hand(_dealt(run, "disciplines", ledger.disciplines(run, "standard")), number)
    called = iter(_hand(_dealt(run, "names", names), number))
    deck = _dealt(run, "quirks", ledger.weights(content.quirk))
    quirks, hand = iter(_hand(deck, number)), list[Applicant]()
    for place, discipline in enumerate(disciplines, number * OFFERED):
        applicant = Applicant(next(called, content.deputy[discipline].name), discipline)
        suited, quirk = _suited(run, applicant, deck), next(quirks, None)
        if quirk not in suited:
            # Its stand-in comes from the bottom of the deck, which no hand reaches.
            quirk = suited[-1 - place % len(suited)] if suited else None
        hand.append(evolve(applicant, quirk=quirk))
    return hand


def _suited(run: Campaign, applicant: Applicant, quirks: Sequence[str]) -> list[str]:
    at_hand = prerequisites.means(run, [roster.newcomer(run, OWNER, applicant)])
    return [each for each in quirks if prerequisites.quirk_works(run.content, each, at_hand)]


def quirk_for(run: Campaign, applicant: Applicant) -> str | None:
    """The quirk of a recruit who is met later: if possible, one that nobody in the run has had."""
    if not run.trail.draft:
        return None
    deck = _dealt(run, f"quirk/{applicant.name}", ledger.weights(run.content.quirk))
    had = {each.quirk for each in run.pioneers.values()}
    return min(_suited(run, applicant, deck), key=lambda quirk: quirk in had, default=None)


def bargains(run: Campaign, seat: Seat) -> list[str]:
    """Three of those that are unlocked, and that the seat's purse can pay for."""
    unlocks = run.content.unlock
    locked = {name for each in unlocks.values() for name in each.bargains}
    locked -= {name for each in run.setup.unlocks for name in unlocks[each].bargains}
    weights = {
        name: each.weight
        for name, each in run.content.bargain.items()
        if name not in locked
        and price(Choice(text="", effects=each.effects)) <= run.purses[seat].coin
    }
    return _hand(_dealt(run, "bargains", weights), seat)


def encounter(run: Campaign, seat: Seat) -> Encounter:
    """Whom a bargain is about: the first Deputy."""
    first = next((each.id for each in (*run.deputies(seat), *run.posse(seat))), NOBODY)
    return Encounter("", seat, first)


def bargaining(run: Campaign, seat: Seat) -> Campaign:
    """The run as if a bargain were a trail event, for putting its consequences into words."""
    return evolve(run, encounter=encounter(run, seat))


@frozen
class Drafting(Pausing):
    """One step of a seat's draft. The last has no offers, and shows the Posse before it rides."""

    @cached_property
    def step(self) -> Step:
        run, purse = self.run, self.run.purses[self.seat]
        if not purse.marshal:
            return "marshal"
        if purse.bargain:
            return "ready"
        if len(run.deputies(self.seat)) < deputies_wanted(run) and applicants(run, self.seat):
            return "deputy"
        return "bargain" if bargains(run, self.seat) else "ready"

    @cached_property
    def count(self) -> int:
        """How many there are to pick from."""
        match self.step:
            case "marshal":
                return len(marshals(self.run))
            case "deputy":
                return len(applicants(self.run, self.seat))
            case "bargain":
                return len(bargains(self.run, self.seat))
        return 0

    def candidates(self) -> Iterator[Answer]:
        yield from map(an.Choose, range(self.count))
        yield an.RollTheLot() if self.count else an.Onward()
