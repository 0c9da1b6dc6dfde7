"""What a campaign asks its players, and which answers are legal."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from attrs import frozen

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import build, ledger, roster
from engine.frontier.campaign.amending import amended
from engine.frontier.campaign.prerequisites import suits
from engine.frontier.campaign.state import NOBODY, OWNER, Campaign, Encounter, Spoil, Ware
from engine.frontier.campaign.story import unmet
from engine.frontier.definitions import trail_events
from engine.frontier.definitions.problems import problems
from engine.frontier.definitions.trail_events import Build, Choice, Join, LoseKeepsake, TrailEvent
from engine.kernel.decisions import Answer, Decision, Seat, Verb
from engine.kernel.marks import name_fault

_NOT_NOW = "That cannot be done just now."
_NOT_OURS = "That is not one of this Posse's."
_ROSTER_FULL = f"The roster is full, at {roster.ROSTER_SIZE}."
_DEALS = (an.Buy, an.BuyKeepsake, an.Sell, an.Hire, an.Dismiss, an.Treat, an.Bandage, an.Build)


@frozen
class Stop(Decision):
    """A place on the trail where a seat has a say. At any of them a partner can part ways."""

    run: Campaign
    seat: Seat

    @abstractmethod
    def candidates(self) -> Iterator[Answer]:
        """Every answer that might be legal."""

    @abstractmethod
    def _refusal(self, answer: Answer) -> str | None: ...

    @cached_property
    def _all(self) -> Collection[Answer]:
        return dict.fromkeys([*self.candidates(), an.PartWays()])

    def verbs(self) -> Sequence[Verb]:
        return [Verb(kind) for kind in dict.fromkeys(map(type, self._all))]

    def options(self, verb: Verb) -> Sequence[Answer]:
        return [each for each in self._all if type(each) is verb.kind and not self.refusal(each)]

    def refusal(self, answer: Answer) -> str | None:
        if isinstance(answer, an.PartWays):
            return "Only the second Posse can ride off." if self.seat == OWNER else None
        if isinstance(answer, an.Amend):
            fault = next(problems(amended(self.run, answer.amendment).content), None)
            return f"It does not fit what the campaign has: {fault.message}." if fault else None
        return self._refusal(answer)


@frozen
class Pausing(Stop):
    """Something has happened that should be seen before the run goes on."""

    def candidates(self) -> Iterator[Answer]:
        yield an.Onward()

    def _refusal(self, answer: Answer) -> str | None:
        return None if answer in self.candidates() else _NOT_NOW


@frozen
class Retrying(Pausing):
    def candidates(self) -> Iterator[Answer]:
        yield from (an.Retry(), an.Onward())


@frozen
class Succeeding(Pausing):
    def candidates(self) -> Iterator[Answer]:
        yield from (an.Succeed(each.id) for each in self.run.deputies(self.seat))


@frozen
class Riding(Stop):
    """The decision that stands while a job is ridden. Only the battle can answer it."""

    def candidates(self) -> Iterator[Answer]:
        yield from ()

    def _refusal(self, answer: Answer) -> str | None:
        if not isinstance(answer, an.Report):
            return "The battle must be fought first."
        riders = [each.id for seat in self.run.seats for each in self.run.riders(seat)]
        told = [deeds.pioneer for deeds in answer.result.deeds]
        known = answer.result.counters.keys() <= self.run.content.counter.keys()
        return None if known and told == riders else "That report is of some other battle."


@frozen
class Claiming(Stop):
    """A Perk or a piece of salvage, or neither."""

    @property
    def spoil(self) -> Spoil:
        return self.run.spoils[0]

    def _perks(self) -> tuple[str, ...]:
        marshal = self.run.marshal(self.seat)
        return marshal.perks if marshal and self.spoil.perks else ()

    def candidates(self) -> Iterator[Answer]:
        yield from map(an.Choose, range(len(self.spoil.perks or self.spoil.wares)))
        yield from map(an.DropPerk, self._perks())
        yield an.Onward()

    def _refusal(self, answer: Answer) -> str | None:
        if answer not in self.candidates():
            return _NOT_NOW
        if isinstance(answer, an.Choose) and self.spoil.perks:
            if self.spoil.perks[answer.place] in self._perks():
                return "The Marshal has that Perk already."
            if len(self._perks()) >= roster.MOST_PERKS:
                return f"A Marshal can have {roster.MOST_PERKS} Perks, so one must be dropped."
        return None


@frozen
class Outfitting(Stop):
    """Who rides, and with what."""

    def candidates(self) -> Iterator[Answer]:
        posse = self.run.posse(self.seat)
        yield an.Onward()
        yield from (an.Saddle(each.id, not each.rides) for each in posse)
        for item in self.run.inventory(self.seat):
            yield from (an.Issue(item.id, who) for who in (NOBODY, *(each.id for each in posse)))
        yield from (an.DropPerk(perk) for each in posse for perk in each.perks)

    def _refusal(self, answer: Answer) -> str | None:
        run, seat = self.run, self.seat
        posse = {each.id: each for each in run.posse(seat)}
        match answer:
            case an.Onward():
                return None
            case an.Saddle(pioneer) | an.Rename(pioneer) if pioneer not in posse:
                return _NOT_OURS
            case an.Rename():
                return name_fault(answer.name)
            case an.Saddle():
                return self._saddling_refusal(answer)
            case an.Issue():
                if (item := run.items.get(answer.item)) not in run.inventory(seat) or not item:
                    return _NOT_OURS
                if item.holder == answer.holder:
                    return "It is there already."
                return self._holding_refusal(answer.holder, item.ware)
            case an.DropPerk() if any(answer.perk in each.perks for each in posse.values()):
                return None
        return _NOT_NOW

    def _saddling_refusal(self, answer: an.Saddle) -> str | None:
        pioneer = self.run.pioneers[answer.pioneer]
        if pioneer.is_marshal:
            return "The Marshal always rides."
        if pioneer.resting:
            return f"{pioneer.name} is laid up until this job is over."
        if pioneer.rides == answer.rides:
            return "That is so already."
        if answer.rides and len(self.run.riders(self.seat)) >= self.run.saddles:
            return f"Only {self.run.saddles} can ride, so someone must stay in camp first."
        return None

    def _holding_refusal(self, holder: int, ware: Ware) -> str | None:
        if holder == NOBODY:
            return None
        if not any(each.id == holder for each in self.run.posse(self.seat)):
            return _NOT_OURS
        return roster.carrying_refusal(self.run, self.run.pioneers[holder], ware)


@frozen
class Choosing(Outfitting):
    """The job board. The Posse can be seen to from here as well."""

    def candidates(self) -> Iterator[Answer]:
        yield from map(an.Choose, range(len(self.run.jobs)))
        yield from super().candidates()

    def _refusal(self, answer: Answer) -> str | None:
        if isinstance(answer, an.Choose):
            return None if 0 <= answer.place < len(self.run.jobs) else "There is no such job."
        if isinstance(answer, an.Onward):
            return "A job must be taken."
        return super()._refusal(answer)


@frozen
class Shopping(Outfitting):
    def candidates(self) -> Iterator[Answer]:
        run, posse = self.run, self.run.posse(self.seat)
        yield from super().candidates()
        for place in range(len(run.stock)):
            yield from (an.Buy(place, who) for who in (NOBODY, *(each.id for each in posse)))
        yield from map(an.BuyKeepsake, range(len(run.keepsakes_for_sale)))
        yield from (an.Sell(item.id) for item in run.inventory(self.seat))
        yield from map(an.Hire, range(len(run.applicants)))
        yield from (an.Dismiss(each.id) for each in run.deputies(self.seat))
        yield from (an.Treat(each.id, injury) for each in posse for injury in each.injuries)
        if run.trail.town.wound is not None:
            yield from (an.Bandage(each.id) for each in run.hurt(self.seat))
        yield from map(an.Build, ledger.improvements(run))

    def cost(self, answer: Answer) -> int:
        """What an answer takes from the purse. A sale costs less than nothing."""
        run, seat = self.run, self.seat
        match answer:
            case an.Buy():
                return ledger.price(run, seat, run.stock[answer.place])
            case an.BuyKeepsake():
                return build.price(run, seat, run.keepsakes_for_sale[answer.place])
            case an.Sell():
                return -ledger.resale(run, run.items[answer.item])
            case an.Hire():
                return ledger.wage(run, seat, run.applicants[answer.place])
            case an.Treat():
                return ledger.treatment(run, seat)
            case an.Bandage():
                return ledger.bandaging(run, seat)
            case an.Build():
                return run.content.improvement[answer.improvement].cost
        return 0

    def _refusal(self, answer: Answer) -> str | None:
        if not isinstance(answer, _DEALS):
            return super()._refusal(answer)
        if answer not in self._all:
            return "That is not on offer."
        return self._bar(answer) or _too_dear(self.run, self.seat, self.cost(answer))

    def _bar(self, answer: Answer) -> str | None:
        run = self.run
        match answer:
            case an.Buy():
                return self._holding_refusal(answer.holder, run.stock[answer.place])
            case an.BuyKeepsake(at) if not build.can_keep(
                run, self.seat, run.keepsakes_for_sale[at]
            ):
                return "The Posse has no room for that, or has it already."
            case an.Hire() if not roster.has_room(run, self.seat):
                return _ROSTER_FULL
            case an.Build() if answer.improvement in run.camp:
                return "It is built already."
        return None


def _too_dear(run: Campaign, seat: Seat, cost: int) -> str | None:
    coin = run.purses[seat].coin
    return f"That takes {cost} Coin, and you have {coin}." if cost > coin else None


@frozen
class Facing(Stop):
    """A trail event."""

    @property
    def encounter(self) -> Encounter:
        assert self.run.encounter is not None
        return self.run.encounter

    @property
    def event(self) -> TrailEvent:
        return self.run.content.trail_event[self.encounter.event]

    @property
    def suggested(self) -> int:
        """The first open choice, passing over any that could lose a Deputy or would spend."""
        choices = self.event.choices

        def risks(place: int) -> tuple[bool, bool]:
            return trail_events.may_lose_deputy(choices[place]), trail_events.spends(choices[place])

        open_to = (place for place, choice in enumerate(choices) if not self._bar(choice))
        return min(open_to, key=risks, default=0)

    def candidates(self) -> Iterator[Answer]:
        yield from map(an.Choose, range(len(self.event.choices)))

    def _refusal(self, answer: Answer) -> str | None:
        if not isinstance(answer, an.Choose) or answer not in self.candidates():
            return _NOT_NOW
        return self._bar(self.event.choices[answer.place])

    def _bar(self, choice: Choice) -> str | None:
        run, seat = self.run, self.seat
        if choice.needs.injured and not run.pioneers[self.encounter.deputy].injuries:
            return f"{run.pioneers[self.encounter.deputy].name} has no injury."
        joins = any(isinstance(each, Join) for each in trail_events.possible(choice.effects))
        if joins and not roster.has_room(run, seat):
            return _ROSTER_FULL
        deputy = run.pioneers[self.encounter.deputy]
        # An event's way out stays open, and its quirk is passed over.
        for quirk in () if trail_events.is_always_open(choice) else trail_events.quirks(choice):
            if not suits(run, deputy, quirk):
                return f"{deputy.name} has no weapon for the quirk {run.content.quirk[quirk].name}."
        for effect in choice.effects:
            if isinstance(effect, Build) and effect.improvement in run.camp:
                return f"The camp has its {run.content.improvement[effect.improvement].name}."
            if isinstance(effect, LoseKeepsake) and not build.at_stake(run, seat, effect.keepsake):
                wanted = run.content.keepsake.get(effect.keepsake or "")
                return f"The Posse has no {wanted.name if wanted else 'Keepsake'}."
        if run.road and (frak := trail_events.frak_price(choice)) > run.frak[seat]:
            return f"It takes {frak} FRAK, and you have {run.frak[seat]}."
        return unmet(run, seat, choice.needs) or _too_dear(run, seat, trail_events.price(choice))
