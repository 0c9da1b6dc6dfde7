"""What a user's bot is shown. The members of `Turn` and `Fork` are public, and keep working."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from attrs import evolve

from engine.board.cells import Cell
from engine.kernel import decisions, forks, game_rules
from engine.kernel.decisions import Decision, Question, RefusedError, Seat
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.events import Answered, Event, Source, seen_by
from engine.kernel.game import Game, RunawayError
from engine.kernel.game_rules import GameRules, View
from engine.kernel.playout import seated
from engine.kernel.rulebook import Rulebook
from engine.kernel.spelling import unknown
from tui.bots import plain_data as data
from tui.bots.plain_data import Answer, PosseError, pair

Bot = Callable[["Turn"], Answer]

_SIDES = ("own", "ally", "enemy", "thing")
_MOST_DECISIONS_ON_A_FORK = 100_000


class _Position:
    """A battle as one seat sees it."""

    def __init__(self, game: Game[Any], view: View[Any], key: bytes) -> None:
        """`key` is for the dice of built-in bots."""
        assert isinstance(game.rules, Rulebook)
        self._view, self._key = view, key
        self._rulebook: Rulebook[Any] = game.rules
        self._survey = game.rules.survey()

    @property
    def seat(self) -> int:
        return self._view.seat

    @property
    def round(self) -> int:
        return int(self._view.state.round)

    @property
    def size(self) -> tuple[int, int]:
        return self._view.state.board.width, self._view.state.board.height

    def goals(self) -> list[data.Goal]:
        return [
            data.Goal(
                kind=each.kind,
                text=each.text,
                pieces=tuple(each.pieces),
                cells=tuple(map(pair, each.cells)),
                progress=each.progress and pair(each.progress),
                by_round=each.by_round,
            )
            for each in self._rulebook.objectives(self._view.state, self.seat)
        ]

    def pieces(self, side: str | None = None) -> list[data.Piece]:
        if side not in (None, *_SIDES):
            raise PosseError(unknown("side", str(side), _SIDES))
        return [
            data.Piece(
                id=each.id, name=each.name, side=each.side, at=pair(each.at), health=each.health
            )
            for each in self._rulebook.sightings(self._view.state, self.seat)
            if side in (None, each.side)
        ]

    def sheet(self, figure: str) -> data.Sheet:
        found = self._survey.details(self._view.state, self._figure(figure))
        return data.Sheet(
            stats=dict(found.stats),
            weapons=tuple(data.Weapon(**each._asdict()) for each in found.weapons),
            abilities=tuple(dict.fromkeys(found.abilities)),
            conditions=frozenset(found.conditions),
            actions=found.actions,
            moxie=found.moxie,
        )

    def resources(self) -> dict[str, Any]:
        """What the seat holds apart from its figures."""
        return dict(self._survey.resources(self._view.state, self.seat))

    def orders(self, figure: str) -> list[data.Order]:
        """A Hostile's Order or, before its initiative die is thrown, each that it may get."""
        found = self._survey.orders(self._view.state, self._figure(figure))
        return [data.Order(**each._asdict()) for each in found]

    def sight(
        self,
        figure: str,
        target: str,
        *,
        origin: Sequence[int] | None = None,
        at: Sequence[int] | None = None,
    ) -> data.Sight:
        """What a figure sees of a target, supposing that it is at `origin` and the target `at`."""
        state = self._view.state
        for who, cell in ((self._figure(figure), origin), (self._figure(target), at)):
            if cell is not None:
                state = self._survey.moved(state, who, self._place(who, cell))
        visible, cover, obscured = self._survey.sight(state, figure, target)
        return data.Sight(
            visible=visible, cover=cover if visible else "none", obscured=visible and obscured
        )

    def terrain(self, cell: Sequence[int]) -> str:
        return str(self._view.state.board.terrain_id(self._cell(cell)))

    def elevation(self, cell: Sequence[int]) -> int:
        return int(self._view.state.board.elevation(self._cell(cell)))

    def distance(self, a: Sequence[int], b: Sequence[int]) -> int:
        return self._rulebook.distance(self._cell(a), self._cell(b))

    def _cell(self, cell: Sequence[int]) -> Cell:
        whole = isinstance(cell, Sequence) and [type(each) for each in cell] == [int, int]
        if not (whole and Cell(*cell) in self._view.state.board):
            raise PosseError(f"{cell!r} is not a cell of this board.")
        return Cell(*cell)

    def _place(self, figure: str, cell: Sequence[int]) -> Cell:
        """A cell at which the whole of a figure would be on the board."""
        corner, more = self._cell(cell), self.sheet(figure).stats.get("size", 1) - 1
        if corner.offset(more, more) not in self._view.state.board:
            raise PosseError(f"{figure} would be partly off the board at {cell!r}.")
        return corner

    def _figure(self, name: object) -> str:
        if not isinstance(name, str):
            raise PosseError(f"A figure is named by its id, not by {name!r}.")
        figure = self._view.state.figures.get(name)
        if not (figure and figure.on_board):
            raise PosseError(f"No figure on the board has the id {name!r}.")
        return name


