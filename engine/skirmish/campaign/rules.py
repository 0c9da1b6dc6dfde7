"""The base of a campaign between forces: a scenario, stages before it, the battle, stages after."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple, TypeVar

from attrs import evolve

from engine.kernel import amending
from engine.kernel.amending import Renames
from engine.kernel.campaign import CampaignOptions, CampaignRules, Engagement, Fame, Particulars
from engine.kernel.decisions import Answer, RefusedError, Seat
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.events import Answered, Event
from engine.kernel.game_rules import Bot
from engine.kernel.reducing import Reducer
from engine.kernel.rulebook import Options
from engine.kernel.rules import Rule, Table
from engine.kernel.spelling import unknown
from engine.skirmish.campaign import events as ev
from engine.skirmish.campaign.bots import CampaignBot, RandomCampaignBot
from engine.skirmish.campaign.decisions import Listed, PackChanges, Reporting, Take, choose, roll_on
from engine.skirmish.campaign.state import (
    BATTLE,
    OVER,
    POSTING,
    AnyCampaign,
    CampaignSetup,
    Tally,
)
from engine.skirmish.definitions import Force, Scenario
from engine.skirmish.rulebook import Skirmish

C = TypeVar("C", bound=AnyCampaign)

_BATTLE_SEEDS = 10**9


class AutomaticStage(NamedTuple):
    """A stage that is played straight through, for the side whose turn it is."""

    name: str
    rule: Callable[[Table[Any]], Rule[None]]
    after_the_last_battle: bool = False


class InteractiveStage(NamedTuple):
    """A stage at which a side stays, an answer at a time, until its `rule` gives True."""

    name: str
    decision: Callable[[Any], Listed | None]
    """If this returns None, the stage is skipped."""
    rule: Callable[[Table[Any], Any], Rule[bool]]


class SkirmishCampaign(CampaignRules[C]):
    """A series of battles between the same forces, with stages before and after each."""

    reducer: ClassVar[Reducer[Any]]
    tactician: ClassVar[type[CampaignBot]]
    report_type: ClassVar[type[Any]]
    amend_type: ClassVar[type[Any]]
    before: ClassVar[Sequence[AutomaticStage | InteractiveStage]]
    after: ClassVar[Sequence[AutomaticStage]]

    def __init__(self, battles: Skirmish[Any]) -> None:
        self.battles = battles

    @abstractmethod
    def fielded(self, run: C, seat: Seat) -> Force:
        """What a side would bring to a battle now."""

    @abstractmethod
    def scored(self, battle: Any, seat: Seat) -> int: ...

    @abstractmethod
    def result(self, battle: Any, seat: Seat) -> object:
        """What a side takes away from a finished battle."""

    @abstractmethod
    def returned(self, seat: Seat, result: Any) -> Event:
        """The event that brings a side home with that."""

    @abstractmethod
    def figures(self, run: C, seat: Seat) -> Mapping[str, int]:
        """What a side has come to, for the hall of fame."""

    def weight(self, scenario: Any) -> int:
        """How often a scenario is rolled, against the rest."""
        return 1

    def lengths(self, content: Any) -> Sequence[str]:
        return sorted(content.campaign, key=lambda name: content.campaign[name].games)

    def arrange(self, content: Any, options: CampaignOptions) -> CampaignSetup:
        """The set-up of a new campaign. Forces are checked and picked just as for a battle."""
        if options.level or options.forgiving or options.daily:
            raise RefusedError("This campaign has no harder levels, forgiving mode or daily run.")
        lengths = self.lengths(content)
        length = options.length or next(reversed(lengths), "")
        if length not in lengths:
            raise RefusedError(unknown("campaign", length, lengths))
        first = self.battles.arrange(
            content,
            Options(
                options.seed,
                players=options.players,
                forces=options.forces,
                size=options.size,
                sides=options.sides or max(2, options.players, len(options.forces)),
                against=options.against,
                optional=options.optional,
            ),
        )
        setup: CampaignSetup = self.setup_type(
            seed=options.seed,
            length=length,
            size=first.size,
            forces=first.forces,
            people=first.people,
            computer=first.computer,
            optional=first.optional,
            choosing=options.choosing,
        )
        return setup

    def apply(self, state: C, event: Event) -> C:
        after: C
        if isinstance(event, Answered) and isinstance(event.answer, PackChanges):
            after = event.answer.applied_to(state)
        else:
            after = self.reducer.apply(state, event)
        return after

    def proceed(self, table: Table[C]) -> Rule[None]:
        run = table.state
        stage = self._stage(run)
        if run.stage == POSTING:
            yield from self._post(run)
        elif stage is None:
            report = yield Reporting(self.report_type)
            yield ev.GameFought(report.tally)
            for seat, result in enumerate(report.results):
                yield self.returned(seat, result)
        elif isinstance(stage, AutomaticStage):
            yield from stage.rule(table)
        elif decision := stage.decision(run):
            judged = {**decision.judged, self.amend_type: self._misfit}
            answer = yield evolve(decision, judged=judged)
            if isinstance(answer, PackChanges):
                yield ev.Amended()
                return
            if not (yield from stage.rule(table, answer)):
                return
        turns = list(self._turns(table.state))
        yield ev.StageBegun(*turns[turns.index((run.stage, run.turn)) + 1])

    def _stage(self, run: C) -> AutomaticStage | InteractiveStage | None:
        stages: list[AutomaticStage | InteractiveStage] = [*self.before, *self.after]
        return next((each for each in stages if each.name == run.stage), None)

    def _turns(self, run: C) -> Iterator[tuple[str, Seat]]:
        """The order of stages and seats. Rivals go first before a battle and last after it.

        That way, a player hears their news all at once.
        """
        people, last = run.setup.people, not run.games_left
        yield POSTING, 0
        for seat in (*run.seats[people:], *run.seats[:people]):
            yield from ((stage.name, seat) for stage in self.before)
        yield BATTLE, 0
        after = [stage for stage in self.after if stage.after_the_last_battle or not last]
        for seat in run.seats:
            yield from ((stage.name, seat) for stage in after)
        yield OVER if last else POSTING, 0

    def _post(self, run: C) -> Rule[None]:
        """Set the next scenario, by a roll or by the players in turn.

        No scenario comes again until all have been played.
        """
        played = [each.scenario for each in run.chapters]
        fitting = {k: v for k, v in sorted(run.content.scenario.items()) if _fits(v, run)}
        weights = {name: self.weight(each) for name, each in fitting.items()}
        names = [name for name in fitting if weights[name]]
        if run.setup.choosing or not names:
            names = list(fitting)
        names = [name for name in names if played.count(name) == min(map(played.count, names))]
        if run.setup.choosing:
            chooser = evolve(run, turn=len(played) % run.setup.people)
            name = (yield from choose(chooser, "scenario", map(Take, names))).entry
        else:
            name = yield from roll_on({name: weights[name] or 1 for name in names}, "scenario")
        yield ev.GamePosted(name)

    def battle_due(self, state: C) -> int | None:
        return len(state.chapters) + 1 if state.stage == BATTLE else None

    def engagement(self, state: C) -> Engagement:
        setup, number = state.setup, len(state.chapters) + 1
        seed = Stream(key_from_seed(setup.seed), f"battle/{number}").below(_BATTLE_SEEDS)
        scenario = state.content.scenario[state.scenario]
        options = Options(
            seed,
            players=setup.people,
            forces=tuple(self.fielded(state, seat) for seat in state.seats),
            scenario=state.scenario,
            size=setup.size,
            sides=len(state.sides),
            against=setup.computer,
            optional=tuple(e for e in setup.optional if self.battles.takes(scenario, e)),
        )
        return Engagement(number, seed, state.content, self.battles.arrange(state.content, options))

    def report(self, state: C, story: Iterable[tuple[Any, Event]], end: Any, aided: bool) -> Answer:
        # Or a side could keep its lead in a campaign that is won on score, by giving up in time.
        scored = tuple(0 if s in end.conceded else self.scored(end, s) for s in state.seats)
        results = tuple(self.result(end, seat) for seat in state.seats)
        answer: Answer = self.report_type(Tally(end.outcome.winners, scored, end.round), results)
        return answer

    def digests(self, state: C) -> Mapping[str, str] | None:
        return state.digests if isinstance(self._stage(state), InteractiveStage) else None

    def amend(self, state: C, content: Any, renamed: Renames, digests: Mapping[str, str]) -> Answer:
        changes = amending.differences(state.content, content)
        answer: Answer = self.amend_type(changes=changes, renamed=renamed, digests=digests)
        return answer

    def _misfit(self, run: C, seat: Seat, answer: PackChanges) -> str | None:
        after = answer.applied_to(run)
        content, size = after.content, run.setup.size
        faults = [f"{each.message}." for each in self.battles.problems(content)]
        if not _fits(content.scenario[after.scenario], after):
            faults.append("the next scenario would have no room for these sides.")
        for each in () if faults else after.seats:
            faults += self.battles.faults(content, self.fielded(after, each), size)
        return f"It does not fit what the campaign has: {faults[0]}" if faults else None

    def winners(self, state: C) -> frozenset[Seat] | None:
        return frozenset(state.leaders()) if state.stage == OVER else None

    def seats(self, state: C) -> int:
        return state.setup.people

    def concession_refusal(self, state: C, seat: Seat) -> str | None:
        if len(state.sides) > 2:
            return "A campaign of more than two sides cannot be conceded, though its battles can."
        if state.stage == BATTLE:
            return "The battle must be fought or conceded first."
        return None if seat in range(state.setup.people) else "Only a player can concede."

    def computer(self, state: C, seat: Seat) -> str:
        """The bot for a rival's seat. It is the tactician, whichever bot fights the battles."""
        return "tactician" if seat >= state.setup.people else ""

    def bots(self) -> Mapping[str, Callable[[Stream], Bot]]:
        """Between battles, every bot but `random` chooses as the tactician does."""
        return {**dict.fromkeys(self.battles.bots(), self.tactician), "random": RandomCampaignBot}

    def features(self, state: C) -> Mapping[str, Sequence[str]]:
        first, *rest = (force.name for force in state.setup.forces)
        return {"force": [first], "rival": rest}

    def tallies(self, events: Iterable[Event]) -> Mapping[str, int]:
        """How many wins came straight after a win, and how many went to the same side."""
        winners = [each.tally.winners for each in events if isinstance(each, ev.GameFought)]
        again = [bool({*last} & {*then}) for last, then in pairwise(winners) if last and then]
        return {"after_a_win": len(again), "won_again": sum(again)}

    def fame(self, state: C) -> Fame:
        """The hall of fame entry of the player who did best."""
        seat, leaders = max(range(state.setup.people), key=state.standing), state.leaders()
        tallies = {"wins": state.wins(seat), "scored": state.scored(seat)}
        return Fame(
            name=state.sides[seat].force.name,
            won=seat in leaders,
            ending="won" if seat in leaders else "lost" if leaders else "drawn",
            seed=state.setup.seed,
            length=state.setup.length,
            score=state.score(seat),
            figures={"games": len(state.chapters), **tallies, **self.figures(state, seat)},
        )

    def particulars(self, state: C) -> Particulars:
        # A campaign may be conceded with a battle set and not fought, or before any is set.
        fought = {e.scenario: state.content.scenario[e.scenario].name for e in state.chapters[-1:]}
        return Particulars(
            rounds=sum(each.tally.rounds for each in state.chapters),
            last_fight=next(iter(fought), ""),
            packs=tuple(state.digests),
            names={**fought, state.setup.length: state.circuit.name},
        )


def _fits(scenario: Scenario, run: AnyCampaign) -> bool:
    return scenario.sides <= len(run.sides) <= scenario.most_sides
