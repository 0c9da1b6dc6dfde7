"""The base of a rulebook in which forces fight each other."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from functools import partial
from typing import Any, ClassVar, TypeVar

from attrs import evolve

from engine.board.board import Layout
from engine.board.cells import Area, Cell
from engine.board.grids import SQUARES, Grid
from engine.kernel.decisions import Answer, RefusedError, Seat
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.events import Event
from engine.kernel.game_rules import FILE_BOT, Bot, Guess, View
from engine.kernel.marks import Path, Problem, is_narrow
from engine.kernel.random_bot import RandomBot
from engine.kernel.reducing import Reducer
from engine.kernel.rulebook import Conclusion, Objective, Options, Rulebook, Sighting, Staged
from engine.kernel.rules import Rule, Table
from engine.kernel.spelling import unknown
from engine.skirmish import deploying, lessons, maps
from engine.skirmish.definitions import Content, Entry, Force, Scenario
from engine.skirmish.events import Removed, TokenPlaced
from engine.skirmish.novice import Novice
from engine.skirmish.odds import Odds
from engine.skirmish.recruiting import NEWLY_BUILT, Recruiter, mirrors
from engine.skirmish.state import NOWHERE, Battle, FigureId, Setup
from engine.skirmish.threats import Threat, blind_stands, struck

B = TypeVar("B", bound=Battle[Any])

_UNMAPPED = Layout({}, (".",), ("0",))


class Skirmish(Rulebook[B]):
    """Sets up, checks and describes a battle from a rulebook's forces, costs and odds."""

    options = frozenset(
        ["scenario", "setting", "size", "sides", "players", "against", "forces", "optional"]
    )

    reducer: ClassVar[Reducer[Any]]
    grid: ClassVar[Grid] = SQUARES
    force_kind: ClassVar[str]
    """The kind of content that holds its ready forces."""
    force_type: ClassVar[type[Force]]
    recruiter: ClassVar[type[Recruiter[Any]]]
    sizes: ClassVar[Sequence[int]]
    """What a side may spend, the usual amount first."""
    largest_size: ClassVar[int] = 0
    """If the sides may agree on other amounts, the most."""
    optional_rules: ClassVar[Sequence[str]] = ()
    rated: ClassVar[Sequence[str]] = ()
    """The subjects of choices whose gains are ratings and not chances, and so are not shown."""
    hurt: ClassVar[str] = "hurt"
    out: ClassVar[str] = "kill"
    """What its `odds` call harming a target, and putting it out of the battle."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.triable = dict.fromkeys([cls.force_kind, "scenario", "setting"], 1)

    @abstractmethod
    def cost(self, content: Any, force: Any) -> int: ...

    @abstractmethod
    def faults(self, content: Any, force: Any, size: int) -> Iterator[str]:
        """Each reason that a force cannot fight at this size, as a sentence for its player."""

    @abstractmethod
    def plot(self, content: Any, setup: Any) -> maps.Plot:
        """The ground that a set-up needs. It has no map yet."""

    @abstractmethod
    def odds(self, battle: B, answer: Answer) -> Odds | None:
        """The chances of a legal answer, if dice settle it and nobody interferes."""

    def threat(self, battle: B, figure: Any) -> Threat:
        """Where a figure on the board could move and strike next."""
        return Threat()

    def has_line(self, battle: B, stand: Cell, cell: Cell) -> bool:
        """Whether the ground lets a weapon that needs sight be used from one cell on another."""
        return True

    def murk(self, battle: B) -> Hashable:
        """All that `has_line` turns on besides the board, such as smoke."""
        return None

    def struck(self, battle: B, threats: Sequence[Threat], places: Area) -> Area:
        """The `places` that any of the threats could strike."""
        blind = blind_stands(battle.board, self.murk(battle))
        return struck(threats, places, self.grid, partial(self.has_line, battle), blind)

    @abstractmethod
    def tactician(self, stream: Stream) -> Bot:
        """The bot that plays to win. Import it here, so that a game with no bot starts sooner."""

    @abstractmethod
    def past_set_up(self, tokens: Sequence[tuple[str, Cell]]) -> Iterator[Event]:
        """What takes a lesson to its first round, with these sorts of token on the board."""

    def needs_set_up(self, scenario: Any) -> bool:
        """Whether a scenario has places or things of its own, which a lesson's drawing lacks."""
        return False

    def novice(self, stream: Stream) -> Bot:
        return Novice(self.tactician(stream), stream)

    def takes(self, scenario: Any, rule: str) -> bool:
        """Whether an optional rule makes any difference to a scenario."""
        return True

    def parts(self, scenario: Any, sides: int) -> Mapping[str, Entry]:
        """What the first side can choose to play in a scenario, the usual part first."""
        return {}

    def lay_out(self, content: Any, setup: Any, stream: Stream) -> Layout:
        setting = content.setting[setup.setting]
        return maps.lay_out(setting, content.terrain, self.plot(content, setup), stream)

    def size_refusal(self, size: int) -> str | None:
        """Why there is no battle of a size, or None if there is."""
        if size in self.sizes or 1 <= size <= self.largest_size:
            return None
        known = [f"1 to {self.largest_size}"] if self.largest_size else map(str, self.sizes)
        return f"The sizes of battle are: {', '.join(known)}."

    def ready(self, content: Any, size: int) -> Mapping[str, Any]:
        """The ready forces for a size of battle."""
        return {
            name: force
            for name, force in getattr(content, self.force_kind).items()
            if force.size in (0, size) and not any(self.faults(content, force, size))
        }

    def arrange(self, content: Content, options: Options) -> Setup:
        """Each of `options.forces` is a force, the id of a ready one, `NEWLY_BUILT` or None.

        None is a ready force unlike the rest or, if none is left, a newly built one.
        """
        self.refuse_foreign(options)
        key = key_from_seed(options.seed)
        size = self.sizes[0] if options.size is None else options.size
        if refusal := self.size_refusal(size):
            raise RefusedError(refusal)
        for rule in options.optional:
            _known("optional rule", rule, self.optional_rules)
        name, sides = _scenario(self._scenarios(content, options), options, Stream(key, "scenario"))
        settings = content.scenario[name].settings or sorted(content.setting)
        setup: Setup = self.setup_type(
            seed=options.seed,
            scenario=name,
            setting=_known(
                "setting",
                options.setting or Stream(key, "setting").choice(settings),
                content.setting,
            ),
            size=size,
            forces=tuple(self._forces(content, options, size, sides, Stream(key, "forces"))),
            people=options.players,
            computer=_known("bot", options.against or "tactician", self.bots())
            if options.against != FILE_BOT
            else FILE_BOT,
            optional=tuple(dict.fromkeys(options.optional)),
            layout=_UNMAPPED,
        )
        return evolve(setup, layout=self.lay_out(content, setup, Stream(key, "map")))

    def sandbox(self, content: Any, seed: int, tried: Mapping[str, Sequence[str]]) -> Staged:
        kinds = (self.force_kind, "scenario", "setting")
        force, scenario, setting = (next(iter(tried.get(kind, ())), None) for kind in kinds)
        own = getattr(content, self.force_kind).get(force)
        size = own.size if own and own.size else None
        options = Options(seed, setting=setting, scenario=scenario, size=size, forces=(force,))
        return Staged(content, self.arrange(content, options), ())

    def _scenarios(self, content: Content, options: Options) -> Mapping[str, Scenario]:
        """The scenarios to which every chosen optional rule makes a difference."""
        left, named = content.scenario, options.scenario
        if named is not None:
            _known("scenario", named, left)
        for rule in options.optional:
            left = {name: each for name, each in left.items() if self.takes(each, rule)}
            if not left or named not in (None, *left):
                names = ", ".join(each.name for each in left.values()) or "no scenario"
                raise RefusedError(f'The optional rule "{rule}" is only for {names}.')
        return left

    def _forces(
        self, content: Content, options: Options, size: int, sides: int, stream: Stream
    ) -> Iterator[Force]:
        offered = self.ready(content, size)
        entries = {**getattr(content, self.force_kind), **offered}
        asked = (*options.forces, *[None] * sides)[:sides]
        forces = {
            seat: entries[_known(self.force_kind, each, [*entries, NEWLY_BUILT])]
            if isinstance(each, str)
            else each
            for seat, each in enumerate(asked)
            if each not in (None, NEWLY_BUILT)
        }
        for force in forces.values():
            for fault in self.faults(content, force, size):
                raise RefusedError(f"{force.name}: {fault}")
        ready = stream.shuffled(list(offered.values()))
        for seat in (seat for seat, each in enumerate(asked) if each is None):
            if not ready:
                raise RefusedError(f"No {self.force_kind} is ready for a battle of size {size}.")
            if unlike := [each for each in ready if not mirrors(each, forces.values())]:
                forces[seat] = unlike[0]
        for seat in range(sides):
            if seat not in forces:
                others = list(forces.values())
                forces[seat] = self.recruiter(self, content, size, others, stream).build()
            yield forces[seat]

    def problems(self, content: Any) -> Iterator[Problem]:
        yield from lessons.problems(content, self.event_family)
        for name, terrain in content.terrain.items():
            if not is_narrow(terrain.glyph):
                message = "a cell is two columns wide, so use two narrow characters"
                yield Problem(("terrain", name, "glyph"), message)
        for name, setting in content.setting.items():
            for each in setting.map.problems(content.terrain):
                yield Problem(("setting", name, "map", *each.path), each.message)
        for name, scenario in content.scenario.items():
            if scenario.most_sides < scenario.sides:
                yield Problem(("scenario", name, "most_sides"), "this cannot be less than sides")
        for name, force in getattr(content, self.force_kind).items():
            if force.size and (refusal := self.size_refusal(force.size)):
                yield Problem((self.force_kind, name, "size"), refusal.lower().removesuffix("."))

    def trials(self, content: Any, changed: Set[Path], unsound: Set[Path]) -> Iterator[Problem]:
        """A pack that never mentions a lesson is not refused for leaving it unplayable."""
        for name, lesson in content.lesson.items():
            if (path := ("lesson", name)) in changed - unsound:
                for fault in lessons.SkirmishScene(self, content, lesson).faults():
                    yield Problem((*path, *fault.path), fault.message)

    def cautions(self, content: Content, added: Any) -> Iterator[Problem]:
        """Warn of ready forces that are not legal. A pack may raise a price, so it is no error."""
        for name, force in getattr(content, self.force_kind).items():
            size = force.size or max(*self.sizes, self.largest_size)
            for fault in self.faults(content, force, size):
                yield Problem((self.force_kind, name), f"this is never offered. {fault}")

    def apply(self, state: B, event: Event) -> B:
        after: B = self.reducer.apply(state, event)
        return after

    def winners(self, state: B) -> frozenset[Seat] | None:
        return frozenset(state.outcome.winners) if state.outcome else None

    def seats(self, state: B) -> int:
        return state.setup.people

    def computer(self, state: B, seat: Seat) -> str:
        """The tactician sees a side that has conceded through the rest of an action or a set-up."""
        if seat in state.conceded:
            return "tactician"
        return state.setup.computer if seat >= state.setup.people else ""

    def concession_refusal(self, state: B, seat: Seat) -> str | None:
        if seat in state.conceded:
            return "That side has conceded already."
        return None if seat in range(state.setup.people) else "Only a player can concede."

    def dropping_out(self, table: Table[B]) -> Rule[None] | None:
        battle = table.state
        if not (battle.conceded and battle.round):
            return None
        leaving = (each.id for each in battle.present if each.seat in battle.conceded)
        return self.withdraw(table, figure) if (figure := next(leaving, "")) else None

    def withdraw(self, table: Table[B], figure: FigureId) -> Rule[None]:
        """Take a figure whose side has conceded off the board, and leave what it carries."""
        for token in table.state.carried_by(figure):
            yield TokenPlaced(token.id, token.sort, table.state.figures[figure].at, figure)
        yield Removed(figure, "left")

    def sightings(self, state: B, seat: Seat) -> Iterator[Sighting]:
        for each in state.present:
            own = each.seat == seat
            yield Sighting(each.id, each.name, "own" if own else "enemy", each.at, each.health_left)
        for token in state.lying():
            if token.at != NOWHERE:
                yield Sighting(token.id, token.sort, "thing", token.at)

    def objectives(self, state: B, seat: Seat) -> Iterator[Objective]:
        things = [each.id for each in self.sightings(state, seat) if each.side == "thing"]
        yield Objective(state.setup.scenario, state.scenario.text, things)

    def conclusion(self, end: B) -> Conclusion:
        ending = end.outcome.reason if end.outcome and end.outcome.winners else "drawn"
        return Conclusion(end.setup.scenario, end.scenario.name, ending)

    def distance(self, a: Cell, b: Cell) -> int:
        return self.grid.distance(a, b)

    def chances(self, state: B, answer: Answer) -> Mapping[str, Fraction]:
        if (odds := self.odds(state, answer)) is None:
            return {}
        names = {"success": next(iter(odds.chances)), "hurt": self.hurt, "out": self.out}
        return {name: odds.chances[own] for name, own in names.items() if own in odds.chances}

    def state_seen_by(self, seat: Seat, state: B) -> B:
        return state.seen_by(seat)

    def guess(self, view: View[B], stream: Stream) -> Guess[B]:
        # A formation comes of a secret die, and a deployment goes on as well from after it.
        if deploying.has_just_set_out(view):
            return Guess(view.state, ())
        return super().guess(view, stream)

    def bots(self) -> Mapping[str, Callable[[Stream], Bot]]:
        searching = {"strategist": self.strategist} if self.strategy() else {}
        return {
            "tactician": self.tactician,
            **searching,
            "novice": self.novice,
            "random": RandomBot,
        }

    def features(self, state: B) -> Mapping[str, Sequence[str]]:
        setup, outcome = state.setup, state.outcome
        return {
            "scenario": [setup.scenario],
            "setting": [setup.setting],
            "force": [setup.forces[0].name],
            "rival": [force.name for force in setup.forces[1:]],
            "ending": [outcome.reason + ("" if outcome.winners else ", drawn")] if outcome else [],
        }