class Turn(_Position):
    """One decision, with all that its seat may know."""

    def __init__(self, game: Game[Any], view: View[Any], key: bytes) -> None:
        super().__init__(game, view, key)
        assert view.decision is not None
        self._decision, self._news = view.decision, _news(view.seat, game.history.events)

    @property
    def question(self) -> str | None:
        """What is being asked, if this is a question and not the seat's own go."""
        return self._decision.topic if isinstance(self._decision, Question) else None

    @property
    def about(self) -> tuple[str, ...]:
        """The figures that a question concerns."""
        figures = self._survey.matter(self._decision).figures if self.question else ()
        return tuple(dict.fromkeys(filter(None, figures)))

    def decline(self) -> Answer | None:
        """The answer to a question that spends nothing."""
        asked = self._decision
        return data.plain(self._rulebook, asked.declined) if isinstance(asked, Question) else None

    def events(self) -> list[dict[str, Any]]:
        """What this seat has seen happen since its last turn."""
        return [data.plain(self._rulebook, each) for each in self._news]

    def answers(
        self, *verbs: str, figure: str | None = None, origin: Sequence[int] | None = None
    ) -> list[Answer]:
        """The legal answers. Naming verbs or a figure spares working out the rest."""
        known = self._rulebook.answer_family.variants
        for verb in verbs:
            if not isinstance(verb, str) or verb not in known:
                raise PosseError(unknown("verb", str(verb), known))
        if not isinstance(figure, str | None):
            raise PosseError(f"A figure is named by its id, not by {figure!r}.")
        _, decision = self._supposing(figure, origin)
        return [
            data.plain(self._rulebook, answer)
            for verb in decision.verbs()
            if verb.kind.tag in (verbs or known) and figure in (None, verb.figure)
            for answer in decision.options(verb)
        ]

    def refusal(self, answer: Answer) -> str | None:
        """Why an answer is illegal, or None if it is legal."""
        try:
            self._legal(answer)
        except PosseError as error:
            return str(error)
        return None

    def chances(
        self, answer: Answer, *, origin: Sequence[int] | None = None
    ) -> dict[str, Fraction]:
        """An answer's exact odds, supposing that its figure is at `origin`."""
        state, decision = self._supposing(data.parsed(self._rulebook, answer).figure, origin)
        return dict(self._rulebook.chances(state, data.legal(self._rulebook, decision, answer)))

    def stakes(self, answer: Answer) -> dict[str, Fraction]:
        """The exact odds that an answer to a question gives, such as a defence."""
        meant = self._legal(answer)
        found = self._survey.matter(self._decision).chances if self.question else {}
        return dict(found.get(meant, {}))

    def route(self, answer: Answer) -> data.Route | None:
        """The way that a move would take."""
        found = self._survey.route(self._view.state, self._legal(answer))
        return found and data.Route(cells=tuple(map(pair, found.cells)), cost=found.cost)

    def danger(self, answer: Answer | None = None) -> dict[str, dict[str, float]]:
        """Each own figure's chances this Round, if the seat gives `answer` and then passes."""
        found = self._rulebook.danger(self._view, [] if answer is None else [self._legal(answer)])
        return {figure: dict(chances) for figure, chances in found.items()}

    def intentions(self, answer: Answer | None = None) -> dict[str, list[data.Intention]]:
        """What each Hostile may do this Round, if the seat gives `answer` and then passes."""
        found = self._survey.intentions(self._view, [] if answer is None else [self._legal(answer)])
        return {
            hostile: [
                data.Intention(
                    order=order, path=tuple(map(pair, path)), targets=tuple(targets), chance=chance
                )
                for order, path, targets, chance in ways
            ]
            for hostile, ways in found.items()
        }

    def advice(self, bot: str = "tactician", *, figure: str | None = None) -> Answer:
        """What a built-in bot would answer, if `figure` had to act. Asking changes nothing."""
        view = self._view
        if figure is not None:
            if not (alone := self._survey.narrowed(self._decision, self._figure(figure))):
                raise PosseError(f"{figure} is not a Pioneer who can act now.")
            view = evolve(view, decision=alone)
        stream = Stream(self._key, f"adviser/{view.serial}")
        return data.plain(self._rulebook, built_in(self._rulebook, bot)(stream).choose(view))

    def fork(self, seed: int) -> "Fork":
        """A private copy to play forward. Nothing in it comes from the real dice or secrets."""
        if not isinstance(seed, int):
            raise PosseError(f"A fork's seed is a whole number, not {seed!r}.")
        key, (batch, sample) = key_from_seed(seed), divmod(seed, forks.SAMPLES)
        dice = forks.spread_dice(f"{self._view.serial}/{batch}", sample)
        try:
            game = forks.fork(self._rulebook, self._view, dice, Stream(key, "guesses"))
        except RefusedError as error:
            raise PosseError(str(error)) from None
        return Fork(game, self.seat, key)

    def _supposing(self, figure: str | None, origin: Sequence[int] | None) -> tuple[Any, Decision]:
        if origin is None:
            return self._view.state, self._decision
        if not figure:
            raise PosseError("An origin needs a figure to stand there.")
        if not (found := self._survey.supposing(self._view, figure, self._place(figure, origin))):
            raise PosseError(f"{figure} cannot be given an order just now.")
        return found

    def _legal(self, answer: Answer) -> decisions.Answer:
        return data.legal(self._rulebook, self._decision, answer)