def _known(what: str, name: str, known: Any) -> str:
    if name not in known:
        raise RefusedError(unknown(what, name, known))
    return name


def _scenario(
    scenarios: Mapping[str, Scenario], options: Options, stream: Stream
) -> tuple[str, int]:
    """Pick a scenario, and give its id and how many sides fight it."""
    if options.players < 1:
        raise RefusedError("A battle needs a player.")
    least = max(options.players, len(options.forces), 2)
    if options.sides is not None and options.sides < least:
        raise RefusedError(f"Those players and forces need {least} sides or more.")

    def sides(scenario: Scenario) -> int:
        return options.sides or max(least, scenario.sides)

    def fits(scenario: Scenario) -> bool:
        return scenario.sides <= sides(scenario) <= scenario.most_sides

    if options.scenario is not None:
        scenario = scenarios[options.scenario]
        if not fits(scenario):
            span = " to ".join(map(str, sorted({scenario.sides, scenario.most_sides})))
            raise RefusedError(f"{scenario.name} is for {span} sides.")
        return options.scenario, sides(scenario)
    fitting = sorted(name for name, scenario in scenarios.items() if fits(scenario))
    if not fitting:
        ruled = " with those optional rules" if options.optional else ""
        raise RefusedError(f"No scenario is for {options.sides or least} sides{ruled}.")
    name = stream.choice(fitting)
    return name, sides(scenarios[name])