class Fork(_Position):
    """A private copy of a battle. It is seen from the seat that made it."""

    def __init__(self, game: Game[Any], seat: Seat, key: bytes) -> None:
        super().__init__(game, game.view(seat), key)
        self._game = game

    @property
    def turn(self) -> Turn | None:
        """The decision that is due, whichever seat's it is, or None once the battle is over."""
        game, due = self._game, self._game.decision
        return Turn(game, game.view(due.seat), self._key) if due else None

    @property
    def winners(self) -> frozenset[int] | None:
        return self._rulebook.winners(self._game.state)

    def answer(self, answer: Answer) -> None:
        """Answer the decision that is due."""
        if (due := self._game.decision) is None:
            raise PosseError("This fork's battle is over.")
        self._give(due.seat, data.legal(self._rulebook, due, answer))

    def play(self, bot: Bot | str = "tactician", *, rounds: int | None = None) -> None:
        """Have a bot play every seat, until the battle or so many rounds have ended."""
        game, ended, given = self._game, 0, 0
        players = cache(lambda seat: player(bot, game, self._key, seat))
        while (due := game.decision) and (rounds is None or ended < rounds):
            if (given := given + 1) > _MOST_DECISIONS_ON_A_FORK:
                raise PosseError(f"The fork has not ended after {given - 1:,} decisions.")
            began = self.round
            self._give(due.seat, players(due.seat).choose(game.view(due.seat)))
            ended += self.round != began

    def _give(self, seat: Seat, answer: decisions.Answer) -> None:
        try:
            self._game.answer(seat, answer, Source.BOT)
        except RunawayError as error:
            raise PosseError(str(error)) from None
        self._view = self._game.view(self.seat)


class _Scripted:
    """A user's function, as the engine wants a bot."""

    def __init__(self, bot: Bot, game: Game[Any], key: bytes) -> None:
        self._bot, self._game, self._key = bot, game, key

    def choose(self, view: View[Any]) -> decisions.Answer:
        turn = Turn(self._game, view, self._key)
        return turn._legal(self._bot(turn))


def player(bot: Bot | str, game: Game[Any], key: bytes, seat: Seat) -> game_rules.Bot:
    """A function or a built-in's name, as the engine wants the bot of a seat."""
    if isinstance(bot, str):
        return seated(built_in(game.rules, bot), key)(seat)
    return _Scripted(bot, game, key)


def built_in(rules: GameRules[Any], name: str) -> Callable[[Stream], game_rules.Bot]:
    if name not in (makers := rules.bots()):
        raise PosseError(unknown("bot", name, makers))
    return makers[name]


def _news(seat: Seat, history: Sequence[Event]) -> Sequence[Event]:
    """What a seat has seen, from its last answer on. A standing order's answer does not count."""

    def is_own_answer(at: int) -> bool:
        event = history[at]
        if not isinstance(event, Answered):
            return False
        return event.seat == seat and event.source is not Source.STANDING_ORDER

    return seen_by(seat, history[next(filter(is_own_answer, reversed(range(len(history)))), 0) :])
